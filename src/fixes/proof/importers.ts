// The imports of a file, in every file that may have one: sources, tests, components and what git ignores.
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { stringOf, type Evaluation } from '../../evaluate/index.ts';
import { declaredRange } from '../../project/packages.ts';
import type { Project } from '../../project/project.ts';
import { LIBRARIES } from '../../sdks/index.ts';
import { declarationOf } from '../../syntax/bindings.ts';
import { exportedName } from '../../syntax/imports.ts';
import type { Module, Node, Place } from '../../syntax/module.ts';
import { isFunction, nameOf } from '../../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../../syntax/walk.ts';
import { appendTo, getOrCreate } from '../../util/maps.ts';
import { escapeRegExp } from '../../util/regexp.ts';
import { isEntryPoint } from './entry-points.ts';
import type { Obstacle } from './holding.ts';
import { isScript, scanProject, type Scan } from './scan.ts';
import { valuesAt } from './targets.ts';

/** How many files may import one file on the way of a value. Each has to be parsed. */
export const MOST_IMPORTERS = 200;

/** A local name, a re-export, or a `require()` or `import()`. */
export interface Import extends Place {
  /** The export that it takes. Undefined if it takes the whole module. */
  readonly name?: string | undefined;
}

export interface Imports {
  readonly named: ReadonlyMap<string, readonly Import[]>;
  readonly whole: readonly Import[];
}

/** One file's imports, by the key of what they name, and those whose specifier is computed. */
interface Loading {
  readonly written: Map<string, Import[]>;
  readonly computed: { readonly at: Place; readonly pieces: readonly string[] }[];
}

export class Importers {
  #index: { files: Map<string, string[]>; scans: Map<string, Scan> } | Obstacle | undefined;
  readonly #imports = new Map<string, Imports | Obstacle>();
  readonly #loadings = new Map<string, Loading | undefined>();

  /** `folder` is searched where the project has no root. */
  constructor(
    readonly evaluation: Evaluation,
    private readonly folder: string | undefined,
  ) {}

