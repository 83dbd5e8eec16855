// Finds many names in a text in one pass, also where a string literal writes them with escapes.
import { appendTo } from './maps.ts';
import type { Range } from './ranges.ts';
import { escapeRegExp } from './regexp.ts';

export interface Hit {
  readonly name: string;
  readonly range: Range;
}

const SHORT_ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

function hexPattern(code: number, digits: number): string {
  return code
    .toString(16)
    .padStart(digits, '0')
    .replaceAll(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}

function patternOf(character: string): string {
  if (/[\w-]/.test(character)) return character;
  const code = character.codePointAt(0) ?? 0;
  const escapes = [
    escapeRegExp(character),
    character
      .split('')
      .map((unit) => `u${hexPattern(unit.charCodeAt(0), 4)}`)
      .join('\\\\'),
    `u\\{0*${hexPattern(code, 1)}\\}`,
    ...(code < 0x100 ? [`x${hexPattern(code, 2)}`] : []),
    ...Object.keys(SHORT_ESCAPES).filter((letter) => SHORT_ESCAPES[letter] === character),
  ];
  return `(?:\\\\(?:${escapes.join('|')})|${escapeRegExp(character)})`;
}

function unescaped(text: string): string {
  return text.replaceAll(/\\(?:u\{\w+\}|u\w{4}|x\w{2}|.)/gs, (escape) =>
    escape.length === 2
      ? (SHORT_ESCAPES[escape.charAt(1)] ?? escape.charAt(1))
      : String.fromCodePoint(Number.parseInt(escape.replaceAll(/[\\ux{}]/g, ''), 16)),
  );
}

/** Names with a common start share a branch, so a search takes no longer for 200 names than for a few. */
function alternatives(names: readonly (readonly string[])[], start: number): string {
  let shared = '';
  let depth = start;
  const [first] = names;
  for (let next = first?.[depth]; next !== undefined; next = first?.[++depth]) {
    if (names.some((name) => name[depth] !== next)) break;
    shared += patternOf(next);
  }
  const branches = new Map<string | undefined, (readonly string[])[]>();
  for (const name of names) appendTo(branches, name[depth], name);
  const mayEnd = branches.delete(undefined);
  const rests = [...branches.values()].map((branch) => alternatives(branch, depth));
  return rests.length === 0 ? shared : `${shared}(?:${rests.join('|')})${mayEnd ? '?' : ''}`;
}

/** Longer names are not searched for, as no pattern could hold them. */
const LONGEST_SEARCHED = 1000;

/** Where two names start at one offset, the longer is found. */
export function searchFor(names: Iterable<string>): (text: string) => Hit[] {
  const wanted = new Set([...names].filter(({ length }) => length > 0 && length <= LONGEST_SEARCHED));
  if (wanted.size === 0) return () => [];
  const spelt = [...wanted].map((name) => Array.from(name));
  const pattern = new RegExp(alternatives(spelt, 0), 'g');
  return (text) => {
    const hits: Hit[] = [];
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const name = wanted.has(match[0]) ? match[0] : unescaped(match[0]);
      if (wanted.has(name)) hits.push({ name, range: [match.index, pattern.lastIndex] });
    }
    return hits;
  };
}
