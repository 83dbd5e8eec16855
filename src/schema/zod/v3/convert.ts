import { mapChoice } from '../../../evaluate/choice.ts';
import type { Evaluation } from '../../../evaluate/frame.ts';
import { ALWAYS } from '../../../evaluate/guard.ts';
import { descend } from '../../../evaluate/limits.ts';
import {
  absent,
  isUndefined,
  primitive,
  Slot,
  slotOf,
  stringOf,
  tooLarge,
  unknown,
  type Item,
  type Value,
} from '../../../evaluate/value.ts';
import { unknownEntry } from '../checks.ts';
import { eachBranch, requiredFieldsOf } from '../conversion.ts';
import { amend, entryOf, itemsOf, keysOf, keywordOf, listOf, mapShape, schemaOf, without } from '../keywords.ts';
import type { Cause, Keywords } from '../keywords.ts';
import { isVague, type Member, type TypeOfKind, type ZodType } from '../types.ts';
import { isOptional } from './accepts.ts';
import type { Zod3Options } from './options.ts';
import { literalSchema, nativeEnumSchema, numberSchema, sizeKeywords, stringSchema } from './scalars.ts';
import { bareTypeOf, shortUnion } from './unions.ts';

const DIALECTS = {
  jsonSchema7: 'http://json-schema.org/draft-07/schema#',
  'jsonSchema2019-09': 'https://json-schema.org/draft/2019-09/schema#',
  openApi3: undefined,
};

/** What `zod-to-json-schema` makes of a zod 3 schema. */
export function convertZod3(root: ZodType, options: Zod3Options, evaluation: Evaluation, cause = root.cause): Value {
  const body = new Conversion(options, evaluation).convertRoot(root);
  return withEnvelope(isUndefined(body) ? schemaOf(cause) : body, cause, options);
}

/** Adds `$schema`, and moves a named schema into the definitions. */
export function withEnvelope(body: Value, cause: Cause, options: Zod3Options): Value {
  const { name, nameStrategy, definitionPath, target } = options;
  const $schema = DIALECTS[target];
  if (name === undefined || nameStrategy === 'title') return amend(body, cause, { title: name, $schema });
  const definitions = schemaOf(cause, { [name]: body });
  return schemaOf(cause, { $ref: rootPathOf(options), [definitionPath]: definitions, $schema });
}

function rootPathOf({ name, nameStrategy, definitionPath }: Zod3Options): string {
  return name === undefined || nameStrategy === 'title' ? '#' : `#/${definitionPath}/${name}`;
}

/** Where a schema lands. Directly in `properties`, being optional is said by `required` alone. */
interface Position {
  readonly path: string;
  readonly isProperty?: boolean;
}

function below({ path }: Position, suffix: string): Position {
  return { path: `${path}/${suffix}` };
}

/** Follows the converter's order, since a schema's second use refers to the path of its first. */
class Conversion {
  readonly #options: Zod3Options;
  readonly #evaluation: Evaluation;
  readonly #rootPath: string;
  readonly #paths = new Map<ZodType, string>();
  /** The schemas that were first met under a condition in the source, which nothing outside it may refer to. */
  #conditional: ZodType[] | undefined;
  readonly #copies = { inProperty: new Map<ZodType, Value>(), elsewhere: new Map<ZodType, Value>() };
  #cyclesCut = 0;

  constructor(options: Zod3Options, evaluation: Evaluation) {
    this.#options = options;
    this.#evaluation = evaluation;
    this.#rootPath = rootPathOf(options);
  }

  convertRoot(root: ZodType): Value {
    return this.#convert(root, { path: this.#rootPath });
  }

