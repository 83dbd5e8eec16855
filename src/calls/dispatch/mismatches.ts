// Where a list of tools and its dispatcher have drifted apart.
import type { Part } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { forcingTypesOf } from '../../model/requests/choices.ts';
import type { Tool } from '../../sdks/types.ts';
import { callersOf } from '../../syntax/callers.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { isFunction, ownerOf, withWrappers } from '../../syntax/nodes.ts';
import { nearest } from '../../util/nearest.ts';
import { dispatchOf, type Dispatch } from './dispatch.ts';
import type { Dispatcher } from './dispatchers.ts';
import { DEFINING, isNamedElsewhere, TESTING } from './elsewhere.ts';
import type { Label } from './labels.ts';
import type { NameFlow } from './name-flows.ts';
import { isBuiltinName, needsHandler, SLIP, type ToolSet } from './tool-sets.ts';

export interface UnknownLabel {
  readonly label: Label;
  readonly dispatcher: Dispatcher;
  /** The tool that it is probably meant for. */
  readonly meant: string | undefined;
}

export interface UnhandledTool {
  readonly tool: Tool;
  readonly name: Part;
  readonly dispatcher: Dispatcher;
}

export function unknownLabelsOf(file: FileAnalysis): UnknownLabel[] {
  const dispatch = file.shared(dispatchOf);
  const { sets, dispatchers } = dispatch;
  if (sets.some(({ isComplete }) => !isComplete)) return [];
  const names = new Set(sets.flatMap((set) => [...set.names]));
  const labelled = new Set(dispatchers.flatMap(casesOf));
  return dispatchers.flatMap((dispatcher) => {
    const unknown = dispatcher.labels.filter(
      ({ text, role }) => role !== 'member' && !names.has(text) && !isSwitchedOff(text, file),
    );
    if (unknown.length === 0) return [];
    const isServing = sets.some((set) => dispatch.serves(dispatcher, set));
    const used = new Set(dispatcher.labels.map(({ text }) => text));
    const free = [...names].filter((name) => !used.has(name));
    const branches = new Set(dispatcher.labels.filter(({ text }) => names.has(text)).map(branchOf));
    const orphans = [...names].filter((name) => !labelled.has(name));
    return unknown.flatMap((label) => {
      const { text, role } = label;

      const isCase = isServing && role === 'branch';
      const meant = (isCase ? nearest(text, orphans) : undefined) ?? nearest(text, free, SLIP);
      // A label that shares its branch with a tool's is an alias, kept for older conversations or clients.
      const isFault = meant !== undefined || (isCase && !branches.has(branchOf(label)));
      const mayBeTheirs = (): boolean => isBuiltinName(text) || isNamedElsewhere(text, DEFINING, [label], file);
      if (!isFault || (isShared(dispatcher, label, file) && mayBeTheirs())) return [];
      return { label, dispatcher, meant };
    });
  });
}

/** A name's place in a list, such as that of the tools which need approval, does not handle it. */
function casesOf({ labels }: Dispatcher): string[] {
  return labels.flatMap(({ text, role }) => (role === 'branch' ? text : []));
}

/** Whether the file defines a tool under a condition, which may be a constant flag that is off today. */
function isSwitchedOff(name: string, { tools }: FileAnalysis): boolean {
  const isConditional = (node: Node | undefined): boolean =>
    node !== undefined && (/^(?:If|Conditional|Logical)/.test(node.type) || isConditional(node.parent));
  return tools.some((tool) => tool.name.likely?.is(name) && isConditional(tool.part.value.node));
}

function branchOf({ node }: Label): unknown {
  let { parent } = withWrappers(node);
  if (parent?.type === 'SwitchCase') {
    const { cases } = parent.parent;
    return cases.slice(cases.indexOf(parent)).find(({ consequent }) => consequent.length > 0);
  }
  if (parent?.type !== 'BinaryExpression') return node;
  while (parent.parent.type === 'LogicalExpression' && parent.parent.operator === '||') parent = parent.parent;
  return parent;
}