  get #project(): Project {
    return this.evaluation.project.project;
  }

  of(file: string): Imports | Obstacle {
    return getOrCreate(this.#imports, file, () =>
      isEntryPoint(file) ? { reason: 'the package exports it' } : this.#find(file),
    );
  }

  /** Scripts that are no modules share their top-level names. This gives another that has a script's name in it. */
  scriptSharing(name: string, module: Module): string | undefined {
    const index = isScript(module.text) ? this.#indexed() : undefined;
    const word = new RegExp(`(?<![\\w$.])(?<!\\b(?:const|let|var|function) )${escapeRegExp(name)}(?![\\w$:])`);
    const scripts = index && 'files' in index ? index.files.get(SCRIPTS) : undefined;
    return scripts?.find(
      (file) => file !== module.path && word.test(this.#project.textOf(file) ?? '') && this.#isFreeIn(file, name),
    );
  }

  #isFreeIn(file: string, name: string): boolean {
    const module = this.evaluation.project.load(file);
    return !module || module.scopes.usesGlobal(name);
  }

  #indexed(): { files: Map<string, string[]>; scans: Map<string, Scan> } | Obstacle {
    if (this.#index) return this.#index;
    const scans = scanProject(this.#project, this.folder);
    if (!scans) return (this.#index = { reason: 'the project is too large to search' });
    const files = new Map<string, string[]>();
    for (const [file, { specifiers, heads, globs, isScript }] of scans) {
      const keys = new Set(specifiers.flatMap((specifier) => this.#keyOf(specifier, file) ?? []));
      if (heads.length > 0 || globs.length > 0) keys.add(COMPUTED);
      if (isScript) keys.add(SCRIPTS);
      for (const key of keys) appendTo(files, key, file);
    }
    return (this.#index = { files, scans });
  }

  /** The file that a specifier names. An alias that only a bundler knows may name any file of its last word. */
  #keyOf(specifier: string, from: string): string | undefined {
    const file = this.#project.imports.resolve(specifier, from);
    if (file !== undefined || specifier.startsWith('.') || isBuiltin(specifier) || LIBRARIES.isKnown(specifier)) {
      return file;
    }
    const [name = ''] = /^(?:@[^/]+\/)?[^/]+/.exec(specifier) ?? [];
    const range = this.#project.lookUp(declaredRange, name, from);
    return range === undefined ? stemOf(specifier.replace(/^[@~$#]/, '')) : undefined;
  }

  #find(file: string): Imports | Obstacle {
    const index = this.#indexed();
    if ('reason' in index) return index;
    const keys = [file, stemOf(file)];
    const others = new Set(keys.flatMap((key) => index.files.get(key) ?? []));
    for (const other of index.files.get(COMPUTED) ?? []) {
      const { heads = [], globs = [] } = index.scans.get(other) ?? {};
      if (globs.some((head) => mayName([head, ''], other, file))) {
        return { reason: 'a glob may import its file', file: other };
      }
      if (heads.some((head) => mayName([head, ''], other, file))) others.add(other);
    }
    if (others.size > MOST_IMPORTERS) return { reason: `more than ${MOST_IMPORTERS} files import it`, file };
    const imports = { named: new Map<string, Import[]>(), whole: new Array<Import>() };
    for (const other of others) {
      const loading = getOrCreate(this.#loadings, other, () => this.#loadingOf(other));
      if (!loading) return { reason: 'a file that cannot be read may import it', file: other };
      const computed = loading.computed.filter(({ pieces }) => other !== file && mayName(pieces, other, file));
      for (const one of [
        ...keys.flatMap((key) => loading.written.get(key) ?? []),
        ...computed.map(({ at }): Import => at),
      ]) {
        if (one.name === undefined) imports.whole.push(one);
        else appendTo(imports.named, one.name, one);
      }
    }
    return imports;
  }

  #loadingOf(file: string): Loading | undefined {
    const { evaluation } = this;
    const module = evaluation.project.load(file);
    if (!module) return undefined;
    const loading: Loading = { written: new Map(), computed: [] };
    walkAt(module.ast, module, offsetsOf(/\b(?:from|import|require)/g, module), (node) => {
      const source = sourceOf(node, module);
      for (const value of source ? valuesAt({ node: source, module }, { evaluation }) : []) {
        const specifier = stringOf(value);
        const key = specifier === undefined ? undefined : this.#keyOf(specifier, file);
        if (key !== undefined) for (const one of importsAt(node, module)) appendTo(loading.written, key, one);
        if (value.kind === 'primitive') continue;
        loading.computed.push({ at: { node, module }, pieces: value.kind === 'text' ? value.pieces : ['', ''] });
      }
    });
    return loading;
  }
}

/** Keys of the index that no file has. */
const COMPUTED = '\0computed';
const SCRIPTS = '\0scripts';

/** `tools` for `src/tools.ts` and for `@/tools/index`. */
function stemOf(file: string): string {
  const { name, dir } = path.parse(file);
  return name === 'index' ? path.basename(dir) : name;
}

/** Whether a specifier with gaps between its pieces, as in `./tools/${name}.js`, may name a file. */
function mayName(pieces: readonly string[], from: string, file: string): boolean {
  const [head = ''] = pieces;
  if (/\.(?![cm]?[jt]sx?$)\w+$/.test(pieces.at(-1) ?? '')) return false;
  if (head.startsWith('.')) return file.startsWith(path.join(path.dirname(from), head));
  // The first word may be an alias, and the last may go on.
  return head
    .split('/')
    .slice(1, -1)
    .every((folder) => folder === '' || file.includes(path.sep + folder + path.sep));
}

/** The specifier of an import of any kind. */
function sourceOf(node: Node, module: Module): Node | null | undefined {
  if (node.type === 'TSExternalModuleReference') return node.expression;
  if (node.type !== 'CallExpression') return node.type !== 'TSImportType' && 'source' in node ? node.source : undefined;
  // A bundle's `require` is a parameter, and loads only from the bundle.
  const declaration = declarationOf(node.callee, module);
  const isLoader = /^(?:require|(?:require|import)Actual)$/.test(nameOf(node.callee) ?? '');
  return isLoader && !(declaration && isFunction(declaration)) ? node.arguments[0] : undefined;
}

function importsAt(node: Node, module: Module): Import[] {
  if (node.type === 'ExportNamedDeclaration') {
    return node.specifiers.map((one) => ({ node: one, module, name: exportedName(one.local) }));
  }
  if (node.parent?.type === 'TSImportEqualsDeclaration') return [{ node: node.parent.id, module }];
  if (node.type !== 'ImportDeclaration') return [{ node, module }];
  return node.specifiers.map((one) => {
    const name = one.type === 'ImportSpecifier' ? exportedName(one.imported) : 'default';
    return { node: one.local, module, name: one.type === 'ImportNamespaceSpecifier' ? undefined : name };
  });
}
