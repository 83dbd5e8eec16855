// What ArkType makes of a type, in `toJsonSchema()` and behind `~standard.jsonSchema`.
import {
  ALWAYS,
  gap,
  guard,
  objectOf,
  primitive,
  Slot,
  slotOf,
  unknown,
  unknownFrom,
  type Entry,
  type ExternalValue,
  type Item,
  type Primitive,
  type Value,
} from '../../../evaluate/index.ts';
import { getOrCreate } from '../../../util/maps.ts';
import { majorVersionAt } from '../arguments.ts';
import { amend, eitherUnion, listOf, listOrAbsent, opened, refused, schemaOf, type Content } from '../builders.ts';
import { commonTo } from '../common.ts';
import { DIALECTS, type Target } from '../converters.ts';
import type { Verdict } from '../required.ts';
import type { ArkField, ArkObject, ArkType } from './types.ts';
import { staysApart } from './unions.ts';

export interface ArkOptions {
  readonly target: Target;
  /** `both` is `toJsonSchema()`, which throws where the two sides differ, or on what JSON Schema cannot say. */
  readonly io: 'input' | 'output' | 'both';
}

/** Without a version, this is what versions 2 and 3 agree on. */
export function convertArk(root: ArkType, options: ArkOptions, call: ExternalValue): Value {
  const under = (isVersion3: boolean): Value =>
    amend(new Conversion(options, isVersion3).convert(root), root.cause, { $schema: DIALECTS[options.target] });
  const major = majorVersionAt(call, 'arktype');
  if (major === undefined) return commonTo(under(true), under(false));
  return major === 2 || major === 3 ? under(major === 3) : unknownFrom(call, call);
}

const REMEDIES = new Map([
  ['Date', "Use `'string.date.iso'`, and convert in the handler"],
  ['morph', 'Transform the value in the handler'],
  ['narrow', 'Check the value in the handler'],
]);

