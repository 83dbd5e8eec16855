import { describe, expect, test } from 'vitest';
import { forRule, lint as lintAll, texts } from '../helpers/lint.ts';
import { sendWithSdk } from '../helpers/snippets.ts';

const { lint, lintAll: lintProject, fix } = forRule('valid-strict-schema');

const tool = (schema: string, strict = 'true') =>
  `{ name: 'plant', description: 'Plants a tree.', strict: ${strict}, input_schema: ${schema} }`;
const object = (property: string, more = '') =>
  `{ type: 'object', properties: { tree: ${property} }, additionalProperties: false${more} }`;
const define = (schema: string, strict?: string) => `export const plant = ${tool(schema, strict)};`;
const format = (schema: string) => `output_config: { format: { type: 'json_schema', schema: ${schema} } }`;
const LEAF = "{ type: 'object', properties: {}, additionalProperties: false }";

describe('the strict subset', () => {
  const FAULTS = [
    ["{ type: 'object' }", "{ type: 'object' }", 'does not set `additionalProperties: false`'],
    ["{ type: ['object', 'null'] }", "{ type: ['object', 'null'] }", 'does not set `additionalProperties: false`'],
    ["{ type: 'array', items: { type: 'object' } }", "{ type: 'object' }", 'property "tree[]" does not set'],
    ["{ type: 'object', additionalProperties: true }", 'true', 'allows other keys'],
    ["{ type: 'object', additionalProperties: { minimum: 1 } }", '{ minimum: 1 }', 'allows other keys'],
    ['{}', '{}', 'has no `type`'],
    ["{ anyOf: [{ type: 'null' }, { title: 'Any' }] }", "{ title: 'Any' }", 'has no `type`'],
    ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'].map((key) => [
      `{ type: 'number', ${key}: 2 }`,
      key,
      `has \`${key}\``,
    ]),
    ...[
      'maxItems: 2',
      'uniqueItems: true',
      'contains: {}',
      'minContains: 1',
      'maxContains: 1',
      'prefixItems: [{}]',
    ].map((entry) => [`{ type: 'array', ${entry} }`, entry.split(':')[0], 'State the constraint in `description`']),
    ["{ type: 'array', minItems: 2 }", '2', '`minItems` of property "tree" is `2`'],
    ["{ oneOf: [{ type: 'string' }, { type: 'null' }] }", 'oneOf', 'Use `anyOf`'],
    ["{ type: 'string', not: { pattern: 'x' } }", 'not', 'has `not`'],
    [object("{ type: 'null' }", ', minProperties: 1'), 'minProperties', 'has `minProperties`'],
    [object("{ type: 'null' }", ', patternProperties: { x: {} }'), 'patternProperties', 'has `patternProperties`'],
    ["{ $ref: '#' }", "'#'", 'makes the schema recursive'],
    ["{ $ref: 'https://example.com/tree.json' }", "'https://example.com/tree.json'", 'another document'],
    ["{ type: 'object', anyOf: [{ required: ['a'] }] }", 'anyOf', 'beside `type`'],
    ["{ allOf: [{ type: 'string' }, { type: 'number' }] }", 'allOf', 'of different types'],
    ["{ allOf: [{ anyOf: [{ type: 'string' }] }, { type: 'string' }] }", 'allOf', 'with other schemas'],
    ["{ enum: ['oak', ['elm']] }", "['elm']", 'has a list as a constant'],
    ['{ const: { age: 1 } }', '{ age: 1 }', 'has an object as a constant'],
    ["{ type: ['string', 'null'], enum: ['oak', null] }", "['string', 'null']", 'beside `enum`'],
    ["{ type: 'string', format: 'url' }", "'url'", 'has the format "url"'],
    ["{ type: 'string', pattern: '(?!oak)' }", "'(?!oak)'", 'a lookahead'],
    ["{ type: 'string', pattern: '(?<=a)b' }", "'(?<=a)b'", 'a lookbehind'],
    [String.raw`{ type: 'string', pattern: '(a)\\1' }`, String.raw`'(a)\\1'`, 'a backreference'],
    [String.raw`{ type: 'string', pattern: 'a\\b' }`, String.raw`'a\\b'`, 'a word boundary'],
  ];

  test.for(FAULTS)('%s fails in a strict tool and in an output format, and only there', ([property, text, words]) => {
    const report = { text, message: expect.stringContaining(words) };
    expect(lint(define(object(property)))).toMatchObject([{ ...report, line: 1 }]);
    expect(lint(sendWithSdk(format(object(property))))).toMatchObject([{ ...report, line: 4 }]);
    expect(lint(define(object(property), 'false'))).toEqual([]);
  });

  test.for([
    LEAF,
    "{ type: 'string', minLength: 1, maxLength: 9, default: 'oak', title: 'Tree' }",
    "{ type: 'string', format: 'date-time' }",
    String.raw`{ type: 'string', pattern: '^(?:[(?=\\b]|\\\\b|\\(?=)(?<n>a){2,500}$' }`,
    "{ type: 'array', minItems: 1, items: { type: ['string', 'null'] } }",
    "{ enum: ['oak', 1, true, null] }",
    "{ type: 'string', const: 'oak' }",
    "{ description: 'A tree.', anyOf: [{ type: 'string' }, { type: 'null' }] }",
    "{ allOf: [{ type: 'integer' }, { type: 'number' }, { description: 'An age.' }] }",
    "{ allOf: [{ anyOf: [{ type: 'string' }] }] }",
    "{ type: 'string', default: { minimum: 1, type: 'object' }, nullable: true }",
    object("{ type: 'null' }", ', maxProperties: 3, propertyNames: {}, if: {}, then: {}, dependentRequired: {}'),
    "{ $ref: '#/$defs/none' }",
    "{ type: 'object', ...extra }",
    "{ type: 'number', minimum: limits.least }",
    "{ type: 'number', minimum: undefined }",
    'imported',
  ])('%s is accepted, disputed or unknown', (property) => {
    expect(lint(define(object(property)))).toEqual([]);
  });

  test('names the tool, the fault and the remedy', () => {
    expect(lint(define(object("{ type: 'integer', maximum: 9 }")))).toMatchObject([
      {
        message:
          'In strict tool "plant", property "tree" has `maximum`, so the API rejects the request. State the constraint in `description`, and check it in your code.',
        suggestions: [define(object("{ type: 'integer' }"))],
      },
    ]);
  });

  test('reads definitions, and finds recursion through several', () => {
    const withDefs = (defs: string) => define(object("{ $ref: '#/$defs/a' }", `, $defs: { ${defs} }`));
    expect(lint(withDefs(`a: ${object("{ $ref: '#/$defs/b' }")}, b: ${LEAF}`))).toEqual([]);
    expect(texts(lint(withDefs("a: { type: 'object' }")))).toEqual(["{ type: 'object' }"]);
    const mutual = withDefs(`a: ${object("{ $ref: '#/$defs/b' }")}, b: ${object("{ $ref: '#/$defs/a' }")}`);
    expect(texts(lint(mutual))).toEqual(["'#/$defs/a'"]);
  });

  test('a keyword that is only there when the tool is not strict is no fault', () => {
    const code = `export const make = (exact) => (${tool(object("exact ? { type: 'number' } : { type: 'number', minimum: 1 }"), 'exact ? true : false')});`;
    expect(lint(code)).toEqual([]);
  });

  test.for([
    ["{ oneOf: [{ type: 'null' }] }", "{ anyOf: [{ type: 'null' }] }"],
    ["{ items: { type: 'null' } }", "{ type: 'array', items: { type: 'null' } }"],
    ["{ type: 'object', additionalProperties: true }", "{ type: 'object', additionalProperties: false }"],
    ["{ type: ['string', 'null'], enum: ['a', null] }", "{ enum: ['a', null] }"],
  ])('%s gets a suggestion and no fix', ([wrong, right]) => {
    expect(lint(define(object(wrong)))[0].suggestions).toEqual([define(object(right))]);
    expect(fix(define(object(wrong)))).toBe(define(object(wrong)));
  });

  test.for([
    ['{ properties: {}, additionalProperties: false }', 'require-object-root'],
    [`{ type: 'object', anyOf: [${LEAF}] }`, 'require-object-root'],
    [object("{ type: 'number', exclusiveMinimum: true }"), 'valid-input-schema'],
    [object("{ title: 'Tree' }"), 'valid-strict-schema'],
  ])('one rule speaks of %s', ([schema, rule]) => {
    expect(lintAll(define(schema))).toMatchObject([{ rule }]);
  });
});

