import fc from 'fast-check';

// Programs over three objects, three lists and three reassigned names. `flags`, `input` and `meddle` are unknown to
// the evaluator, and are given different behaviour on each run.
const pick = (...options: string[]) => fc.constantFrom(...options);
const key = pick('a', 'b', 'c');
const objectName = pick('o0', 'o1', 'o2');
const listName = pick('l0', 'l1', 'l2');
const letName = pick('v0', 'v1', 'v2');

/** Fills a template with generated pieces. */
function code(strings: TemplateStringsArray, ...pieces: fc.Arbitrary<string>[]) {
  return fc.tuple(...pieces).map((texts) => String.raw(strings, ...texts));
}

const { statement, object, list, any } = fc.letrec<Record<string, string>>((tie) => {
  const nest = (leaf: fc.Arbitrary<string>, ...deeper: fc.Arbitrary<string>[]) =>
    fc.oneof({ maxDepth: 3, depthIdentifier: 'expression' }, { arbitrary: leaf, weight: 6 }, ...deeper);
  const [scalar, object, list, any, test] = ['scalar', 'object', 'list', 'any', 'test'].map(tie);
  const block = fc.array(tie('statement'), { minLength: 1, maxLength: 3 }).map((all) => all.join(' '));
  return {
    test: nest(
      pick('flags[0]', 'flags[1]', '!flags[0]', 'v0', 'true'),
      code`(${scalar} === ${scalar})`,
      code`${list}.length`,
    ),
    scalar: nest(
      fc.oneof(pick('1', '2', '"a"', '"b"', 'null', 'input'), letName),
      code`(${test} ? ${scalar} : ${scalar})`,
      code`(${scalar} ${pick('??', '||', '&&', '+')} ${scalar})`,
      code`\`x\${${scalar}}\``.map((text) => text.replaceAll('\\', '')),
      code`${list}.length`,
      code`${list}.includes(${scalar})`,
    ),
    object: nest(
      fc.oneof(objectName, pick('({})', '({ a: 1 })')),
      code`({ ${key}: ${any}, ${key}: ${any} })`,
      code`({ ${key}: ${any}, ...${object} })`,
      code`({ ...${object}, ...(${test} && ${object}), [${scalar}]: 1 })`,
      code`(${test} ? ${object} : ${object})`,
      code`Object.assign({}, ${object}, ${object})`,
      code`Object.fromEntries(Object.entries(${object}).filter(([k]) => k !== ${scalar}))`,
      code`${list}.reduce((all, x) => { all[x] = ${any}; return all; }, { ...${object} })`,
      code`${list}.reduce((all, x, i) => ({ ...all, [i]: x }), { ${key}: ${any} })`,
      code`same(${object})`,
      code`[same, without, wrap].${pick('reduce', 'reduceRight')}((all, step) => step(all), ${object})`,
      code`${list}.reduce((all, x) => { all.${key} = x; return { ...all }; }, ${object})`,
      code`${pick('tidied', 'tidy', 'picked')}(${object})`,
      code`wrap(${any})`,
      code`without(${object})`,
      code`new Box(${any}).read()`,
    ),
    list: nest(
      fc.oneof(listName, pick('[]', '[1]')),
      code`[${any}, ...${list}]`,
      code`[...(${test} ? ${list} : []), ${any}]`,
      code`${list}.map((x, i) => ({ a: x, b: i }))`,
      code`${list}.filter((x) => x !== ${scalar})`,
      code`${list}.filter(Boolean)`,
      code`${list}.concat(${any})`,
      code`${list}.flatMap((x) => [x, ${scalar}])`,
      code`${list}.reduce((all, x) => { if (${test}) return all; all.push(x); return all; }, [])`,
      code`${list}.reduce((all, x) => (${test} ? all : all.concat([x])), [${any}])`,
      code`Array.from(${list}, (x, i) => ({ a: x, b: i }))`,
      code`${list}.slice(1)`,
      code`Object.${pick('keys', 'values')}(${object})`,
      code`[...new Set(${list})]`,
      code`either(${test}, ${list}, ${list})`,
    ),
    any: nest(scalar, object, list, code`${object}.${key}`, code`${object}[input]`, code`${list}[${pick('0', '1')}]`),
    statement: fc.oneof(
      { maxDepth: 2, depthIdentifier: 'statement' },
      {
        weight: 12,
        arbitrary: fc.oneof(
          code`${objectName}.${key} = ${any};`,
          code`${objectName}[${scalar}] = ${scalar};`,
          code`${objectName}.${key} ??= ${scalar};`,
          code`delete ${objectName}.${key};`,
          code`Object.assign(${objectName}, ${object});`,
          code`${listName}.${pick('push', 'unshift')}(${any});`,
          code`${listName}.push(...${list});`,
          code`${listName}.${pick('pop', 'reverse')}();`,
          code`${letName} = ${scalar};`,
          code`append(${listName}, ${any});`,
          code`mark(${object});`,
          code`{ const all = [...${listName}]; for (let i = 0; i < all.length; i++) ${listName}.push([all[i], i]); }`,
          code`{ const all = ${listName}; if (all.length) all[all.length - 1] = { ...all[all.length - 1], ${key}: 2 }; }`,
          code`tidy(${fc.oneof(objectName, listName)});`,
          code`for (const one of [${objectName}, ${objectName}]) { if (!one.${key}) one.${key} = [one.${key}]; }`,
          code`[${objectName}, ${objectName}].forEach((one) => { (one.${key} ||= {}); one.${key} = "x" + typeof one.${key}; });`,
          code`if (${test}) ${objectName}.b = [${objectName}.b].flat().filter((x) => x !== ${scalar});`,
          code`meddle(${fc.oneof(objectName, listName)});`,
          code`{ const alias = ${objectName}.${key}; if (alias && typeof alias === "object" && !Array.isArray(alias)) alias.c = ${scalar}; }`,
          code`{ const { ${key}: inner } = ${objectName}; if (Array.isArray(inner)) inner.push(${scalar}); }`,
          code`snapshots.push({ ...${objectName} }, [...${listName}], ${letName});`,
        ),
      },
      code`if (${test}) { ${block} }`,
      code`if (${test}) { ${block} } else { ${block} }`,
      code`for (const item of [1, 2]) { ${block} if (${test}) ${pick('break', 'continue')}; ${listName}.push(item); }`,
      code`for (let i = 0; i < 2; i++) { ${block} }`,
      code`[1, 2].forEach(() => { ${block} });`,
      code`(() => { if (${test}) return; ${block} })();`,
      code`later(() => { ${block} });`,
    ),
  };
});

