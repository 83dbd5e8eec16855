import type { TSESTree } from '@typescript-eslint/utils';
import type { SourceCode } from './edit.ts';

interface Directive {
  readonly type: 'disable' | 'enable' | 'disable-line' | 'disable-next-line';
  readonly node: TSESTree.Comment;
  readonly value: string;
}

/** Tells whether a comment turns a rule off at an offset. A joint fix must leave such reports alone. */
export function disabledBy(source: SourceCode, ruleId: string): (offset: number) => boolean {
  const { directives } = (
    source as unknown as { getDisableDirectives(): { directives: Directive[] } }
  ).getDisableDirectives();
  const own = directives.filter(({ value }) => value.trim() === '' || value.split(/[\s,'"]+/).includes(ruleId));
  const lines = new Set(
    own.flatMap(({ type, node: { loc } }) => {
      if (type === 'disable-line') return loc.start.line;
      return type === 'disable-next-line' ? loc.end.line + 1 : [];
    }),
  );
  const switches = own.filter(({ type }) => type === 'disable' || type === 'enable');
  return (offset) =>
    lines.has(source.getLocFromIndex(offset).line) ||
    switches.findLast(({ node }) => node.range[0] <= offset)?.type === 'disable';
}