describe('closing an object', () => {
  const OPEN = "{ type: 'object', properties: { age: { type: 'integer' } } }";
  const CLOSED = OPEN.replace(/ }$/, ', additionalProperties: false }');

  test('closes nested objects, in a tool and in an output format', () => {
    const nested = `{ type: 'object', properties: { tree: ${OPEN} } }`;
    expect(fix(define(nested))).toBe(define(object(CLOSED)));
    expect(fix(sendWithSdk(format(nested)))).toBe(sendWithSdk(format(object(CLOSED))));
  });

  test('keeps line ends, tabs, quotes and comments', () => {
    const schema = (last: string) => `{\r\n\t"type": "object",\r\n\t"properties": {}${last}\r\n}`;
    expect(fix(define(schema(' // none')))).toBe(define(schema(', // none\r\n\t"additionalProperties": false')));
  });

  test.for([
    ['has no properties', define(object("{ type: 'object' }"))],
    ['requires an undeclared key', define("{ type: 'object', properties: {}, required: ['age'] }")],
    ['is in allOf', define(object(`{ allOf: [${OPEN}, ${OPEN}] }`))],
    ['is beside allOf', define(object(`{ type: 'object', properties: {}, allOf: [${CLOSED}] }`))],
    ['another tool shares', `const s = ${OPEN}; export const tools = [${tool('s')}, ${tool('s', 'false')}];`],
    ['is strict on one path', `export const make = (exact) => (${tool(OPEN, 'exact ? true : false')});`],
    [
      'a factory also builds for a lax tool',
      `const make = (strict) => (${tool(OPEN, 'strict')}); export const tools = [make(true), make(false)];`,
    ],
  ])('only suggests it for an object that %s', ([, code]) => {
    expect(lint(code)[0].suggestions).toHaveLength(1);
    expect(fix(code)).toBe(code);
  });
});

