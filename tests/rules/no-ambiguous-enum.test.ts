import { expect, test } from 'vitest';
import { forRule, lint as lintAll, texts } from '../helpers/lint.ts';
import { sendWithSdk } from '../helpers/snippets.ts';

const { lint } = forRule('no-ambiguous-enum');
const define = (values: string) =>
  `export const tool = { name: 'weigh', description: 'Weighs.', input_schema: { type: 'object', properties: { unit: { enum: ${values} } } } };`;

test('reports the later value, and not in the recommended preset', () => {
  const code = define("['mg', 'kg', 'Mg']");
  expect(lint(code)).toMatchObject([
    {
      line: 1,
      text: "'Mg'",
      message:
        'In tool "weigh", the values "mg" and "Mg" of property "unit" differ only in letter case, which Claude does not always keep. Give them different words.',
    },
  ]);
  expect(lintAll(code)).toEqual([]);
});

test('reads any script, and an output format', () => {
  const code = sendWithSdk("output_config: { format: { type: 'json_schema', schema: { enum: ['да', 'Да'] } } }");
  expect(texts(lint(code))).toEqual(["'Да'"]);
});

test.for(["['mg', 'kg', 1, null]", "['mg', 'mg']", "[big ? 'Mg' : 'mg']", 'units'])('is silent on %s', (values) => {
  expect(lint(define(values))).toEqual([]);
});
