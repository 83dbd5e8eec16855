import {
  guard,
  isUndefined,
  mapChoice,
  Slot,
  unknown,
  type ArrayValue,
  type Entry,
  type ObjectValue,
  type UnknownValue,
  type Value,
} from '../../evaluate/index.ts';
import { getOrCreate } from '../../util/maps.ts';
import { isRefused, keywordOf } from './builders.ts';

function versionDependent(value: Value): UnknownValue {
  return unknown(value, "it depends on the schema library's version, which is not known");
}

/** What the conversions under two versions of a library agree on. */
export function commonTo(older: Value, newer: Value): Value {
  const shared = new Map<Value, Map<Value, Value>>();

  const common = (first: Value, second: Value): Value => {
    if (first === second) return first;
    const partners = getOrCreate(shared, first, () => new Map<Value, Value>());
    let result = partners.get(second);
    if (!result) partners.set(second, (result = compare(first, second)));
    return result;
  };

  const later = (first: Slot, second: Slot): Slot => new Slot(second, () => common(first.value, second.value));

  const compare = (first: Value, second: Value): Value => {
    if (first.kind === 'object' && second.kind === 'object') return objects(first, second);
    if (first.kind === 'array' && second.kind === 'array') return lists(first, second);
    if (first.kind === 'choice' && second.kind !== 'choice') return mapChoice(first, (one) => common(one, second));
    if (isRefused(first) && isRefused(second)) return second;
    const isEqual = first.kind === 'primitive' && second.kind === 'primitive' && first.value === second.value;
    return isEqual || (isUndefined(first) && isUndefined(second)) ? second : versionDependent(second);
  };

  const objects = (first: ObjectValue, second: ObjectValue): Value => {
    const entries = new Map<string, Entry>();
    for (const [name, entry] of second.entries) {
      const other = first.entries.get(name);
      if (other) entries.set(name, { ...entry, slot: later(other.slot, entry.slot) });
    }
    const hasMore = (object: ObjectValue): boolean =>
      [...object.entries.keys()].some((name) => !entries.has(name) && keywordOf(object, name));
    const open =
      first.open ?? second.open ?? (hasMore(first) || hasMore(second) ? versionDependent(second) : undefined);
    return { ...second, entries, open };
  };

  const lists = (first: ArrayValue, second: ArrayValue): Value => {
    if (first.items.length !== second.items.length) return versionDependent(second);
    const items = second.items.map((item, index) => {
      const other = first.items[index] ?? item;
      const when = other.when.length > item.when.length ? [guard('maybe')] : item.when;
      return { ...item, when, slot: later(other.slot, item.slot) };
    });
    return { ...second, items };
  };

  return common(older, newer);
}
