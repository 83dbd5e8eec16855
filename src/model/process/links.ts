// Which files load which, and by what nodes.
import path from 'node:path';
import type { ProjectView } from '../../project/view.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { literalText, nameOf } from '../../syntax/nodes.ts';
import { collectAt, offsetsOf } from '../../syntax/walk.ts';
import { appendTo, getOrCreate } from '../../util/maps.ts';
import { escapeRegExp } from '../../util/regexp.ts';

const linksByModule = new WeakMap<Module, readonly { node: Node; specifier: string }[]>();

/** The `import`, `export … from`, `import()` and `require()` in a module that name a file. */
export function linksTo(file: string, module: Module, view: ProjectView): Node[] {
  const links = getOrCreate(linksByModule, module, () =>
    collectAt(module.ast, module, offsetsOf(/\b(?:from|import|require)\s*[("']/g, module), (node) => {
      const source = sourceOf(node);
      const specifier = source && literalText(source);
      return specifier ? { node, specifier } : undefined;
    }),
  );
  return links.filter(({ specifier }) => view.resolve(specifier, module) === file).map(({ node }) => node);
}

function sourceOf(node: Node): Node | undefined {
  switch (node.type) {
    case 'ImportDeclaration':
      return node.importKind === 'type' ? undefined : node.source;
    case 'ExportAllDeclaration':
    case 'ExportNamedDeclaration':
      return node.exportKind === 'type' ? undefined : (node.source ?? undefined);
    case 'ImportExpression':
      return node.source;
    case 'CallExpression':
      return nameOf(node.callee) === 'require' ? node.arguments[0] : undefined;
    default:
      return undefined;
  }
}

/** TypeScript drops an import of which only types are used. */
export function isErased(link: Node, module: Module): boolean {
  if (link.type !== 'ImportDeclaration' || link.specifiers.length === 0 || !/\.[cm]?tsx?$/.test(module.path)) {
    return false;
  }
  const references = module.scopes.getDeclaredVariables(link).flatMap((variable) => variable.references);
  return references.every(({ identifier }) =>
    /^TS(?:Type(?:Reference|Query)|QualifiedName|ClassImplements|InterfaceHeritage)$/.test(identifier.parent.type),
  );
}

/** Any file of the project that imports another, by that one's name or to get an export. Few imports are resolved. */
export function importersOf(file: string, exported: string | undefined, view: ProjectView): readonly string[] {
  const { name, dir } = path.parse(file);
  const stems = [name, ...(name === 'index' ? [path.basename(dir)] : [])].map(escapeRegExp).join('|');
  const named = exported === undefined || exported === 'default' ? '' : `|\\b${escapeRegExp(exported)}\\b`;
  const pattern = new RegExp(`/(?:${stems})(?:\\.\\w+)?["']${named}`);
  return view.ask(`importers ${file}\0${pattern.source}`, (project) =>
    project.search(pattern).filter((other) => project.imports.importsOf(other).includes(file)),
  );
}

/** The files that some entries may load, as their texts show. All lists come nearest first. */
export class LoadedFiles {
  readonly #key: string;
  readonly #importers: ReadonlyMap<string, readonly string[]>;

  constructor(
    entries: readonly string[],
    private readonly view: ProjectView,
  ) {
    this.#key = entries.join('\0');
    this.#importers = view.ask(`loaded by ${this.#key}`, ({ imports }) => {
      const importers = new Map<string, string[]>(entries.map((entry) => [entry, []]));
      for (const file of importers.keys()) {
        for (const imported of imports.importsOf(file)) appendTo(importers, imported, file);
      }
      return importers;
    });
  }

  matching(pattern: RegExp): readonly string[] {
    return this.#filter('', () => this.#importers.keys(), pattern);
  }

  /** Those that import a file, and may get an export of it. */
  importersOf(file: string, exported: string | undefined): readonly string[] {
    const all = this.#importers.get(file) ?? [];
    if (exported === undefined || exported === 'default' || all.length < 2) return all;
    return this.#filter(file, () => all, new RegExp(`${escapeRegExp(exported)}|port\\s*\\*|(?:require|import)\\s*\\(`));
  }

  #filter(topic: string, files: () => Iterable<string>, pattern: RegExp): readonly string[] {
    return this.view.ask(`loaded by ${this.#key}\0${topic}\0${pattern.source}`, (project) =>
      [...files()].filter((file) => pattern.test(project.textOf(file) ?? '')),
    );
  }
}
