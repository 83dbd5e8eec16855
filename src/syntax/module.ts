import type { TSESLint, TSESTree } from '@typescript-eslint/utils';

export type Node = TSESTree.Node;
export type Variable = TSESLint.Scope.Variable;

/** A parsed file: the one being linted, or one that it imports. Every node has `parent` and `range`, but no `loc`. */
export interface Module {
  readonly path: string;
  readonly text: string;
  readonly ast: TSESTree.Program;
  readonly scopes: TSESLint.Scope.ScopeManager;
  readonly visitorKeys: Readonly<Record<string, readonly string[] | undefined>>;
}

/** A node and the file that holds it. */
export interface Place {
  readonly node: Node;
  readonly module: Module;
}

export function textOf({ node, module }: Place): string {
  return module.text.slice(node.range[0], node.range[1]);
}

export function lineOf({ node, module }: Place): number {
  return lineAt(module.text, node.range[0]);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

/** The declaration that a name refers to. Globals have none. */
export function variableOf(module: Module, identifier: TSESTree.Identifier): Variable | undefined {
  let node: Node = identifier;
  let scope = module.scopes.acquire(node, true);
  while (!scope && node.parent) scope = module.scopes.acquire((node = node.parent), true);
  for (; scope; scope = scope.upper) {
    const variable = scope.set.get(identifier.name);
    if (variable) return variable.defs.length > 0 ? variable : undefined;
  }
  return undefined;
}
