import {
  ALWAYS,
  candidatesOf,
  choiceOf,
  gap,
  guard,
  isUndefined,
  mapChoice,
  objectOf,
  primitive,
  Slot,
  slotOf,
  tooLarge,
  unknownFrom,
  type Entry,
  type ExternalValue,
  type Item,
  type ObjectValue,
  type Value,
} from '../../../evaluate/index.ts';
import { shapeOf } from '../arguments.ts';
import { listOf, mapShape, without } from '../builders.ts';
import { opaque, type Invocation } from './invocation.ts';
import type { ObjectDefinition, TypeOfKind, ZodType } from './types.ts';

type ObjectType = TypeOfKind<'object'>;

/** What `.strict()` and `.passthrough()` set. */
export function unknownKeysOf(allowed: boolean, call: Invocation): Pick<ObjectDefinition, 'catchall' | 'unknownKeys'> {
  const { cause } = call;
  if (call.version === 3) return { unknownKeys: { allowed, cause } };
  return { catchall: { type: call.implied({ kind: allowed ? 'unknown' : 'never' }), cause } };
}

/** A changed copy, which in zod 4 starts without metadata. */
function derive(object: ObjectType, call: Invocation, changes: Partial<ObjectDefinition>): ZodType {
  const copied = changes.shape?.entries.size ?? 0;
  if (!call.step.frame.evaluation.spend(copied)) return opaque(call.cause, tooLarge(call.cause));
  const meta = call.version === 3 ? object.meta : undefined;
  return { ...object, ...changes, meta, id: undefined, parent: undefined };
}

function extended(base: ObjectValue, added: ObjectValue): ObjectValue {
  const entries = new Map(base.entries);
  const { open } = added;
  if (open) {
    const when = [guard('default', open)];
    for (const [name, entry] of entries) {
      const either = (): Value =>
        choiceOf(entry.slot, [
          { value: entry.slot.value, when },
          { value: open, when: ALWAYS },
        ]);
      entries.set(name, { ...entry, slot: new Slot(entry.slot, either) });
    }
  }
  for (const [name, entry] of added.entries) {
    const earlier = entries.get(name);
    entries.set(name, entry.optional && earlier ? overriding(entry, earlier) : entry);
  }
  return objectOf(base, entries, { open: base.open ?? open });
}

/** A conditional key, with the key that it replaces on the other paths. */
function overriding(entry: Entry, earlier: Entry): Entry {
  const either = (): Value => mapChoice(entry.slot.value, (one) => (isUndefined(one) ? earlier.slot.value : one));
  return { ...entry, optional: earlier.optional, slot: new Slot(entry.slot, either) };
}

/** The keys that a mask such as `{ id: true }` selects. Undefined if they are not certain. */
function selectedBy(mask: Value): Set<string> | undefined {
  if (mask.kind !== 'object' || mask.open) return undefined;
  const selected = new Set<string>();
  for (const [name, { slot }] of mask.entries) {
    const { value } = slot;
    if (value.kind !== 'primitive') return undefined;
    if (value.value) selected.add(name);
  }
  return selected;
}

function masked(
  object: ObjectType,
  call: Invocation,
  reshape: (shape: ObjectValue, selected: ReadonlySet<string>) => ObjectValue,
): ZodType {
  return call.each(0, (mask) => {
    const { shape } = object;
    const selected = isUndefined(mask) ? new Set(shape.entries.keys()) : selectedBy(mask);
    const unknownShape = (): ObjectValue => objectOf(shape, [], { open: unknownFrom(mask, mask) });
    return derive(object, call, { shape: selected ? reshape(shape, selected) : unknownShape() });
  });
}

function picked(shape: ObjectValue, selected: ReadonlySet<string>): ObjectValue {
  const isComplete = [...selected].every((name) => shape.entries.has(name));
  const entries = Array.from(selected, (name) => [name, shape.entries.get(name)] as const);
  return objectOf(shape, entries, { open: isComplete ? undefined : shape.open });
}

/** Calls a method on the selected fields, so that the new `shape` still holds zod chains. */
function withFieldsCalling(key: string, object: ObjectType, call: Invocation): ZodType {
  const { cause, step } = call;
  const calling = (field: Value): Value => {
    if (field.kind !== 'external') return field;
    const link = { ...cause, kind: 'external', source: field.source, frame: step.frame } as const;
    const method: ExternalValue = { ...link, parent: field, key };
    return { ...link, parent: method, args: [] };
  };
  return masked(object, call, (shape, selected) =>
    mapShape(cause, shape, ({ slot }, name) => (selected.has(name) ? mapChoice(slot.value, calling) : slot.value)),
  );
}

function extend(object: ObjectType, call: Invocation): ZodType {
  return call.each(0, (added) => derive(object, call, { shape: extended(object.shape, shapeOf(added)) }));
}

function merge(object: ObjectType, call: Invocation): ZodType {
  return call.each(0, (value) => {
    const other = call.read(value);
    const open = unknownFrom(value, value);
    const { shape, catchall, unknownKeys }: Omit<ObjectDefinition, 'kind' | 'fieldOf'> =
      other.kind === 'object'
        ? other
        : {
            shape: shapeOf(open),
            catchall: { type: call.implied({ kind: 'opaque', value: open }), cause: call.cause },
          };
    return derive({ ...object, meta: undefined }, call, {
      shape: extended(object.shape, shape),
      catchall,
      unknownKeys,
    });
  });
}

function keyof({ shape }: ObjectType, call: Invocation): ZodType {
  const items = Array.from(shape.entries, ([name, { key, slot, optional }]): Item => {
    const isCertain = !optional || !candidatesOf(slot.value).some(({ value }) => isUndefined(value));
    return { slot: slotOf(primitive(key, name, call.cause.generatedBy)), when: isCertain ? ALWAYS : [guard('maybe')] };
  });
  if (shape.open) items.push(gap(shape.open));
  return call.create({ kind: 'enum', values: listOf(call.cause, items) });
}

function loose(object: ObjectType, call: Invocation): ZodType {
  return derive(object, call, unknownKeysOf(true, call));
}

export const OBJECT_METHODS = new Map<string, (object: ObjectType, call: Invocation) => ZodType>([
  ['extend', extend],
  ['safeExtend', extend],
  ['augment', extend],
  ['merge', merge],
  ['keyof', keyof],
  ['pick', (object, call) => masked(object, call, picked)],
  ['omit', (object, call) => masked(object, call, (shape, selected) => without(shape, (name) => selected.has(name)))],
  ['partial', (object, call) => withFieldsCalling('optional', object, call)],
  ['exactPartial', (object, call) => withFieldsCalling('optional', object, call)],
  ['required', (object, call) => withFieldsCalling('nonoptional', object, call)],
  ['passthrough', loose],
  ['nonstrict', loose],
  ['loose', loose],
  ['strict', (object, call) => derive(object, call, unknownKeysOf(false, call))],
  ['strip', (object, call) => derive(object, call, { [call.version === 3 ? 'unknownKeys' : 'catchall']: undefined })],
  ['catchall', (object, call) => derive(object, call, { catchall: { type: call.part(0), cause: call.cause } })],
]);
