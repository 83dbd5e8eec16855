import { LIBRARIES, SDKS } from '../sdks/index.ts';
import type { Reader } from '../sdks/types.ts';
import { isCall, type Call } from '../syntax/calls.ts';
import { requiredBy } from '../syntax/imports.ts';
import { textOf, type Module, type Node } from '../syntax/module.ts';
import { nameOf } from '../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../syntax/walk.ts';
import { getOrCreate } from '../util/maps.ts';
import {
  ARGUMENT_HINT,
  callsGiven,
  creationsAround,
  holdsModelId,
  mayReachWrapper,
  SERVER_ARGUMENT,
} from './wrapper-calls.ts';

export interface Site {
  readonly node: Node;
  readonly reader: Reader;
}

/** The parts of a file that are worth evaluating, found from its text and syntax alone. */
export interface Sites {
  readonly all: readonly Site[];
  /** Calls that may pass tools or a model to a wrapper or a factory. */
  readonly calls: readonly Call[];
  /** Where the hints are, in ascending order. */
  readonly offsets: readonly number[];
}

const HINTS = new RegExp(
  [
    '[Tt]ool(?![Tt]ip|[Bb]ar|[Kk]it)',
    'TOOL(?!TIP|BAR|KIT)',
    ARGUMENT_HINT.source,
    ...SDKS.flatMap(({ hint }) => hint?.source ?? []),
  ].join('|'),
  'g',
);

const READERS = new Map<string, Reader[]>();
for (const reader of SDKS.flatMap(({ readers }) => readers)) {
  for (const type of reader.on) READERS.set(type, [...(READERS.get(type) ?? []), reader]);
}

/** The one text search that most files cost. */
export function hasHints(text: string): boolean {
  HINTS.lastIndex = 0;
  return HINTS.test(text);
}

const sitesByModule = new WeakMap<Module, Sites>();

export function sitesOf(module: Module): Sites {
  return getOrCreate(sitesByModule, module, () => findSites(module));
}

function findSites(module: Module): Sites {
  const all: Site[] = [];
  const calls: Call[] = [];
  const handed: Call[] = [];
  const hints = module.path.endsWith('.json') ? [] : offsetsOf(HINTS, module);
  const offsets = [...hints, ...usesWithoutHint(module)].sort((a, b) => a - b);
  const seen = new Map<Reader, Set<Node>>();
  walkAt(module.ast, module, offsets, (node) => {
    const before = all.length;
    for (const reader of READERS.get(node.type) ?? []) {
      const found = reader.sites(node, module);
      if (!found) continue;
      const known = seen.get(reader) ?? new Set();
      seen.set(reader, known);
      for (const site of 'type' in found ? [found] : found) {
        if (!known.has(site)) all.push({ node: site, reader });
        known.add(site);
      }
    }
    if (isCall(node) && all.slice(before).every(({ reader }) => reader.mayBeWrapper) && mayReachWrapper(node, module)) {
      calls.push(node);
    }
    handed.push(...callsGiven(node, module));
  });
  for (const { node } of all) handed.push(...creationsAround(node, module));
  const sites = new Set(handed.length > 0 ? all.map(({ node }) => node) : []);
  return { all, calls: [...new Set([...calls, ...handed.filter((call) => !sites.has(call))])], offsets };
}

/** Where a library's function or a model is used under a name that holds no hint, as after `import { tool as t }`. */
function usesWithoutHint(module: Module): number[] {
  const offsets = module.text.includes('McpServer') ? offsetsOf(SERVER_ARGUMENT, module) : [];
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
        else if (holdsModelId(one)) addUses(one);
      }
    }
  }
  return offsets;
}
