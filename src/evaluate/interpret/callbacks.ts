// The runs of a callback that is given each item of a list.
import { receiverOf, type Call } from '../../syntax/calls.ts';
import { iterationOf } from '../../syntax/iterations.ts';
import { nameOf } from '../../syntax/nodes.ts';
import { Frame } from '../frame.ts';
import { ALWAYS, conjoin, guard } from '../values/guard.ts';
import { gap, itemsOf, withMarkedGaps } from '../values/lists.ts';
import {
  isOpaque,
  primitive,
  Slot,
  slotOf,
  tooLarge,
  unknown,
  type FunctionValue,
  type Item,
  type SingleValue,
} from '../values/value.ts';
import { argumentsOf, resultOf, runsOf } from './calls.ts';
import { evaluate } from './expressions.ts';
import { argument, memberOf } from './members.ts';

export interface Round {
  readonly item: Item;
  /** Missing when the callback is not one of the project's functions. */
  readonly frame?: Frame;
  readonly callback?: FunctionValue;
}

/** One round for each item that a callback receives. */
export function callbackFrames(list: SingleValue, call: Call, outer: Frame, when = ALWAYS): readonly Round[] {
  const byList = outer.once('callback', call, () => new Map<unknown, readonly Round[]>());
  let rounds = byList.get(list);
  if (!rounds) {
    const caller = outer.at(call);
    const kind = iterationOf(call, outer.module)?.kind;
    const given = argumentsOf(call, outer);
    const callback = given[kind === 'from' ? 1 : 0]?.value;
    const all =
      list.kind === 'object' && !list.collection
        ? [gap(unknown(caller))]
        : withMarkedGaps(itemsOf(list, caller), caller);
    const isBackwards = nameOf(call.callee) === 'reduceRight';
    const inOrder = isBackwards ? all.toReversed() : all;
    const items = outer.evaluation.spendOnFrames(outer, all.length) ? inOrder : [gap(tooLarge(caller))];
    const inexact = items.findIndex((item) => item.when.length > 0);
    const hasIndexes = list.kind === 'array' && !list.collection && !isBackwards;
    const isFolding = kind === 'fold' || kind === 'reduce';
    const shared =
      callback?.kind === 'function' && list.kind === 'array' ? sharedRounds(callback, call, outer) : undefined;
    const isRecursive = callback?.kind === 'function' && runsOf(callback.node, caller) > 1;

    let total = new Slot(caller, () => argument(given, 1, caller));
    rounds = items.map((item, round) => {
      if (callback?.kind !== 'function') return { item };
      // `[node.left, node.right].flatMap(partsOf)` would double at each level of a tree that is not known.
      if (isRecursive && isOpaque(item.slot.value)) return { item };
      const known = shared?.get(item.slot);
      if (known) return { item, frame: known, callback };
      const isCertain = inexact < 0 || round < inexact;
      const index = slotOf(isCertain && hasIndexes ? primitive(caller, round) : unknown(caller));
      const ofPair = (key: string): Slot => new Slot(item.slot, () => memberOf(item.slot.value, key, caller));
      const isOfMap = list.kind === 'object' && kind === 'method';
      const args = isOfMap ? [ofPair('1'), ofPair('0')] : [item.slot, index];
      if (kind !== 'from') args.push(slotOf(list));
      if (kind === 'fill' || isFolding) {
        args.unshift(kind === 'fill' || isCertain ? total : slotOf(unknown(caller)));
      }
      const path = shared ? [guard('repeated')] : conjoin(when, item.when);
      const activation = { parent: callback.closure, caller, args, round, when: path };
      const frame = new Frame(outer.evaluation, callback.module, callback.node, activation);
      shared?.set(item.slot, frame);
      if (isFolding) total = new Slot(caller, () => resultOf(frame));
      return { item, frame, callback };
    });
    byList.set(list, rounds);
  }
  return rounds;
}

/** After `isOn ? all.filter(…) : all`, an item is in several candidates of a list. A `map` converts it once. */
function sharedRounds(callback: FunctionValue, call: Call, outer: Frame): Map<Slot, Frame> | undefined {
  const list = callback.node.params.length < 2 ? receiverOf(call, /^map$/) : undefined;
  if (!list || evaluate(list, outer).kind !== 'choice') return undefined;
  return outer.once('shared rounds', call, () => new Map<Slot, Frame>());
}
