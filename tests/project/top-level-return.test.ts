import { expect, test } from 'vitest';
import { describeValue, evaluateExport } from '../helpers/evaluate.ts';

test.each([
  ['if (process.env.OFF) return;\nmodule.exports = { tools: [1] };', [1]],
  ['exports.tools = [1];\nif (require.main !== module) return;\nmain();', [1]],
  ['exports.other = 0;\nif (off) return;\nexports.tools = [1];', [1]],
  ['if (off) { module.exports = { tools: [] }; return; }\nmodule.exports = { tools: [1] };', { either: [[1], '?'] }],
  ['exports.tools = [];\nif (off) return;\nexports.tools = [1];', { either: [[1], '?'] }],
])('what CommonJS with a top-level return exports: %j', (text, expected) => {
  for (const name of ['tools.js', 'tools.cjs']) {
    const value = evaluateExport(`export const result = require('./${name}').tools;`, { files: { [name]: text } });
    expect(describeValue(value)).toEqual(expected);
  }
});
