import { mapChoice } from '../../../evaluate/choice.ts';
import type { Evaluation } from '../../../evaluate/frame.ts';
import { absent, objectOf, Slot, tooLarge, unknown } from '../../../evaluate/value.ts';
import type { Entry, ObjectValue, Value } from '../../../evaluate/value.ts';
import { eachBranch } from '../conversion.ts';
import { amend, entryOf, isSameJson, keywordOf, listOf, overlay, refused } from '../keywords.ts';
import { schemaOf, without } from '../keywords.ts';
import type { TypeOfKind, ZodType } from '../types.ts';
import { allOfOrObject, anyOfOrTypes } from './combinators.ts';
import { arraySchema, itemsFor, objectSchema, recordSchema, tupleSchema, type Context } from './containers.ts';
import type { Zod4Options } from './options.ts';
import { cannotRepresent, isUnrepresentable } from './refusals.ts';
import { numberSchema, stringSchema, valuesSchema } from './scalars.ts';
import { idOf, survey, type Survey } from './survey.ts';
import { isTransforming, sideOf } from './traits.ts';

const DIALECTS = {
  'draft-2020-12': 'https://json-schema.org/draft/2020-12/schema',
  'draft-07': 'http://json-schema.org/draft-07/schema#',
  'draft-04': 'http://json-schema.org/draft-04/schema#',
  'openapi-3.0': undefined,
};

/** What `z.toJSONSchema` makes of a zod 4 schema. */
export function convertZod4(root: ZodType, options: Zod4Options, evaluation: Evaluation): Value {
  return new Conversion(root, options, evaluation).document();
}

class Conversion implements Context {
  readonly #root: ZodType;
  readonly #evaluation: Evaluation;
  readonly #definitionsKey: string;
  readonly #bodies = new Map<ZodType, Slot>();
  #survey: Survey | undefined;

  constructor(
    root: ZodType,
    readonly options: Zod4Options,
    evaluation: Evaluation,
  ) {
    this.#root = root;
    this.#evaluation = evaluation;
    this.#definitionsKey = options.target === 'draft-2020-12' ? '$defs' : 'definitions';
  }

  document(): Value {
    const root = this.#root;
    return amend(idOf(root) === undefined ? this.#body(root) : this.use(root), root.cause, {
      $schema: DIALECTS[this.options.target],
      [this.#definitionsKey]: () => this.#definitions(),
    });
  }

  use(type: ZodType): Value {
    if (type.kind === 'opaque') return type.value;
    const usage = this.#surveyed.usages.get(type);
    if (!usage) return tooLarge(type.cause);
    if (usage.isRecursive && this.options.cycles === 'throw') {
      return refused(
        type.cause,
        "This schema is recursive, so zod 4 throws under `cycles: 'throw'`. Remove that option.",
      );
    }
    if (!this.#isReferredTo(type)) return this.#body(type);
    const name = this.#surveyed.definitions.get(type)?.replaceAll('~', '~0').replaceAll('/', '~1');
    return schemaOf(type.cause, { $ref: name === undefined ? '#' : `#/${this.#definitionsKey}/${name}` });
  }

  /** Reads the whole schema, so it waits until something below the root is needed. */
  get #surveyed(): Survey {
    return (this.#survey ??= survey(this.#root, this.options, this.#evaluation));
  }

  #isReferredTo(type: ZodType): boolean {
    return type === this.#root || this.#surveyed.definitions.has(type);
  }

  #definitions(): Value {
    const { definitions, hasChoices } = this.#surveyed;
    const entries = new Map<string, Entry>();
    for (const [type, name] of definitions) {
      const duplicate = (): Value =>
        hasChoices
          ? unknown(type.cause)
          : refused(
              type.cause,
              `Two schemas have the id ${JSON.stringify(name)}, so zod 4 throws. Give each its own id.`,
            );
      entries.set(name, entryOf(type.cause, entries.has(name) ? duplicate : () => this.#body(type)));
    }
    const { cause } = this.#root;
    return entries.size > 0 ? objectOf(cause, entries, { made: cause.made }) : absent(cause);
  }

  /** A schema in full, also if its uses only refer to it. */
  #body(type: ZodType): Value {
    let slot = this.#bodies.get(type);
    if (!slot) this.#bodies.set(type, (slot = new Slot(type.cause, () => this.#assemble(type))));
    return slot.value;
  }