export function unhandledToolsOf(file: FileAnalysis): UnhandledTool[] {
  const dispatch = file.shared(dispatchOf);
  const { sets, dispatchers } = dispatch;
  const handled = new Set(dispatchers.flatMap((dispatcher) => dispatcher.handled));
  const forced = file.requests.flatMap(({ body }) =>
    body.field('tool_choice').all.flatMap((one) => one.field('name').all),
  );
  for (const { string } of forced) if (string !== undefined) handled.add(string);
  const isSent = sets.some(({ request, names }) => request && names.size > 0);
  const found = new Map<string, UnhandledTool>();
  for (const set of sets) {
    if (isSent && !set.request && set.list.tools.every(({ library }) => !library.isMcp)) continue;
    const missing = set.list.tools.filter((tool) => needsHandler(tool) && !handled.has(tool.name.likely?.string ?? ''));
    const dispatcher = missing.length > 0 && !isAlwaysForced(set) ? soleDispatcherOf(set, dispatch) : undefined;
    if (!dispatcher) continue;
    // Where a label is a slip for a tool, its report says it all.
    const meant = new Set(file.shared(unknownLabelsOf).map((label) => label.meant));
    for (const tool of missing) {
      const name = tool.name.likely;
      if (name?.string === undefined || meant.has(name.string) || found.has(name.string)) continue;
      const mayBeIntercepted = !dispatch.traced.has(dispatcher.node) || (!set.request && !tool.library.isMcp);
      if (mayBeIntercepted && isNamedElsewhere(name.string, TESTING, [name.value, dispatcher], file)) continue;
      found.set(name.string, { tool, name, dispatcher });
    }
  }
  return [...found.values()];
}

function isAlwaysForced({ request }: ToolSet): boolean {
  const choice = request?.body.field('tool_choice').only;
  return request !== undefined && choice !== undefined && forcingTypesOf(request).some((type) => type.is('tool'));
}

const ANSWERS_CALLS = /tool_result|\btoolResult\s*:|CallToolRequest|tools\/call/;

/** The one dispatcher of a set, if no call can get past it to be run somewhere else. */
function soleDispatcherOf(set: ToolSet, dispatch: Dispatch): Dispatcher | undefined {
  const serving = dispatch.dispatchers.filter((one) => dispatch.serves(one, set));
  const isMatched = (step: Place & Pick<NameFlow, 'via'>): boolean =>
    [step, ...step.via].some((place) => serving.some((one) => one !== step && one.covers('matched', place)));
  const deciding = serving.flatMap((dispatcher) => {
    const { fallback } = dispatcher;
    const decides = fallback === 'fails' || (fallback !== undefined && dispatcher.runsTools);
    return decides && !isMatched(dispatcher) ? { dispatcher, fallback } : [];
  });
  const [only] = deciding;
  if (!only || deciding.length > 1 || only.fallback === 'works') return undefined;
  const { dispatcher, fallback } = only;
  // Doing nothing is a failure only where each call is due an answer.
  const answers = [dispatcher, ...dispatcher.via].some(({ module }) => ANSWERS_CALLS.test(module.text));
  if (fallback === 'idle' && !(answers && dispatch.traced.has(dispatcher.node))) return undefined;
  const openTests = new Set(
    dispatch.dispatchers.flatMap(({ tests }) =>
      tests.filter(({ labels }) => labels.isOpen).map(({ test }) => test.node),
    ),
  );
  const handsOn = (flow: NameFlow): boolean => {
    if (flow.kind === 'shown' || flow.isText || isMatched(flow)) return false;
    const isInFallback = [flow, ...flow.via].some((one) => dispatcher.covers('unmatched', one));
    if (flow.kind === 'test') return openTests.has(flow.test.node);
    return (
      isInFallback ||
      fallback === 'idle' ||
      !dispatcher.runsTools ||
      flow.kind === 'dismantled' ||
      !isNotification(flow)
    );
  };
  return dispatch.flows.some(handsOn) ? undefined : dispatcher;
}

const PART_OF_STATEMENT = /^(?:Await|Call|Chain|Member|Unary|Yield|Object|TS\w+)Expression$|^Property$/;

/** Whether a name goes to a call whose result is dropped, which therefore cannot be the tool's. */
function isNotification({ node }: NameFlow): boolean {
  let statement = node;
  while (statement.parent && PART_OF_STATEMENT.test(statement.parent.type)) {
    statement = statement.parent;
  }
  return statement.parent?.type === 'ExpressionStatement';
}

/** Whether other files may send calls of their own tools to a dispatcher. */
function isShared(dispatcher: Dispatcher, label: Label, file: FileAnalysis): boolean {
  if (label.module !== file.module || dispatcher.module !== file.module) return true;
  const owner = ownerOf(dispatcher.node);
  const isPassedIn = dispatcher.via.length > 0 || !file.shared(dispatchOf).traced.has(dispatcher.node);
  return isFunction(owner) && !callersOf(owner, file.module).isPrivate && (isPassedIn || file.requests.length === 0);
}
