import { ALWAYS, isUndefined, Slot } from '../../../evaluate/index.ts';
import { defaultOf, itemsOf, shapeOf } from '../arguments.ts';
import { keywordOf, listOf } from '../builders.ts';
import { checkOf } from './checks.ts';
import { enumOf } from './enums.ts';
import { NUMBER_FORMATS, STRING_FORMATS } from './formats.ts';
import type { Invocation } from './invocation.ts';
import { applyMethod, WRAPPERS } from './methods.ts';
import { OBJECT_METHODS, unknownKeysOf } from './objects.ts';
import type { Definition, LazyType, LeafKind, ZodType } from './types.ts';

type Constructor = (call: Invocation) => ZodType;

const LEAVES: readonly LeafKind[] = [
  ...(['string', 'number', 'boolean', 'null', 'any', 'unknown', 'never', 'bigint', 'date', 'symbol'] as const),
  ...(['undefined', 'void', 'nan', 'function', 'transform', 'file'] as const),
];
const COERCIBLE: readonly LeafKind[] = ['string', 'number', 'boolean', 'bigint', 'date'];

function leaf(kind: LeafKind, isCoercing: boolean): Constructor {
  return (call) => {
    const option = call.args[0] && keywordOf(call.value(0), 'coerce');
    const coerces = isCoercing || (option?.kind === 'primitive' && option.value === true);
    return call.create({ kind, coerces }, call.describedAt(0));
  };
}

function object(allowsUnknownKeys?: boolean): Constructor {
  return (call) =>
    call.each(0, (value) => {
      const rest = allowsUnknownKeys === undefined ? undefined : unknownKeysOf(allowsUnknownKeys, call);
      return call.create({ kind: 'object', shape: shapeOf(value), fieldOf: call.read, ...rest }, call.describedAt(1));
    });
}

function union(index: number, isExclusive: boolean): Constructor {
  return (call) =>
    call.each(index, (list) =>
      call.create({ kind: 'union', members: call.members(list), isExclusive, list }, call.describedAt(index + 1)),
    );
}

/** Whether an optional argument is a schema, rather than missing or error messages. */
function isSchemaAt(call: Invocation, index: number): boolean {
  const { kind } = call.value(index);
  return kind !== 'primitive' && kind !== 'object';
}

function tuple(call: Invocation): ZodType {
  const rest = call.version === 4 && isSchemaAt(call, 1) ? call.part(1) : undefined;
  return call.each(0, (list) => call.create({ kind: 'tuple', members: call.members(list), rest }, call.describedAt(1)));
}

function record(isPartial: boolean): Constructor {
  return (call) =>
    isSchemaAt(call, 1)
      ? call.create({ kind: 'record', key: call.part(0), value: call.part(1), isPartial }, call.describedAt(2))
      : call.create(
          { kind: 'record', key: call.implied({ kind: 'string' }), value: call.part(0) },
          call.describedAt(1),
        );
}

function literal(call: Invocation): ZodType {
  return call.each(0, (value) => {
    const isList = value.kind === 'array' && call.version === 4;
    const values = listOf(call.cause, isList ? itemsOf(value) : [value]);
    return call.create({ kind: 'literal', values }, call.describedAt(1));
  });
}

function enumeration(isNative: boolean): Constructor {
  return (call) => call.each(0, (source) => call.create(enumOf(source, call, isNative), call.describedAt(1)));
}

function lazy(call: Invocation): ZodType {
  const resolve = (caller: Invocation): LazyType => {
    const result = new Slot(call.cause, () => defaultOf(call.value(0), caller.step));
    return () => call.read(result.value);
  };
  return call.create({ kind: 'lazy', inner: resolve(call), resolve }, call.describedAt(1));
}

function preprocess(call: Invocation): ZodType {
  const inner = call.part(1);
  if (call.version === 4) return call.create({ kind: 'pipe', from: call.implied({ kind: 'transform' }), to: inner });
  return call.create({ kind: 'effects', inner, effect: 'preprocess', mayReject: true }, call.describedAt(2));
}

