import type { Part } from '../evaluate/index.ts';
import { unwrap } from '../syntax/nodes.ts';
import type { Fix } from './editor.ts';
import { isProvenSafe } from './proof/index.ts';
import { insertProperty, literalOf, propertyOf, propertyText } from './properties.ts';
import { quoted } from './strings.ts';

/** Gives a built-in tool its fixed `name`, after its `type`. */
export function addFixedName(tool: Part, name: string): Fix {
  return (editor) => {
    const { module } = editor;
    const literal = tool.has('name') ? undefined : literalOf(tool, module);
    const type = tool.field('type').only;
    const property = type && propertyOf(type, module);
    // A parameter or a loop's item may stand for a tool of another name next time.
    if (!literal || property?.parent !== literal || unwrap(property.value) !== type?.value.node) return undefined;
    if (!isProvenSafe({ node: literal, key: 'name', to: name }, editor)) return undefined;
    const text = propertyText(literal, 'name', quoted(name, literal, module), module);
    return insertProperty(literal, text, module, property);
  };
}
