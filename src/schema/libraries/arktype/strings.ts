// ArkType's definitions in a string: `'1 <= number.integer <= 10 = 5'`, `"('a' | 'b')[]"`.
import { primitive, slotOf, type Primitive } from '../../../evaluate/index.ts';
import type { Place } from '../../../syntax/module.ts';
import type { Cause } from '../builders.ts';
import { arkCause, unionOf, type ArkDefinition, type ArkType } from './types.ts';

const TOKEN = /'[^'\\]*'|"[^"\\]*"|-?\d+(?:\.\d+)?(?![\w.])|[\w.]+|\[\]|[<>=]=|\S/g;
/** Far past what people write. It also bounds the nesting. */
const MOST_TOKENS = 400;

const PLAIN = new Map<string, ArkDefinition>([
  ...(['string', 'number', 'boolean', 'null', 'unknown'] as const).map((kind) => [kind, { kind }] as const),
  ['number.integer', { kind: 'integer' }],
  ['unknown.any', { kind: 'unknown' }],
  ['true', { kind: 'unit', value: true }],
  ['false', { kind: 'unit', value: false }],
  ...['Date', 'bigint', 'symbol'].map((name) => [name, { kind: 'foreign', name }] as const),
  ...'email url alpha alphanumeric digits hex numeric integer semver date.iso'
    .split(' ')
    .map((name) => [`string.${name}`, { kind: 'string', isKeyword: true }] as const),
]);

/** A keyword, which may also be written as a member: `type.string`. */
export function arkKeyword(name: string, cause: Cause): ArkType | undefined {
  const definition = PLAIN.get(name);
  return definition && { ...definition, cause };
}

/** Opaque if the text holds anything but keywords, literals, bounds, lists, unions and `Record<string, …>`. */
export function parseDefinition(text: string, place: Place): ArkType {
  const cause = arkCause(place, JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text));
  const tokens: string[] = text.match(TOKEN) ?? [];
  // What makes a key optional stands at the end, and is known whatever comes before it.
  const fallback = tokens.at(-2) === '=' ? literalOf(tokens.at(-1)) : undefined;
  const isOptional = fallback !== undefined || tokens.at(-1) === '?';
  const rest = isOptional ? tokens.slice(0, fallback === undefined ? -1 : -2) : tokens;
  const inner = (rest.length <= MOST_TOKENS ? new Parser(rest, cause).whole() : undefined) ?? { kind: 'opaque', cause };
  if (!isOptional) return inner;
  const value = fallback === undefined ? undefined : slotOf(primitive(cause, fallback, cause.generatedBy));
  return { kind: 'optional', inner, default: value, cause };
}

function literalOf(token = ''): Primitive {
  if (/^['"]./s.test(token)) return token.slice(1, -1);
  if (/^-?\d+(?:\.\d+)?$/.test(token)) return Number(token);
  if (token === 'null') return null;
  return token === 'true' || token === 'false' ? token === 'true' : undefined;
}

const NUMBER_BOUNDS = new Map([
  ['>=', 'minimum'],
  ['>', 'exclusiveMinimum'],
  ['<=', 'maximum'],
  ['<', 'exclusiveMaximum'],
]);

class Parser {
  readonly #tokens: readonly string[];
  readonly #cause: Cause;
  #index = 0;

  constructor(tokens: readonly string[], cause: Cause) {
    this.#tokens = tokens;
    this.#cause = cause;
  }

  whole(): ArkType | undefined {
    const type = this.#union();
    return this.#index === this.#tokens.length ? type : undefined;
  }

  #take(token: string): boolean {
    const isNext = this.#tokens[this.#index] === token;
    if (isNext) this.#index += 1;
    return isNext;
  }

  #union(): ArkType | undefined {
    const members: ArkType[] = [];
    do {
      const member = this.#bounded();
      if (!member) return undefined;
      members.push(member);
    } while (this.#take('|'));
    return unionOf(members, this.#cause);
  }

  #bounded(): ArkType | undefined {
    const limits: [operator: string, limit: number][] = [];
    const [first, second = ''] = this.#tokens.slice(this.#index, this.#index + 2);
    const lower = literalOf(first);
    if (typeof lower === 'number' && second.startsWith('<')) {
      limits.push([second.replace('<', '>'), lower]);
      this.#index += 2;
    }
    let type = this.#operand();
    while (type && this.#take('[]')) type = { kind: 'array', element: type, cause: this.#cause };
    const [operator = '', next] = this.#tokens.slice(this.#index, this.#index + 2);
    const limit = literalOf(next);
    if (NUMBER_BOUNDS.has(operator) && typeof limit === 'number') {
      limits.push([operator, limit]);
      this.#index += 2;
    }
    return type && limits.length > 0 ? withLimits(type, limits) : type;
  }

  #operand(): ArkType | undefined {
    const cause = this.#cause;
    if (this.#take('(')) {
      const type = this.#union();
      return this.#take(')') ? type : undefined;
    }
    if (this.#take('Record')) {
      const value = this.#take('<') && this.#take('string') && this.#take(',') ? this.#union() : undefined;
      return value && this.#take('>') ? { kind: 'record', value, cause } : undefined;
    }
    const token = this.#tokens[this.#index++] ?? '';
    const value = literalOf(token);
    return typeof value === 'string' || typeof value === 'number'
      ? { kind: 'unit', value, cause }
      : arkKeyword(token, cause);
  }
}

/** Undefined where ArkType rewrites the type, as it does for a range that holds one value. */
function withLimits(type: ArkType, limits: readonly (readonly [string, number])[]): ArkType | undefined {
  const isLength = type.kind === 'string' || type.kind === 'array';
  if ((!isLength && type.kind !== 'number' && type.kind !== 'integer') || ('bounds' in type && type.bounds)) {
    return undefined;
  }
  const bounds: Record<string, number> = {};
  for (const [operator, limit] of limits) {
    const isLower = operator.startsWith('>');
    const length = operator.length === 2 ? limit : limit + (isLower ? 1 : -1);
    if (isLength && !isLower && length <= 0) return undefined;
    if (!isLength) bounds[NUMBER_BOUNDS.get(operator) ?? ''] = limit;
    else if (!isLower || length > 0) {
      bounds[(isLower ? 'min' : 'max') + (type.kind === 'array' ? 'Items' : 'Length')] = length;
    }
  }
  const values = Object.values(bounds);
  return values[0] === values[1] && values.length > 0
    ? undefined
    : { ...type, bounds: values.length > 0 ? bounds : undefined };
}