  /** An absent value stands for a schema that the converter leaves out. */
  #convert(type: ZodType, at: Position): Value {
    if (type.kind === 'opaque') return type.value;
    if (type.kind === 'choice') return eachBranch(type, (one) => this.#conditionally(() => this.#convert(one, at)));

    const { $refStrategy } = this.#options;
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

  #conditionally(convert: () => Value): Value {
    const outer = this.#conditional;
    const met: ZodType[] = (this.#conditional = []);
    const schema = convert();
    for (const type of met) this.#paths.delete(type);
    this.#conditional = outer;
    return schema;
  }

  #keywords(type: ZodType, at: Position): Value {
    const { cause } = type;
    const options = this.#options;
    switch (type.kind) {
      case 'string':
        return stringSchema(type);
      case 'number':
      case 'bigint':
        return numberSchema(type, options);
      case 'boolean':
        return schemaOf(cause, { type: 'boolean' });
      case 'null':
        return schemaOf(cause, this.#isOpenApi ? { enum: listOf(cause, ['null']), nullable: true } : { type: 'null' });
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
        return this.#object(type, at);
      case 'array':
      case 'set': {
        const element = type.inner();
        const isAny = type.kind === 'array' && element.kind === 'any';
        const items = isAny ? undefined : this.#convert(element, below(at, 'items'));
        const uniqueItems = type.kind === 'set' || undefined;
        return schemaOf(cause, { type: 'array', uniqueItems, items, ...sizeKeywords(type) });
      }
      case 'tuple':
        return this.#tuple(type, at);
      case 'record':
        return this.#record(type, at);
      case 'map': {
        const pair = [type.key, type.value].map((part, index) =>
          orElse(this.#convert(part(), below(at, `items/items/${String(index)}`)), schemaOf(cause)),
        );
        const items = schemaOf(cause, { type: 'array', items: listOf(cause, pair), minItems: 2, maxItems: 2 });
        return schemaOf(cause, { type: 'array', maxItems: 125, items });
      }
      case 'union':
        return (this.#isOpenApi ? undefined : shortUnion(type)) ?? this.#anyOf(type, at);
      case 'intersection':
        return this.#intersection(type, at);
      case 'optional':
        return at.isProperty ? this.#convert(type.inner(), at) : this.#orUndefined(type.inner(), cause, at);
      case 'nullable':
        return this.#nullable(type.inner(), cause, at);
      case 'default':
        return amend(orElse(this.#convert(type.inner(), at), schemaOf(cause)), cause, { default: type.fallback });
      case 'effects':
        return options.effectStrategy === 'input' ? this.#convert(type.inner(), at) : schemaOf(cause);
      case 'pipe':
        return this.#pipe(type, at);
      case 'lazy':
      case 'branded':
      case 'readonly':
      case 'promise':
      case 'catch':
        return this.#convert(type.inner(), at);
      default:
        return unknown(cause, 'zod 3 has no such schema');
    }
  }

  get #isOpenApi(): boolean {
    return this.#options.target === 'openApi3';
  }

  #object(type: TypeOfKind<'object'>, at: Position): Value {
    const { cause, shape, catchall, unknownKeys } = type;
    const rest = catchall?.type().kind === 'never' ? undefined : catchall;
    const fields = new Map<string, Value>();
    const nested = new Slot(cause, () => {
      for (const [name, { slot }] of shape.entries) {
        const position = { path: `${at.path}/properties/${name}`, isProperty: true };
        fields.set(name, this.#convert(type.fieldOf(slot.value), position));
      }
      return rest ? this.#convert(rest.type(), below(at, 'additionalProperties')) : absent(cause);
    });
    const fieldOf = (name: string): Value => {
      const { value: failure } = nested;
      return fields.get(name) ?? failure;
    };
    // Nothing comes after the root's fields, so they can wait until one is read.
    if (at.path !== this.#rootPath || this.#conditional) fieldOf('');

    const allowed = unknownKeys?.allowed ?? this.#options.removeAdditionalStrategy === 'strict';
    return schemaOf(cause, {
      type: 'object',
      properties: mapShape(cause, shape, (_, name) => fieldOf(name)),
      required: () => requiredFieldsOf(type, (field) => isLeftOut(field) || isOptional(field)),
      additionalProperties: rest ? entryOf(rest.cause, nested) : entryOf(unknownKeys?.cause ?? cause, allowed),
    });
  }

  #items(members: readonly Member[], at: Position, keyword: string): Item[] {
    let isIndexCertain = true;
    const items = members.map(({ type, when }, index): Item => {
      isIndexCertain &&= when.length === 0;
      const convert = (): Value => this.#convert(type(), below(at, `${keyword}/${String(index)}`));
      return { slot: slotOf(isIndexCertain ? convert() : this.#conditionally(convert)), when };
    });
    return items.filter(({ slot }) => !isUndefined(slot.value));
  }

  #tuple({ cause, members, rest }: TypeOfKind<'tuple'>, at: Position): Value {
    const length = members.every(({ when }) => when.length === 0) ? members.length : unknownEntry(cause);
    return schemaOf(cause, {
      type: 'array',
      minItems: length,
      maxItems: rest ? undefined : length,
      items: listOf(cause, this.#items(members, at, 'items')),
      additionalItems: rest && this.#convert(rest(), below(at, 'additionalItems')),
    });
  }

  #record(type: TypeOfKind<'record'>, at: Position): Value {
    const { cause } = type;
    const key = type.key();
    if (this.#isOpenApi && (key.kind === 'enum' || isVague(key))) return unknown(cause);
    const values = this.#convert(type.value(), below(at, 'additionalProperties'));
    const schema = schemaOf(cause, {
      type: 'object',
      additionalProperties: orElse(values, primitive(cause, true, cause.made)),
    });
    if (this.#isOpenApi) return schema;
    if (isVague(key)) return { ...schema, open: unknown(key.cause) };
    if (key.kind === 'enum') return amend(schema, cause, { propertyNames: schemaOf(cause, { enum: key.values }) });

    const text = key.kind === 'branded' ? key.inner() : key;
    if (text.kind !== 'string' || !text.checks) return schema;
    const names = text === key ? stringSchema(text) : this.#convert(text, at);
    const propertyNames = names.kind === 'object' ? without(names, (name) => name === 'type') : names;
    return amend(schema, cause, { propertyNames });
  }

  #anyOf({ cause, members }: TypeOfKind<'union'>, at: Position): Value {
    const isEmpty = ({ slot: { value } }: Item): boolean => value.kind === 'object' && keysOf(value).length === 0;
    const items = this.#items(members, at, 'anyOf').filter((item) => !this.#options.strictUnions || !isEmpty(item));
    return items.length > 0 ? schemaOf(cause, { anyOf: listOf(cause, items) }) : absent(cause);
  }

  #intersection({ cause, left, right }: TypeOfKind<'intersection'>, at: Position): Value {
    const members = [left, right].map((type) => ({ type, when: ALWAYS }));
    let wereClosed = true;
    const items = this.#items(members, at, 'allOf').flatMap(({ slot: { value } }): readonly (Value | Item)[] => {
      const nested = stringOf(keywordOf(value, 'type')) === 'string' ? undefined : keywordOf(value, 'allOf');
      wereClosed &&= isFalse(keywordOf(value, nested ? 'unevaluatedProperties' : 'additionalProperties'));
      return nested ? itemsOf(nested) : [mapChoice(value, opened)];
    });
    if (items.length === 0) return absent(cause);
    const closing: Keywords = this.#options.target === 'jsonSchema2019-09' ? { unevaluatedProperties: false } : {};
    return schemaOf(cause, { allOf: listOf(cause, items), ...(wereClosed && closing) });
  }

  #orUndefined(inner: ZodType, cause: Cause, at: Position): Value {
    const schema = this.#convert(inner, below(at, 'anyOf/1'));
    if (isUndefined(schema)) return schemaOf(cause);
    return schemaOf(cause, { anyOf: listOf(cause, [schemaOf(cause, { not: schemaOf(cause) }), schema]) });
  }

  #nullable(inner: ZodType, cause: Cause, at: Position): Value {
    return eachBranch(inner, (single) => {
      if (single.kind === 'opaque') return single.value;
      const type = bareTypeOf(single);
      if (type)
        return schemaOf(cause, this.#isOpenApi ? { type, nullable: true } : { type: listOf(cause, [type, 'null']) });

      const convert = (): Value => this.#convert(single, this.#isOpenApi ? at : below(at, 'anyOf/0'));
      const schema = single === inner ? convert() : this.#conditionally(convert);
      if (isUndefined(schema)) return schema;
      if (!this.#isOpenApi)
        return schemaOf(cause, { anyOf: listOf(cause, [schema, schemaOf(cause, { type: 'null' })]) });
      const base = keywordOf(schema, '$ref') ? schemaOf(cause, { allOf: listOf(cause, [schema]) }) : schema;
      return amend(base, cause, { nullable: true });
    });
  }

  #pipe({ cause, from, to }: TypeOfKind<'pipe'>, at: Position): Value {
    const { pipeStrategy } = this.#options;
    if (pipeStrategy !== 'all') return this.#convert(pipeStrategy === 'input' ? from() : to(), at);
    const members = [from, to].map((type) => ({ type, when: ALWAYS }));
    return schemaOf(cause, { allOf: listOf(cause, this.#items(members, at, 'allOf')) });
  }
}

function orElse(schema: Value, fallback: Value): Value {
  return isUndefined(schema) ? fallback : schema;
}

function isFalse(value: Value | undefined): boolean {
  return value?.kind === 'primitive' && value.value === false;
}

/** A member of an intersection must let the other members' keys through. */
function opened(schema: Value): Value {
  const isClosed = schema.kind === 'object' && isFalse(keywordOf(schema, 'additionalProperties'));
  return isClosed ? without(schema, (name) => name === 'additionalProperties') : schema;
}

function isLeftOut(type: ZodType): boolean {
  return type.kind === 'function' || type.kind === 'symbol';
}

/** An empty description counts as none. */
function described(schema: Value, { meta, cause }: ZodType): Value {
  const entry = meta?.entries.get('description');
  if (!entry) return schema;
  const text = (): Value =>
    mapChoice(entry.slot.value, (value) =>
      value.kind === 'primitive' && !value.value ? (keywordOf(schema, 'description') ?? absent(value)) : value,
    );
  return amend(schema, cause, { description: { key: entry.key, slot: new Slot(entry.slot, text) } });
}