  #assemble(type: ZodType): Value {
    const inner = this.#wrappedBy(type);
    return mapChoice(inner ? this.#wrapperKeywords(type) : this.#keywords(type), (keywords) => {
      if (keywords.kind !== 'object') return keywords;
      const own = this.#annotated(keywords, type);
      if (!inner) return this.#withParent(own, type, true);
      return mapChoice(this.use(inner), (base) =>
        base.kind === 'object' ? this.#withParent(this.#inherit(own, base, inner), type, false) : base,
      );
    });
  }

  /** The schema whose keywords a wrapper takes over. */
  #wrappedBy(type: ZodType): ZodType | undefined {
    if (type.kind === 'pipe') return sideOf(type, this.options.io);
    if (type.kind === 'nullable' && this.options.target !== 'openapi-3.0') return undefined;
    return 'inner' in type && type.kind !== 'array' && type.kind !== 'set' ? type.inner() : undefined;
  }

  #inherit(own: ObjectValue, base: ObjectValue, source: ZodType): ObjectValue {
    // The older dialects ignore whatever stands beside a `$ref`.
    const isNested = base.entries.has('$ref') && this.options.target !== 'draft-2020-12';
    const under = isNested ? schemaOf(source.cause, { allOf: listOf(source.cause, [base]) }) : base;
    return this.#withoutRepeats(overlay(under, own), source);
  }

  /** Drops the keywords that the definition behind a `$ref` already has. */
  #withoutRepeats(schema: ObjectValue, source: ZodType): ObjectValue {
    if (!this.#isReferredTo(source)) return schema;
    return without(schema, (name) => {
      if (name === '$ref' || name === 'allOf') return false;
      return isSameJson(keywordOf(schema, name), keywordOf(this.#body(source), name)) === true;
    });
  }

  /** A schema that adds to one in `$defs` refers to it, and says only what it adds. */
  #withParent(schema: ObjectValue, { parent, cause }: ZodType, takesKeywords: boolean): Value {
    let ancestor = parent;
    while (ancestor && !this.#isReferredTo(ancestor)) ancestor = ancestor.parent;
    if (!parent || (!ancestor && takesKeywords)) return schema;

    const base = this.use(parent);
    if (base.kind !== 'object') return base;
    const $ref = base.entries.get('$ref');
    if (!takesKeywords) return $ref ? this.#withoutRepeats(overlay(schema, schemaOf(cause, { $ref })), parent) : schema;
    const links = without(base, (name) => name !== '$ref' && name !== 'allOf');
    return { ...this.#inherit(schema, links, parent), node: schema.node, module: schema.module, made: schema.made };
  }

  #annotated(schema: ObjectValue, type: ZodType): ObjectValue {
    const annotated = type.meta ? overlay(schema, type.meta) : schema;
    if (this.options.io === 'output') return annotated;
    const isSample = (name: string): boolean => name === 'default' || name === 'examples';
    const hasSamples = annotated.entries.has('default') || annotated.entries.has('examples');
    const result = hasSamples && isTransforming(type, this.#evaluation) ? without(annotated, isSample) : annotated;
    const isPrefault = type.kind === 'prefault' && !result.entries.has('default');
    return isPrefault ? overlay(result, schemaOf(type.cause, { default: type.fallback })) : result;
  }

  #wrapperKeywords(type: ZodType): Value {
    const { cause } = type;
    switch (type.kind) {
      case 'readonly':
        return schemaOf(cause, { readOnly: true });
      case 'nullable':
        return schemaOf(cause, { nullable: true });
      case 'catch':
        // zod calls the function without the context that it asks for, and that may throw.
        return 'params' in type.fallback.node && type.fallback.node.params.length > 0
          ? unknown(cause)
          : schemaOf(cause, { default: type.fallback });
      case 'default':
        return this.#refusedFallback(type) ?? schemaOf(cause, { default: type.fallback });
      case 'prefault':
        return (this.options.io === 'input' ? this.#refusedFallback(type) : undefined) ?? schemaOf(cause);
      default:
        return schemaOf(cause);
    }
  }

  /** Looks only at a default that is written in place, so that no other file is loaded for it. */
  #refusedFallback({ cause, fallback }: TypeOfKind<'default'>): Value | undefined {
    const { node } = fallback;
    if (node.type === 'Literal' && 'bigint' in node) return cannotRepresent('bigint', cause, this.options);
    if (node.type !== 'Identifier' || node.name !== 'undefined') return undefined;
    return refused(cause, 'A default of `undefined` is not JSON, so zod 4 throws on it. Use `.optional()` alone.');
  }

  #keywords(type: ZodType): Value {
    const { cause } = type;
    const { options } = this;
    const isOpenApi = options.target === 'openapi-3.0';
    switch (type.kind) {
      case 'string':
        return stringSchema(type, options);
      case 'number':
        return numberSchema(type, options);
      case 'boolean':
        return schemaOf(cause, { type: 'boolean' });
      case 'null':
        return schemaOf(
          cause,
          isOpenApi ? { type: 'string', nullable: true, enum: listOf(cause, [null]) } : { type: 'null' },
        );
      case 'any':
      case 'unknown':
        return schemaOf(cause);
      case 'never':
        return schemaOf(cause, { not: schemaOf(cause) });
      case 'file':
        return schemaOf(cause, { type: 'string', format: 'binary', contentEncoding: 'binary' });
      case 'literal':
      case 'enum':
      case 'nativeEnum':
        return valuesSchema(type, options);
      case 'object':
        return objectSchema(type, this);
      case 'array':
        return arraySchema(type, this);
      case 'tuple':
        return tupleSchema(type, this);
      case 'record':
        return recordSchema(type, this);
      case 'nullable': {
        const members = listOf(cause, [this.use(type.inner()), schemaOf(cause, { type: 'null' })]);
        return anyOfOrTypes(cause, members.items);
      }
      case 'union': {
        const members = itemsFor(type.members, type, this);
        if (!type.isExclusive && !isOpenApi) return anyOfOrTypes(cause, members);
        return schemaOf(cause, { [type.isExclusive ? 'oneOf' : 'anyOf']: listOf(cause, members) });
      }
      case 'intersection':
        return this.#evaluation.spend() ? allOfOrObject(cause, this.#intersected(type)) : tooLarge(cause);
      case 'choice':
        return eachBranch(type, (branch) => this.use(branch));
      case 'opaque':
        return type.value;
      default:
        return isUnrepresentable(type.kind) ? cannotRepresent(type.kind, cause, options) : unknown(cause);
    }
  }

  /** The members of an intersection, with those of the plain intersections in it. */
  #intersected(type: TypeOfKind<'intersection'>): Value[] {
    const members: Value[] = [];
    const pending = [type.right(), type.left()];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const isPlain = !next.meta && !next.id && this.#evaluation.spend();
      if (next.kind === 'intersection' && isPlain) pending.push(next.right(), next.left());
      else members.push(this.use(next));
    }
    return members;
  }
}