/** ArkType sorts keys and constants by their JSON text. */
function sorted<T>(all: readonly T[], valueOf: (one: T) => Primitive, end: string): T[] {
  const rank = (one: T): string => JSON.stringify(valueOf(one)) + end;
  return all.toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

/** A default is always there in the output, and version 3 does not require a value that may be anything. */
function isOptionalOutput({ type, isOptional, default: fallback }: ArkField): Verdict {
  if (/^(?:morph|narrow|unknown|foreign)$/.test(type.kind)) return undefined;
  return fallback ? false : isOptional;
}

class Conversion {
  readonly #options: ArkOptions;
  readonly #isVersion3: boolean;
  readonly #schemas = new Map<ArkType, Slot>();

  constructor(options: ArkOptions, isVersion3: boolean) {
    this.#options = options;
    this.#isVersion3 = isVersion3;
  }

  convert(type: ArkType): Value {
    const described = (): Value => amend(this.#own(type), type.cause, { description: type.description });
    return getOrCreate(this.#schemas, type, () => new Slot(type.cause, described)).value;
  }

  #own(type: ArkType): Value {
    const { cause } = type;
    const { target, io } = this.#options;
    switch (type.kind) {
      case 'string':
      case 'number':
      case 'integer': {
        const schema = schemaOf(cause, { type: type.kind, ...type.bounds });
        return type.isKeyword ? opened(schema) : schema;
      }
      case 'boolean':
      case 'null':
        return schemaOf(cause, { type: type.kind });
      case 'unknown':
        return schemaOf(cause);
      case 'unit':
        return schemaOf(cause, { type: this.#isVersion3 ? typeof type.value : undefined, const: type.value });
      case 'array': {
        const { element, bounds } = type;
        if (element.kind === 'unknown' && element.description) return unknown(cause);
        const items = element.kind === 'unknown' ? undefined : () => this.convert(element);
        return schemaOf(cause, { type: 'array', items, ...bounds });
      }
      case 'tuple': {
        const list = listOf(
          cause,
          type.members.map((member) => () => this.convert(member)),
        );
        const layout =
          target === 'draft-07' ? { items: list, additionalItems: false } : { prefixItems: list, items: false };
        return schemaOf(cause, { type: 'array', minItems: list.items.length, ...layout });
      }
      case 'record':
        return schemaOf(cause, { type: 'object', additionalProperties: () => this.convert(type.value) });
      case 'object':
        return this.#object(type);
      case 'union':
        return this.#union(type.members, type);
      case 'foreign':
      case 'morph':
      case 'narrow':
        if (io === 'both') {
          const remedy = REMEDIES.get('name' in type ? type.name : type.kind) ?? 'Use a string or a number';
          return refused(cause, `ArkType's \`toJsonSchema()\` throws on \`${cause.generatedBy.call}\`. ${remedy}.`);
        }
        return type.kind === 'foreign' || type.description || io === 'output'
          ? unknown(cause)
          : this.convert(type.inner);
      default:
        return unknown(cause, 'this definition of ArkType is not understood');
    }
  }

  #object({ cause, fields, open, undeclared }: ArkType & ArkObject): Value {
    const { io } = this.#options;
    // On the input side, version 2 keeps some defaults and drops others.
    const shown = (value: Slot | undefined): Content =>
      io === 'output' ? undefined : value && (io === 'both' || this.#isVersion3 ? value : unknown(value));
    const properties = new Map<string, Entry>();
    const required: Item[] = [];
    for (const [name, field] of sorted([...fields], ([key]) => key, ',')) {
      const { entry, type } = field;
      const convert = (): Value => amend(this.convert(type), type.cause, { default: shown(field.default) });
      properties.set(name, { ...entry, slot: new Slot(entry.slot, convert) });
      const isOptional = io === 'output' ? isOptionalOutput(field) : field.isOptional;
      const when = isOptional === false ? ALWAYS : [guard('maybe')];
      if (isOptional !== true) required.push({ slot: slotOf(primitive(entry.key, name, cause.generatedBy)), when });
    }
    if (open) required.push(gap(open));
    const isClosed = undeclared === 'reject' || (undeclared === 'delete' && io === 'both' && !this.#isVersion3);
    const rest = undeclared === 'delete' && io === 'output' ? unknown(cause) : undefined;
    const isListed = properties.size > 0 || open !== undefined || this.#isVersion3;
    return schemaOf(cause, {
      type: 'object',
      properties: isListed ? objectOf(cause, properties, { generatedBy: cause.generatedBy, open }) : undefined,
      required: listOrAbsent(cause, required),
      additionalProperties: isClosed ? false : rest,
    });
  }

  #union(members: readonly ArkType[], { cause, description }: ArkType): Value {
    const values = members.flatMap((one) => (one.kind === 'unit' && !one.description ? one.value : []));
    const types = new Set(values.map((value) => typeof value));
    // Version 2 copies a union's description into each member.
    const isCopied = description !== undefined && !this.#isVersion3;
    if (values.length === members.length && types.size === 1 && !types.has('boolean') && new Set(values).size > 1) {
      const constants = sorted([...new Set(values)], (value) => value, description ? ',' : '}');
      if (isCopied) {
        return schemaOf(cause, {
          anyOf: listOf(
            cause,
            constants.map((value) => schemaOf(cause, { const: value, description })),
          ),
        });
      }
      return schemaOf(cause, { type: this.#isVersion3 ? [...types][0] : undefined, enum: listOf(cause, constants) });
    }
    if (
      !staysApart(members, this.#isVersion3) ||
      members.every(({ kind }) => kind === 'unit' || kind === 'null' || kind === 'boolean')
    ) {
      return unknown(cause);
    }
    // The members' order is not predicted, nor what becomes of constants and descriptions.
    const isShown =
      !description && values.length === 0 && !members.some((one) => one.kind === 'boolean' && one.description);
    const items = members.map((one) => ({
      slot: new Slot(one.cause, () => this.convert(one)),
      when: [guard('intact')],
    }));
    const list = listOf(cause, isShown ? items : [gap(unknown(cause))]);
    const mayBeTagged = this.#isVersion3 && members.every(({ kind }) => kind === 'object');
    return mayBeTagged ? eitherUnion(cause, list) : schemaOf(cause, { anyOf: list });
  }
}
