import { LIBRARIES, SDKS } from '../sdks/index.ts';
import type { Reader, Sdk } from '../sdks/types.ts';
import { requiredBy } from '../syntax/imports.ts';
import { textOf, type Module, type Node, type Place } from '../syntax/module.ts';
import { nameOf } from '../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../syntax/walk.ts';
import { appendTo, getOrCreate } from '../util/maps.ts';

/** A node that is worth evaluating, found from text and syntax alone. */
export interface Site extends Place {
  readonly reader: Reader;
}

const HINTS = new RegExp(
  ['[Tt]ool(?![Tt]ip|[Bb]ar|[Kk]it)', 'TOOL(?!TIP|BAR|KIT)', ...SDKS.flatMap(({ hint }) => hint?.source ?? [])].join(
    '|',
  ),
  'g',
);

function anyOf(patterns: readonly (RegExp | undefined)[]): RegExp {
  return new RegExp(patterns.flatMap((pattern) => pattern?.source ?? []).join('|'));
}

/** A file with either of these is part of the workspace. */
export const SENDER_MARKERS = anyOf(SDKS.map(({ marker }) => marker));
export const DEFINITION_MARKERS = anyOf(SDKS.map(({ definitionMarker }) => definitionMarker));

const READERS = readersByType(SDKS);

function readersByType(sdks: readonly Sdk[]): Map<string, Reader[]> {
  const readers = new Map<string, Reader[]>();
  for (const reader of sdks.flatMap((sdk) => sdk.readers)) {
    for (const type of reader.on) appendTo(readers, type, reader);
  }
  return readers;
}

/** Whether a text may hold any site. */
export function hasHints(text: string): boolean {
  HINTS.lastIndex = 0;
  return HINTS.test(text);
}

const sitesByModule = new WeakMap<Module, readonly Site[]>();

export function sitesOf(module: Module): readonly Site[] {
  return getOrCreate(sitesByModule, module, () => {
    const hints = module.path.endsWith('.json') ? [] : [...offsetsOf(HINTS, module), ...usesWithoutHint(module)];
    return findSites(
      module,
      READERS,
      hints.sort((a, b) => a - b),
    );
  });
}

/** The sites of one adapter that is not among those of every run. */
export function sitesFor(sdk: Sdk & { readonly hint: RegExp }, module: Module): Site[] {
  return findSites(module, readersByType([sdk]), offsetsOf(new RegExp(sdk.hint, 'g'), module));
}

function findSites(
  module: Module,
  readers: ReadonlyMap<string, readonly Reader[]>,
  offsets: readonly number[],
): Site[] {
  const sites: Site[] = [];
  const seen = new Map<Reader, Set<Node>>();
  walkAt(module.ast, module, offsets, (node) => {
    for (const reader of readers.get(node.type) ?? []) {
      const found = reader.sites(node, module);
      if (!found) continue;
      const known = getOrCreate(seen, reader, () => new Set());
      for (const site of 'type' in found ? [found] : found) {
        if (!known.has(site)) sites.push({ node: site, module, reader });
        known.add(site);
      }
    }
  });
  return sites;
}

/** Where a library's function is used under a name that holds no hint, as after `import { tool as t }`. */
function usesWithoutHint(module: Module): number[] {
  const offsets: number[] = [];
  const addUses = (declaration: Node): void => {
    for (const { name, references } of module.scopes.getDeclaredVariables(declaration)) {
      if (!hasHints(name)) for (const { identifier } of references) offsets.push(identifier.range[0]);
    }
  };
  const add = (binding: Node, declaration: Node, specifier: string | undefined): void => {
    if (specifier && LIBRARIES.isKnown(specifier) && hasHints(textOf({ node: binding, module }))) addUses(declaration);
  };
  for (const statement of module.ast.body) {
    if (statement.type === 'ImportDeclaration') {
      for (const one of statement.specifiers) {
        if (one.type === 'ImportSpecifier' && nameOf(one.imported) !== one.local.name) {
          add(one, one, statement.source.value);
        }
      }
    } else if (statement.type === 'VariableDeclaration') {
      for (const one of statement.declarations) {
        if (one.id.type === 'ObjectPattern') add(one.id, one, requiredBy(one));
      }
    }
  }
  return offsets;
}
