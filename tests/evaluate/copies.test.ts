import { expect, test } from 'vitest';
import { Part } from '../../src/evaluate/values/part.ts';
import { schemaNodesOf } from '../../src/schema/tree.ts';
import { evaluateExport } from '../helpers/evaluate.ts';

test.for(['structuredClone(tree)', 'JSON.parse(JSON.stringify(tree))'])('%s lists a recurring part once', (copy) => {
  const value = evaluateExport(`
    const leaf = { type: 'string' };
    const tree = { type: 'object', properties: { a: leaf, b: leaf } };
    tree.properties.child = tree;
    export const result = ${copy};`);
  const [root] = Part.of(value);
  expect(schemaNodesOf(root).map(({ key }) => key)).toEqual([undefined, 'a']);
});
