// Spoils valid schemas in the ways that the fixes mend, writes them in odd layouts, and expects the originals back.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linterFor } from '../helpers/lint.ts';

type Spoiling = 'none' | 'upper' | 'drop';

interface Draft {
  spoiling: Spoiling;
  type: string;
  items?: Draft;
  properties?: Record<string, { draft: Draft; isRequired: boolean; saidBy: 'flag' | 'list' | 'both' }>;
}

const spoiling = fc.constantFrom<Spoiling>('none', 'upper', 'drop');
const keys = fc.constantFrom('a', 'b', 'type', 'required', 'items', "it's", 'say "hi"');

const { object: drafts } = fc.letrec<{ any: Draft; object: Draft }>((tie) => ({
  any: fc.oneof(
    { maxDepth: 3 },
    fc.record({ spoiling: fc.constantFrom<Spoiling>('none', 'upper'), type: fc.constantFrom('string', 'integer') }),
    fc.record({ spoiling, type: fc.constant('array'), items: tie('any') }),
    tie('object'),
  ),
  object: fc.record({
    spoiling,
    type: fc.constant('object'),
    properties: fc.dictionary(
      keys,
      fc.record({ draft: tie('any'), isRequired: fc.boolean(), saidBy: fc.constantFrom('flag', 'list', 'both') }),
      { maxKeys: 3 },
    ),
  }),
}));

/** The schema that a draft means, or with `isSpoilt` the way it is written. */
function schemaOf({ spoiling, type, items, properties }: Draft, isSpoilt: boolean): object {
  const rows = Object.entries(properties ?? {}).map(([key, { draft, isRequired, saidBy }]) => {
    const schema = schemaOf(draft, isSpoilt);
    // An object with a list of its own has no room for a flag.
    const hasFlag = isSpoilt && saidBy !== 'list' && !('required' in schema);
    const isListed = isRequired && (!hasFlag || saidBy === 'both');
    return { key, isListed, schema: hasFlag ? { ...schema, required: isRequired } : schema };
  });
  const required = rows.filter(({ isListed }) => isListed).map(({ key }) => key);
  return {
    ...(!(isSpoilt && spoiling === 'drop') && { type: isSpoilt && spoiling === 'upper' ? type.toUpperCase() : type }),
    ...(items && { items: schemaOf(items, isSpoilt) }),
    ...(properties && { properties: Object.fromEntries(rows.map(({ key, schema }) => [key, schema])) }),
    ...(required.length > 0 && { required: required.sort() }),
  };
}

const GAPS = ['', ' ', ' ', '\n', '\n\t', '\r\n  ', ' /* note */ ', ' // note\n'];

/** Writes a value with any layout, order of keys, quotes and trailing commas. */
function write(value: unknown, pick: (count: number) => number): string {
  if (typeof value !== 'object' || value === null) {
    const json = JSON.stringify(value);
    return typeof value === 'string' && !value.includes("'") && pick(2) ? `'${value}'` : json;
  }
  const gap = () => GAPS[pick(GAPS.length)];
  const keyOf = (key: string) => (/^\w+$/.test(key) && pick(4) ? key : JSON.stringify(key));
  const members = Object.entries(value).map(([key, item]) =>
    Array.isArray(value) ? write(item, pick) : `${keyOf(key)}: ${write(item, pick)}`,
  );
  const ordered = pick(2) ? members : members.toReversed();
  const comma = members.length > 0 && pick(2) ? ',' : '';
  const inside = ordered.map((member) => gap() + member + (pick(4) ? '' : gap())).join(',') + comma + gap();
  return Array.isArray(value) ? `[${inside}]` : `{${inside}}`;
}

const { fix } = linterFor('no-boolean-required', 'require-object-root', 'require-property-type', 'valid-input-schema');
const commentsIn = (code: string) => code.match(/\/\* note \*\/|\/\/ note$/gm);

function sentBy(code: string) {
  const json = JSON.stringify(new Function(`${code}; return book.input_schema;`)());
  return JSON.parse(json, (_, value) => (Array.isArray(value) ? value.sort() : value));
}

test('the fixes give the schema that was meant, keep every comment and leave no report', () => {
  const property = fc.property(drafts, fc.infiniteStream(fc.nat(839)), (draft, numbers) => {
    const written = write(schemaOf(draft, true), (count) => numbers.next().value % count);
    const code = `const book = { name: 'book', input_schema: ${written} };`;
    const { output, messages } = fix(code);
    expect(messages).toEqual([]);
    expect(sentBy(output)).toEqual(schemaOf(draft, false));
    expect(commentsIn(output)).toEqual(commentsIn(code));
  });
  fc.assert(property, { seed: 2020, numRuns: 400 });
});
