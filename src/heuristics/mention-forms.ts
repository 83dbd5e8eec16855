// How a name stands in running text: as the identifier, as ordinary words, or as a piece of something longer.
import type { Hit } from '../util/name-search.ts';
import type { Range } from '../util/ranges.ts';
import { isAboutCalling } from './mention-cues.ts';

export type Mention =
  /** Part of a longer word, and so no occurrence at all. */
  | { readonly form: 'fragment' }
  /** Part of a URL, a path or a longer token. */
  | { readonly form: 'embedded' | 'path' }
  | { readonly form: 'words' | 'quoted' | 'identifier' }
  /** The end of `mcp__<server>__<tool>`. The server is missing if a template fills it in. */
  | { readonly form: 'full-name'; readonly server: string | undefined };

const REACH = 200;
const QUOTES = ['``', '""', "''", '“”', '‘’', '„“', '«»', '「」', '『』'];

/** Whether a name could only be an identifier: `get_weather`, `stock.reserve`, `readFile`, but not `follow-up`. */
export function isDistinctive(name: string): boolean {
  return !/\s/.test(name) && /[\p{L}\p{N}][_.:/]+[\p{L}\p{N}]|\p{Ll}\p{Lu}|\w-\w+-\w/u.test(name);
}

/** One word of the language, which even in quotes often means something else. */
export function isPlainWord(name: string): boolean {
  return /^[A-Za-z][a-z]*$/.test(name);
}

/** The text on both sides of a range, up to the ends of its line and of the string that holds it. */
export function sidesOf(text: string, [start, end]: Range, [from, to]: Range = [0, text.length]): [string, string] {
  const before = text.slice(Math.max(from, start - REACH), start);
  const after = text.slice(end, Math.min(to, end + REACH));
  return [before.split(/[\n\r]|\\[nr]/).at(-1) ?? '', after.split(/[\n\r]|\\[nr]/)[0] ?? ''];
}

/** The last or first characters that are joined to a name with no space, quote or bracket between. */
const TOKEN_END = /(?<![\w$./:@#=?&%+\\-])[\w$./:@#=?&%+\\-]*$/;
const TOKEN_START = /^[\w$./:@#=?&%+\\-]*/;

export function mentionAt(text: string, { name, range }: Hit, within?: Range): Mention {
  const [rawBefore, rawAfter] = sidesOf(text, range, within);
  const before = rawBefore.replaceAll('\\t', ' ');
  const after = rawAfter.replaceAll('\\t', ' ').replace(/^\\(?=["'`])/, '');
  if (continues(name.at(-1), after.charAt(0))) return { form: 'fragment' };
  const server = /(?<![\w-])mcp__([\w-]+)__$/.exec(before)?.[1];
  const isAfterGap = before === '__' && /mcp__\$\{[^}]*\}__$/.test(sidesOf(text, range)[0]);
  if ((server !== undefined || isAfterGap) && !/^-\w/.test(after)) return { form: 'full-name', server };
  if (continues(name.charAt(0), before.slice(-1))) return { form: 'fragment' };

  if (QUOTES.includes(before.slice(-1) + after.charAt(0))) return { form: 'quoted' };
  // The key of a setting, as in `ALLOWED=` or `--tool=`, is no part of its value.
  const lead = (TOKEN_END.exec(before)?.[0] ?? '').replace(/^[\w.-]+=$/, '');
  const tail = TOKEN_START.exec(after)?.[0] ?? '';
  // A link to the heading that names the tool has to follow that heading.
  const isAnchor = before.endsWith('](#') && after.startsWith(')');
  if (!isAnchor && (lead !== '' || !/^[.:?]*$/.test(tail))) {
    return { form: `${lead}${tail}`.includes('/') || /^\.\w+$/.test(tail) ? 'path' : 'embedded' };
  }
  const isSetOff = (before.endsWith('**') && after.startsWith('**')) || /^ tool\b/.test(after);
  return { form: isDistinctive(name) || (isSetOff && /^\w+-\w+$/.test(name)) ? 'identifier' : 'words' };
}

/** Whether two adjacent characters belong to one word. Scripts without spaces run up to a Latin name without joining it. */
function continues(own: string | undefined, neighbour: string): boolean {
  if (own === undefined || !/[\p{L}\p{N}_]/u.test(own)) return false;
  const isSpaced = /[\w$\p{sc=Latin}\p{M}]/u.test(neighbour);
  return isSpaced || (!/\w/.test(own) && /\p{L}/u.test(neighbour));
}

/** Whether the line around a mention is about calling tools. */
export function speaksOfTools(text: string, range: Range, within?: Range): boolean {
  return isAboutCalling(...sidesOf(text, range, within));
}
