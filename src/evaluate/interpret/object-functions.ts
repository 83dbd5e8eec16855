import type { Call } from '../../syntax/calls.ts';
import { iterationOf } from '../../syntax/iterations.ts';
import { unwrap } from '../../syntax/nodes.ts';
import { Frame, type ProgramPoint } from '../frame.ts';
import { LIMITS } from '../limits.ts';
import { alternativesOf, mapChoice } from '../values/choice.ts';
import { conjoin } from '../values/guard.ts';
import { distinct, gap, itemsOf, listEntries } from '../values/lists.ts';
import { Entries, ownEntries } from '../values/objects.ts';
import { cloned, sampleOf } from '../values/rewrites.ts';
import {
  arrayOf,
  objectOf,
  primitive,
  Slot,
  slotOf,
  stateAt,
  stringOf,
  unknown,
  unknownFrom,
  type ObjectValue,
  type SingleValue,
  type Value,
} from '../values/value.ts';
import { mappedFrom } from './array-methods.ts';
import { argumentsOf, resultOf } from './calls.ts';
import { jsonReadBy } from './json-files.ts';
import { argument, entryOf, keyOf, lookUp, memberOf } from './members.ts';
import { numberFunction } from './number-functions.ts';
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
        json: new Slot(at, () => replaced(first(), argument(args, 1, at), at)),
      };
    case 'JSON.parse':
      if (args.length !== 1) return unknown(at);
      return mapChoice(first(), (text) =>
        text.kind === 'text' && text.json ? text.json.value : cloned(jsonReadBy(text, at), at),
      );
    default:
      return numberFunction(name, args, at);
  }
}

/** A value as `JSON.stringify` writes it with a replacer, which gets each key with its value. */
function replaced(value: Value, replacer: Value, at: ProgramPoint): Value {
  if (replacer.kind === 'primitive') return cloned(value, at);
  if (replacer.kind !== 'function') return { ...unknown(at, 'a replacer may change it'), isRewritten: true };
  const mayChange = (key: string, given: SingleValue): boolean => {
    const sample = sampleOf(given);
    const args = [primitive(at, key), sample].map(slotOf);
    const frame = new Frame(at.frame.evaluation, replacer.module, replacer.node, {
      parent: replacer.closure,
      caller: at,
      args,
    });
    return !at.frame.evaluation.spend(LIMITS.frameSteps) || resultOf(frame) !== sample;
  };
  // Of an item or of the whole, the key is an index or empty.
  const mayReplace = (one: SingleValue, key: string | undefined): boolean => key === undefined && mayChange('0', one);
  return cloned(value, at, { place: replacer, added: [], mayChange, mayReplace });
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
      else entries.addComputed({ ...entry, name, when: path }, unknownFrom(name, at));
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

/** What a method of a `Map` gives. Undefined if the receiver is no `Map`. */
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
