import { isString, piecesOf, type Part } from '../evaluate/index.ts';
import type { Request, Spelling } from '../sdks/requests.ts';
import type { Tool } from '../sdks/types.ts';

const LONGEST_QUOTE = 140;

/** Users' text as it stands in a message: on one line, and not endless. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/** A string in quotes, with `…` for each unknown stretch. */
export function quoteString(part: Part): string | undefined {
  return isString(part) ? quote(piecesOf(part).join('…')) : undefined;
}

/** What a value is: `"text"`, `null`, `a list`. */
export function describe(part: Part): string {
  const { value } = part;
  switch (value.kind) {
    case 'primitive':
      return quoteString(part) ?? `\`${String(value.value)}\``;
    case 'text':
      return quote(value.pieces.join('…'));
    case 'array':
    case 'object':
      if (value.collection) return `a \`${value.collection}\``;
      return part.isList ? 'a list' : 'an object';
    case 'pattern':
      return 'a regular expression';
    case 'function':
    case 'class':
      return 'a function';
    default:
      return value.kind === 'unknown' && value.falsy ? 'falsy when its condition fails' : 'unknown';
  }
}

/** `a`, `b` or `c`, each as code. */
export function either(words: readonly string[]): string {
  const all = words.map((word) => `\`${word}\``);
  return all.length < 2 ? all.join('') : `${all.slice(0, -1).join(', ')} or ${all.at(-1) ?? ''}`;
}

export function wordsFor(tool: Tool | undefined): { tool: string; Tool: string; fails: string } {
  const name = tool?.name.likely && quoteString(tool.name.likely);
  return {
    tool: name ? `tool ${name}` : 'this tool',
    Tool: name ? `Tool ${name}` : 'This tool',
    fails: tool?.library.failure ?? 'the API rejects the request',
  };
}

const API_SPELLING: Spelling = {
  choiceKey: 'tool_choice',
  anyChoice: 'any',
  betaPlace: '`betas` of a `beta.messages` call',
};

/** The words of the library that sends a request. */
export function spellingOf(request: Request | undefined): Spelling {
  return { ...API_SPELLING, ...request?.spelling };
}
