import {
  absent,
  descend,
  isUndefined,
  mapChoice,
  Slot,
  stringOf,
  tooLarge,
  unknown,
  type Evaluation,
  type Value,
} from '../../../../evaluate/index.ts';
import { amend, keywordOf, schemaOf, type Cause } from '../../builders.ts';
import { DIALECTS } from '../../converters.ts';
import { eachBranch } from '../conversion.ts';
import type { ZodType } from '../types.ts';
import { anyOfSchema, intersectionSchema, nullableSchema, optionalSchema, pipeSchema } from './combinators.ts';
import { arraySchema, mapSchema, objectSchema, recordSchema, tupleSchema } from './containers.ts';
import { orElse, type Context, type Position } from './context.ts';
import { isOpenApi, type Zod3Options } from './options.ts';
import { literalSchema, nativeEnumSchema, numberSchema, stringSchema } from './scalars.ts';
import { shortUnion } from './unions.ts';

const ZOD3_DIALECTS = {
  jsonSchema7: DIALECTS['draft-07'],
  'jsonSchema2019-09': 'https://json-schema.org/draft/2019-09/schema#',
  openApi3: undefined,
};

/** What `zod-to-json-schema` makes of a zod 3 schema. */
export function convertZod3(root: ZodType, options: Zod3Options, evaluation: Evaluation, cause = root.cause): Value {
  const body = new Conversion(options, evaluation).convert(root, { path: rootPathOf(options) });
  return withEnvelope(isUndefined(body) ? schemaOf(cause) : body, cause, options);
}

/** Adds `$schema`, and moves a named schema into the definitions. */
export function withEnvelope(body: Value, cause: Cause, options: Zod3Options): Value {
  const { name, target } = options;
  const $schema = ZOD3_DIALECTS[target];
  if (name === undefined) return amend(body, cause, { $schema });
  return schemaOf(cause, { $ref: rootPathOf(options), definitions: schemaOf(cause, { [name]: body }), $schema });
}

function rootPathOf({ name }: Zod3Options): string {
  return name === undefined ? '#' : `#/definitions/${name}`;
}

/** Follows the converter's order, since a schema's second use refers to the path of its first. */
class Conversion implements Context {
  readonly options: Zod3Options;
  readonly #evaluation: Evaluation;
  readonly #rootPath: string;
  readonly #paths = new Map<ZodType, string>();
  /** The schemas that were first met under a condition in the source. */
  #conditional: ZodType[] | undefined;
  readonly #copies = { inProperty: new Map<ZodType, Value>(), elsewhere: new Map<ZodType, Value>() };
  #cyclesCut = 0;

  constructor(options: Zod3Options, evaluation: Evaluation) {
    this.options = options;
    this.#evaluation = evaluation;
    this.#rootPath = rootPathOf(options);
  }

  isLast({ path }: Position): boolean {
    return path === this.#rootPath && !this.#conditional;
  }

  convert(type: ZodType, at: Position): Value {
    if (type.kind === 'opaque') return type.value;
    if (type.kind === 'choice') return eachBranch(type, (one) => this.conditionally(() => this.convert(one, at)));

    const { $refStrategy } = this.options;
    const firstPath = this.#paths.get(type);
    if (firstPath !== undefined) {
      this.#cyclesCut += 1;
      return schemaOf(type.cause, { $ref: $refStrategy === 'root' ? firstPath : undefined });
    }
    const copies = at.isProperty ? this.#copies.inProperty : this.#copies.elsewhere;
    const copy = copies.get(type);
    if (copy) return copy;
    if (!this.#evaluation.spend()) return tooLarge(type.cause);

    const cyclesCut = this.#cyclesCut;
    this.#paths.set(type, at.path);
    this.#conditional?.push(type);
    const schema = described(descend(() => this.#keywords(type, at)) ?? tooLarge(type.cause), type);
    if ($refStrategy === 'none' && at.path !== this.#rootPath) {
      this.#paths.delete(type);
      if (cyclesCut === this.#cyclesCut) copies.set(type, schema);
    }
    return schema;
  }

  conditionally(convert: () => Value): Value {
    const outer = this.#conditional;
    const met: ZodType[] = (this.#conditional = []);
    const schema = convert();
    for (const type of met) this.#paths.delete(type);
    this.#conditional = outer;
    return schema;
  }

  #keywords(type: ZodType, at: Position): Value {
    const { cause } = type;
    const options = this.options;
    switch (type.kind) {
      case 'string':
        return stringSchema(type);
      case 'number':
      case 'bigint':
        return numberSchema(type, options);
      case 'boolean':
        return schemaOf(cause, { type: 'boolean' });
      case 'null':
        return isOpenApi(options) ? unknown(cause) : schemaOf(cause, { type: 'null' });
      case 'date':
        return schemaOf(cause, { type: 'string', format: 'date-time' });
      case 'any':
      case 'unknown':
        return schemaOf(cause);
      case 'never':
      case 'nan':
      case 'undefined':
        return schemaOf(cause, { not: schemaOf(cause) });
      case 'void':
      case 'symbol':
      case 'function':
        return absent(cause);
      case 'literal':
        return literalSchema(type, options);
      case 'enum':
        return schemaOf(cause, { type: 'string', enum: type.values });
      case 'nativeEnum':
        return nativeEnumSchema(type);
      case 'object':
        return objectSchema(type, at, this);
      case 'array':
      case 'set':
        return arraySchema(type, at, this);
      case 'tuple':
        return tupleSchema(type, at, this);
      case 'record':
        return recordSchema(type, at, this);
      case 'map':
        return mapSchema(type, at, this);
      case 'union':
        return (isOpenApi(options) ? undefined : shortUnion(type)) ?? anyOfSchema(type, at, this);
      case 'intersection':
        return intersectionSchema(type, at, this);
      case 'optional':
        return at.isProperty ? this.convert(type.inner(), at) : optionalSchema(type.inner(), cause, at, this);
      case 'nullable':
        return nullableSchema(type.inner(), cause, at, this);
      case 'default':
        return amend(orElse(this.convert(type.inner(), at), schemaOf(cause)), cause, { default: type.fallback });
      case 'pipe':
        return pipeSchema(type, at, this);
      case 'effects':
      case 'lazy':
      case 'branded':
      case 'readonly':
      case 'promise':
      case 'catch':
        return this.convert(type.inner(), at);
      default:
        return unknown(cause, 'zod 3 has no such schema');
    }
  }
}

/** An empty description counts as none. */
function described(schema: Value, { meta, cause }: ZodType): Value {
  const entry = meta?.entries.get('description');
  // A wrapper has the description of the schema in it.
  if (!entry || (schema.kind === 'object' && schema.entries.get('description') === entry)) return schema;
  if (entry.slot.node.type === 'Literal' && stringOf(entry.slot.value)) {
    return amend(schema, cause, { description: entry });
  }
  const text = (): Value =>
    mapChoice(entry.slot.value, (value) =>
      value.kind === 'primitive' && !value.value ? (keywordOf(schema, 'description') ?? absent(value)) : value,
    );
  return amend(schema, cause, { description: { key: entry.key, slot: new Slot(entry.slot, text) } });
}
