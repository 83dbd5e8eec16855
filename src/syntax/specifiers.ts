// Deno names a package with its registry and version: `npm:zod@4/mini` is what Node calls `zod/mini`.
import type { Module } from './module.ts';

const VERSIONED = /^(npm:|jsr:|https:\/\/esm\.sh\/)\/?((?:@[^/@]+\/)?[^/@?]+)(?:@([^/?]+))?(\/[^?]*)?/;
/** Every package on JSR has a scope, so `zod` is `@zod/zod` there. */
const OWN_SCOPE = /^@([^/]+)\/\1$/;

function parse(specifier: string): { name: string; range: string | undefined; subpath: string } | undefined {
  const [, registry, name, range, subpath = ''] = VERSIONED.exec(specifier) ?? [];
  if (name === undefined) return undefined;
  return { name: registry === 'jsr:' ? name.replace(OWN_SCOPE, '$1') : name, range, subpath };
}

/** A specifier as Node would have it. */
export function plainSpecifier(specifier: string): string {
  const parts = parse(specifier);
  return parts ? parts.name + parts.subpath : specifier;
}

/** The `^4.1` of `npm:zod@^4.1`, if the specifier names that package. */
export function rangeInSpecifier(name: string, specifier: string): string | undefined {
  const parts = parse(specifier);
  return parts?.name === name ? parts.range : undefined;
}

/** The version of a package that a file's own imports ask for. */
export function importedRange(name: string, { ast }: Module): string | undefined {
  return ast.body
    .map((one) => ('source' in one && one.source ? rangeInSpecifier(name, one.source.value) : undefined))
    .find(Boolean);
}
