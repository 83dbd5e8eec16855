// ArkType's definitions, and the chains that start at `type`.
import {
  descend,
  isExact,
  Slot,
  stateAt,
  stringOf,
  type Entry,
  type ExternalValue,
  type ObjectValue,
  type Value,
} from '../../../evaluate/index.ts';
import { defaultOf } from '../arguments.ts';
import type { Cause } from '../builders.ts';
import { arkKeyword, parseDefinition } from './strings.ts';
import { arkCause, unionOf, type ArkField, type ArkObject, type ArkType } from './types.ts';

const types = new WeakMap<Value, ArkType>();

/** The type that a definition or a chain stands for. */
export function arkTypeOf(value: Value, call: ExternalValue): ArkType {
  const known = types.get(value);
  if (known) return known;
  const opaque: ArkType = { kind: 'opaque', cause: arkCause(value, 'type()') };
  // A definition that holds itself is opaque there.
  types.set(value, opaque);
  const type = (call.frame.evaluation.spend() ? descend(() => read(value, call)) : undefined) ?? opaque;
  types.set(value, type);
  return type;
}

function read(value: Value, call: ExternalValue): ArkType | undefined {
  if (value.kind === 'external') return value.source === 'arktype' ? readChain(value) : undefined;
  const text = stringOf(value);
  if (text !== undefined) return parseDefinition(text, value);
  const state = value.kind === 'choice' ? value : stateAt(value, call);
  if (state.kind === 'object' && !state.collection) return readObject(state, call);
  if (state.kind !== 'array' || !isExact(state.items)) return undefined;
  const slots = state.items.map(({ slot }) => slot);
  const cause = arkCause(state, 'a tuple');
  if (OPERATOR.test(stringOf(slots[1]?.value) ?? '')) return readExpression(slots, call, cause);
  const members = slots.map((slot) => arkTypeOf(slot.value, call));
  const isPlain = members.length > 0 && members.every(({ kind }) => kind !== 'optional' && kind !== 'opaque');
  return isPlain ? { kind: 'tuple', members, cause } : undefined;
}

const OPERATOR = /^(?:\[\]|=>|[?=@|&:])$/;

/** `[definition, '[]']` and the like are the same as the methods. */
const METHODS_BY_OPERATOR = new Map(
  Object.entries({
    '[]': 'array',
    '?': 'optional',
    '=': 'default',
    '@': 'describe',
    '|': 'or',
    '=>': 'pipe',
    ':': 'narrow',
  }),
);

function readExpression(
  [first, operator, ...args]: readonly Slot[],
  call: ExternalValue,
  cause: Cause,
): ArkType | undefined {
  const name = METHODS_BY_OPERATOR.get(stringOf(operator?.value) ?? '');
  if (!first || name === undefined) return undefined;
  return applyMethod(
    name,
    arkTypeOf(first.value, call),
    args,
    call,
    arkCause(cause, `"${stringOf(operator?.value) ?? ''}"`),
  );
}