describe('nullable', () => {
  const tools = `tools: [${tool(object("{ type: 'string', nullable: true }"))}]`;

  test('is one error on a model that refuses it, and one warning on the others', () => {
    const code = sendWithSdk(tools, { model: "'claude-sonnet-5-6'" });
    expect(lintAll(code)).toMatchObject([
      {
        rule: 'valid-strict-schema',
        text: 'nullable',
        message: expect.stringContaining('which the model "claude-sonnet-5-6" does not accept'),
        suggestions: [code.replace("'string', nullable: true", "['string', 'null']")],
      },
    ]);
    expect(lintAll(sendWithSdk(tools))).toMatchObject([{ rule: 'no-unknown-schema-keywords' }]);
  });

  test('follows the target models, and only for strict tools', () => {
    const settings = { targetModels: ['claude-opus-5-6'] };
    expect(texts(lint(sendWithSdk(tools), { settings }))).toEqual(['nullable']);
    expect(lint(sendWithSdk(tools.replace('strict: true', 'strict: false')), { settings })).toEqual([]);
  });
});

describe('an output format', () => {
  test.for([
    [`{ type: 'json_schema', name: 'tree', schema: ${LEAF} }`, 'name', 'the key "name"'],
    ["{ type: 'json_object' }", "'json_object'", 'the type "json_object"'],
    ["{ type: 'json_schema', json_schema: {} }", "{ type: 'json_schema', json_schema: {} }", 'no `schema`'],
  ])('%s has the wrong shape', ([given, text, words]) => {
    const reports = [{ text, message: expect.stringContaining(`The output format has ${words}`) }];
    expect(lint(sendWithSdk(`output_config: { format: ${given} }`))).toMatchObject(reports);
    expect(lint(sendWithSdk(`output_format: ${given}`))).toMatchObject(reports);
  });

  test('need not be an object, or have plain property names', () => {
    expect(lintAll(sendWithSdk(format("{ type: 'array', items: { type: 'string' } }")))).toEqual([]);
    expect(lintAll(sendWithSdk(format(object(LEAF).replace('tree', "'a b'"))))).toEqual([]);
  });

  test.for([
    ["{ type: 'text' }", 'valid-input-schema'],
    [object("{ type: 'string', required: true }"), 'no-boolean-required'],
    [object(LEAF, ", required: ['trees']"), 'no-undeclared-required'],
    [object("{ type: 'string', optional: true }"), 'no-unknown-schema-keywords'],
  ])('%s gets the checks of any schema', ([schema, rule]) => {
    expect(lintAll(sendWithSdk(format(schema)))).toMatchObject([
      { rule, message: expect.stringContaining('the output format') },
    ]);
  });

  test.for([
    ["messages: [{ role: 'user', content: 'Go' }, { role: 'assistant', content: '{' }]", "'assistant'"],
    ["messages: [{ role: 'user', content: [{ type: 'document', citations: { enabled: true } }] }]", 'true'],
    ['max_tokens: 0', '0'],
  ])('cannot go with %s', ([fields, text]) => {
    expect(texts(lint(sendWithSdk(`${format(LEAF)}, ${fields}`)))).toEqual([text]);
    expect(lint(sendWithSdk(fields))).toEqual([]);
  });

  test('goes with earlier turns of the assistant, and with an echoed reply', () => {
    const messages = "messages: [{ role: 'assistant', content: 'Hi' }, { role: 'assistant', content: reply.content }]";
    expect(lint(sendWithSdk(`${format(LEAF)}, ${messages}`))).toEqual([]);
  });
});

