import type { ErrorFlag } from '../api/messages.ts';
import type { Part } from '../evaluate/index.ts';
import { textOf } from '../syntax/module.ts';
import { insertAt } from './edit.ts';
import type { Fix } from './editor.ts';
import { append, literalOf, propertyOf, propertyText } from './properties.ts';
import { quoted } from './strings.ts';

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

/** Adds a result's error flag as its last property. */
export function addFlag(result: Part, { key, value }: ErrorFlag): Fix {
  return ({ module }) => {
    const literal = result.has(key) ? undefined : literalOf(result, module);
    const code = literal && (value === true ? 'true' : quoted(value, literal, module));
    return literal && code ? append(literal, [propertyText(literal, key, code, module)], module) : undefined;
  };
}
