// The part of JSON Schema that `strict: true` tools and `output_config.format` accept.
import { DOCS, documented, reported, type Evidence } from './evidence.ts';
import type { Limit } from './limits.ts';
import type { Vocabulary } from './tools.ts';

const SCHEMA_RULES = documented(`${DOCS}/build-with-claude/structured-outputs/schema-rules`, '2027-01-02');
const OBJECT_ERRORS = reported(`API responses in public code: "For 'object' type, … is not supported"`, '2027-01-02');

/**
 * Keywords that fail the request. Left out on purpose: `minLength` and `maxLength`, which the documentation forbids but
 * live tests found accepted, and those with a single report (`if`, `maxProperties`, `propertyNames` and the like).
 */
export const STRICT_BANNED_KEYWORDS: ReadonlyMap<string, Evidence> = new Map([
  ['minimum', SCHEMA_RULES],
  ['maximum', SCHEMA_RULES],
  ['exclusiveMinimum', SCHEMA_RULES],
  ['exclusiveMaximum', SCHEMA_RULES],
  ['multipleOf', SCHEMA_RULES],
  ['maxItems', SCHEMA_RULES],
  ['uniqueItems', SCHEMA_RULES],
  ['contains', SCHEMA_RULES],
  ['minContains', SCHEMA_RULES],
  ['maxContains', SCHEMA_RULES],
  ['prefixItems', SCHEMA_RULES],
  ['oneOf', SCHEMA_RULES],
  ['not', SCHEMA_RULES],
  ['minProperties', OBJECT_ERRORS],
  ['patternProperties', OBJECT_ERRORS],
]);

export const STRICT_MIN_ITEMS: Limit = { max: 1, evidence: SCHEMA_RULES };

export const STRICT_FORMATS: Vocabulary = {
  allowed: ['date-time', 'time', 'date', 'duration', 'email', 'hostname', 'uri', 'ipv4', 'ipv6', 'uuid'],
  evidence: SCHEMA_RULES,
};

/** Every subschema needs at least one of these. */
export const STRICT_TYPING_KEYWORDS: Vocabulary = {
  allowed: ['type', '$ref', 'anyOf', 'allOf', 'enum', 'const'],
  evidence: reported('API responses in public code: "Schema type is missing for schema"', '2027-01-02'),
};

/** The keys of `output_config.format`, both required. Its `type` is `json_schema`. */
export const OUTPUT_FORMAT_KEYS: Vocabulary = { allowed: ['type', 'schema'], evidence: SCHEMA_RULES };