describe('schemas that a library writes', () => {
  const IMPORTS = `import { z } from 'zod/v4'; import { Type } from '@sinclair/typebox';
    import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod';
    import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
    import { jsonSchemaOutputFormat } from '@anthropic-ai/sdk/helpers/json-schema';`;
  const zodTool = (field: string) =>
    `${IMPORTS} betaZodTool({ name: 'plant', strict: true, inputSchema: z.object({ tree: ${field} }), run });`;
  const helped = (call: string) => sendWithSdk(`output_config: { format: ${call} }`, { before: IMPORTS });

  test.for([
    ['z.number().int()', 'int()', 'Use `z.number()`'],
    ['z.number().min(1)', 'min(1)', 'gives property "tree" `minimum`'],
    ['z.array(z.string()).max(most)', 'max(most)', '`maxItems`'],
    ['z.record(z.string(), z.string())', 'z.record(z.string(), z.string())', 'key and value pairs'],
    ['z.looseObject({})', 'z.looseObject({})', 'allows other keys'],
    ['z.any()', 'z.any()', 'Give the value a type'],
    ['z.tuple([z.string(), z.string()])', 'z.tuple([z.string(), z.string()])', 'a property for each position'],
    ["z.discriminatedUnion('k', [])", "z.discriminatedUnion('k', [])", 'Use a plain union'],
    ['z.string().regex(/(?=a)/)', 'regex(/(?=a)/)', 'a lookahead'],
  ])('%s is one fault in a strict tool', ([field, text, words]) => {
    expect(lint(zodTool(field))).toMatchObject([{ text, message: expect.stringContaining(words), suggestions: [] }]);
  });

  test('plain zod is fine', () => {
    expect(lint(zodTool("z.object({ a: z.enum(['x', 'y']).nullable(), b: z.string().min(1).optional() })"))).toEqual(
      [],
    );
  });

  test('TypeBox leaves an object open', () => {
    expect(lint(IMPORTS + define('Type.Object({})'))).toMatchObject([
      { text: 'Type.Object({})', message: expect.stringContaining('the option `additionalProperties: false`') },
    ]);
  });

  test('the format helpers clean a schema up, unless told not to', () => {
    const schema = "{ type: 'object', properties: { age: { type: 'integer', minimum: 1 } } }";
    expect(lintAll(helped('zodOutputFormat(z.object({ age: z.int().min(1) }))'))).toEqual([]);
    expect(lintAll(helped(`jsonSchemaOutputFormat(${schema})`))).toEqual([]);
    expect(lintAll(helped(`jsonSchemaOutputFormat(${schema}, options)`))).toEqual([]);
    expect(texts(lint(helped(`jsonSchemaOutputFormat(${schema}, { transform: false })`)))).toEqual([schema, 'minimum']);
  });

  test('recursion survives the clean-up, and an untyped part makes it throw', () => {
    expect(texts(lint(helped(`jsonSchemaOutputFormat(${object("{ $ref: '#' }")})`)))).toEqual(["'#'"]);
    expect(lintAll(helped('zodOutputFormat(z.object({ tree: z.unknown() }))'))).toMatchObject([
      { rule: 'valid-input-schema', text: 'z.unknown()', message: expect.stringContaining('the Anthropic SDK throws') },
    ]);
  });
});

describe('a tool of another file', () => {
  const before = "import { plant } from './plant.ts';";
  const files = (strict: string) => ({ 'plant.ts': define(object("{ type: 'number', minimum: 1 }"), strict) });

  test('is left to that file if it is strict there', () => {
    expect(lint(sendWithSdk('tools: [plant]', { before }), { files: files('true') })).toEqual([]);
    expect(lint(sendWithSdk('tools: [{ ...plant }]', { before }), { files: files('true') })).toEqual([]);
  });

  test('is reported in its own file when another makes it strict', () => {
    const code = sendWithSdk('tools: [plant].map((one) => ({ ...one, strict: true }))', { before });
    expect(lintProject(code, { files: files('false') })).toMatchObject([{ file: 'plant.ts', line: 1 }]);
  });
});
