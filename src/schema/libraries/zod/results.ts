import { mapChoice, objectOf, stringOf, unknown, type ExternalValue, type Value } from '../../../evaluate/index.ts';
import { argumentOf, primitivesOf } from '../arguments.ts';
import { refused, schemaOf } from '../builders.ts';
import type { Target } from '../converters.ts';
import { withOptions, type Allowed } from '../options.ts';
import { eachBranch } from './conversion.ts';
import { typeOf } from './read.ts';
import { causeAt, causeOf, functionNameOf, isNamespace, isZodStep, versionOf } from './steps.ts';
import type { ZodType } from './types.ts';
import { convertZod3, withEnvelope } from './v3/convert.ts';
import { ZOD3_DEFAULTS, type Zod3Options } from './v3/options.ts';
import { convertZod4 } from './v4/convert.ts';
import { ZOD4_DEFAULTS, type Zod4Options } from './v4/options.ts';

const ZOD3_ALLOWED: Allowed<Zod3Options> = {
  target: ['jsonSchema7', 'jsonSchema2019-09', 'openApi3'],
  $refStrategy: ['root', 'none'],
  pipeStrategy: ['all', 'input', 'output'],
  strictUnions: [true, false],
  name: 'any text',
};

const ZOD4_ALLOWED: Allowed<Omit<Zod4Options, 'target'> & { target: Target | 'draft-7' }> = {
  target: ['draft-2020-12', 'draft-07', 'draft-7'],
  io: ['input', 'output'],
  unrepresentable: ['throw', 'any'],
  reused: ['inline', 'ref'],
};

/** Converts each schema that an argument may be. */
function converted(step: ExternalValue, schemas: Value, convert: (schema: ExternalValue) => Value): Value {
  return mapChoice(schemas, (schema) => {
    if (isZodStep(schema)) return convert(schema);
    return schema.kind === 'unknown' ? schema : unknown(step);
  });
}

/** `z.toJSONSchema(schema, options)` and `schema.toJSONSchema(options)`. */
function toJsonSchema(step: ExternalValue): Value {
  const receiver = functionNameOf(step) === undefined ? step.parent?.parent : undefined;
  const settings = argumentOf(step, step.args?.[receiver ? 0 : 1]);
  return converted(step, receiver ?? argumentOf(step, step.args?.[0]), (schema) => {
    if (versionOf(schema) === 3) {
      const throws = "`toJSONSchema()` throws on a zod 3 schema. Import `z` from 'zod/v4' where it is defined.";
      return refused(causeOf(step), throws);
    }
    return withOptions(settings, ZOD4_DEFAULTS, ZOD4_ALLOWED, ({ target, ...others }) => {
      const options = { ...others, target: target === 'draft-7' ? 'draft-07' : target };
      return eachBranch(typeOf(schema, 4), (root) => convertZod4(root, options, step.frame.evaluation));
    });
  });
}

/** The result of `zodToJsonSchema(schema, optionsOrName)`. */
export function zodToJsonSchemaResult(step: ExternalValue): Value | undefined {
  const callee = step.parent;
  if (!step.args || !callee || (callee.parent && callee.key !== 'zodToJsonSchema' && callee.key !== 'default')) {
    return undefined;
  }
  const settings = mapChoice(argumentOf(step, step.args[1]), (given) =>
    stringOf(given) === undefined ? given : objectOf(given, [['name', given]]),
  );
  return converted(step, argumentOf(step, step.args[0]), (schema) =>
    withOptions(settings, ZOD3_DEFAULTS, ZOD3_ALLOWED, (options) => {
      if (versionOf(schema) === 4) {
        const cause = causeAt(step, 'zodToJsonSchema(), which cannot read a zod 4 schema');
        return withEnvelope(schemaOf(cause), cause, options);
      }
      // Without a version the schema is taken for zod 3, since under zod 4 all of it is lost anyway.
      return eachBranch(typeOf(schema, 3), (root) =>
        convertZod3(root, options, step.frame.evaluation, causeAt(step, 'zodToJsonSchema()')),
      );
    }),
  );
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
