import { mapChoice, Slot, stringOf, type Entry, type SingleValue, type Value } from '../../evaluate/index.ts';
import { entryOf, keywordOf } from './builders.ts';

const HOLD_SCHEMAS = ['items', 'anyOf', 'allOf', 'oneOf'];

/** The AI SDK's last step: `additionalProperties: false` on each object that has no schema for other keys. */
export function closeObjects(document: Value): Value {
  const closed = new Map<Value, Value>();

  const visit = (value: Value): Value => {
    let result = closed.get(value);
    if (!result) closed.set(value, (result = mapChoice(value, visitSingle)));
    return result;
  };

  const later = <Holder extends { slot: Slot }>(holder: Holder, convert = visit): Holder => ({
    ...holder,
    slot: new Slot(holder.slot, () => convert(holder.slot.value)),
  });

  const visitValues = (map: Value): Value =>
    map.kind === 'object'
      ? { ...map, entries: new Map(Array.from(map.entries, ([name, entry]) => [name, later(entry)])) }
      : map;

  const visitSingle = (schema: SingleValue): Value => {
    if (schema.kind === 'array') return { ...schema, items: schema.items.map((item) => later(item)) };
    if (schema.kind !== 'object') return schema;
    const isObject = stringOf(keywordOf(schema, 'type')) === 'object';
    const entries = new Map<string, Entry>();
    for (const [name, entry] of schema.entries) {
      if (name === 'definitions' || (isObject && name === 'properties')) entries.set(name, later(entry, visitValues));
      else entries.set(name, HOLD_SCHEMAS.includes(name) || name === 'additionalProperties' ? later(entry) : entry);
    }
    const { node, module, generatedBy } = schema;
    if (isObject && generatedBy && !schema.open && !entries.has('additionalProperties')) {
      entries.set('additionalProperties', entryOf({ node, module, generatedBy }, false));
    }
    return { ...schema, entries };
  };

  return visit(document);
}
