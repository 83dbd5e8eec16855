import {
  absent,
  isUndefined,
  mapChoice,
  objectOf,
  stringOf,
  unknown,
  type ExternalValue,
  type Primitive,
  type Value,
} from '../../../evaluate/index.ts';
import { eachBranch } from './conversion.ts';
import { argumentOf, keysOf, keywordOf, primitivesOf, refused, schemaOf } from './keywords.ts';
import { typeOf } from './read.ts';
import { causeAt, causeOf, functionNameOf, isNamespace, isZodStep, versionOf } from './steps.ts';
import type { ZodType } from './types.ts';
import { convertZod3, withEnvelope } from './v3/convert.ts';
import { ZOD3_DEFAULTS, type Zod3Options } from './v3/options.ts';
import { convertZod4 } from './v4/convert.ts';
import { ZOD4_DEFAULTS, type Zod4Options } from './v4/options.ts';

/** The values of each option whose effect is known. */
type Allowed<Options> = { readonly [Name in keyof Options]-?: readonly Options[Name][] | 'any text' };

const ZOD3_ALLOWED: Allowed<Zod3Options> = {
  target: ['jsonSchema7', 'jsonSchema2019-09', 'openApi3'],
  $refStrategy: ['root', 'none', 'seen'],
  pipeStrategy: ['all', 'input', 'output'],
  effectStrategy: ['input', 'any'],
  removeAdditionalStrategy: ['passthrough', 'strict'],
  strictUnions: [true, false],
  name: 'any text',
  nameStrategy: ['ref', 'title'],
  definitionPath: 'any text',
};

const ZOD4_ALLOWED: Allowed<Zod4Options> = {
  target: ['draft-2020-12', 'draft-07', 'draft-04', 'openapi-3.0'],
  io: ['input', 'output'],
  unrepresentable: ['throw', 'any'],
  reused: ['inline', 'ref'],
  cycles: ['ref', 'throw'],
};

const SPELLINGS = new Map<Primitive, string>([
  ['draft-7', 'draft-07'],
  ['draft-4', 'draft-04'],
]);

/** Nothing if an option is not certain, or may change the result in a way that is not known, as `override` does. */
function optionsOf<Options extends object>(
  given: Value,
  defaults: Options,
  allowed: Allowed<Options>,
): Options | undefined {
  if (isUndefined(given)) return defaults;
  if (given.kind !== 'object' || given.open) return undefined;
  const choices = new Map<string, readonly unknown[] | 'any text'>(Object.entries(allowed));
  const options = { ...defaults };
  for (const name of keysOf(given)) {
    const value = keywordOf(given, name);
    const values = choices.get(name);
    if (value?.kind !== 'primitive' || !values) return undefined;
    const setting = name === 'target' ? (SPELLINGS.get(value.value) ?? value.value) : value.value;
    if (values === 'any text' ? typeof setting !== 'string' : !values.includes(setting)) return undefined;
    Object.assign(options, { [name]: setting });
  }
  return options;
}

/** Converts each schema that an argument may be, under each set of options that it may be given. */
function converted<Options>(
  step: ExternalValue,
  [schemas, settings]: readonly (Value | undefined)[],
  read: (given: Value) => Options | undefined,
  convert: (schema: ExternalValue, options: Options) => Value,
): Value {
  return mapChoice(schemas ?? unknown(step), (schema) =>
    mapChoice(settings ?? absent(step), (given) => {
      if (!isZodStep(schema)) return schema.kind === 'unknown' ? schema : unknown(step);
      const options = read(given);
      return options ? convert(schema, options) : unknown(given, "the effect of the converter's options is not known");
    }),
  );
}

function toJsonSchema(step: ExternalValue): Value {
  const args = step.args?.map((slot) => argumentOf(step, slot)) ?? [];
  const operands = functionNameOf(step) === undefined ? [step.parent?.parent, ...args] : args;
  const read = (given: Value): Zod4Options | undefined => optionsOf(given, ZOD4_DEFAULTS, ZOD4_ALLOWED);
  return converted(step, operands, read, (schema, options) =>
    versionOf(schema) === 3
      ? refused(
          causeOf(step),
          "`toJSONSchema()` throws on a zod 3 schema. Import `z` from 'zod/v4' where it is defined.",
        )
      : eachBranch(typeOf(schema, 4), (root) => convertZod4(root, options, step.frame.evaluation)),
  );
}

/** The result of `zodToJsonSchema(schema, optionsOrName)`. */
export function zodToJsonSchemaResult(step: ExternalValue): Value | undefined {
  const callee = step.parent;
  if (!step.args || !callee || (callee.parent && callee.key !== 'zodToJsonSchema' && callee.key !== 'default')) {
    return undefined;
  }
  const read = (given: Value): Zod3Options | undefined => {
    const name = stringOf(given);
    return name === undefined ? optionsOf(given, ZOD3_DEFAULTS, ZOD3_ALLOWED) : { ...ZOD3_DEFAULTS, name };
  };
  const args = step.args.map((slot) => argumentOf(step, slot));
  // Without a version the schema is taken for zod 3, since under zod 4 all of it is lost anyway.
  return converted(step, args, read, (schema, options) => {
    if (versionOf(schema) === 4) {
      const cause = causeAt(step, 'zodToJsonSchema(), which cannot read a zod 4 schema');
      return withEnvelope(schemaOf(cause), cause, options);
    }
    return eachBranch(typeOf(schema, 3), (root) =>
      convertZod3(root, options, step.frame.evaluation, causeAt(step, 'zodToJsonSchema()')),
    );
  });
}

function enumObject(type: ZodType, step: ExternalValue): Value | undefined {
  if (type.kind !== 'enum') return undefined;
  const { items } = type.values;
  const names = primitivesOf(items);
  return (
    names &&
    objectOf(
      step,
      items.map(({ slot }, index) => [String(names[index]), slot.value]),
    )
  );
}

/** The members of a schema that are plain values. */
const MEMBERS = new Map<string, (type: ZodType, step: ExternalValue) => Value | undefined>([
  [
    'shape',
    (type, step) =>
      type.kind === 'object'
        ? objectOf(step, type.shape.entries, { open: type.shape.open, generatedBy: causeOf(step).generatedBy })
        : undefined,
  ],
  [
    'options',
    (type) => {
      if (type.kind === 'enum') return type.values;
      return type.kind === 'union' ? type.list : undefined;
    },
  ],
  ['enum', enumObject],
  ['Enum', enumObject],
  ['Values', enumObject],
  [
    'value',
    (type) =>
      type.kind === 'literal' && type.values.items.length === 1 ? type.values.items[0]?.slot.value : undefined,
  ],
  ['description', (type) => type.meta?.entries.get('description')?.slot.value],
]);

/** The plain value that a step of a zod chain stands for. */
export function zodResult(step: ExternalValue): Value | undefined {
  const { parent, key } = step;
  if (!parent) return undefined;
  if (step.args) return parent.key === 'toJSONSchema' ? toJsonSchema(step) : undefined;
  const member = key === undefined ? undefined : MEMBERS.get(key);
  if (!member || isNamespace(parent)) return undefined;
  const type = typeOf(parent);
  return type.kind === 'choice' ? eachBranch(type, (one) => member(one, step) ?? unknown(step)) : member(type, step);
}
