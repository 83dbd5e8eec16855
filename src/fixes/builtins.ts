import type { Part } from '../evaluate/index.ts';
import { unwrap } from '../syntax/nodes.ts';
import { insertAt } from './edit.ts';
import type { Fix } from './editor.ts';
import { append, breakBefore, literalOf, propertyOf, propertyText } from './properties.ts';
import { quoted } from './strings.ts';

/** Gives a built-in tool its fixed `name`, after its `type`. */
export function addFixedName(tool: Part, name: string): Fix {
  return ({ module, source }) => {
    const literal = tool.has('name') ? undefined : literalOf(tool, module);
    const type = tool.field('type').only;
    const property = type && propertyOf(type, module);
    // A parameter or a loop's item may stand for a tool of another name next time.
    if (!literal || property?.parent !== literal || unwrap(property.value) !== type?.value.node) return undefined;
    const text = propertyText(literal, 'name', quoted(name, literal, module), module);
    const next = literal.properties[literal.properties.findIndex((one) => one === property) + 1];
    if (!next) return append(literal, [text], source);
    const lineBreak = breakBefore(next, source);
    if (lineBreak === undefined) return [insertAt(next.range[0], `${text}, `)];
    const comma = source.getTokenBefore(next) ?? property;
    const lineEnd =
      source
        .getCommentsBefore(next)
        .findLast(({ loc }) => loc.start.line === source.getLocFromIndex(comma.range[1]).line) ?? comma;
    return [insertAt(lineEnd.range[1], `${lineBreak}${text},`)];
  };
}
