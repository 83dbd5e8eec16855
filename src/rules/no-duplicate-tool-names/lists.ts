import {
  candidatesOf,
  coOccur,
  evaluate,
  initialiserAt,
  isPossible,
  usesOf,
  type Guard,
  type Item,
  type Part,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import { mayDeduplicate } from '../../heuristics/deduplication.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { Tool, ToolList } from '../../sdks/types.ts';
import { isCall, receiverOf } from '../../syntax/calls.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { contains, isFunction, staticKey } from '../../syntax/nodes.ts';
import { someNode } from '../../syntax/walk.ts';

interface Named {
  readonly name: Part;
  readonly tool: Tool;
}

interface Repeat extends Named {
  readonly earlier: Named;
}

export interface Duplicate extends Named {
  readonly first: Part;
  /** The element that brings the repeat into the innermost list that holds both. */
  readonly at: Part | Place;
}

/** The names that a list is certain to hold twice. Where a sender takes tools from it, what that makes of them decides. */
export function duplicatesIn(list: ToolList, file: FileAnalysis): Duplicate[] {
  const repeats = repeatsIn(list);
  const { node, module } = list.part.value;
  const isSifted = (): boolean =>
    !list.tools.some((tool) => file.sends(tool)) &&
    usesOf(node, { evaluation: file.evaluation, module }).some(mayDeduplicate);
  return (repeats.length === 0 || isSifted() ? [] : repeats)
    .filter(({ tool, earlier }) => file.standsFor(tool) || file.standsFor(earlier.tool))
    .map((repeat) => ({ name: repeat.name, tool: repeat.tool, first: repeat.earlier.name, at: joinOf(repeat) }));
}

/** Keeps a list with many tools of one name, each under its own condition, from taking quadratic time. */
const MOST_RIVALS = 100;

function repeatsIn(list: ToolList): Repeat[] {
  const seen = new Map<string, Named[]>();
  const repeats: Repeat[] = [];
  for (const tool of list.tools) {
    for (const name of tool.name.present) {
      if (name.string === undefined || isUnsure(name.when, list.part.when)) continue;
      const rivals = seen.get(name.string) ?? [];
      const earlier = rivals.find((rival) => rival.tool !== tool && areTogether(rival.name, name));
      if (earlier) repeats.push({ name, tool, earlier });
      else if (rivals.length < MOST_RIVALS) seen.set(name.string, [...rivals, { name, tool }]);
    }
  }
  return repeats;
}

function areTogether(first: Part, second: Part): boolean {
  return coOccur(first.when, second.when) && isPossible([...first.when, ...second.when], second.point);
}

/** Whether a tool's own conditions may leave it out for the very reason that its name is taken. */
export function isUnsure(when: readonly Guard[], shared: readonly Guard[]): boolean {
  return when.some((one) => !shared.includes(one) && isSieve(one));
}

function isSieve({ kind, test }: Guard): boolean {
  if (kind === 'maybe' || kind === 'repeated') return true;
  const condition = test && (initialiserAt(test) ?? test);
  return condition !== undefined && looksInCollection(condition);
}

const LOOKUP = /^(?:has|includes|some|every|find\w*|indexOf)$/;

/** `tools.some(isFind)`, `name in seen`, `seen[name]`, or `hasFind(tools)`. */
function looksInCollection({ node, module, frame }: ProgramPoint): boolean {
  const isList = (argument: Node): boolean =>
    candidatesOf(evaluate(argument, frame)).some(({ value }) => value.kind === 'array');
  return someNode([node], module, (inner) => {
    if (isFunction(inner)) return 'skip';
    if (isCall(inner)) return receiverOf(inner, LOOKUP) !== undefined || inner.arguments.some(isList);
    if (inner.type === 'MemberExpression') return inner.computed && staticKey(inner) === undefined;
    return inner.type === 'BinaryExpression' && inner.operator === 'in';
  });
}

function itemOf({ part }: Tool): Item | undefined {
  for (let step: Part | undefined = part; step; step = step.holder) {
    if (step.link && 'when' in step.link) return step.link;
  }
  return undefined;
}

/** The element by which a repeat joins the earlier tool: both are traced back for as long as they came the same way. */
function joiningElementOf({ earlier, tool }: Repeat): Place | undefined {
  let [a, b] = [itemOf(earlier.tool), itemOf(tool)];
  while (a?.from && b?.from && a.via?.node === b.via?.node && a.from !== b.from) [a, b] = [a.from, b.from];
  return b && (b.via ?? b.slot);
}

/** The name itself if it is written in the element that brings the repeat in, and else that element. */
function joinOf(repeat: Repeat): Part | Place {
  const { name } = repeat;
  const element = joiningElementOf(repeat);
  return !element || (name.value.module === element.module && contains(element.node, name.value.node)) ? name : element;
}
