// Where other files name a function, a method, a class or a variable. Only the evaluator can tell whether they mean it.
import path from 'node:path';
import { readersOf } from '../syntax/bindings.ts';
import { isExports, requiredBy } from '../syntax/imports.ts';
import type { Module, Node, Place } from '../syntax/module.ts';
import { nameOf, staticKey, withWrappers } from '../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../syntax/walk.ts';
import { escapeRegExp } from '../util/regexp.ts';
import type { ProjectView } from './view.ts';

/** How many files are parsed for the mentions of one declaration. */
const MOST_FILES = 100;
/** `import { ask } from './llm'` may pass two index files, and an instance may come from a file that creates it. */
const FILES_BETWEEN = 2;

export interface FarMentions {
  /** Identifiers, and members such as `llm.ask`. */
  readonly all: readonly Place[];
  /** No file was left out. */
  readonly isComplete: boolean;
}

/** The name under which other files know a function or a class. */
export function declaredNameOf(node: Node): string | undefined {
  if ((node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') && node.id) return node.id.name;
  const { parent } = withWrappers(node);
  if (parent?.type === 'VariableDeclarator') return nameOf(parent.id);
  return parent?.type === 'AssignmentExpression' ? nameOf(parent.left) : parent && staticKey(parent);
}

/** `export default ask` and `module.exports = ask`, which an importer may call anything. */
function isWholeExport(name: string | undefined, { ast }: Module): boolean {
  const isIt = (node: Node): boolean =>
    (nameOf(node) ?? ('id' in node && node.id ? nameOf(node.id) : undefined)) ===
    (name === 'exports' ? undefined : name);
  return ast.body.some((statement) => {
    if (statement.type === 'ExportDefaultDeclaration') return isIt(statement.declaration);
    const value = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
    return value?.type === 'AssignmentExpression' && isExports(value.left) && isIt(value.right);
  });
}

/** `followedBy` is a pattern for the text after a mention that matters, and spares the parsing of other files. */
export function farMentionsOf(name: string | undefined, home: Module, view: ProjectView, followedBy = ''): FarMentions {
  const isWhole = isWholeExport(name, home);
  const { name: stem, dir } = path.parse(home.path);
  const words = [
    ...(name === undefined ? [] : [`\\b${escapeRegExp(name)}\\b${followedBy}`]),
    ...(isWhole ? [`${escapeRegExp(stem === 'index' ? path.basename(dir) : stem)}[\\w./]*["']`] : []),
  ];
  if (words.length === 0) return { all: [], isComplete: false };
  const pattern = new RegExp(words.join('|'));
  const files = view.ask(`mentions ${home.path}\0${pattern.source}`, (project) =>
    project
      .search(pattern)
      .filter((file) => file !== home.path && project.imports.leadsTo(file, home.path, FILES_BETWEEN)),
  );
  const modules = files.slice(0, MOST_FILES).flatMap((file) => view.load(file) ?? []);
  const isHome = (specifier: string, from: Module): boolean => isWhole && view.resolve(specifier, from) === home.path;
  return {
    all: modules.flatMap((module) => mentionsIn(module, name, (specifier) => isHome(specifier, module))),
    isComplete: modules.length === files.length,
  };
}

/** The members of a name in a file, and the readers of what it imports under that name or as a whole from its home. */
export function mentionsIn(module: Module, name: string | undefined, isHome: (specifier: string) => boolean): Place[] {
  const nodes = new Set<Node>();
  const addReaders = (binding: Node): void => {
    for (const reader of readersOf(binding, module)) nodes.add(reader);
  };
  const words = new RegExp(`\\b(?:import|require${name === undefined ? '' : `|${escapeRegExp(name)}`})\\b`, 'g');
  walkAt(module.ast, module, offsetsOf(words, module), (node) => {
    if (node.type === 'ImportDeclaration') {
      for (const one of node.specifiers) {
        const isIt =
          one.type === 'ImportSpecifier'
            ? nameOf(one.imported) === name
            : one.type === 'ImportDefaultSpecifier' && (one.local.name === name || isHome(node.source.value));
        if (isIt) addReaders(one.local);
      }
    } else if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier') {
      const specifier = requiredBy(node);
      if (specifier !== undefined && isHome(specifier)) addReaders(node.id);
    } else if (name !== undefined && staticKey(node) === name) {
      if (node.type === 'MemberExpression') nodes.add(node);
      else if (node.type === 'Property' && node.parent.type === 'ObjectPattern') addReaders(node.value);
    }
  });
  return [...nodes].map((node) => ({ node, module }));
}
