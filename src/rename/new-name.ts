import type * as Crypto from 'node:crypto';
import { CONVERSE_TOOL_NAME, TOOL_NAME } from '../api/tools.ts';
import { isFailedTemplate, losesLetters } from '../heuristics/misspelt-names.ts';
import type { Tool } from '../sdks/types.ts';
import { loadDependency } from '../util/load-dependency.ts';

const HASH_DIGITS = 8;

export function longestNameOf({ library, viaConverse }: Tool): number {
  return ((library.isConverse ?? viaConverse) ? CONVERSE_TOOL_NAME : TOOL_NAME).maxLength;
}

export function isValidName(name: string, limit: number): boolean {
  return TOOL_NAME.pattern.test(name) && name.length <= limit;
}

/** Each bad name with the lowest limit that applies to it. */
export function badNamesOf(tools: readonly Tool[], limitOf: (tool: Tool) => number): Map<string, number> {
  const limits = new Map<string, number>();
  for (const tool of tools.filter(({ builtin }) => !builtin)) {
    const limit = limitOf(tool);
    for (const { string } of tool.name.present) {
      if (string && !isValidName(string, limit) && !isFailedTemplate(string)) {
        limits.set(string, Math.min(limit, limits.get(string) ?? limit));
      }
    }
  }
  return limits;
}

/** Each run of illegal characters as one `_`, and none at the ends. */
function cleaned(name: string): string {
  return name.replaceAll(/[^\w-]+/g, '_').replaceAll(/^_+|(?<!_)_+$/g, '');
}

function withHash(name: string, limit: number): string {
  const { createHash } = loadDependency('node:crypto') as typeof Crypto;
  const hash = createHash('sha1').update(name).digest('hex').slice(0, HASH_DIGITS);
  return `${cleaned(name).slice(0, limit - HASH_DIGITS - 1) || 'tool'}_${hash}`;
}

/**
 * Chooses valid names for invalid ones. The choice depends on the set of all tools' names, and not on their order or
 * on which of them are renamed.
 */
export function namerAmong(toolNames: Iterable<string>): (name: string, limit: number) => string {
  const claims = new Map<string, Set<string>>();
  for (const name of toolNames) {
    const claim = isValidName(name, TOOL_NAME.maxLength) ? name : cleaned(name);
    claims.set(claim, (claims.get(claim) ?? new Set<string>()).add(name));
  }
  return (name, limit) => {
    const plain = cleaned(name);
    const claimants = claims.get(plain);
    const isFree = !claimants || (claimants.size === 1 && claimants.has(name));
    return isFree && isValidName(plain, limit) && !losesLetters(name) ? plain : withHash(name, limit);
  };
}
