/** What a keyword's value has to be. */
export type KeywordKind =
  | 'any'
  | 'boolean'
  | 'count'
  | 'identifier'
  | 'list'
  | 'names'
  | 'namesByKey'
  | 'number'
  | 'positive'
  | 'schema'
  | 'schemaList'
  | 'schemaMap'
  | 'string'
  | 'type';

const BY_KIND: Readonly<Record<KeywordKind, string>> = {
  any: 'const default $vocabulary dependencies additionalItems',
  boolean: 'deprecated readOnly writeOnly uniqueItems',
  count: 'maxLength minLength maxItems minItems maxContains minContains maxProperties minProperties',
  identifier: '$id $anchor $dynamicAnchor',
  list: 'enum examples',
  names: 'required',
  namesByKey: 'dependentRequired',
  number: 'maximum minimum exclusiveMaximum exclusiveMinimum',
  positive: 'multipleOf',
  schema:
    'items contains additionalProperties propertyNames if then else not unevaluatedItems unevaluatedProperties contentSchema',
  schemaList: 'allOf anyOf oneOf prefixItems',
  schemaMap: 'properties patternProperties dependentSchemas $defs definitions',
  string: '$schema $ref $dynamicRef $comment title description format pattern contentEncoding contentMediaType',
  type: 'type',
};

/** The keywords of draft 2020-12, and those of draft-07 that it still tolerates. */
export const KEYWORDS: ReadonlyMap<string, KeywordKind> = new Map(
  Object.entries(BY_KIND).flatMap(([kind, names]) => names.split(' ').map((name) => [name, kind as KeywordKind])),
);

export const TYPE_NAMES: readonly string[] = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];

export const COMBINATORS: readonly string[] = ['anyOf', 'oneOf', 'allOf'];

/** Keywords whose subschemas describe the same value as the schema that holds them. */
export const BRANCH_KEYWORDS: readonly string[] = [...COMBINATORS, 'not', 'if', 'then', 'else', 'dependentSchemas'];

/** Any of these tells what kind of value is meant. */
export const TYPING_KEYWORDS: readonly string[] = ['type', '$ref', '$dynamicRef', 'enum', 'const', ...COMBINATORS];

/** Type names of other languages, and what they are called in JSON Schema. */
export const FOREIGN_TYPE_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    integer: 'int int32 int64 long bigint',
    number: 'float double decimal numeric num',
    string: 'str text date datetime date-time uuid url email',
    boolean: 'bool',
    array: 'list tuple',
    object: 'dict map json record obj',
    null: 'none nil',
  }).flatMap(([type, names]) => names.split(' ').map((name) => [name, type])),
);
