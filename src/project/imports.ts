import { variableOf, type Module, type Node } from './module.ts';
import { literalText, nameOf, requiredBy, staticKey, unwrap } from './syntax.ts';

export interface ImportedName {
  readonly specifier: string;
  /** The exported name, or the last member read from the import. `default` for the import itself. */
  readonly name: string;
}

/** What a name, or a member chain on one, is imported as in this very file. This reads syntax only. */
export function importedAs(expression: Node, module: Module): ImportedName | undefined {
  let root = unwrap(expression);
  const last =
    root.type === 'TSQualifiedName' ? root.right.name : root.type === 'MemberExpression' ? staticKey(root) : undefined;
  while (root.type === 'MemberExpression' || root.type === 'TSQualifiedName') {
    root = root.type === 'MemberExpression' ? unwrap(root.object) : root.left;
  }
  const definition = root.type === 'Identifier' ? variableOf(module, root)?.defs[0] : undefined;
  if (!definition) return undefined;
  const { node, name } = definition;
  if (node.parent.type === 'ImportDeclaration') {
    const imported =
      node.type === 'ImportSpecifier' ? (nameOf(node.imported) ?? literalText(node.imported)) : undefined;
    return { specifier: node.parent.source.value, name: last ?? imported ?? 'default' };
  }
  const specifier = node.type === 'VariableDeclarator' ? requiredBy(node) : undefined;
  const key = name.parent.type === 'Property' ? staticKey(name.parent) : undefined;
  return specifier === undefined ? undefined : { specifier, name: last ?? key ?? 'default' };
}
