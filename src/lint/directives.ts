// The comments that turn rules off.
import { commentsIn, spansLines } from '../syntax/comments.ts';
import { Lines } from '../syntax/lines.ts';
import type { Module } from '../syntax/module.ts';
import type { Range } from '../util/ranges.ts';

/** The shape in which ESLint and oxlint give them. */
export interface Directive {
  readonly type: string;
  readonly node: { readonly range: Range };
  /** The list of rules. Empty for all. */
  readonly value: string;
}

const DIRECTIVE = /^\s*eslint-(enable|disable(?:(?:-next)?-line)?)(?:\s|$)([^]*)/;

/** A file's directives, for where no host has read them. */
export function directivesIn(module: Module): Directive[] {
  return (/eslint-disable/.test(module.text) ? commentsIn(module) : []).flatMap(({ text, range }) => {
    const isBlock = text.startsWith('/*');
    const [instruction = ''] = text.slice(2, isBlock ? -2 : undefined).split(/\s-{2,}\s/);
    const [, type, value = ''] = DIRECTIVE.exec(instruction) ?? [];
    if (type === undefined || (!isBlock && !type.endsWith('-line'))) return [];
    return type === 'disable-line' && spansLines(module.text, ...range) ? [] : { type, node: { range }, value };
  });
}

/** Tells whether a comment turns a rule off at an offset. */
export function disabledBy(
  directives: readonly Directive[],
  ruleId: string,
  text: string,
): (offset: number) => boolean {
  const own = directives.filter(({ value }) => value.trim() === '' || value.split(/[\s,'"]+/).includes(ruleId));
  if (own.length === 0) return () => false;
  const lines = new Lines(text);
  const disabled = new Set(
    own.flatMap(({ type, node: { range } }) => {
      if (type === 'disable-line') return lines.lineAt(range[0]);
      return type === 'disable-next-line' ? lines.lineAt(range[1]) + 1 : [];
    }),
  );
  const switches = own.filter(({ type }) => type === 'disable' || type === 'enable');
  return (offset) =>
    disabled.has(lines.lineAt(offset)) || switches.findLast(({ node }) => node.range[0] <= offset)?.type === 'disable';
}
