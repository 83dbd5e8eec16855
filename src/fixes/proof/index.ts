// Whether an edit of one value is safe to make on save.
import type { Workspace } from '../../model/workspace.ts';
import type { Node } from '../../syntax/module.ts';
import type { Editor } from '../editor.ts';
import { annotationsOf, isConstAssertion, typesAdmit, type Replacement } from './annotations.ts';
import { isTypedByComment } from './comments.ts';
import { reachFrom, STEP, type Holding, type Use } from './holding.ts';
import { onlyHomeOf } from './sharing.ts';
import { traceValue } from './trace.ts';

export interface ValueEdit {
  /** The expression that is replaced or removed, or the object that gains `key`. */
  readonly node: Node;
  readonly key?: string;
  readonly to: Replacement;
}

/** Every use of the value has been seen, none reads or shares it, and the program compiles as before. */
export function isProvenSafe({ node, key, to }: ValueEdit, editor: Editor): boolean {
  const { module, file, workspace } = editor;
  if (file.model.purpose === 'presumed') return false;
  const { holdings, uses, obstacle } = traceValue({ node, module }, editor, key === undefined ? [] : [key]);
  const [start] = holdings;
  if (!start || obstacle) return false;
  const isHarmless = (use: Use): boolean =>
    (use.kind === 'sent' || use.kind === 'logged') && !workspace.project.isTest(use.module.path);
  const home = uses.every(isHarmless) ? onlyHomeOf(start) : undefined;
  if (!home) return false;
  const isSent = uses.some(({ kind }) => kind === 'sent');
  if (!isSent && !(isWritten(home, workspace) && holdings.every((one) => one.module.path === module.path))) {
    return false;
  }
  const isNewList = key !== undefined && typeof to === 'object';
  if (isNewList && becomesReadonly(holdings, isSent)) return false;
  return holdings.every((one) => typesAdmit(one, to) && !isTypedByComment(one));
}

/** Whether a definition is checked as it is written, with no sender in the project that may get it unseen. */
function isWritten(home: Holding, { fates }: Workspace): boolean {
  const definition = home.definition;
  return definition !== undefined && fates.of(definition.tool, definition.file.model) !== 'lost';
}

/** Under `as const` a new list is read-only, which the SDK's `required: string[]` refuses. Its helpers want just that. */
function becomesReadonly(holdings: readonly Holding[], isSent: boolean): boolean {
  const frozen = reachFrom(holdings.filter(({ node }) => isConstAssertion(node)));
  if (frozen.length === 0 || frozen.some(({ path }) => path[0] === STEP.wrapped)) return false;
  return isSent || frozen.some((one) => annotationsOf(one).length > 0);
}
