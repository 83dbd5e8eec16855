import type { Call } from '../../syntax/calls.ts';
import { iterationOf } from '../../syntax/iterations.ts';
import { unwrap } from '../../syntax/nodes.ts';
import type { ProgramPoint } from '../frame.ts';
import { alternativesOf, mapChoice } from '../values/choice.ts';
import { conjoin, guard } from '../values/guard.ts';
import { distinct, gap, itemsOf, listEntries } from '../values/lists.ts';
import { Entries, ownEntries } from '../values/objects.ts';
import {
  arrayOf,
  identityOf,
  objectOf,
  primitive,
  Slot,
  stateAt,
  stringOf,
  unknown,
  unknownFrom,
  type Container,
  type ObjectValue,
  type SingleValue,
  type Value,
} from '../values/value.ts';
import { mappedFrom } from './array-methods.ts';
import { argumentsOf } from './calls.ts';
import { jsonReadBy } from './json-files.ts';
import { argument, entryOf, keyOf, lookUp, memberOf } from './members.ts';
import { concatenate } from './operators.ts';

/** What a global function gives, or nothing for one that is not followed. */
export function globalFunction(name: string, call: Call, at: ProgramPoint): Value | undefined {
  const args = argumentsOf(call, at.frame);
  const first = (): Value => argument(args, 0, at);
  switch (name) {
    case 'Object.freeze':
    case 'Object.seal':
    case 'Promise.resolve':
    case 'Promise.all':
      return first();
    case 'structuredClone':
      return cloned(first(), at);
    case 'Object.keys':
    case 'Object.values':
    case 'Object.entries':
      return listKeys(first(), name.slice('Object.'.length), at);
    case 'Object.fromEntries':
      return fromPairs(first(), at);
    case 'Object.assign':
      return assigned(call, at);
    case 'Map':
      return fromPairs(first(), at, 'Map');
    case 'Set':
      return { ...arrayOf(at, distinct(itemsOf(first(), at))), collection: 'Set' };
    case 'Array.from':
      if (iterationOf(call, at.module)) return mapChoice(first(), (one) => mappedFrom(stateAt(one, at), call, at));
      return args.length > 1 ? unknown(at) : arrayOf(at, itemsOf(first(), at));
    case 'Array.isArray':
      return mapChoice(first(), (value) =>
        value.kind === 'unknown' || value.kind === 'external'
          ? unknown(at)
          : primitive(at, value.kind === 'array' && !value.collection),
      );
    case 'String':
      return call.type === 'NewExpression' || args.length === 0
        ? undefined
        : concatenate(at, primitive(at, ''), first());
    case 'JSON.stringify':
      return {
        kind: 'text',
        node: at.node,
        module: at.module,
        pieces: ['', ''],
        ...(hasReplacer(args, at) ? {} : { json: snapshot(first, at) }),
      };
    case 'JSON.parse':
      if (args.length !== 1) return unknown(at);
      return mapChoice(first(), (text) =>
        text.kind === 'text' && text.json ? text.json.value : cloned(jsonReadBy(text, at), at),
      );
    default:
      return undefined;
  }
}

function hasReplacer(args: readonly Slot[], at: ProgramPoint): boolean {
  return argument(args, 1, at).kind !== 'primitive';
}

function snapshot(read: () => Value, at: ProgramPoint): Slot {
  return new Slot(at, () => cloned(read(), at));
}

/** A deep copy of a value as it is at a point, which later writes to the original leave alone. */
function cloned(value: Value, at: ProgramPoint, firstCopies = new Map<Value, Container>()): Value {
  const copy = (slot: Slot): Slot => new Slot(slot, () => cloned(slot.value, at, firstCopies));
  return mapChoice(value, (single) => {
    const state = stateAt(single, at);
    if (state.kind !== 'array' && state.kind !== 'object') return state;
    // The copies of one part share an identity, or a walk over a value that holds itself would find no end.
    const fresh = { history: undefined, original: firstCopies.get(identityOf(state)) };
    const clone: Container =
      state.kind === 'array'
        ? { ...state, ...fresh, items: state.items.map((item) => ({ ...item, slot: copy(item.slot) })) }
        : {
            ...state,
            ...fresh,
            entries: new Map([...state.entries].map(([key, entry]) => [key, { ...entry, slot: copy(entry.slot) }])),
          };
    if (!fresh.original) firstCopies.set(identityOf(state), clone);
    return clone;
  });
}

/** The result of `Object.keys`, `Object.values` or `Object.entries`. */
export function listKeys(value: Value, method: string, at: ProgramPoint): Value {
  return mapChoice(value, (single) => {
    const object = stateAt(single, at);
    if (object.kind !== 'object' || object.collection) return arrayOf(at, [gap(unknownFrom(object, at))]);
    return arrayOf(at, listEntries(ownEntries(object), object.open, method, at));
  });
}

function fromPairs(pairs: Value, at: ProgramPoint, collection?: 'Map'): ObjectValue {
  const entries = new Entries();
  for (const item of itemsOf(pairs, at)) {
    for (const { value: pair, when } of alternativesOf(item.slot.value)) {
      const name = memberOf(pair, '0', at);
      const key = collection ? stringOf(name) : keyOf(name);
      const slot = new Slot(pair, () => memberOf(pair, '1', at));
      const entry = { key: name, slot };
      const path = conjoin(item.when, when);
      if (key !== undefined) entries.write(key, entry, path, at);
      else entries.writeComputed({ ...entry, name, when: path }, unknownFrom(name, at), () => guard('stale'));
    }
  }
  return objectOf(at, entries.map, { open: entries.open, frame: at.frame, collection });
}

/** `Object.assign` gives its target. The copying is a write to that, except into a new literal. */
function assigned(call: Call, at: ProgramPoint): Value {
  const args = argumentsOf(call, at.frame);
  const [target] = call.arguments;
  if (!target || unwrap(target).type !== 'ObjectExpression') return argument(args, 0, at);
  const entries = new Entries();
  for (const { value } of args) entries.spread(value, at);
  return objectOf(at, entries.map, { open: entries.open, frame: at.frame });
}

/** What a method of a `Map` gives. Nothing if the receiver is no `Map`. */
export function mapMethod(
  receiver: SingleValue,
  method: string,
  args: readonly Slot[],
  at: ProgramPoint,
): Value | undefined {
  if (receiver.kind !== 'object' || !receiver.collection) return undefined;
  if (method === 'keys' || method === 'values' || method === 'entries') {
    return arrayOf(at, listEntries([...receiver.entries], receiver.open, method, at));
  }
  const [keySlot] = args;
  if (!keySlot || (method !== 'get' && method !== 'has')) return unknown(at);
  return mapChoice(keySlot.value, (name) => {
    const key = stringOf(name);
    if (key === undefined) {
      return method === 'get' && keySlot.module === at.module ? lookUp(receiver, keySlot.node, at) : unknown(at);
    }
    if (method === 'get') return entryOf(receiver, key, at);
    const entry = receiver.entries.get(key);
    return (entry ? entry.optional : receiver.open) ? unknown(at) : primitive(at, entry !== undefined);
  });
}
