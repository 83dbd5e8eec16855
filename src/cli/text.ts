// Words and colours for a terminal.
import { styleText } from 'node:util';
import type { Terminal } from './command.ts';

/** What would break a line, drive the terminal or turn the direction of writing. */
export const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Users' text as one harmless line. The escapes are JSON's, so JSON stays valid. */
export function printable(text: string): string {
  return text.replaceAll(UNPRINTABLE, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function printJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).split('\n').map(printable).join('\n');
}

export type Paint = (style: 'bold' | 'dim' | 'red' | 'yellow' | 'green', text: string) => string;

export function paintFor({ hasColors }: Terminal): Paint {
  return (style, text) => (hasColors ? styleText(style, text, { validateStream: false }) : text);
}