function readObject(definition: ObjectValue, call: ExternalValue): ArkType | undefined {
  const cause = arkCause(definition, 'an object');
  const fields = new Map<string, ArkField>();
  let object: ArkObject = { kind: 'object', fields, open: definition.open, undeclared: 'ignore' };
  for (const [key, entry] of definition.entries) {
    const { value } = entry.slot;
    if (key === '+') {
      const undeclared = undeclaredIn(value);
      if (!undeclared) return undefined;
      object = { ...object, undeclared };
    } else if (key === '...') {
      const base = arkTypeOf(value, call);
      if (base.kind !== 'object' || base.undeclared !== 'ignore') return undefined;
      for (const [name, field] of base.fields) fields.set(name, field);
      object = { ...object, open: object.open ?? base.open };
    } else if (/^\[|\\/.test(key)) {
      const isRecord = key === '[string]' && definition.entries.size === 1 && !definition.open;
      return isRecord ? { kind: 'record', value: arkTypeOf(value, call), cause } : undefined;
    } else {
      fields.set(key.replace(/\?$/, ''), fieldOf(entry, arkTypeOf(value, call), key.endsWith('?')));
    }
  }
  return { ...object, cause };
}

function fieldOf(entry: Entry, type: ArkType, isMarked: boolean): ArkField {
  if (type.kind === 'optional') return { entry, type: type.inner, isOptional: true, default: type.default };
  return { entry, type, isOptional: isMarked || (type.kind === 'opaque' ? undefined : false) };
}

function undeclaredIn(value: Value | undefined): ArkObject['undeclared'] | undefined {
  return (['ignore', 'reject', 'delete'] as const).find((name) => name === stringOf(value));
}

function isTypeFunction({ key, parent }: ExternalValue): boolean {
  return key === 'type' && parent !== undefined && !parent.parent;
}

function readChain(step: ExternalValue): ArkType | undefined {
  const { parent: callee, args, key } = step;
  if (!callee) return undefined;
  if (!args) return isTypeFunction(callee) ? arkKeyword(key ?? '', arkCause(step, `type.${key ?? ''}`)) : undefined;
  if (isTypeFunction(callee)) {
    return args.length > 1 ? readExpression(args, step, arkCause(step, '')) : args[0] && arkTypeOf(args[0].value, step);
  }
  const { parent: receiver, key: name } = callee;
  if (!receiver || name === undefined) return undefined;
  if (!isTypeFunction(receiver)) {
    return applyMethod(name, arkTypeOf(receiver, step), args, step, arkCause(step, `.${name}()`));
  }

  const cause = arkCause(step, `type.${name}()`);
  const unit = (value: Value): ArkType =>
    value.kind === 'primitive' && (typeof value.value === 'string' || typeof value.value === 'number')
      ? { kind: 'unit', value: value.value, cause }
      : { kind: 'opaque', cause };
  if (name === 'enumerated' || name === 'unit') {
    return unionOf(
      args.map(({ value }) => unit(value)),
      cause,
    );
  }
  return name === 'or'
    ? unionOf(
        args.map(({ value }) => arkTypeOf(value, step)),
        cause,
      )
    : undefined;
}

const NARROWABLE = new Set(['string', 'number', 'integer', 'array', 'tuple', 'record', 'object', 'narrow']);

function applyMethod(
  name: string,
  type: ArkType,
  args: readonly Slot[],
  call: ExternalValue,
  cause: Cause,
): ArkType | undefined {
  const [first] = args;
  const other = (): ArkType | undefined => first && arkTypeOf(first.value, call);
  const isGivenFunction = (): boolean => args.length === 1 && first?.value.kind === 'function';
  switch (name) {
    case 'optional':
      return { kind: 'optional', inner: type, cause };
    case 'default':
      return (
        first && { kind: 'optional', inner: type, cause, default: new Slot(first, () => defaultOf(first.value, call)) }
      );
    case 'array':
      return { kind: 'array', element: type, cause };
    case 'describe':
      return first?.value.kind === 'object' ? undefined : { ...type, description: first };
    case 'or': {
      const member = other();
      return member && unionOf([type, member], cause);
    }
    case 'pipe':
      // `.pipe()` also takes another type, which transforms nothing.
      return isGivenFunction() && type.kind !== 'opaque' ? { kind: 'morph', inner: type, cause } : undefined;
    case 'narrow':
      // ArkType runs the check on each constant at once, and keeps no trace of it.
      return isGivenFunction() && NARROWABLE.has(type.kind) ? { kind: 'narrow', inner: type, cause } : undefined;
    default:
      return type.kind === 'object' && !type.description && call.frame.evaluation.spend(type.fields.size)
        ? applyObjectMethod(name, type, args, other)
        : undefined;
  }
}

function applyObjectMethod(
  name: string,
  object: ArkType & ArkObject,
  args: readonly Slot[],
  argument: () => ArkType | undefined,
): ArkType | undefined {
  const fields = [...object.fields];
  if (name === 'onUndeclaredKey') {
    const undeclared = undeclaredIn(args[0]?.value);
    return undeclared && { ...object, undeclared };
  }
  if (object.undeclared !== 'ignore') return undefined;
  if (name === 'partial') {
    return { ...object, fields: new Map(fields.map(([key, field]) => [key, { ...field, isOptional: true }])) };
  }
  if (name === 'pick' || name === 'omit') {
    const keys = args.map(({ value }) => stringOf(value));
    if (keys.includes(undefined)) return undefined;
    return { ...object, fields: new Map(fields.filter(([key]) => keys.includes(key) === (name === 'pick'))) };
  }
  const other = name === 'merge' || name === 'and' ? argument() : undefined;
  if (other?.kind !== 'object' || other.undeclared !== 'ignore' || other.description || other.open) return undefined;
  // `.and()` intersects the types under a key that both have.
  if (name === 'and' && (object.open ?? fields.some(([key]) => other.fields.has(key)))) return undefined;
  return { ...object, fields: new Map([...fields, ...other.fields]) };
}
