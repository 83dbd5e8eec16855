// Joins a file's tools to the code that chooses between them.
import type { FileAnalysis } from '../../model/file.ts';
import { readersOf } from '../../syntax/bindings.ts';
import type { Node } from '../../syntax/module.ts';
import { nameOf, ownerOf } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import { nearest } from '../../util/nearest.ts';
import { nameFlowsOf, traceNames } from './call-names.ts';
import { dispatchersOf, possibleTestsIn, type Dispatcher } from './dispatchers.ts';
import { NameTracer, type NameFlow } from './name-flows.ts';
import { importedToolSetsOf, importsToolSets, SLIP, toolSetsOf, type ToolSet } from './tool-sets.ts';

export interface Dispatch {
  readonly sets: readonly ToolSet[];
  readonly flows: readonly NameFlow[];
  readonly dispatchers: readonly Dispatcher[];
  /** The tests that get their name from a tool call in plain sight. The others are known by their labels. */
  readonly traced: ReadonlySet<Node>;
  /** Whether a dispatcher gets the calls of a set's tools. */
  serves(dispatcher: Dispatcher, set: ToolSet): boolean;
}

const NO_DISPATCH: Dispatch = { sets: [], flows: [], dispatchers: [], traced: new Set(), serves: () => false };

export function dispatchOf(file: FileAnalysis): Dispatch {
  const { module, evaluation } = file;
  const own = toolSetsOf(file);
  const hasTools = (sets: readonly ToolSet[]): boolean => sets.some(({ names }) => names.size > 0);
  if (!hasTools(own) && !importsToolSets(file)) return NO_DISPATCH;
  const possible = possibleTestsIn(module);
  const isSent = own.some(({ request, names }) => request && names.size > 0);
  const sets = isSent || possible.length === 0 ? own : [...own, ...importedToolSetsOf(file)];
  if (!hasTools(sets)) return NO_DISPATCH;

  evaluation.refill();
  const fromCalls = nameFlowsOf(file);
  const traced = new Set(fromCalls.map(({ node }) => node));
  const names = new Set(sets.flatMap((set) => [...set.names]));
  const tracer = new NameTracer(evaluation);
  const untraced = possible.filter(({ node }) => !traced.has(node));
  for (const dispatcher of dispatchersOf(untraced, evaluation)) {
    if (!isKnownByLabels(dispatcher, names)) continue;
    const subjects = [...readersOf(dispatcher.node, module), ...dispatcher.tests.map(({ test }) => test.subject)];
    for (const node of subjects) tracer.follow({ node, module, via: [] });
  }
  const flows = [...fromCalls, ...tracer.flows];

  const replies = new Map<ToolSet['request'], ReadonlySet<Node>>();
  const testsOfReply = ({ request }: ToolSet): ReadonlySet<Node> =>
    getOrCreate(replies, request, () => {
      const sending = request?.at.module === module ? request.at.node : undefined;
      const found = sending ? traceNames(file, ownerOf(sending), sending.range[0]) : [];
      return new Set(found.map(({ node }) => node));
    });
  return {
    sets,
    flows,
    traced,
    dispatchers: dispatchersOf(flows, evaluation),
    serves(dispatcher, set) {
      const shared = new Set(dispatcher.labels.map(({ text }) => text).filter((text) => set.names.has(text)));
      const isOnlySet = set.names.size === names.size;
      if (shared.size > 0 && (isOnlySet || shared.size * 2 >= set.names.size)) return true;
      return testsOfReply(set).has(dispatcher.node) || (isOnlySet && isKnownByLabels(dispatcher, names));
    },
  };
}

/** Each label is held against every name, so longer lists are not searched for slips. */
const MOST_SLIPS = 9;

/** The less that a subject's name says, the more of its labels have to be tools' names. */
function fewestExactLabels(subject: string): number {
  if (/tool_?name/i.test(subject)) return 0;
  return /name|tool/i.test(subject) ? 1 : 2;
}

/** Whether most of the labels are tools' names, or slips for them. */
function isKnownByLabels({ labels, node }: Dispatcher, names: ReadonlySet<string>): boolean {
  const texts = [...new Set(labels.map(({ text }) => text))];
  const exact = texts.filter((text) => names.has(text)).length;
  const subject = nameOf(node) ?? '';
  if (exact < fewestExactLabels(subject)) return false;
  if (exact * 2 > texts.length || (exact * 2 === texts.length && exact > 0 && /tool/i.test(subject))) return true;
  const isSlip = (text: string): boolean => nearest(text, names, SLIP) !== undefined;
  return texts.length <= MOST_SLIPS && texts.filter(isSlip).length * 2 > texts.length;
}
