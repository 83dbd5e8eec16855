import type { Library } from '../types.ts';

/** The Messages API itself, through Anthropic's SDK or by hand. */
export const ANTHROPIC: Library = {
  name: 'anthropic',
  sendsAsWritten: true,
  hasApiFields: true,
  needsDispatcher: true,
};
