// Searches of a table or a list for a known string. Each is indexed once, and not gone through for each tool.
import {
  entryOf,
  evaluate,
  Frame,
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
import { accessPathOf, isBinding } from '../../syntax/access-paths.ts';
import { callReceiving } from '../../syntax/callers.ts';
import { iterationOf } from '../../syntax/iterations.ts';
import type { Node } from '../../syntax/module.ts';
import { contains, isFunction, nameOf } from '../../syntax/nodes.ts';
import { appendTo, getOrCreate } from '../../util/maps.ts';
import type { Scenario } from '../trace/scenario.ts';
import type { NameTest } from './name-tests.ts';

const stringsByList = new WeakMap<
  ArrayValue,
  { readonly certain: ReadonlySet<unknown>; readonly possible: ReadonlySet<unknown> | undefined }
>();

/** What `table[name]`, `table.get(name)` or `list.includes(name)` gives. Undefined leaves it to the evaluator. */
export function resultOfSearch(
  { kind, node, table }: NameTest,
  name: string,
  frame: Frame,
  scenario: Scenario,
): Value | undefined {
  const at = frame.at(node);
  const value = table && scenario.valueAt(frame.at(table));
  if (value?.kind === 'object') {
    const entry = value.entries.get(name);
    // A class may have a `get` or a `has` of its own.
    const isMethod = node.type === 'CallExpression' && /^(?:get|has)$/.test(nameOf(node.callee) ?? '');
    if (isMethod !== (value.collection !== undefined)) return undefined;
    if (kind === 'lookup') return entryOf(value, name, at);
    return (entry ? entry.optional : value.open) ? unknown(at) : primitive(at, entry !== undefined);
  }
  if (value?.kind !== 'array' || kind !== 'membership' || node.type !== 'CallExpression') return undefined;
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

export interface Search {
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

/** For `tool.name === name` in a loop or a callback: the items for which that holds. */
export function searchAt({ node: other, frame }: ProgramPoint, name: string, scenario: Scenario): Search | undefined {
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
    const index = getOrCreate(
      getOrCreate(indexes, value, () => new Map()),
      other,
      () => {
        const byString = new Map<string, Item[]>();
        let isUnknown = false;
        for (const item of itemsOf(value, outer.at(list))) {
          const found = evaluation.spend(LIMITS.frameSteps) ? evaluate(other, roundOf(item)) : unknown(item.slot);
          const text = stringOf(found);
          if (text !== undefined) appendTo(byString, text, item);
          else isUnknown ||= found.kind !== 'primitive';
        }
        return { byString, isOpen: isUnknown };
      },
    );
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
