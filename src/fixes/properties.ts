import type { TSESTree } from '@typescript-eslint/utils';
import type { Part } from '../evaluate/index.ts';
import { commentsIn, isComment, piecesBetween, spansLines, type Piece } from '../syntax/comments.ts';
import type { Module, Node } from '../syntax/module.ts';
import { insertAt, type Edit } from './edit.ts';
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

/** The line break and indentation before a node that starts its line. */
function breakBefore(node: Node, { text }: Module): string | undefined {
  let start = node.range[0];
  while (/[^\S\r\n]/.test(text.charAt(start - 1))) start -= 1;
  if (!/[\r\n]/.test(text.charAt(start - 1))) return undefined;
  return text.slice(start - (text.endsWith('\r\n', start) ? 2 : 1), node.range[0]);
}

/** Where the comments end that follow an offset on its line, up to a limit. */
function pastComments(offset: number, limit: number, { text }: Module): number {
  const isOnLine = (piece: Piece): boolean => isComment(piece) && !spansLines(text, offset, piece.range[0]);
  return piecesBetween(text, offset, limit).findLast(isOnLine)?.range[1] ?? offset;
}

/** Where the punctuation ends that follows a member: its closing parentheses and its comma. */
function pastPunctuation({ range: [, end] }: Node, limit: number, { text }: Module): number {
  return piecesBetween(text, end, limit).findLast((piece) => !isComment(piece))?.range[1] ?? end;
}

function intoEmpty(collection: Collection, text: string, module: Module): Edit[] {
  const [start, end] = collection.range;
  const padding = collection.type === 'ObjectExpression' ? ' ' : '';
  return [
    commentsIn(module, collection).length > 0
      ? insertAt(start + 1, padding + text)
      : { range: [start + 1, end - 1], text: padding + text + padding },
  ];
}

/** Adds a property after another or else at the start, above any comment on the one that follows. */
export function insertProperty(object: TSESTree.ObjectExpression, text: string, module: Module, after?: Node): Edit[] {
  const next = object.properties[object.properties.findIndex((one) => one === after) + 1];
  if (!next) return append(object, [text], module);
  const lineBreak = breakBefore(next, module);
  if (lineBreak === undefined) return [insertAt(next.range[0], `${text}, `)];
  const start = after ? pastPunctuation(after, next.range[0], module) : object.range[0] + 1;
  return [insertAt(pastComments(start, next.range[0], module), `${lineBreak}${text},`)];
}

/** Adds last members, in the layout of the others and after any comment on the present last. */
export function append(collection: Collection, texts: readonly string[], module: Module): Edit[] {
  const last = membersOf(collection).at(-1);
  if (!last) return intoEmpty(collection, texts.join(', '), module);
  const closing = collection.range[1] - 1;
  const end = pastPunctuation(last, closing, module);
  const hasComma = module.text[end - 1] === ',';
  const lineBreak = breakBefore(last, module);
  if (lineBreak === undefined) return [insertAt(end, hasComma ? ` ${texts.join(', ')},` : `, ${texts.join(', ')}`)];
  const lineEnd = pastComments(end, closing, module);
  const kept = module.text.slice(end, lineEnd);
  const added = lineBreak + texts.join(`,${lineBreak}`);
  return [{ range: [end, lineEnd], text: hasComma ? `${kept}${added},` : `,${kept}${added}` }];
}

/** Removes a property with its comma, and its line if nothing else is on it. Comments stay. */
export function removeProperty(property: TSESTree.Property, module: Module): Edit[] | undefined {
  const { parent: object } = property;
  if (object.type !== 'ObjectExpression' || commentsIn(module, property).length > 0) return undefined;
  const { text } = module;
  const [start, end] = property.range;
  const index = object.properties.findIndex((one) => one === property);
  const following = object.properties[index + 1]?.range[0] ?? object.range[1] - 1;
  const before = piecesBetween(text, object.properties[index - 1]?.range[1] ?? object.range[0], start);
  const after = piecesBetween(text, end, following);
  const previousEnd = before.at(-1)?.range[1] ?? start;
  const remove = (from: number, to: number): Edit => ({ range: [from, to], text: '' });
  const comma = after.find((piece) => piece.text === ',');
  if (!comma) {
    const next = after[0]?.range[0] ?? following;
    const hasComment = after.length > 0 || before.slice(-1).some(isComment);
    const keepsLine = !spansLines(text, end, next) && hasComment && breakBefore(property, module) !== undefined;
    const commas = before.filter((piece) => piece.text === ',').map(({ range }) => remove(...range));
    return [...commas, keepsLine ? remove(start, next) : remove(previousEnd, end)];
  }
  if (comma !== after[0]) return [remove(start, end), remove(...comma.range)];
  const next = after[1]?.range[0] ?? following;
  return [spansLines(text, comma.range[1], next) ? remove(previousEnd, comma.range[1]) : remove(start, next)];
}

/** Gives a property another key, in the same quotes. */
export function renameKey({ key, shorthand, computed }: TSESTree.Property, name: string): Edit[] | undefined {
  if (computed) return undefined;
  if (key.type === 'Literal') return [{ range: [key.range[0] + 1, key.range[1] - 1], text: name }];
  return [{ range: key.range, text: shorthand ? `${name}: ${key.name}` : name }];
}
