// A model that is chosen at run time: whether the project can choose Claude at all.
import { isClaudeModelId } from '../api/models.ts';
import type { Evaluation, ProgramPoint } from '../evaluate/index.ts';
import { isStringInProject } from '../project/strings.ts';
import type { Node } from '../syntax/module.ts';
import { withWrappers } from '../syntax/nodes.ts';
import { writtenText } from '../syntax/strings.ts';

const withTargets = new WeakSet<Evaluation>();

/** Makes every model that an evaluation cannot follow count as Claude, as the setting `targetModels` does. */
export function assumeClaudeIn(evaluation: Evaluation): void {
  withTargets.add(evaluation);
}

const ANY_SIGN = /[Cc]laude|[Aa]nthropic/;

/** A prefilter that spares a project which only calls other providers from having its models followed. */
export function mayUseClaude({ frame: { evaluation }, module }: ProgramPoint): boolean {
  return (
    withTargets.has(evaluation) ||
    ANY_SIGN.test(module.text) ||
    // A project that is too large to search has no sources.
    evaluation.project.ask(
      'names Claude',
      (project) => project.sources.size === 0 || project.search(ANY_SIGN).length > 0,
    )
  );
}

function isImported({ parent }: Node): boolean {
  if (parent?.type === 'ImportDeclaration') return parent.importKind !== 'type';
  return /^(?:ImportExpression|Export\w+Declaration|CallExpression)$/.test(parent?.type ?? '');
}

/** Whether `targetModels` is set, or the project imports one of a framework's packages for Anthropic. */
export function hasClaudeProvider(packages: RegExp, { frame: { evaluation }, module }: ProgramPoint): boolean {
  return withTargets.has(evaluation) || isStringInProject(packages, module, evaluation.project, isImported);
}

/** An id with its vendor is for choosing. A bare one is as a rule for Anthropic's SDK, unless it is one of a list. */
function isOffered(string: Node): boolean {
  const id = writtenText(string) ?? '';
  if (/\s/.test(id) || !isClaudeModelId(id)) return false;
  const { parent } = withWrappers(string);
  const row = parent?.type === 'Property' ? withWrappers(parent.parent).parent : parent;
  return (
    !id.startsWith('claude') || /^(?:ArrayExpression|TSLiteralType|TSEnumMember|JSXAttribute)$/.test(row?.type ?? '')
  );
}

const CLAUDE_ID = /claude-/;

/** Whether `targetModels` is set, or the project offers a Claude id for choosing. */
export function offersClaude({ frame: { evaluation }, module }: ProgramPoint): boolean {
  return withTargets.has(evaluation) || isStringInProject(CLAUDE_ID, module, evaluation.project, isOffered);
}
