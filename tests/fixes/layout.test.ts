// How fixes treat the text around what they change.
import { describe, expect, test } from 'vitest';
import { fix, lint, type Options } from '../helpers/lint.ts';
import { lines } from '../helpers/snippets.ts';

const rules: Options['rules'] = {
  'no-boolean-required': 'error',
  'require-object-root': 'error',
  'require-property-type': 'error',
  'valid-input-schema': 'error',
};

function expectFix(before: string, after: string) {
  expect(fix(before, { rules })).toBe(after);
  expect(fix(after, { rules })).toBe(after);
}

const BEFORE = `export const book = {
  name: 'book',
  input_schema: { // One booking.
    // What to book.
    properties: {
      room: {
        type: 'String', // As on the door.
        required: true,
      },
      guests: {
        required: true, // At least one.
        items: { type: 'string' },
      },
      note: { type: 'string', /* free text */ required: false },
    }, // No more.
  },
};
`;
const AFTER = `export const book = {
  name: 'book',
  input_schema: { // One booking.
    type: 'object',
    // What to book.
    properties: {
      room: {
        type: 'string', // As on the door.
      },
      guests: {
        type: 'array',
        // At least one.
        items: { type: 'string' },
      },
      note: { type: 'string' /* free text */ },
    }, // No more.
    required: ['room', 'guests'],
  },
};
`;

test.for([
  ['comments', (code: string) => code],
  ['CRLF', (code: string) => code.replaceAll('\n', '\r\n')],
  ['tabs', (code: string) => code.replaceAll('  ', '\t')],
  ['a byte order mark', (code: string) => `\uFEFF${code}`],
  ['double quotes', (code: string) => code.replaceAll("'", '"')],
  ['other scripts', (code: string) => code.replace('One booking', '予約 🛏')],
] as const)('the fixes of all rules together keep %s', ([, restyle]) => {
  expectFix(restyle(BEFORE), restyle(AFTER));
});

const inTool = (...body: string[]) =>
  lines(`export const book = { name: 'book', input_schema: {`, `  type: 'object',`, ...body, '} };');

describe('commas and lines', () => {
  test('a file without trailing commas gets none', () => {
    expectFix(
      inTool('  properties: { a: {', `    type: 'string',`, '    required: true', '  } } // Last.'),
      inTool('  properties: { a: {', `    type: 'string'`, '  } }, // Last.', `  required: ['a']`),
    );
  });

  test('a list with a name on each line gets another line', () => {
    expectFix(
      inTool('  properties: { a: { enum: [1], required: true } },', '  required: [', `    'b', // Always.`, '  ],'),
      inTool('  properties: { a: { enum: [1] } },', '  required: [', `    'b', // Always.`, `    'a',`, '  ],'),
    );
  });

  test('an empty list keeps its comment', () => {
    expectFix(
      inTool('  properties: { a: { enum: [1], required: true } },', '  required: [/* none yet */],'),
      inTool('  properties: { a: { enum: [1] } },', `  required: ['a'/* none yet */],`),
    );
  });

  test('a closing brace never lands in a line comment', () => {
    expectFix(
      inTool('  properties: { a: { enum: [1], // One.', '    required: false } },'),
      inTool('  properties: { a: { enum: [1] // One.', '    } },'),
    );
  });

  test('keys in quotes get a neighbour in quotes', () => {
    const json = (schema: string) =>
      `export default { "name": "book", "input_schema": { "type": "object", ${schema} } };`;
    expectFix(
      json('"properties": { "a": { "const": 1, "required": true } }'),
      json('"properties": { "a": { "const": 1 } }, "required": ["a"]'),
    );
  });
});

describe('a joint fix leaves out what a comment disables', () => {
  const RULE = 'claude-tools/no-boolean-required';
  const flagged = (key: string) => `    ${key}: { const: 1, required: true },`;
  const plain = (key: string) => `    ${key}: { const: 1 },`;

  test.for([
    [lines(`    // eslint-disable-next-line ${RULE} -- The form reads it.`, flagged('b'))],
    [`${flagged('b')} // eslint-disable-line`],
    [lines(`    /* eslint-disable no-console, ${RULE} */`, flagged('b'), `    /* eslint-enable ${RULE} */`)],
  ])('%j', ([kept]) => {
    const after = inTool('  properties: {', plain('a'), kept, plain('c'), '  },', `  required: ['a', 'c'],`);
    expectFix(inTool('  properties: {', flagged('a'), kept, flagged('c'), '  },'), after);
    expect(lint(after, { rules })).toEqual([]);
  });

  test('and not what it disables for another rule', () => {
    const comment = '    // eslint-disable-next-line no-console';
    expectFix(
      inTool('  properties: {', comment, flagged('a'), '  },'),
      inTool('  properties: {', comment, plain('a'), '  },', `  required: ['a'],`),
    );
  });
});
