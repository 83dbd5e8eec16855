// The comments that the compiler reads, and that may not hold once a value has changed.
import type { Module } from '../../syntax/module.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { Range } from '../../util/ranges.ts';
import type { Holding } from './holding.ts';

const EXPECTED_ERROR = /@ts-expect-error.*(?:\s*\/\/.*)*\s*(.*)/g;
/** A JSDoc block, with the rest of the line that it stands before. */
const DOCUMENTED = /\/\*\*([^]*?)\*\/(?=\s*(.*))\s*/g;
const TYPE_TAG = /@(?:type|satisfies|returns?)\s*\{([^]*?)\}(?=[^{}]*?(?:\s@|$))/g;
/** These admit any valid schema: `Anthropic.Tool[]`, `import('@anthropic-ai/sdk').Tool` and `Array<object>`. */
const OPEN_TYPE = /^(?:Array<)?(?:Anthropic\.[\w.]+|any|unknown|[Oo]bject|Array|\*)(?:>|\[\])?$/;

const linesByModule = new WeakMap<Module, readonly Range[]>();

function typedLinesOf({ path, text }: Module): Range[] {
  const excused = Array.from(text.matchAll(EXPECTED_ERROR), ({ 0: all, 1: line = '', index }): Range => {
    return [index + all.length - line.length, index + all.length];
  });
  const blocks = /\.[cm]?jsx?$/.test(path) ? [...text.matchAll(DOCUMENTED)] : [];
  const typed = blocks.flatMap(({ 0: all, 1: tags = '', 2: line = '', index }): Range[] => {
    const plain = tags.replaceAll(/import\(["']@anthropic-ai\/[^)]*\)/g, 'Anthropic');
    const types = Array.from(plain.matchAll(TYPE_TAG), ([, type = '']) => type.trim());
    return types.every((type) => OPEN_TYPE.test(type)) ? [] : [[index + all.length, index + all.length + line.length]];
  });
  return [...excused, ...typed];
}

/** Whether a holder starts on the line after a `@ts-expect-error`, which may have no error left, or a JSDoc type, which is not read. */
export function isTypedByComment({ node, module, role, uses }: Holding): boolean {
  if (role !== 'value' && role !== 'target') return false;
  const lines = getOrCreate(linesByModule, module, () => typedLinesOf(module));
  const starts = [node, ...(node.parent?.type === 'Property' ? [node.parent] : []), ...uses.map((use) => use.node)];
  return lines.some(([from, to]) => starts.some(({ range }) => from <= range[0] && range[0] < to));
}
