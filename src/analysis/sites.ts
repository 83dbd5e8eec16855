import type { Call } from '../evaluate/frame.ts';
import { textOf, type Module, type Node } from '../project/module.ts';
import { isFunction, nameOf, offsetsOf, requiredBy, unwrap, walkAt } from '../project/syntax.ts';
import { LIBRARIES, SDKS } from '../sdks/index.ts';
import type { Reader } from '../sdks/model.ts';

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
    'claude-',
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
  let sites = sitesByModule.get(module);
  if (!sites) sitesByModule.set(module, (sites = findSites(module)));
  return sites;
}

function findSites(module: Module): Sites {
  const all: Site[] = [];
  const calls: Call[] = [];
  const hints = module.path.endsWith('.json') ? [] : offsetsOf(HINTS, module);
  const offsets = [...hints, ...usesOfRenamedImports(module)].sort((a, b) => a - b);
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
    const isCall = node.type === 'CallExpression' || node.type === 'NewExpression';
    if (isCall && all.slice(before).every(({ reader }) => reader.mayBeWrapper) && mayReachWrapper(node, module))
      calls.push(node);
  });
  return { all, calls, offsets };
}

/** Where a library's function is used under a name that holds no hint, as after `import { tool as t }`. */
function usesOfRenamedImports(module: Module): number[] {
  const offsets: number[] = [];
  const add = (binding: Node, declaration: Node, specifier: string | undefined): void => {
    if (!hasHints(textOf({ node: binding, module })) || !LIBRARIES.isKnown(specifier ?? '')) return;
    for (const { name, references } of module.scopes.getDeclaredVariables(declaration)) {
      if (!hasHints(name)) for (const { identifier } of references) offsets.push(identifier.range[0]);
    }
  };
  for (const statement of module.ast.body) {
    if (statement.type === 'ImportDeclaration') {
      for (const one of statement.specifiers) {
        if (one.type === 'ImportSpecifier' && nameOf(one.imported) !== one.local.name)
          add(one, one, statement.source.value);
      }
    } else if (statement.type === 'VariableDeclaration') {
      for (const one of statement.declarations) if (one.id.type === 'ObjectPattern') add(one.id, one, requiredBy(one));
    }
  }
  return offsets;
}

/** React's hooks and setters, the language's own methods, logging and assertions. */
const NEVER_A_WRAPPER =
  /^(?:(?:use|set|to)[A-Z]\w*|push|unshift|concat|includes|has|set|add|map|filter|forEach|keys|values|entries|assign|freeze|from|isArray|stringify|log|info|warn|error|debug|expect|require)$/;
const FACTORY_NAME = /^(?:(?:make|create|define|build|to|new|add|register)\w*Tool\w*|tool)$/;
const SUPPLIED_NAME = /tools$|tool_?(?:choice|def|definition|schema|spec|list)s?$|[a-z_]tool$|^input_?schema$/i;

function mayReachWrapper(call: Call, module: Module): boolean {
  if (call.arguments.length === 0 || LIBRARIES.onlyReads(call)) return false;
  const name = nameOf(call.callee) ?? '';
  if (NEVER_A_WRAPPER.test(name) && !/^to\w*Tool/.test(name)) return false;
  return FACTORY_NAME.test(name) || call.arguments.some((argument) => suppliesRequest(argument, module, 2));
}

/** Whether an argument names tools, a tool choice or a Claude model, or holds something that does. */
function suppliesRequest(expression: Node, module: Module, depth: number): boolean {
  const node = unwrap(expression);
  const inner = (child: Node | null): boolean =>
    child !== null && depth > 0 && suppliesRequest(child, module, depth - 1);
  switch (node.type) {
    case 'Literal':
      return typeof node.value === 'string' && /claude-\w+[-.]\w/.test(node.value) && !node.value.includes(' ');
    case 'ObjectExpression':
      return node.properties.some((one) =>
        one.type === 'Property' ? inner(one.key) || inner(one.value) : inner(one.argument),
      );
    case 'ArrayExpression':
      return node.elements.some(inner);
    case 'SpreadElement':
      return inner(node.argument);
    case 'CallExpression':
      return !isFunction(node.callee) && SUPPLIED_NAME.test(nameOf(node.callee) ?? '');
    default:
      return SUPPLIED_NAME.test(nameOf(node) ?? '');
  }
}
