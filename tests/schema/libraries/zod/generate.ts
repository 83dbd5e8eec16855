import fc from 'fast-check';
import { lines, pick, words } from '../agreement.ts';

const chain = (base, links, maxLength = 3) =>
  fc.tuple(base, fc.array(links, { maxLength })).map(([start, rest]) => start + rest.join(''));
const weighted = (...pairs: [number, fc.Arbitrary<string>][]) =>
  fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));

/** Source text for one major version of zod: some shared schemas, then `export const result = …`. */
export function zodSource(version: 3 | 4) {
  const only = (wanted: number, text: string) => (version === wanted ? words(text) : []);

  const lengthsAndText = words(String.raw`.min(1) .min(3,"short") .max(9) .max(40) .length(5) .nonempty() .trim()
    .toLowerCase() .regex(/^(?!-)[a-z\/]+$/i) .startsWith("W.") .endsWith("/x") .includes("a+b")`);
  const formatMethods = [
    ...words('.email() .url() .uuid() .datetime({offset:true}) .date() .time() .duration() .base64() .ulid()'),
    ...only(3, '.ip() .ip({version:"v4"}) .cidr() .jwt()'),
    ...only(4, '.lowercase() .ipv6() .check(z.minLength(2),z.describe("checked"))'),
  ];
  const formatFunctions = words(`z.email() z.url() z.uuid() z.iso.date() z.iso.time() z.iso.duration() z.iso.datetime()
    z.hostname() z.iso.datetime({local:true}) z.ipv4() z.base64() z.jwt() z.hex() z.guid() z.cuid2() z.httpUrl()`);
  const anyString = pick('z.string()', 'z.string()', 'z.coerce.string()', 'z.string({description:"given"})');
  const string = weighted(
    [3, chain(anyString, pick(...lengthsAndText, ...formatMethods), 2)],
    [version === 4 ? 1 : 0, chain(pick(...formatFunctions), pick(...lengthsAndText), 1)],
  );
  const number = chain(
    pick('z.number()', 'z.coerce.number()', ...only(4, 'z.int() z.int32() z.uint32() z.float32() z.float64()')),
    pick(
      ...words(`.int() .min(1) .min(-5) .max(10) .max(99) .gt(1) .gte(2) .lt(10) .lte(7) .positive() .nonnegative()
        .negative() .nonpositive() .multipleOf(5) .step(2) .finite() .safe()`),
    ),
  );
  const plain = pick(
    ...words(`z.boolean() z.coerce.boolean() z.null() z.any() z.unknown() z.never() z.literal("a") z.literal(2)
      z.literal(true) z.literal(null) z.enum(["a","b"]) z.enum(["b","c"]) z.nativeEnum({A:"x",B:"y"})
      z.nativeEnum({0:"A",A:0,B:"b"}) z.enum(["a","b","c"]).exclude(["b"]) z.enum(["a","b"]).extract(["b"])
      z.object({p:z.null(),q:z.null()}).keyof() z.string() z.number() z.number().min(1).default(0)
      z.number().int().max(9).default(3) z.boolean().default(false) z.array(z.string()).default([])
      z.enum(["a","b"]).default("a") z.string().default(()=>"now")`),
    ...only(
      4,
      'z.literal(["a",1]) z.enum({A:"x"}) z.stringbool() z.file() z.json() z.templateLiteral(["a",z.number()])',
    ),
  );
  const unrepresentable = pick(
    ...words(`z.date() z.coerce.date() z.bigint() z.symbol() z.undefined() z.void() z.nan() z.literal(undefined)
      z.set(z.string()).min(1) z.map(z.string(),z.number()) z.custom() z.instanceof(Date) z.function()
      z.number().default(undefined)`),
  );
  const wrapper = weighted(
    [8, pick('.optional()', '.describe("one")', '.describe("two")')],
    [
      8,
      pick(
        ...words('.nullable() .nullish() .array() .readonly() .brand() .default("d") .catch("c") .refine(()=>true)'),
        ...only(4, '.prefault("p") .nonoptional() .meta({title:"T",examples:[1]}) .superRefine(()=>{})'),
      ),
    ],
    [1, pick('.transform((x)=>x)', '.pipe(z.any())', '.transform((x)=>x).pipe(z.string())')],
  );
  const objectMethod = pick(
    ...words(`.strict() .passthrough() .strip() .partial() .required() .partial({a:true}) .required({a:true})
      .pick({a:true}) .omit({a:true}) .catchall(z.number()) .extend({a:z.boolean(),e:z.string().optional()})
      .merge(z.object({m:z.number()}).passthrough()) .describe("object")`),
    ...only(4, '.loose() .safeExtend({s:z.null()})'),
  );

  const schemas = (names: string[]) => {
    const leaf = weighted(
      [8, string],
      [6, number],
      [8, plain],
      [1, unrepresentable],
      [names.length * 3, names.length > 0 ? pick(...names) : plain],
    );
    const shape = (field) =>
      fc
        .tuple(field, fc.dictionary(pick('b', 'c', '"d/e"', '$f'), field, { maxKeys: 2 }))
        .map(([a, rest]) => `{a:${a},${Object.entries(rest).map(([key, value]) => `${key}:${value}`)}}`);
    const object = (field) =>
      chain(
        fc
          .tuple(pick('object', 'object', 'object', 'strictObject', ...only(4, 'looseObject')), shape(field))
          .map(([name, fields]) => `z.${name}(${fields})`),
        objectMethod,
        2,
      );
    const level = (inner) => {
      const of = (write) => fc.tuple(inner, inner).map(([a, b]) => write(a, b));
      const key = pick('z.string()', 'z.string().min(2)', 'z.enum(["k","l"])');
      return chain(
        weighted(
          [14, leaf],
          [3, object(inner)],
          [
            2,
            chain(
              of((a) => `z.array(${a})`),
              pick('.min(1)', '.max(4)', '.length(2)', '.nonempty()'),
              2,
            ),
          ],
          [
            2,
            fc.oneof(
              of((a, b) => `z.union([${a},${b}])`),
              of((a, b) => `${a}.or(${b})`),
            ),
          ],
          [
            1,
            fc.oneof(
              of((a, b) => `z.tuple([${a},${b}])`),
              of((a, b) => `z.tuple([${a}]).rest(${b})`),
            ),
          ],
          [
            1,
            fc
              .tuple(pick('record', ...only(4, 'partialRecord')), key, inner)
              .map(([name, k, v]) => `z.${name}(${k},${v})`),
          ],
          [
            1,
            fc.oneof(
              of((a, b) => `z.intersection(${a},${b})`),
              fc.tuple(object(inner), object(inner)).map(([a, b]) => `${a}.and(${b})`),
            ),
          ],
          [
            1,
            of(
              (a, b) =>
                `z.discriminatedUnion("k",[z.object({k:z.literal("x"),v:${a}}),z.object({k:z.literal("y"),w:${b}})])`,
            ),
          ],
          [
            1,
            fc.oneof(
              of((a) => `z.lazy(()=>${a})`),
              of((a) => `z.preprocess((x)=>x,${a})`),
              of((a) => `z.optional(${a})`),
            ),
          ],
        ),
        wrapper,
        2,
      );
    };
    const flat = chain(leaf, wrapper, 2);
    return { field: level(flat), deep: level(level(flat)), object };
  };

  const first = schemas([]);
  const last = schemas(['Shared', 'Base', 'Base.shape.a', 'Tree']);
  const tree = pick(
    'z.object({kids:z.array(z.lazy(()=>Tree))})',
    'z.lazy(()=>z.union([z.string(),z.array(Tree)]))',
    'z.lazy(()=>z.object({next:Tree.optional()})).describe("tree")',
    ...only(4, 'z.object({n:z.string()}).meta({id:"Named"})'),
    ...(version === 4 ? ['z.object({nested:Nested})'] : []),
  );
  const root = weighted(
    [10, last.object(last.deep)],
    [2, last.field.map((field) => `z.object({...Base.partial().shape,x:${field},y:Shared})`)],
    [2, last.field],
    [1, pick('Tree')],
  );
  return fc
    .tuple(first.field, first.field, tree, root)
    .map(
      ([shared, a, recursive, result]) =>
        `const Nested = z.object({get kids(){return z.array(Nested)}});\nconst Shared = ${shared};\nconst Base = z.object({a:${a}});\nconst Tree = ${recursive};\nexport const result = ${result};`,
    );
}

/** Source text for an object of the fields that most tools have, in either version. */
export function ordinarySource() {
  const field = chain(
    pick(
      ...lines(`z.string()
        z.string().min(1).max(80)
        z.string().trim().min(1).default("all")
        z.string().url()
        z.string().regex(/^a/)
        z.number().int().min(1).max(100).default(20)
        z.coerce.number().positive().default(0.5)
        z.boolean().default(false)
        z.enum(["a","b"])
        z.enum(["a","b"]).default("b")
        z.array(z.enum(["a","b"])).min(1).default(["a"])
        z.array(z.string()).default([])
        z.string().nullable().default(null)
        z.string().optional().default("")
        z.union([z.string(),z.number()])
        z.record(z.string(),z.unknown()).default({})
        z.object({x:z.number().optional()}).default({})
        z.array(z.object({x:z.literal("x").describe("inner")}))
        Shared`),
    ),
    pick('.optional()', '.nullable()', '.describe("text")'),
  );
  return fc
    .tuple(field, field, field)
    .map(
      ([a, b, c]) =>
        `const Shared = z.string().describe("id");\nexport const result = z.object({a:${a},b:${b},c:${c}});`,
    );
}
