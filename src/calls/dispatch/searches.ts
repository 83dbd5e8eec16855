// Searches of a table or a list for a known string. Each is indexed once, and not gone through for each tool.
import {
  assume,
  entryOf,
  evaluate,
  Frame,
  frameAround,
  framesAt,
  isOpaque,
  itemsOf,
  LIMITS,
  primitive,
  stringOf,
  unknown,
  type ArrayValue,
  type Item,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { accessPathOf, isBinding, isEquality } from '../../syntax/access-paths.ts';
import { callReceiving } from '../../syntax/callers.ts';
import { isCall } from '../../syntax/calls.ts';
import { iterationOf } from '../../syntax/iterations.ts';
import type { Node } from '../../syntax/module.ts';
import { contains, isFunction, nameOf, unwrap } from '../../syntax/nodes.ts';
import { appendTo, getOrCreate, mapUnder } from '../../util/maps.ts';
import type { Scenario } from '../trace/scenario.ts';
import { labelsOf, type NameTest } from './name-tests.ts';

const stringsByList = new WeakMap<
  ArrayValue,
  { readonly certain: ReadonlySet<unknown>; readonly possible: ReadonlySet<unknown> | undefined }
>();

/** Tells the evaluator what `table[name]`, `table.get(name)` or `list.includes(name)` gives. */
export function settleLookUp(at: ProgramPoint, test: NameTest, name: string, scenario: Scenario): void {
  if (!test.table) return;
  const written = at.frame.at(test.table);
  // A table of closures is read once for all calls too, and only the entry that is picked gets this one's variables.
  const general = scenario.generalValueOf(written);
  const entry = general && resultOfLookUp(at, test.kind, general, name);
  const isClosure =
    entry?.kind === 'function' &&
    entry.closure.scenario &&
    entry.module === at.module &&
    contains(entry.closure.scope, at.node);
  const table = general && (isClosure || entry?.kind === 'primitive') ? general : scenario.valueAt(written);
  const result = isClosure
    ? { ...entry, closure: frameAround(entry.node, at.frame) }
    : resultOfLookUp(at, test.kind, table, name);
  if (result) assume(at, result);
  if (result && test.kind === 'lookup') scenario.pick(table.node, result.kind === 'function' ? result.node : undefined);
}

function resultOfLookUp(at: ProgramPoint, kind: NameTest['kind'], value: Value, name: string): Value | undefined {
  const { node } = at;
  if (value.kind === 'object') {
    const entry = value.entries.get(name);
    // A class may have a `get` or a `has` of its own.
    const isMethod = node.type === 'CallExpression' && /^(?:get|has)$/.test(nameOf(node.callee) ?? '');
    if (isMethod !== (value.collection !== undefined)) return undefined;
    if (kind === 'lookup') return entryOf(value, name, at);
    return (entry ? entry.optional : value.open) ? unknown(at) : primitive(at, entry !== undefined);
  }
  if (value.kind !== 'array' || kind !== 'membership' || node.type !== 'CallExpression') return undefined;
  const { certain, possible } = getOrCreate(stringsByList, value, () => {
    const all = value.items.map(({ slot }) => stringOf(slot.value));
    return {
      certain: new Set(all.filter((_, index) => value.items[index]?.when.length === 0)),
      possible: all.includes(undefined) ? undefined : new Set(all),
    };
  });
  if (!certain.has(name) && possible?.has(name) !== false) return unknown(at);
  // Only its sign is ever asked of such an index.
  return primitive(at, nameOf(node.callee) === 'indexOf' ? Number(certain.has(name)) - 1 : certain.has(name));
}

export interface SettledSearch {
  /** The comparison, in the round that finds the name if there is one. */
  readonly at: ProgramPoint;
  readonly isFound: boolean;
  /** The call of `find`, `some` or `filter` whose result depends on it. */
  readonly call: ProgramPoint | undefined;
}

/** Tells the evaluator how `tool.name === name` comes out in a loop or a callback. Undefined for any other test. */
export function settleSearch(
  test: NameTest,
  name: string,
  frame: Frame,
  scenario: Scenario,
): SettledSearch | undefined {
  const { node, subject } = test;
  const [other] = isEquality(node) ? labelsOf(test, frame.module) : [];
  const rootOf = (side: Node): Node => accessPathOf(side, frame.module).root;
  const search = other && rootOf(other) !== rootOf(subject) ? searchAt(frame.at(other), name, scenario) : undefined;
  if (!search || !isEquality(node)) return undefined;
  const { rounds, isOpen, call } = search;
  const round = rounds.length === 1 ? rounds[0] : undefined;
  const isSure = round !== undefined || (rounds.length === 0 && !isOpen);
  const at = (round ?? frame).at(node);
  const isPositive = node.operator.startsWith('=');
  if (isSure) assume(at, primitive(at, isPositive === (round !== undefined)));
  if (round) scenario.settle(frame, round);
  const method = call && isCall(call.node) ? nameOf(call.node.callee) : undefined;
  const isWholeTest = isFunction(frame.scope) && unwrap(frame.scope.body) === node && isPositive;
  if (call && isWholeTest && (method === 'find' || method === 'some')) {
    const found =
      method === 'some'
        ? primitive(call, round !== undefined)
        : (round?.args?.[0]?.value ?? primitive(call, undefined));
    assume(call, isSure ? found : unknown(call));
  }
  return { at, isFound: round !== undefined, call: method === 'forEach' ? undefined : call };
}

interface Search {
  /** The rounds in which the other side is the name. */
  readonly rounds: readonly Frame[];
  /** The list has items for which that is not known. */
  readonly isOpen: boolean;
  /** For a callback: the call of `find`, `some` or `filter`. */
  readonly call: ProgramPoint | undefined;
}

interface ItemIndex {
  readonly byString: ReadonlyMap<string, readonly Item[]>;
  readonly isOpen: boolean;
}

const indexes = new WeakMap<Value, Map<Node, ItemIndex>>();

function searchAt({ node: other, frame }: ProgramPoint, name: string, scenario: Scenario): Search | undefined {
  const { scope, module, parent, evaluation } = frame;
  const call = isFunction(scope) ? callReceiving(scope, module) : undefined;
  const iteration = call && iterationOf(call, module);
  const list = scope.type === 'ForOfStatement' ? scope.right : iteration?.kind === 'method' && iteration.list;
  const variable = accessPathOf(other, module).root;
  if (!list || !parent || frame.args || !contains(scope, variable) || !isBinding(variable, module)) return undefined;
  const rounds: Frame[] = [];
  let isOpen = false;
  for (const outer of roundsAround(parent)) {
    const roundOf = ({ slot }: Item): Frame =>
      new Frame(evaluation, module, scope, { parent: outer, caller: outer.at(call ?? scope), args: [slot] });
    const value = scenario.valueAt(outer.at(list));
    const index = getOrCreate(mapUnder(indexes, value), other, () => {
      const byString = new Map<string, Item[]>();
      let isUnknown = false;
      for (const item of itemsOf(value, outer.at(list))) {
        const found = evaluation.spend(LIMITS.frameSteps) ? evaluate(other, roundOf(item)) : unknown(item.slot);
        const text = stringOf(found);
        if (text !== undefined) appendTo(byString, text, item);
        else isUnknown ||= found.kind !== 'primitive';
      }
      return { byString, isOpen: isUnknown };
    });
    rounds.push(...(index.byString.get(name) ?? []).map(roundOf));
    isOpen ||= index.isOpen;
  }
  return { rounds, isOpen, call: call && parent.at(call) };
}

/** The list that is searched may be an item of another. */
function roundsAround(frame: Frame): readonly Frame[] {
  const { scope, parent, module, args } = frame;
  if (scope.type !== 'ForOfStatement' || !parent || args) return [frame];
  const rounds = framesAt({ node: scope.body, module }, { anchor: parent });
  // A loop over the calls themselves has one round, whose item is unknown.
  return rounds.some((round) => round.args?.[0] && !isOpaque(round.args[0].value)) ? rounds : [frame];
}
