import type { TSESTree } from '@typescript-eslint/utils';
import { variableOf, type Module, type Node } from './module.ts';
import { dottedPath, literalText, nameOf, staticKey, unwrap } from './nodes.ts';
import { plainSpecifier } from './specifiers.ts';
import { offsetsOf, walkAt } from './walk.ts';

export interface ImportedName {
  readonly specifier: string;
  /** The exported name, or the last member read from the import. `default` for the import itself. */
  readonly name: string;
}

/** What a name, or a member chain on one, is imported as in this very file. This reads syntax only. */
export function importedAs(expression: Node, module: Module): ImportedName | undefined {
  let root = unwrap(expression);
  const last = lastMemberOf(root);
  while (root.type === 'MemberExpression' || root.type === 'TSQualifiedName') {
    root = root.type === 'MemberExpression' ? unwrap(root.object) : root.left;
  }
  const definition = root.type === 'Identifier' ? variableOf(module, root)?.defs[0] : undefined;
  if (!definition) return undefined;
  const { node, name } = definition;
  if (node.parent.type === 'ImportDeclaration') {
    const imported =
      node.type === 'ImportSpecifier' ? (nameOf(node.imported) ?? literalText(node.imported)) : undefined;
    return { specifier: plainSpecifier(node.parent.source.value), name: last ?? imported ?? 'default' };
  }
  const specifier = node.type === 'VariableDeclarator' ? requiredBy(node) : undefined;
  const key = name.parent.type === 'Property' ? staticKey(name.parent) : undefined;
  return specifier === undefined ? undefined : { specifier, name: last ?? key ?? 'default' };
}

/** The specifier of `= require('…')` or `= await import('…')`. */
export function requiredBy({ init }: TSESTree.VariableDeclarator): string | undefined {
  const value = init && unwrap(init);
  const isRequire = value?.type === 'CallExpression' && nameOf(value.callee) === 'require';
  const source = value?.type === 'ImportExpression' ? value.source : isRequire && value.arguments[0];
  const specifier = source ? literalText(source) : undefined;
  return specifier && plainSpecifier(specifier);
}

/** The name on either side of `as` in an import or an export, which may be written as a string. */
export function exportedName(node: TSESTree.Identifier | TSESTree.StringLiteral): string {
  return node.type === 'Identifier' ? node.name : node.value;
}

/** `exports` or `module.exports`. */
export function isExports(node: Node): boolean {
  return nameOf(node) === 'exports' && /^(?:module\.)?exports$/.test(dottedPath(node));
}

export function mentionsOfExports(module: Module): Node[] {
  const mentions: Node[] = [];
  walkAt(module.ast, module, offsetsOf(/\bexports\b/g, module), (node) => {
    const isMention = (node.type === 'Identifier' || node.type === 'MemberExpression') && isExports(node);
    if (isMention) mentions.push(node);
    return !isMention;
  });
  return mentions;
}

function lastMemberOf(node: Node): string | undefined {
  if (node.type === 'TSQualifiedName') return node.right.name;
  return node.type === 'MemberExpression' ? staticKey(node) : undefined;
}
