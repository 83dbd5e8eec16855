import type { Part } from '../evaluate/index.ts';
import { textOf } from '../syntax/module.ts';
import { insertAt } from './edit.ts';
import type { Fix } from './editor.ts';
import { propertyOf } from './properties.ts';

/** Turns the value of a property into JSON text, unless it may be something else too. */
export function stringify(entry: Part): Fix {
  return ({ module }) => {
    const property = propertyOf(entry, module);
    if (!property || entry.holder?.field('content').all.some(({ value }) => value.kind !== entry.value.kind)) {
      return undefined;
    }
    const [start, end] = property.value.range;
    const key = property.shorthand ? `${textOf({ node: property.key, module })}: ` : '';
    return [insertAt(start, `${key}JSON.stringify(`), insertAt(end, ')')];
  };
}
