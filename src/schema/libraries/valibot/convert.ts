// What `@valibot/to-json-schema` makes of a schema.
import {
  candidatesOf,
  isExact,
  isUndefined,
  mapChoice,
  Slot,
  slotOf,
  tooLarge,
  unknown,
  unknownFrom,
  type ArrayValue,
  type Evaluation,
  type ExternalValue,
  type ObjectValue,
  type SingleValue,
  type Value,
} from '../../../evaluate/index.ts';
import { getOrCreate } from '../../../util/maps.ts';
import { argumentOf, defaultOf, enumItemsOf, itemsOf, primitivesOf } from '../arguments.ts';
import {
  amend,
  eitherUnion,
  keywordOf,
  listOf,
  mapShape,
  refused,
  schemaOf,
  unknownEntry,
  type Cause,
  type Content,
} from '../builders.ts';
import { DIALECTS } from '../converters.ts';
import { requiredOf, type Verdict } from '../required.ts';
import { remedyForAction, RETYPING, withAction } from './actions.ts';
import { isConverterSince, type ValibotOptions } from './options.ts';
import {
  argumentAt,
  UNCONVERTIBLE,
  valibotCallOf,
  valibotSchemaOf,
  type ValibotCall,
  type ValibotSchema,
} from './read.ts';

/** `call` is the one that converts the schema, or wraps it for an SDK. */
export function convertValibot(root: Value, options: ValibotOptions, call: ExternalValue): Value {
  return new Conversion(options, call).document(root);
}

class Conversion {
  readonly #options: ValibotOptions;
  readonly #evaluation: Evaluation;
  readonly #isSince: (minor: number) => Verdict;
  readonly #schemas = new Map<Value, Slot>();
  /** An unknown part may hold a `v.lazy()`, which goes into `$defs`. */
  #hasUnknown = false;

  constructor(options: ValibotOptions, call: ExternalValue) {
    this.#options = options;
    this.#evaluation = call.frame.evaluation;
    this.#isSince = (minor) => isConverterSince(minor, call);
  }

  document(root: Value): Value {
    return mapChoice(this.#convert(root), (schema) => {
      const { node, module, generatedBy } = schema;
      const keywords = {
        $schema: DIALECTS[this.#options.target],
        $defs: this.#hasUnknown ? unknown(schema) : undefined,
      };
      return generatedBy ? amend(schema, { node, module, generatedBy }, keywords) : schema;
    });
  }

