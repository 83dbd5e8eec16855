/** A `Map` or a `WeakMap`. */
interface Table<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** What a map has under a key, created on first need. A result of `undefined` is kept too. */
export function getOrCreate<Key, Value>(map: Table<Key, Value>, key: Key, create: () => NoInfer<Value>): Value {
  const known = map.get(key);
  if (known !== undefined || map.has(key)) return known as Value;
  const created = create();
  map.set(key, created);
  return created;
}

export function appendTo<Key, Item>(map: Table<Key, Item[]>, key: Key, item: NoInfer<Item>): void {
  getOrCreate(map, key, () => []).push(item);
}

/** The inner map that a map of maps has under a key, created on first need. */
export function mapUnder<Key, InnerKey, Value>(map: Table<Key, Map<InnerKey, Value>>, key: Key): Map<InnerKey, Value> {
  return getOrCreate(map, key, () => new Map());
}
