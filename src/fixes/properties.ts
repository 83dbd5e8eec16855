import type { TSESTree } from '@typescript-eslint/utils';
import type { Part } from '../evaluate/index.ts';
import type { Module, Node } from '../syntax/module.ts';
import { insertAt, type Edit, type SourceCode } from './edit.ts';
import { quoted } from './strings.ts';

/** The object literal that a value is written as in the linted file. */
export function literalOf({ value }: Part, linted: Module): TSESTree.ObjectExpression | undefined {
  return value.module === linted && !value.generatedBy && value.node.type === 'ObjectExpression'
    ? value.node
    : undefined;
}

/** The property that an entry is written as in the linted file. */
export function propertyOf({ keyPlace: { node, module } }: Part, linted: Module): TSESTree.Property | undefined {
  const { parent } = node;
  const isKey = module === linted && parent?.type === 'Property' && parent.key === node;
  return isKey && parent.parent.type === 'ObjectExpression' ? parent : undefined;
}

/** The line break and indentation before a node that starts its line. */
export function breakBefore(node: Node, source: SourceCode): string | undefined {
  const lineStart = node.range[0] - source.getLocFromIndex(node.range[0]).column;
  const indent = source.text.slice(lineStart, node.range[0]);
  if (lineStart === 0 || indent.trim() !== '') return undefined;
  return (source.text[lineStart - 2] === '\r' ? '\r\n' : '\n') + indent;
}

/** `key: value`, with the key in quotes if all its neighbours' are. */
export function propertyText(object: TSESTree.ObjectExpression, key: string, value: string, module: Module): string {
  const isQuoted =
    object.properties.length > 0 &&
    object.properties.every((one) => one.type === 'Property' && one.key.type === 'Literal');
  return `${isQuoted ? quoted(key, object, module) : key}: ${value}`;
}

type Collection = TSESTree.ObjectExpression | TSESTree.ArrayExpression;

function membersOf(collection: Collection): Node[] {
  return collection.type === 'ObjectExpression'
    ? collection.properties
    : collection.elements.filter((one) => one !== null);
}

function intoEmpty(collection: Collection, text: string, source: SourceCode): Edit[] {
  const [start, end] = collection.range;
  const padding = collection.type === 'ObjectExpression' ? ' ' : '';
  const hasComments = source.getCommentsInside(collection).length > 0;
  return [
    hasComments ? insertAt(start + 1, padding + text) : { range: [start + 1, end - 1], text: padding + text + padding },
  ];
}

/** Adds a first member, above any comment on the present first. */
export function prepend(collection: Collection, text: string, source: SourceCode): Edit[] {
  const [first] = membersOf(collection);
  if (!first) return intoEmpty(collection, text, source);
  const lineBreak = breakBefore(first, source);
  if (lineBreak === undefined) return [insertAt(first.range[0], `${text}, `)];
  const brace = source.getFirstToken(collection);
  const opening =
    source
      .getCommentsBefore(first)
      .findLast(({ loc }) => loc.start.line === source.getLocFromIndex(collection.range[0]).line) ?? brace;
  return [insertAt(opening?.range[1] ?? collection.range[0] + 1, `${lineBreak}${text},`)];
}

/** Adds last members, in the layout of the others and after any comment on the present last. */
export function append(collection: Collection, texts: readonly string[], source: SourceCode): Edit[] {
  const last = membersOf(collection).at(-1);
  const closing = source.getLastToken(collection);
  const before = closing && source.getTokenBefore(closing);
  if (!last || !before) return intoEmpty(collection, texts.join(', '), source);
  const hasComma = before.value === ',';
  const lineBreak = breakBefore(last, source);
  if (lineBreak === undefined) {
    return [insertAt(before.range[1], hasComma ? ` ${texts.join(', ')},` : `, ${texts.join(', ')}`)];
  }
  const lineEnd =
    source.getCommentsAfter(before).findLast(({ loc }) => loc.start.line === before.loc.end.line) ?? before;
  const kept = source.text.slice(before.range[1], lineEnd.range[1]);
  const added = lineBreak + texts.join(`,${lineBreak}`);
  return [{ range: [before.range[1], lineEnd.range[1]], text: hasComma ? `${kept}${added},` : `,${kept}${added}` }];
}

/** Removes a property with its comma, and its line if nothing else is on it. Comments stay. */
export function removeProperty(property: TSESTree.Property, source: SourceCode): Edit[] | undefined {
  const before = source.getTokenBefore(property);
  const after = source.getTokenAfter(property);
  if (!before || !after || source.getCommentsInside(property).length > 0) return undefined;
  const remove = (start: number, end: number): Edit => ({ range: [start, end], text: '' });
  const previous = source.getTokenBefore(property, { includeComments: true }) ?? before;
  const [start, end] = property.range;
  if (after.value !== ',') {
    const comma = before.value === ',' ? [remove(...before.range)] : [];
    const next = source.getTokenAfter(property, { includeComments: true }) ?? after;
    const sharesLine = next.loc.start.line === source.getLocFromIndex(end).line;
    const keepsLine =
      sharesLine && (next !== after || previous !== before) && breakBefore(property, source) !== undefined;
    return [...comma, keepsLine ? remove(start, next.range[0]) : remove(previous.range[1], end)];
  }
  if (source.commentsExistBetween(property, after)) return [remove(start, end), remove(...after.range)];
  const next = source.getTokenAfter(after, { includeComments: true }) ?? after;
  const endsLine = next.loc.start.line > after.loc.end.line;
  return [endsLine ? remove(previous.range[1], after.range[1]) : remove(start, next.range[0])];
}

/** Gives a property another key, in the same quotes. */
export function renameKey(
  { key, shorthand, computed }: TSESTree.Property,
  name: string,
  source: SourceCode,
): Edit[] | undefined {
  if (computed) return undefined;
  if (key.type === 'Literal') return [{ range: [key.range[0] + 1, key.range[1] - 1], text: name }];
  return [{ range: key.range, text: shorthand ? `${name}: ${source.getText(key)}` : name }];
}
