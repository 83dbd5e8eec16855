import {
  absent,
  mapChoice,
  objectOf,
  Slot,
  tooLarge,
  unknown,
  type Entry,
  type Evaluation,
  type ObjectValue,
  type UnknownValue,
  type Value,
} from '../../../../evaluate/index.ts';
import { getOrCreate } from '../../../../util/maps.ts';
import { itemsOf } from '../../arguments.ts';
import { amend, entryOf, keywordOf, listOf, overlay, refused, schemaOf, without } from '../../builders.ts';
import { DIALECTS } from '../../converters.ts';
import type { ZodType } from '../types.ts';
import type { Context } from './containers.ts';
import { ownKeywords, wrapperKeywords } from './kinds.ts';
import type { Zod4Options } from './options.ts';
import { isSameJson } from './same-json.ts';
import { idOf, survey, type Survey } from './survey.ts';
import { isTransforming, sideOf } from './traits.ts';

/** What `z.toJSONSchema` makes of a zod 4 schema. */
export function convertZod4(root: ZodType, options: Zod4Options, evaluation: Evaluation): Value {
  return new Conversion(root, options, evaluation).document();
}

class Conversion implements Context {
  readonly #root: ZodType;
  readonly #definitionsKey: string;
  readonly #bodies = new Map<ZodType, Slot>();
  #survey: Survey | undefined;

  constructor(
    root: ZodType,
    readonly options: Zod4Options,
    readonly evaluation: Evaluation,
  ) {
    this.#root = root;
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
    if (!this.#surveyed.isSettled(type)) return tooLarge(type.cause);
    if (!this.#isReferredTo(type)) return this.#body(type);
    const name = this.#surveyed.definitions.get(type)?.replaceAll('~', '~0').replaceAll('/', '~1');
    return schemaOf(type.cause, { $ref: name === undefined ? '#' : `#/${this.#definitionsKey}/${name}` });
  }

  /** Reads the whole schema, so it waits until something below the root is needed. */
  get #surveyed(): Survey {
    return (this.#survey ??= survey(this.#root, this.options, this.evaluation));
  }

  #isReferredTo(type: ZodType): boolean {
    return type === this.#root || this.#surveyed.definitions.has(type);
  }

  #definitions(): Value {
    const { definitions, hasChoices, isComplete, open } = this.#surveyed;
    const { cause } = this.#root;
    if (!isComplete) return tooLarge(cause);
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
    return entries.size > 0
      ? objectOf(cause, entries, { generatedBy: cause.generatedBy, open })
      : (open ?? absent(cause));
  }

  /** A schema in full, also if its uses only refer to it. */
  #body(type: ZodType): Value {
    const slot = getOrCreate(this.#bodies, type, () => new Slot(type.cause, () => this.#assemble(type)));
    return slot.value;
  }

  #assemble(type: ZodType): Value {
    const inner = this.#wrappedBy(type);
    return mapChoice(inner ? wrapperKeywords(type, this.options) : ownKeywords(type, this), (keywords) => {
      if (keywords.kind !== 'object') return keywords;
      const own = this.#annotated(keywords, type);
      if (own.kind !== 'object') return own;
      if (!inner) return this.#withParent(own, type, true);
      return mapChoice(this.use(inner), (base) =>
        base.kind === 'object' ? this.#withParent(this.#inherit(own, base, inner), type, false) : base,
      );
    });
  }

  /** The schema whose keywords a wrapper takes over. */
  #wrappedBy(type: ZodType): ZodType | undefined {
    if (type.kind === 'pipe') return sideOf(type, this.options.io);
    return 'inner' in type && type.kind !== 'array' && type.kind !== 'set' && type.kind !== 'nullable'
      ? type.inner()
      : undefined;
  }

  #inherit(own: ObjectValue, base: ObjectValue, source: ZodType): ObjectValue {
    if (!base.entries.has('$ref') || this.options.target === 'draft-2020-12') {
      return this.#withoutRepeats(overlay(base, own), source);
    }
    // The older dialects ignore whatever stands beside a `$ref`.
    const { cause } = source;
    const members = keywordOf(own, 'allOf');
    const allOf = listOf(cause, [...(members ? itemsOf(members) : []), base]);
    return this.#withoutRepeats(overlay(own, schemaOf(cause, { allOf })), source);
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
    return {
      ...this.#inherit(schema, links, parent),
      node: schema.node,
      module: schema.module,
      generatedBy: schema.generatedBy,
    };
  }

  #annotated(schema: ObjectValue, type: ZodType): ObjectValue | UnknownValue {
    const annotated = type.meta ? overlay(schema, type.meta) : schema;
    if (this.options.io === 'output') return annotated;
    const isSample = (name: string): boolean => name === 'default' || name === 'examples';
    const hasSamples = annotated.entries.has('default') || annotated.entries.has('examples');
    const dropsSamples = hasSamples && isTransforming(type, this.evaluation);
    if (dropsSamples === undefined) return tooLarge(type.cause);
    const result = dropsSamples ? without(annotated, isSample) : annotated;
    const isPrefault = type.kind === 'prefault' && !result.entries.has('default');
    return isPrefault ? overlay(result, schemaOf(type.cause, { default: type.fallback })) : result;
  }
}
