import type { Listing } from './index.ts';

export const NAMESPACE = 'claude-tools';

export type Preset = 'recommended' | 'strict';
export type Severity = 'error' | 'warn';

/** How a preset runs a rule. Undefined if it does not. */
export function entryIn(
  preset: Preset,
  { level, strictOptions }: Listing,
): { severity: Severity; options?: object | undefined } | undefined {
  if (preset === 'strict') return level === 'off' ? undefined : { severity: 'error', options: strictOptions };
  return level === 'error' || level === 'warn' ? { severity: level } : undefined;
}
