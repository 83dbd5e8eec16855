// Comments and punctuation, from a file's text and the ranges of its nodes. A tree from oxc has no tokens.
import { getOrCreate } from '../util/maps.ts';
import type { Range } from '../util/ranges.ts';
import type { Module, Node } from './module.ts';
import { offsetsOf, walkAt } from './walk.ts';

/** A comment, or one character of punctuation. */
export interface Piece {
  readonly text: string;
  readonly range: Range;
}

const COMMENT = String.raw`\/\/.*|\/\*[^]*?\*\/`;
const PIECE = new RegExp(`${COMMENT}|\\S`, 'g');
const LINE_BREAK = /[\n\r\u2028\u2029]/;

export function isComment({ text }: Piece): boolean {
  return text.length > 1;
}

export function spansLines(text: string, start: number, end: number): boolean {
  return LINE_BREAK.test(text.slice(start, end));
}

/** The comments and single characters in a stretch that holds no node, such as that between two properties. */
export function piecesBetween(text: string, start: number, end: number): Piece[] {
  return Array.from(text.slice(start, end).matchAll(PIECE), ({ 0: piece, index }) => ({
    text: piece,
    range: [start + index, start + index + piece.length],
  }));
}

/** The comments in a node, or in the whole file. */
export function commentsIn(module: Module, node?: Node): Piece[] {
  const literals: Range[] = [];
  walkAt(node ?? module.ast, module, offsetsOf(/\/(?=[/*])/g, module, node), ({ type, range }) => {
    if (type === 'Literal' || type === 'TemplateElement' || type === 'JSXText') literals.push(range);
  });
  const [start, end] = node?.range ?? [0, module.text.length];
  const bounds = [start, ...literals.sort((a, b) => a[0] - b[0]).flat(), end];
  const pattern = new RegExp(COMMENT, 'g');
  return bounds.flatMap((from, position) => {
    const code = position % 2 === 0 ? module.text.slice(from, bounds[position + 1]) : '';
    return Array.from(code.matchAll(pattern), ({ 0: text, index }): Piece => ({
      text,
      range: [from + index, from + index + text.length],
    }));
  });
}

const codeByModule = new WeakMap<Module, string>();

/** The first match of a pattern without flags outside a file's comments. */
export function matchInCode(pattern: RegExp, module: Module): string | undefined {
  if (!pattern.test(module.text)) return undefined;
  const code = getOrCreate(codeByModule, module, () => {
    const bounds = [0, ...commentsIn(module).flatMap(({ range }) => range)];
    return bounds
      .flatMap((from, index) => (index % 2 === 0 ? module.text.slice(from, bounds[index + 1]) : []))
      .join(' ');
  });
  return pattern.exec(code)?.[0];
}
