// The labels that a call's name is held against, and that no tool which is offered has.
import { isBuiltinName } from '../../api/builtin-tools.ts';
import { isShowing } from '../../heuristics/logging-calls.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { Node } from '../../syntax/module.ts';
import { propertyNamed, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import { nearest } from '../../util/nearest.ts';
import { dispatchOf, type Dispatch } from './dispatch.ts';
import type { Dispatcher } from './dispatchers.ts';
import { isKnownByLabels, isWrittenElsewhere } from './labelled.ts';
import { branchOf, type Label } from './labels.ts';
import { SLIP, toolSetsOf, type ToolSet } from './tool-sets.ts';

export interface UnknownLabel {
  readonly label: Label;
  readonly dispatcher: Dispatcher;
  /** The tool that it is probably meant for. */
  readonly meant: string | undefined;
}

const found = new WeakMap<Dispatch, readonly UnknownLabel[]>();

export function unknownLabelsOf(dispatch: Dispatch): readonly UnknownLabel[] {
  return getOrCreate(found, dispatch, () => dispatch.dispatchers.flatMap((one) => unknownLabelsIn(one, dispatch)));
}

/** Those of the dispatchers that get the calls of a file's tools. */
export function unknownLabelsFor(file: FileAnalysis): UnknownLabel[] {
  const sets = file
    .shared(toolSetsOf)
    .filter(({ tools }) => tools.some(({ library, registration }) => library.needsDispatcher && !registration));
  if (sets.length === 0) return [];
  const dispatch = file.shared(dispatchOf);
  return unknownLabelsOf(dispatch).filter(({ dispatcher }) =>
    sets.some((set) => dispatch.serving(set).includes(dispatcher)),
  );
}

/** The sets of a dispatcher, if no call of another tool can reach it. */
export function closedSetsOf(dispatcher: Dispatcher, dispatch: Dispatch): ToolSet[] {
  const served = dispatch.sets.filter((set) => dispatch.serving(set).includes(dispatcher));
  const isOpen = ({ isComplete, isSent }: ToolSet): boolean => isSent && !isComplete;
  const mayGetMore =
    dispatcher.lists.length > 0 ? !dispatcher.lists.every(({ isComplete }) => isComplete) : dispatch.sets.some(isOpen);
  return mayGetMore || !served.every(({ isComplete }) => isComplete) ? [] : served;
}

function unknownLabelsIn(dispatcher: Dispatcher, dispatch: Dispatch): UnknownLabel[] {
  const { labels } = dispatcher;
  const unknown = labels.filter(({ text, role }) => role !== 'member' && !dispatch.names.has(text));
  const sets = unknown.length > 0 ? closedSetsOf(dispatcher, dispatch) : [];
  const names = new Set(sets.flatMap((set) => [...set.names]));
  if (names.size === 0) return [];
  const used = new Set(labels.map(({ text }) => text));
  const cases = new Set(labels.flatMap(({ text, role }) => (role === 'branch' ? text : [])));
  // A name's place in a list, such as that of the tools which need approval, does not handle it.
  const orphans = [...names].filter((name) => !cases.has(name));
  const free = [...names].filter((name) => !used.has(name));
  const branches = new Set(labels.filter(({ text }) => dispatch.names.has(text)).map(branchOf));
  // A `tool_use` block of unknown descent may be another agent's, whose tools a table of captions knows beside these.
  const isTheirs =
    dispatcher.lists.length > 0 ||
    isKnownByLabels(
      labels.filter(({ role }) => role === 'branch'),
      names,
    );
  return unknown.flatMap((label) => {
    const isCase = isTheirs && label.role === 'branch';
    const meant = (isCase ? nearest(label.text, orphans) : undefined) ?? nearest(label.text, free, SLIP);
    // A label that shares its branch with a tool's is an alias, kept for older conversations or clients.
    const isFault = meant !== undefined || (isCase && !branches.has(branchOf(label)));
    return isFault && !isMeantForOthers(label, dispatcher, dispatch) ? { label, dispatcher, meant } : [];
  });
}

/** Whether the program defines such a tool in a way that is not followed, or calls the dispatcher with that name itself. */
function isMeantForOthers(label: Label, dispatcher: Dispatcher, { view }: Dispatch): boolean {
  const isShared = dispatcher.lists.length === 0 || label.module !== dispatcher.mark.module;
  if (isShared && isBuiltinName(label.text)) return true;
  return isWrittenElsewhere(label.text, view, ({ node, module }) => {
    const { parent } = withWrappers(node);
    if (parent?.type === 'CallExpression') {
      return parent.arguments[0] === withWrappers(node) && parent.arguments.length > 1 && !isShowing(parent, module);
    }
    if (parent?.type !== 'Property') return false;
    const isDefinition = (one: Node): boolean =>
      one.type === 'ObjectExpression' && propertyNamed(one, 'description') !== undefined;
    return parent.key === node
      ? isDefinition(unwrap(parent.value)) && node !== label.node
      : staticKey(parent) === 'name';
  });
}
