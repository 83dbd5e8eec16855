import type { Call } from '../../syntax/calls.ts';
import { iterationOf, PICKING_METHODS, SELECTING_METHODS } from '../../syntax/iterations.ts';
import type { Node } from '../../syntax/module.ts';
import type { Frame, ProgramPoint } from '../frame.ts';
import { LIMITS } from '../limits.ts';
import { alternativesOf, choiceOf, type Branch } from '../values/choice.ts';
import { GLOBALS } from '../values/externals.ts';
import { ALWAYS, conjoin, guard, hasKind } from '../values/guard.ts';
import { gap, guarded, isExact, itemsOf, shuffled } from '../values/lists.ts';
import { ITEM } from '../values/origin.ts';
import {
  isOpaque,
  numberOf,
  primitive,
  Slot,
  slotOf,
  tooLarge,
  unknown,
  unknownFrom,
  unknownUnder,
  type ArrayValue,
  type Item,
  type SingleValue,
  type UnknownValue,
  type Value,
} from '../values/value.ts';
import { callbackFrames, type Round } from './callbacks.ts';
import { argumentsOf, cleanedBy, resultOf } from './calls.ts';
import { spreadOut } from './literals.ts';
import { argument } from './members.ts';
import { concatenate, strictlyEqual, truthiness } from './operators.ts';

/** What an array method gives, or nothing for a method that is not followed. */
export function arrayMethod(receiver: SingleValue, method: string, call: Call, frame: Frame): Value | undefined {
  const at = frame.at(call);
  const list = (items: readonly Item[]): Value =>
    items.length > LIMITS.items ? tooLarge(at) : { kind: 'array', node: call, module: frame.module, frame, items };
  const rounds = (): readonly Round[] => callbackFrames(receiver, call, frame);
  // Whatever `map` is called on with a function, its result has the shape that the function gives.
  if (receiver.kind === 'array' || (isOpaque(receiver) && mapsWithFunction(method, call, frame))) {
    if (method === 'map') return list(rounds().map((round) => mapped(round, at)));
    if (method === 'flatMap') return list(rounds().flatMap((round) => flattened(mapped(round, at), at)));
  }
  const args = argumentsOf(call, frame);
  if (isOpaque(receiver) && method === 'filter' && frame.evaluation.presumed?.has(call)) {
    return list(rounds().flatMap((round) => kept(round, args[0]?.value)));
  }
  const reduction = iterationOf(call, frame.module)?.kind;
  if (reduction === 'fill' && (receiver.kind === 'array' || isOpaque(receiver))) return argument(args, 1, at);

  if (receiver.kind !== 'array') return receiver.kind === 'unknown' ? passedOn(receiver, method, at) : undefined;
  if (reduction === 'fold' || reduction === 'reduce') return folded(rounds(), argument(args, 1, at), at);
  switch (method) {
    case 'filter':
      return list(rounds().flatMap((round) => kept(round, args[0]?.value)));
    case 'find':
      return found(rounds(), at);
    case 'findLast':
      return found(rounds().toReversed(), at);
    case 'some':
      return anyOf(
        rounds().map(({ item, frame: round }) => [item, round && truthiness(resultOf(round))]),
        at,
      );
    case 'has':
    case 'includes': {
      const wanted = args.length === 1 ? args[0]?.value : undefined;
      if (wanted?.kind !== 'primitive' || Number.isNaN(wanted.value)) return unknown(at);
      const equals = (value: Value): boolean | undefined =>
        value.kind === 'choice' ? undefined : strictlyEqual(value, wanted);
      return anyOf(
        receiver.items.map((item) => [item, equals(item.slot.value)]),
        at,
      );
    }
    case 'concat':
      return list([
        ...itemsOf(receiver, at),
        ...spreadOut(call.arguments, call, frame).flatMap((item) =>
          flattened(item, frame.at(localNode(item, call, frame))),
        ),
      ]);
    case 'flat':
      return args.length > 0
        ? unknown(at)
        : list(receiver.items.flatMap((item) => flattened(item, frame.at(localNode(item, call, frame)))));
    case 'values':
      return list(itemsOf(receiver, at));
    case 'slice':
      return list(sliced(itemsOf(receiver, at), args));
    case 'sort':
    case 'toSorted':
      return list(shuffled(itemsOf(receiver, at)));
    case 'reverse':
    case 'toReversed':
      return list(itemsOf(receiver, at).reverse());
    case 'at': {
      const index = numberOf(args[0]?.value);
      if (index === undefined || !isExact(receiver.items)) return anyItemOf(receiver, at);
      return receiver.items.at(index)?.slot.value ?? primitive(at, undefined);
    }
    case 'pop':
    case 'shift':
      return anyItemOf(receiver, at);
    case 'join':
      return joined(receiver, args[0]?.value ?? primitive(at, ','), at);
    default:
      return unknown(at);
  }
}

function mapsWithFunction(method: string, call: Call, frame: Frame): boolean {
  return (method === 'map' || method === 'flatMap') && argumentsOf(call, frame)[0]?.value.kind === 'function';
}

