import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z as z3 } from 'zod/v3';
import { z as z4 } from 'zod/v4';
import { parsedShapeOf, parseOf } from '../../../../src/schema/libraries/parses.ts';
import { textOf } from '../../../../src/syntax/module.ts';
import { describeValue } from '../../../helpers/evaluate.ts';
import { evaluateSchema, pick, run, words } from '../agreement.ts';
import { expectParsedKey, otherKeysUnder } from '../parsing.ts';

describe.each([
  [3, z3],
  [4, z4],
])('zod %i', (version, z) => {
  const read = (expression) =>
    evaluateSchema(
      `import { z } from 'zod/v${version}'; import { other } from 'pkg';\nexport const result = ${expression};`,
    );
  const real = (expression) => run(`export const result = ${expression};`, { z });
  const parserOf = (expression) => (input) => real(expression).safeParse(input).data;

  test.each([
    'S.parse(X)',
    'await S.parseAsync(X)',
    'S.safeParse(X)',
    'await S.safeParseAsync(X)',
    'await S.spa(X)',
    'S["~standard"].validate(X)',
    ...(version === 4 ? ['z.parse(S, X)', 'z.safeParse(S, X)', 'S.decode(X)'] : []),
  ])('%s is a parse', async (form) => {
    const code = form.replace('S', 'z.object({ a: z.null() })').replace('X', '{ a: null }');
    const { schema, argument, wrapper } = parseOf(read(code));
    expect([textOf(schema), textOf(argument)]).toEqual(['z.object({ a: z.null() })', '{ a: null }']);
    const result = await real(code.replace('await ', ''));
    expect(wrapper ? result[wrapper] : result).toEqual({ a: null });
  });

  test.each(['z.string()', 'z.string().parse', 'z.string().parse()', 'z.string().describe("parse")', 'other.parse(1)'])(
    '%s is no parse',
    (code) => expect(parseOf(read(code))).toBeUndefined(),
  );

  test('a generated key is parsed as predicted', () => {
    const base = pick(
      ...words(`z.string() z.string() z.string().min(1) z.string().trim() z.string().toUpperCase() z.coerce.string() z.any()
        z.coerce.number() z.unknown() z.literal("a") z.enum(["a","b"]) z.array(z.string()) z.object({b:z.number().default(1)})
        z.union([z.string(),z.number()]) z.union([z.string(),z.undefined()]) z.lazy(()=>z.string()) z.undefined()
        z.preprocess((x)=>x??"made",z.string())`),
    );
    const link = pick(
      ...words(`.optional() .optional() .nullable() .nullish() .default("a") .default("a") .default(()=>"b\\x20") .catch("c")
        .catch(undefined) .describe("d") .readonly() .refine(()=>true) .transform(()=>undefined) .pipe(z.any()) .default({})`),
      ...(version === 4 ? ['.prefault("a")', '.nonoptional()'] : []),
    );
    const object = pick('', '', '', '.partial()', '.required()', '.refine(()=>true)');
    let known = 0;
    const property = fc.property(base, fc.array(link, { maxLength: 3 }), object, (start, links, end) => {
      const code = `z.object({ a: ${start}${links.join('')} })${end}`;
      if (expectParsedKey(read(code), parserOf(code), code)) known += 1;
    });
    fc.assert(property, { seed: 20270102, numRuns: 400 });
    expect(known).toBeGreaterThan(150);
  });

  test.each([
    ['z.string().min(1).email()', false, undefined, false],
    ['z.string().nullish()', true, undefined, false],
    ['z.number().int().min(1).default(5).describe("n")', false, 5, false],
    ['z.string().trim().optional().default("a")', false, 'a', false],
    ['z.string().default("a").optional()', version === 3, version === 3 ? undefined : 'a', false],
    ['z.string().catch("a")', false, 'a', false],
    ['z.literal(true)', false, undefined, true],
    ['z.string().refine(other).optional()', true, undefined, true],
    ['z.string().transform(other)', undefined, undefined, true],
    ['z.string().openapi().optional()', version === 3 || undefined, undefined, undefined],
    ['other', undefined, undefined, undefined],
  ])('%s may be undefined: %s, defaults to %s, is acted on: %s', (field, mayBeUndefined, fallback, isActedOn) => {
    for (const schema of [`z.object({ a: ${field} })`, `{ b: z.null(), a: ${field} }`]) {
      const key = parsedShapeOf(read(schema)).keys.get('a');
      const facts = [textOf(key.key), key.mayBeUndefined, key.default && describeValue(key.default), key.isActedOn];
      expect(facts).toEqual(['a', mayBeUndefined, fallback, isActedOn]);
    }
  });

  test.each(
    words('.describe("o") .strict() .passthrough() .strict().strip() .catchall(z.number()) .catchall(z.never())'),
  )('other keys fare under %s as predicted', (method) => {
    const code = `z.object({ a: z.null() })${method}.readonly()`;
    expect(parsedShapeOf(read(code)).otherKeys).toBe(otherKeysUnder(parserOf(code), { a: null }));
  });

  test.each([
    ['O.optional()', false, false],
    ['O.refine(other)', true, false],
    ['O.superRefine(other).describe("o")', true, false],
    ['z.preprocess(other, O)', true, false],
    ['O.transform(other)', true, true],
    ['O.pipe(other)', true, true],
  ])('%s acts on each key: %s, and transforms the shape: %s', (form, isActedOn, isTransformed) => {
    const shape = parsedShapeOf(read(form.replace('O', 'z.object({ a: z.string() })')));
    expect([shape.keys.get('a').isActedOn, shape.isTransformed]).toEqual([isActedOn, isTransformed]);
  });

  test('an unknown spread leaves the keys incomplete', () => {
    expect(parsedShapeOf(read('z.object({ ...other, a: z.null() })')).isComplete).toBe(false);
    expect(parsedShapeOf(read('z.object({ a: z.null() }).omit({ a: true })'))).toMatchObject({
      keys: new Map(),
      isComplete: true,
    });
  });

  test.each(['z.string()', 'z.object({}).or(z.object({}))', 'z.object({}).array()', '{ type: "object" }', 'other'])(
    '%s has no parsed shape',
    (code) => expect(parsedShapeOf(read(code))).toBeUndefined(),
  );
});

test('without a version, only what both agree on is said', () => {
  const code = `import { z } from 'zod';
    export const result = z.object({ a: z.string().default('x'), b: z.string().default('x').optional() });`;
  const { keys } = parsedShapeOf(evaluateSchema(code, { 'package.json': '{}' }));
  expect(describeValue(keys.get('a').default)).toBe('x');
  expect(keys.get('b')).toMatchObject({ mayBeUndefined: undefined, default: undefined });
});
