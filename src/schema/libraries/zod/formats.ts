export interface StringFormat {
  /** What zod 4 writes as `format`. Empty for none. */
  readonly format: string;
  /** Whether zod 4 adds a `pattern`. Its text is given where it looks ahead, which strict mode rejects. */
  readonly pattern: boolean | string;
  /** What zod 3's converters write: a `format`, or only a `pattern`. Missing if zod 3 has no such check. */
  readonly zod3?: { readonly format: string } | 'pattern';
}

const UUID = { format: 'uuid', pattern: true };

function namedAsIs(names: readonly string[], zod3?: 'pattern'): [string, StringFormat][] {
  return names.map((format) => [format, { format, pattern: true, ...(zod3 && { zod3 }) }]);
}

/** By the name of the method or function. */
export const STRING_FORMATS: ReadonlyMap<string, StringFormat> = new Map<string, StringFormat>([
  ['email', { format: 'email', pattern: true, zod3: { format: 'email' } }],
  ['url', { format: 'uri', pattern: false, zod3: { format: 'uri' } }],
  ['httpUrl', { format: 'uri', pattern: false }],
  ['uuid', { ...UUID, zod3: { format: 'uuid' } }],
  ['guid', UUID],
  ['uuidv4', UUID],
  ['uuidv6', UUID],
  ['uuidv7', UUID],
  ['datetime', { format: 'date-time', pattern: true, zod3: { format: 'date-time' } }],
  ['date', { format: 'date', pattern: true, zod3: { format: 'date' } }],
  ['time', { format: '', pattern: true, zod3: { format: 'time' } }],
  [
    'duration',
    {
      format: 'duration',
      pattern: String.raw`^P(?:(\d+W)|(?!.*W)(?=\d|T\d)(\d+Y)?(\d+M)?(\d+D)?(T(?=\d)(\d+H)?(\d+M)?(\d+([.,]\d+)?S)?)?)$`,
      zod3: { format: 'duration' },
    },
  ],
  [
    'hostname',
    {
      format: 'hostname',
      pattern: String.raw`^(?=.{1,253}\.?$)[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?(?:\.[a-zA-Z0-9](?:[-0-9a-zA-Z]{0,61}[0-9a-zA-Z])?)*\.?$`,
    },
  ],
  ['jwt', { format: 'jwt', pattern: false, zod3: 'pattern' }],
  ['creditCard', { format: 'credit_card', pattern: true }],
  ['currencyCode', { format: 'currency_code', pattern: true }],
  ...namedAsIs(['cuid', 'cuid2', 'ulid', 'nanoid', 'emoji', 'base64url'], 'pattern'),
  ...namedAsIs(['base64', 'ipv4', 'ipv6', 'cidrv4', 'cidrv6', 'e164', 'xid', 'ksuid', 'mac', 'hex', 'iban']),
  ...namedAsIs(['lowercase', 'uppercase']),
]);

export interface NumberFormat {
  readonly isInteger: boolean;
  readonly minimum: number;
  readonly maximum: number;
}

const SAFE_INTEGER = { isInteger: true, minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER };

/** The bounds that zod 4 writes out for each kind of number. */
export const NUMBER_FORMATS: ReadonlyMap<string, NumberFormat> = new Map([
  ['int', SAFE_INTEGER],
  ['safe', SAFE_INTEGER],
  ['int32', { isInteger: true, minimum: -(2 ** 31), maximum: 2 ** 31 - 1 }],
  ['uint32', { isInteger: true, minimum: 0, maximum: 2 ** 32 - 1 }],
  ['float32', { isInteger: false, minimum: -3.4028234663852886e38, maximum: 3.4028234663852886e38 }],
  ['float64', { isInteger: false, minimum: -Number.MAX_VALUE, maximum: Number.MAX_VALUE }],
]);