function custom(call: Invocation): ZodType {
  if (call.version === 4) return call.create({ kind: 'custom' });
  if (isUndefined(call.value(0))) return call.create({ kind: 'any' });
  return call.create({ kind: 'effects', inner: call.implied({ kind: 'any' }), effect: 'refine', mayReject: true });
}

function json(call: Invocation): ZodType {
  const self: LazyType = () => type;
  const resolve = (): LazyType => {
    const alternatives: Definition[] = [
      ...(['string', 'number', 'boolean', 'null'] as const).map((kind) => ({ kind })),
      { kind: 'array', inner: self },
      { kind: 'record', key: call.implied({ kind: 'string' }), value: self },
    ];
    const members = alternatives.map((definition) => ({ type: call.implied(definition), when: ALWAYS }));
    return call.implied({ kind: 'union', members });
  };
  const type = call.create({ kind: 'lazy', inner: resolve(), resolve });
  return type;
}

function codec(call: Invocation, from: LazyType, to: LazyType): ZodType {
  return call.create({ kind: 'pipe', from, to, isCodec: true });
}

function templateLiteral(call: Invocation): ZodType {
  const checks = { name: 'regex', cause: call.cause, argument: undefined, options: undefined, previous: undefined };
  return { ...call.create({ kind: 'string' }), checks };
}

export const CONSTRUCTORS = new Map<string, Constructor>([
  ...LEAVES.map((kind) => [kind, leaf(kind, false)] as const),
  ...COERCIBLE.map((kind) => [`coerce.${kind}`, leaf(kind, true)] as const),
  ['int64', leaf('bigint', false)],
  ['uint64', leaf('bigint', false)],
  ['object', object()],
  ['strictObject', object(false)],
  ['looseObject', object(true)],
  ['union', union(0, false)],
  ['xor', union(0, true)],
  ['discriminatedUnion', union(1, true)],
  ['tuple', tuple],
  ['record', record(false)],
  ['partialRecord', record(true)],
  ['literal', literal],
  ['enum', enumeration(false)],
  ['nativeEnum', enumeration(true)],
  ['lazy', lazy],
  ['preprocess', preprocess],
  ['custom', custom],
  ['instanceof', custom],
  ['json', json],
  ['templateLiteral', templateLiteral],
  ['codec', (call) => codec(call, call.part(0), call.part(1))],
  ['stringbool', (call) => codec(call, call.implied({ kind: 'string' }), call.implied({ kind: 'boolean' }))],
  ['set', (call) => call.create({ kind: 'set', inner: call.part(0) }, call.describedAt(1))],
  ['map', (call) => call.create({ kind: 'map', key: call.part(0), value: call.part(1) }, call.describedAt(2))],
  [
    'intersection',
    (call) => call.create({ kind: 'intersection', left: call.part(0), right: call.part(1) }, call.describedAt(2)),
  ],
]);

/** The schema that `z.name(...)` creates. The name includes `coerce.` or `iso.`. */
export function construct(name: string, call: Invocation): ZodType {
  const constructor = CONSTRUCTORS.get(name);
  if (constructor) return constructor(call);

  const format = name.replace('iso.', '');
  if (STRING_FORMATS.has(format) || NUMBER_FORMATS.has(format)) {
    const type = call.create({ kind: STRING_FORMATS.has(format) ? 'string' : 'number' });
    return { ...type, checks: checkOf(format, call, undefined) };
  }

  const wrapper = WRAPPERS.get(name === '_default' ? 'default' : name);
  if (wrapper) return wrapper(call.part(0), call.shifted(), call.describedAt(1));
  return OBJECT_METHODS.has(name) ? applyMethod(name, call.part(0)(), call.shifted()) : call.notUnderstood();
}
