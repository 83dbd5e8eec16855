// Edits of one entry or string, for suggestions. They do not ask who else uses the value, as a person decides.
import type { Part } from '../evaluate/index.ts';
import { commentsIn } from '../syntax/comments.ts';
import type { Fix } from './editor.ts';
import { insertProperty, literalOf, propertyOf, propertyText, removeProperty, renameKey } from './properties.ts';
import { quoted, replaceString } from './strings.ts';

/** All of several fixes, or none. */
export function combine(...fixes: readonly Fix[]): Fix {
  return (editor) => {
    const results = fixes.map((fix) => fix(editor));
    return results.every((edits) => edits !== undefined) ? results.flat() : undefined;
  };
}

export function renameEntry(entry: Part, key: string): Fix {
  return ({ module }) => {
    const property = propertyOf(entry, module);
    return property && renameKey(property, key);
  };
}

export function removeEntry(entry: Part): Fix {
  return ({ module }) => {
    const property = propertyOf(entry, module);
    return property && removeProperty(property, module);
  };
}

export function setString(string: Part, text: string): Fix {
  return ({ module }) => replaceString(string, text, module);
}

/** Adds a string as an object's first property. */
export function addString(object: Part, key: string, text: string): Fix {
  return ({ module }) => {
    const literal = object.has(key) ? undefined : literalOf(object, module);
    return (
      literal && insertProperty(literal, propertyText(literal, key, quoted(text, literal, module), module), module)
    );
  };
}

/** Replaces a literal with code, whose strings are given in JSON's form. */
export function setCode({ value: { node, module, generatedBy } }: Part, code: string): Fix {
  return ({ module: linted }) => {
    const isLiteral = node.type === 'Literal' || node.type === 'ObjectExpression';
    if (module !== linted || generatedBy || !isLiteral || commentsIn(module, node).length > 0) {
      return undefined;
    }
    const text = code.replaceAll(/"(?:[^"\\]|\\.)*"/g, (json) => quoted(JSON.parse(json) as string, node, module));
    return [{ range: node.range, text }];
  };
}

/** Replaces a literal with an object of strings. */
export function setObject(literal: Part, fields: Readonly<Record<string, string>>): Fix {
  const properties = Object.entries(fields).map(([key, text]) => `${key}: ${JSON.stringify(text)}`);
  return setCode(literal, `{ ${properties.join(', ')} }`);
}
