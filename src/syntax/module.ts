import type { TSESTree } from '@typescript-eslint/utils';
import type { Scopes, Variable } from './scopes.ts';

export type Node = TSESTree.Node;
export type { Variable } from './scopes.ts';

/** A parsed file: the one being linted, or one that it imports. Every node has `parent` and `range`, but no `loc`. */
export interface Module {
  readonly path: string;
  readonly text: string;
  readonly ast: TSESTree.Program;
  readonly scopes: Scopes;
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
  return module.scopes.variableOf(identifier);
}
