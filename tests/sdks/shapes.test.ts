// Which objects are tools by their shape or their type alone. Each holds one fault, which shows that it was checked.
import { describe, expect, test } from 'vitest';
import { forRule, places } from '../helpers/lint.ts';
import { lines } from '../helpers/snippets.ts';

const { lint } = forRule('valid-input-schema');
const SCHEMA = `{ type: 'object', properties: { n: { type: 'int' } } }`;
const TOOL = `{ name: 'count', input_schema: ${SCHEMA} }`;
const FOUND = [`1: 'int'`];

describe('a tool is found', () => {
  test.for([
    ['in a constant', `const count = ${TOOL} as const;`],
    ['as a default export', `export default ${TOOL} satisfies Definition;`],
    ['as an argument', `registry.add(${TOOL});`],
    ['in a frozen table', `export const all = Object.freeze({ count: ${TOOL} });`],
    ['with quoted keys', `export const count = { "name": "count", "input_schema": ${SCHEMA} };`],
    [
      'with shorthand keys',
      `const name = 'count', input_schema = ${SCHEMA}; export const count = { name, input_schema };`,
    ],
    [
      'with its name in a spread',
      `const base = { name: 'count' }; export const count = { ...base, input_schema: ${SCHEMA} };`,
    ],
    ['with an unknown name', `export const make = (name) => ({ name, input_schema: ${SCHEMA} });`],
    ['in a getter', `export class Counter { get definition() { return ${TOOL}; } }`],
    [
      'in the fields of a class',
      `export class Counter { readonly name = 'count'; readonly input_schema = ${SCHEMA}; }`,
    ],
    [
      'in a constructor',
      `export class Counter { constructor() { this.name = 'count'; this.input_schema = ${SCHEMA}; } }`,
    ],
    ['in getters', `export class Counter { get name() { return 'count'; } get input_schema() { return ${SCHEMA}; } }`],
    ['in a static field', `export class Counter { static definition = ${TOOL}; }`],
    ['in a namespace', `export namespace Tools { export const count = ${TOOL}; }`],
    ['in the shape of MCP', `export const count = { name: 'count', description: 'Counts.', inputSchema: ${SCHEMA} };`],
    [
      'through a factory',
      `const define = (name, properties) => ({ name, input_schema: { type: 'object', properties } }); define('count', { n: { type: 'int' } });`,
    ],
    [
      'through a factory that only passes a part of the schema',
      `const define = (n) => ({ name: 'count', input_schema: { type: 'object', properties: { n } } }); define({ type: 'int' });`,
    ],
    [
      'through a map over rows',
      `export const all = [{ id: 'count', shape: ${SCHEMA} }].map((row) => ({ name: row.id, input_schema: row.shape }));`,
    ],
    ['beside half-typed code', `export const count = { name: '', description, input_schema: ${SCHEMA}, cache };`],
  ])('%s', ([, code]) => {
    expect(places(lint(code))).toEqual(FOUND);
  });

  test.for([
    ['main.js', `export const count = ${TOOL};`],
    ['main.cjs', `module.exports = { tools: [${TOOL}] };`],
    ['main.cjs', `exports.count = ${TOOL};`],
    ['main.tsx', `export const Page = () => <Chat tools={[${TOOL}]} />;`],
  ])('in %s as %s', ([file, code]) => {
    expect(places(lint(code, { file }))).toEqual(FOUND);
  });

  test('in the shape of MCP, with words that claim no request, unless `mcp` is off', () => {
    const code = `export const count = { name: 'count', description: 'Counts.', inputSchema: ${SCHEMA} };`;
    expect(lint(code)[0].message).toContain('so the tool is refused when sent to Claude.');
    expect(lint(code, { settings: { mcp: false } })).toEqual([]);
  });
});

describe('no tool is seen in', () => {
  const { lint: lintRoot } = forRule('require-object-root');
  const WRONG = `{ name: 'count', input_schema: { type: 'array' } }`;

  test('the control case, which is one', () => {
    expect(places(lintRoot(`export const count = ${WRONG};`))).toEqual([`1: 'array'`]);
  });

  test.for([
    ["a form's state", `const [form] = useState({ name: '', input_schema: {} });`],
    ['a row with the schema as text', `db.insert({ name: 'count', input_schema: '{"type":"array"}' });`],
    ['a selection of columns', 'prisma.tool.findMany({ select: { name: true, input_schema: true } });'],
    ['an object without a name', `export const row = { id: 1, input_schema: { type: 'array' } };`],
    ["a model's columns", `export const columns = { name: { type: 'string' }, input_schema: { type: 'array' } };`],
    [
      'a validator',
      `import { z } from 'zod'; export const shape = z.object({ name: z.string(), input_schema: z.object({}) });`,
    ],
    ["another provider's tool", `export const tool = { name: 'count', parameters: { type: 'array' } };`],
    ['a default', `export const field = { type: 'object', default: ${WRONG} };`],
    ['examples', `export const field = { examples: [${WRONG}], input_examples: [{ tool: ${WRONG} }] };`],
    ["a call's input", `export const call = { type: 'tool_use', id: 'a', name: 'add_tool', input: ${WRONG} };`],
    ['a pattern', `export const read = ({ name, input_schema = { type: 'array' } }) => name;`],
  ])('%s', ([, code]) => {
    expect(lintRoot(code)).toEqual([]);
  });
});

describe("the SDK's types make a definition of any object", () => {
  const { lint: lintKeys } = forRule('valid-tool-definition');
  const IMPORTS = lines(
    `import Claude from '@anthropic-ai/sdk';`,
    `import type { Tool as Definition, BetaToolUnion } from '@anthropic-ai/sdk/resources'; import type { Tool } from 'other';`,
  );
  const BARE = `{ name: 'count' }`;

  test.for([
    `const a: Claude.Tool = ${BARE};`,
    `const a: Claude.Messages.Tool[] = [${BARE}];`,
    `const a: ReadonlyArray<Definition> = [${BARE}];`,
    `const a = [${BARE}] satisfies BetaToolUnion[];`,
    `function list(): Definition[] { return [${BARE}]; }`,
    `class A { tools: readonly Definition[] = [${BARE}]; }`,
  ])('%s', (code) => {
    expect(places(lintKeys(lines(IMPORTS, code)))).toEqual([`3: 'count'`]);
  });

  test.for([
    `const a: Tool = ${BARE};`,
    `const a: Partial<Definition> = ${BARE};`,
    `const a: Definition & { cost: number } = { name: 'a', input_schema: { type: 'object' }, cost: 1 };`,
    'const a = {} as Definition;',
  ])('but not %s', (code) => {
    expect(lintKeys(lines(IMPORTS, code))).toEqual([]);
  });
});

test("a cast to the SDK's type makes a schema of any value", () => {
  const code = `import { z } from 'zod';
    export const count = { name: 'count', input_schema: z.object({}) as unknown as Anthropic.Tool.InputSchema };`;
  expect(forRule('require-object-root').lint(code)).toMatchObject([{ message: expect.stringContaining('is zod') }]);
});