export const HELPERS = `
const same = (x) => x;
function wrap(x, y = 2) { return { a: x, b: y }; }
function without({ a, ...rest }) { return rest; }
function either(test, first, second) { if (test) return first; return second; }
function append(list, x) { list.push(x); }
function mark(target) { target.b = "marked"; }
class Box { items = []; constructor(x) { this.items.push(x); } read() { return { a: this.items }; } }
function tidy(x, depth = 0) { if (!x || typeof x !== "object" || depth > 5) return x; if (typeof x.a === "number") delete x.a; for (const k of Object.keys(x)) x[k] = tidy(x[k], depth + 1); return x; }
function tidied(x, depth = 0) { if (!x || typeof x !== "object" || depth > 5) return x; if (Array.isArray(x)) return x.map((y) => tidied(y, depth + 1)); const copy = {}; for (const [k, y] of Object.entries(x)) { if (k === "b") continue; copy[k] = tidied(y, depth + 1); } copy.c ??= 0; return copy; }
function picked(x, depth = 0) { return x && x.a && depth < 3 ? { a: picked(x.a, depth + 1) } : { b: 1 }; }
const snapshots = [];
let v0 = 1, v1 = "a", v2;
const o0 = { a: { a: 1 }, b: [1] }, l0 = [1, { a: 2 }];`;

/** Declarations may use only the names before them. */
const earlier = (arbitrary: fc.Arbitrary<string>, count: number) =>
  arbitrary.map((text) => text.replaceAll(/\b([ol])(\d)\b/g, (_, kind, index) => kind + String(index % count)));

export const program = code`${fc.constant(HELPERS)}
const o1 = ${earlier(object, 1)}, l1 = ${earlier(list, 1)};
const o2 = ${earlier(object, 2)}, l2 = ${earlier(list, 2)};
${fc.array(statement, { maxLength: 5 }).map((all) => all.join('\n'))}
const result = [${any}, o0, o1, o2, l0, l1, l2, v0, v1, v2, snapshots];`;