  /** A keyword that the converter writes from some version on. */
  #since(minor: number, cause: Cause, content: Content): Content {
    const isWritten = this.#isSince(minor);
    if (isWritten === undefined) return unknown(cause);
    return isWritten ? content : undefined;
  }

  #convert(value: Value): Value {
    const convert = (): Value => mapChoice(value, (one) => (isUndefined(one) ? one : this.#piped(one)));
    const result = getOrCreate(this.#schemas, value, () => new Slot(value, convert)).value;
    this.#hasUnknown ||= candidatesOf(result).some((one) => one.value.kind === 'unknown');
    return result;
  }

  #piped(value: SingleValue): Value {
    const schema = valibotSchemaOf(value);
    if (!schema) return unknownFrom(value, value);
    if (!this.#evaluation.spend(1 + schema.pipe.length)) return tooLarge(value);
    const { typeMode } = this.#options;
    let { pipe } = schema;
    const end = pipe.findIndex((item) => valibotSchemaOf(item) ?? RETYPING.has(valibotCallOf(item)?.name ?? ''));
    if (typeMode === 'input' && end >= 0) pipe = pipe.slice(0, end);
    // An unknown item may be a schema, and so decide which of the others count.
    const last =
      typeMode === 'output' ? pipe.findLastIndex((item) => valibotSchemaOf(item) ?? !valibotCallOf(item)) : -1;
    const start = pipe[last];
    let result = start ? this.#convert(start) : this.#own(schema);
    for (const item of pipe.slice(last + 1)) {
      result = mapChoice(result, (one) => (one.kind === 'object' ? this.#withItem(one, item) : one));
    }
    return result;
  }

  #withItem(schema: ObjectValue, item: Value): Value {
    const action = valibotCallOf(item);
    if (!action) return unknownFrom(item, item);
    const remedy = valibotSchemaOf(item) ? 'Keep one schema in the pipe' : remedyForAction(action);
    if (remedy) return this.#refuse(action, remedy);
    return (
      withAction(schema, action) ??
      unknown(action.cause, `the effect of \`${action.cause.generatedBy.call}\` is not known`)
    );
  }

  #refuse({ cause }: ValibotCall, remedy: string): Value {
    if (this.#options.errorMode !== 'throw') return unknown(cause);
    return refused(cause, `Valibot's converter throws on \`${cause.generatedBy.call}\`. ${remedy}.`);
  }

  #own(schema: ValibotSchema): Value {
    const { name, cause, shape } = schema;
    const inner = (index: number): Value => this.#convert(argumentAt(schema, index));
    const remedy = UNCONVERTIBLE.get(name);
    if (remedy) return this.#refuse(schema, remedy);
    if (shape) return this.#object(schema, shape);
    switch (name) {
      case 'string':
      case 'number':
      case 'boolean':
      case 'null':
        return schemaOf(cause, { type: name });
      case 'any':
      case 'unknown':
        return schemaOf(cause);
      case 'literal': {
        const value = argumentAt(schema, 0);
        const isJson = value.kind === 'primitive' && /^(?:string|number|boolean)$/.test(typeof value.value);
        return isJson ? schemaOf(cause, { const: value }) : unknown(cause);
      }
      case 'picklist':
      case 'enum':
        return this.#enum(schema);
      case 'array':
        return schemaOf(cause, { type: 'array', items: inner(0) });
      case 'tuple':
      case 'looseTuple':
      case 'strictTuple':
      case 'tupleWithRest':
        return this.#tuple(schema);
      case 'record':
        if (valibotSchemaOf(argumentAt(schema, 0))?.name !== 'string') return unknown(cause);
        return schemaOf(cause, {
          type: 'object',
          propertyNames: this.#since(5, cause, inner(0)),
          additionalProperties: inner(1),
        });
      case 'optional':
      case 'exactOptional':
      case 'undefinedable':
        return withItsDefault(inner(0), schema);
      case 'nullable':
      case 'nullish':
        return withItsDefault(
          schemaOf(cause, { anyOf: listOf(cause, [inner(0), schemaOf(cause, { type: 'null' })]) }),
          schema,
        );
      case 'union':
        return schemaOf(cause, { anyOf: this.#members(schema, 0) });
      case 'intersect':
        return schemaOf(cause, { allOf: this.#members(schema, 0) });
      case 'variant':
        return this.#variant(schema);
      default:
        return unknown(cause);
    }
  }

  #members(schema: ValibotSchema, index: number): ArrayValue {
    const items = itemsOf(argumentAt(schema, index)).map(({ slot, when }) => ({
      slot: slotOf(this.#convert(slot.value)),
      when,
    }));
    return listOf(schema.cause, items);
  }

  #object(schema: ValibotSchema, shape: ObjectValue): Value {
    const { cause } = schema;
    const fields = new Map(Array.from(shape.entries, ([key, { slot }]) => [key, this.#convert(slot.value)]));
    this.#hasUnknown ||= shape.open !== undefined;
    const isOptional = (field: SingleValue): Verdict => {
      const type = isUndefined(field) ? 'optional' : valibotSchemaOf(field)?.name;
      if (type === 'exactOptional') return this.#isSince(4);
      return type === undefined ? undefined : type === 'optional' || type === 'nullish';
    };
    const required = requiredOf(cause, shape, (field) =>
      candidatesOf(field).map(({ value, when }) => ({ isOptional: isOptional(value), when })),
    );
    return schemaOf(cause, {
      type: 'object',
      properties: mapShape(cause, shape, ({ slot }, key) => fields.get(key) ?? unknown(slot)),
      required: isUndefined(required) ? listOf(cause, []) : required,
      additionalProperties: this.#rest(schema),
    });
  }

  /** What an object or a tuple allows besides what it lists. */
  #rest(schema: ValibotSchema): Content {
    if (schema.name.endsWith('WithRest')) return this.#convert(argumentAt(schema, 1));
    return schema.name.startsWith('strict') ? false : undefined;
  }

  #tuple(schema: ValibotSchema): Value {
    const { cause } = schema;
    const list = this.#members(schema, 0);
    const rest = this.#rest(schema);
    const isOld = this.#options.target === 'draft-07';
    const layout = isOld ? { items: list, additionalItems: rest } : { prefixItems: list, items: rest };
    const minItems = isExact(list.items) ? list.items.length : unknownEntry(cause);
    const isCurrent = this.#isSince(1) === true;
    return schemaOf(cause, {
      type: 'array',
      ...layout,
      minItems: isCurrent ? minItems : unknown(cause),
      ...(!isCurrent && { additionalItems: unknown(cause) }),
    });
  }

  #enum(schema: ValibotSchema): Value {
    const { cause } = schema;
    const given = argumentAt(schema, 0);
    const items = given.kind === 'object' ? enumItemsOf(given) : itemsOf(given);
    const types = new Set(primitivesOf(items)?.map((value) => typeof value));
    const type = types.size === 1 && (types.has('string') || types.has('number')) ? [...types][0] : unknown(cause);
    return schemaOf(cause, { enum: listOf(cause, items), type: this.#since(6, cause, type) });
  }

  #variant(schema: ValibotSchema): Value {
    const { cause } = schema;
    const members = this.#members(schema, 1);
    const isOneOf = this.#isSince(4);
    if (isOneOf !== undefined) return schemaOf(cause, { [isOneOf ? 'oneOf' : 'anyOf']: members });
    return eitherUnion(cause, members);
  }
}

function withItsDefault(converted: Value, { cause, step }: ValibotSchema): Value {
  const given = step.args?.[1];
  if (!given) return converted;
  return mapChoice(converted, (one) => {
    const value = (): Value =>
      mapChoice(defaultOf(argumentOf(step, given), step), (own) =>
        isUndefined(own) ? (keywordOf(one, 'default') ?? own) : own,
      );
    return amend(one, cause, { default: new Slot(given, value) });
  });
}