/** The items that a method hands on from a marked list keep their origin. */
function passedOn(list: UnknownValue, method: string, at: ProgramPoint): Value | undefined {
  const selectedFrom = list.origin ?? list.selectedFrom;
  if (!selectedFrom) return undefined;
  if (PICKING_METHODS.has(method)) return unknownUnder(list, ITEM, at);
  return SELECTING_METHODS.has(method) || method === 'flat' ? { ...unknownFrom(list, at), selectedFrom } : undefined;
}

/** An item whose index is not known. It has an origin if all items have that one. */
function anyItemOf({ items }: ArrayValue, at: ProgramPoint): Value {
  const [only] = items;
  const value = only && items.length === 1 && hasKind(only.when, 'repeated') ? only.slot.value : undefined;
  return value?.kind === 'unknown' ? value : unknown(at);
}

/** What `Array.from` gives with a callback. */
export function mappedFrom(source: SingleValue, call: Call, at: ProgramPoint): Value {
  const items = callbackFrames(source, call, at.frame).map((round) => mapped(round, at));
  return { kind: 'array', node: call, module: at.module, frame: at.frame, items };
}

function folded(rounds: readonly Round[], start: Value, at: ProgramPoint): Value {
  // Each round copies all that came before it.
  if (!isExact(rounds.map(({ item }) => item)) || !at.frame.evaluation.spend(rounds.length ** 2)) return unknown(at);
  return rounds.reduce<Value>((_, { frame }) => (frame ? resultOf(frame) : unknown(at)), start);
}

/** The expression that stands for an item in this file. */
function localNode({ slot }: Item, call: Call, frame: Frame): Node {
  return slot.module === frame.module ? slot.node : call;
}

function mapped({ item, frame, callback }: Round, at: ProgramPoint): Item {
  if (!frame || !callback) return { ...item, slot: slotOf(unknown(at)) };
  return { ...item, slot: new Slot(at, () => cleanedBy(callback, at, frame.args ?? []) ?? resultOf(frame)) };
}

/** An item's own items if it is a list, else the item. */
function flattened(item: Item, via: ProgramPoint): Item[] {
  return alternativesOf(item.slot.value).flatMap(({ value, when }) => {
    const isList = (value.kind === 'array' && !value.collection) || (isOpaque(value) && truthiness(value) !== false);
    // An item of a marked list is seldom a list itself, so it keeps its own origin.
    if (value.kind === 'unknown' && value.origin?.key === ITEM) {
      return guarded(gap(value, via), conjoin(item.when, when));
    }
    const items = isList ? itemsOf(value, via) : [{ ...item, slot: new Slot(item.slot, value), when: ALWAYS }];
    return items.map((inner) => guarded(inner, conjoin(item.when, when)));
  });
}

function kept({ item, frame }: Round, callback: Value | undefined): Item[] {
  if (callback?.kind === 'external' && callback.source === GLOBALS && callback.key === 'Boolean') {
    return alternativesOf(item.slot.value).flatMap(({ value, when }) => {
      const truthy = truthiness(value);
      const unsure = truthy ? ALWAYS : [guard('maybe')];
      return truthy === false ? [] : [guarded({ ...item, slot: new Slot(item.slot, value) }, conjoin(when, unsure))];
    });
  }
  const test = frame?.at(frame.scope);
  const passes = frame && truthiness(resultOf(frame));
  if (passes === false) return [];
  // The test may be what keeps this very item out, so a fault in it is no longer certain.
  const kind = item.slot.value.kind === 'choice' ? 'stale' : 'maybe';
  return [passes ? item : guarded(item, [guard(kind, {}, test)])];
}

function found(rounds: readonly Round[], at: ProgramPoint): Value {
  const branches: Branch[] = [];
  for (const { item, frame } of rounds) {
    const passes = frame && truthiness(resultOf(frame));
    if (passes === false) continue;
    branches.push({ value: item.slot.value, when: conjoin(item.when, [guard('maybe')]) });
    if (passes && item.when.length === 0) return choiceOf(at, branches);
    if (branches.length > LIMITS.candidates) return unknown(at);
  }
  return choiceOf(at, [...branches, { value: primitive(at, undefined), when: [guard('stale')] }]);
}

function anyOf(outcomes: readonly (readonly [Item, boolean | undefined])[], at: ProgramPoint): Value {
  if (outcomes.some(([item, outcome]) => outcome === true && item.when.length === 0)) return primitive(at, true);
  return outcomes.every(([, outcome]) => outcome === false) ? primitive(at, false) : unknown(at);
}

function sliced(items: Item[], args: readonly Slot[]): Item[] {
  const bounds = args.map(({ value }) => numberOf(value));
  if (bounds.length === 0) return items;
  if (!bounds.includes(undefined) && isExact(items)) return items.slice(bounds[0], bounds[1]);
  return shuffled(items).map((item) => guarded(item, [guard('maybe')]));
}

function joined({ items }: ArrayValue, separator: Value, at: ProgramPoint): Value {
  const isPlain = ({ slot: { value } }: Item): boolean =>
    value.kind !== 'choice' && !(value.kind === 'primitive' && (value.value ?? null) === null);
  if (!isExact(items) || !items.every(isPlain) || separator.kind !== 'primitive' || separator.value === undefined) {
    return concatenate(at, primitive(at, ''), unknown(at));
  }
  return items.reduce<Value>(
    (text, { slot }, index) => concatenate(at, index === 0 ? text : concatenate(at, text, separator), slot.value),
    primitive(at, ''),
  );
}
