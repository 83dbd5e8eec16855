import { expect, test } from 'vitest';
import { lint } from '../helpers/lint.ts';

const extension = (fields: string, from = '@earendil-works/pi-coding-agent') =>
  `import { defineTool, type ExtensionAPI } from '${from}'; import { Type } from 'typebox';
  const Fire = Type.Object({ cone: Type.Number() }); const Cool = Type.Object({ hours: Type.Number() });
  export default (host: ExtensionAPI) => { host.registerTool(defineTool({ description: 'Fires it.', ${fields} })); };`;

test.for(['@earendil-works/pi-coding-agent', '@mariozechner/pi-coding-agent'])('a name is checked: %s', (from) => {
  expect(lint(extension(`name: 'kiln.fire', parameters: Fire`, from))).toMatchObject([
    { text: `'kiln.fire'`, message: expect.stringContaining('so the request fails when sent to Claude') },
  ]);
});

test("another package's host is left alone", () => {
  expect(lint(extension(`name: 'kiln.fire', parameters: Fire`, 'studio-kit'))).toEqual([]);
});

test('a union at the root loses its parameters', () => {
  expect(lint(extension(`name: 'kiln', parameters: Type.Union([Fire, Cool])`))).toMatchObject([
    {
      text: 'Type.Union([Fire, Cool])',
      message:
        'The schema of tool "kiln" is not a plain object schema. pi leaves out the `anyOf` at its root, so Claude gets no parameters. Make the root one plain object, with any alternatives under a property.',
    },
  ]);
});

test('only what pi keeps of the root is checked', () => {
  const schema = (key: string) => `{ properties: { '${key}': { type: 'number' } }, anyOf: [{ required: ['${key}'] }] }`;
  expect(lint(extension(`name: 'kiln', parameters: ${schema('cone')}`))).toEqual([]);
  expect(lint(extension(`name: 'kiln', parameters: ${schema('cone[]')}`))).toMatchObject([
    { rule: 'valid-property-names', text: `'cone[]'` },
  ]);
});
