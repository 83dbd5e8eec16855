// A plain copy of a schema that is safe to give to Ajv. It accepts at least all that the real one does.
import { isUnconditional, type Part } from '../evaluate/index.ts';
import { jsonOf } from './json.ts';
import { resolveReference } from './references.ts';
import { keywordFaultsOf } from './validity.ts';

type Schema = true | false | Record<string, unknown>;

/**
 * Left out: `pattern`, which can take for ever; `multipleOf`, where validators round differently; and the keywords
 * such as `not` and `if`, under which a more lenient subschema makes a stricter whole.
 */
const PLAIN_KEYWORDS = new Set(
  `type enum const required minimum maximum exclusiveMinimum exclusiveMaximum
  minLength maxLength minItems maxItems uniqueItems minProperties maxProperties`.split(/\s+/),
);
const MOST_SCHEMAS = 1000;
const DEEPEST = 40;
/** How often a recursive definition is unrolled. */
const ROUNDS = 3;

/** References are written out, so that Ajv resolves nothing and its work is bounded. */
export function lenientSchemaOf(root: Part): Schema {
  let count = 0;

  const convert = (part: Part | undefined, route: readonly string[]): Schema => {
    if (part?.is(false)) return false;
    const isRebased = route.length > 0 && part?.has('$id');
    if (!part?.isClosed || part.isStale || isRebased || route.length > DEEPEST || (count += 1) > MOST_SCHEMAS) {
      return true;
    }
    const invalid = new Set(keywordFaultsOf(part).map(({ keyword }) => keyword));
    const certain = (keyword: string): Part | undefined =>
      invalid.has(keyword) ? undefined : part.field(keyword).only;
    const inner = (one: Part | undefined): Schema => convert(one, [...route, '']);
    const members = (keyword: string): Schema[] | undefined => {
      const list = certain(keyword);
      const isCertain = list?.isList && list.items.every(isUnconditional);
      return isCertain ? list.items.map(inner) : undefined;
    };

    const schema: Record<string, unknown> = {};
    for (const keyword of part.keys) {
      const value = PLAIN_KEYWORDS.has(keyword) ? certain(keyword) : undefined;
      const json = value && jsonOf(value);
      // Ajv throws on an empty `enum`.
      if (json?.holes.length === 0 && !(keyword === 'enum' && json.parts.size === 1)) schema[keyword] = json.data;
    }
    const properties = certain('properties');
    if (properties?.isClosed) {
      schema.properties = Object.fromEntries(properties.keys.map((key) => [key, inner(properties.field(key).only)]));
    }
    if ((properties?.isClosed === true || !part.has('properties')) && !part.has('patternProperties')) {
      schema.additionalProperties = inner(certain('additionalProperties'));
    }
    schema.prefixItems = members('prefixItems');
    if (schema.prefixItems !== undefined || !part.has('prefixItems')) schema.items = inner(certain('items'));

    const reference = certain('$ref')?.string ?? '';
    const target = route.filter((step) => step === reference).length < ROUNDS && resolveReference(root, reference);
    const all = [
      ...(members('allOf') ?? []),
      ...[members('anyOf'), members('oneOf')].flatMap((anyOf) => (anyOf ? { anyOf } : [])),
      ...(target && target !== 'missing' ? [convert(target, [...route, reference])] : []),
    ];
    if (all.length > 0) schema.allOf = all;
    // Whether the API reads OpenAPI's `nullable` here is not known.
    const mayBeNull = part.has('nullable') && !part.field('nullable').only?.is(false);
    return mayBeNull ? { if: { type: 'null' }, else: schema } : schema;
  };

  return convert(root, []);
}
