// What an identifier does with its variable, told from the nodes around it.
import type { TSESTree } from '@typescript-eslint/utils';
import type { Node } from './module.ts';

export type Name = TSESTree.Identifier | TSESTree.JSXIdentifier;

export class Reference {
  constructor(
    readonly identifier: Name,
    private readonly access: 'read' | 'write' | 'both',
    /** What is assigned, iterated or taken apart. */
    readonly writeExpr?: Node,
    /** The write is part of a declaration. */
    readonly init = false,
  ) {}

  isRead(): boolean {
    return this.access !== 'write';
  }

  isWrite(): boolean {
    return this.access !== 'read';
  }
}

/** None for a key, a label or a bare declaration. `const { a = 1 } = b` writes twice. */
export function referencesAt(name: Name): Reference[] {
  if (!namesVariable(name)) return [];
  const defaults: Node[] = [];
  let target: Node = name;
  let { parent } = name;
  while (parent.parent && isPassedOnBy(parent, target)) {
    if (parent.type === 'AssignmentPattern') defaults.unshift(parent.right);
    target = parent;
    ({ parent } = parent);
  }
  const writes = (isInit: boolean, ...values: (Node | null)[]): Reference[] =>
    [...defaults, ...values].flatMap((value) => (value ? new Reference(name, 'write', value, isInit) : []));
  switch (parent.type) {
    case 'VariableDeclarator': {
      const loop = parent.parent.parent;
      const isItem = (loop.type === 'ForOfStatement' || loop.type === 'ForInStatement') && loop.left === parent.parent;
      if (parent.id === target) return writes(true, isItem ? loop.right : parent.init);
      break;
    }
    case 'AssignmentExpression':
      if (parent.left !== target) break;
      return parent.operator === '=' ? writes(false, parent.right) : [new Reference(name, 'both', parent.right)];
    case 'ForInStatement':
    case 'ForOfStatement':
      if (parent.left === target) return writes(false, parent.right);
      break;
    case 'UpdateExpression':
      return [new Reference(name, 'both')];
    case 'CatchClause':
      return writes(true);
    default:
      if ('params' in parent && (parent.params as readonly Node[]).includes(target)) return writes(true);
  }
  return [new Reference(name, 'read')];
}

/** Whether a node is a pattern or a cast around a target, so that what is assigned to it goes on to that. */
function isPassedOnBy(node: Node, target: Node): boolean {
  switch (node.type) {
    case 'Property':
      return node.value === target && node.parent.type === 'ObjectPattern';
    case 'AssignmentPattern':
      return node.left === target;
    case 'ObjectPattern':
    case 'ArrayPattern':
    case 'RestElement':
    case 'TSParameterProperty':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
      return true;
    default:
      return false;
  }
}

function namesVariable(name: Name): boolean {
  const { parent } = name;
  switch (parent.type) {
    case 'MemberExpression':
      return parent.object === name || parent.computed;
    case 'Property':
      return parent.value === name || parent.computed;
    case 'VariableDeclarator':
      return true;
    case 'ExportSpecifier':
      return parent.local === name && !parent.parent.source;
    case 'TSQualifiedName':
      return parent.left === name;
    case 'JSXMemberExpression':
      return parent.object === name;
    case 'JSXOpeningElement':
    case 'JSXClosingElement':
      return !/^[a-z]/.test(name.name);
    case 'TSNamedTupleMember':
    case 'TSTypeParameter':
    case 'TSIndexSignature':
    case 'TSImportType':
    case 'TSNamespaceExportDeclaration':
    case 'ImportSpecifier':
    case 'ImportDefaultSpecifier':
    case 'ImportNamespaceSpecifier':
    case 'ExportAllDeclaration':
    case 'LabeledStatement':
    case 'BreakStatement':
    case 'ContinueStatement':
    case 'MetaProperty':
      return false;
    default:
      if ('key' in parent && parent.key === name) return 'computed' in parent && parent.computed;
      return name.type === 'Identifier' && !('id' in parent && parent.id === name);
  }
}
