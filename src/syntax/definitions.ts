// Which nodes are scopes, and which names each declares. All code is read as a module's is, in strict mode.
import type { TSESTree } from '@typescript-eslint/utils';
import type { Node } from './module.ts';

export interface Definition {
  readonly type: 'Parameter' | 'Type' | 'Value';
  readonly name: TSESTree.Identifier;
  /** The declarator, the import's specifier or the declaration. For a parameter, its function or `catch`. */
  readonly node: Exclude<Node, TSESTree.Program>;
  /** The statement around a declarator or a specifier. */
  readonly parent?: TSESTree.VariableDeclaration | TSESTree.ImportDeclaration;
}

/** Whether a node has variables that its child sees. */
export function isScopeOf(node: Node, child: Node): boolean {
  switch (node.type) {
    case 'BlockStatement':
      // A function's body shares the scope of its parameters.
      return !('params' in node.parent);
    case 'SwitchStatement':
      return child !== node.discriminant;
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSDeclareFunction':
    case 'TSEnumDeclaration':
    case 'TSInterfaceDeclaration':
    case 'TSTypeAliasDeclaration':
      return child !== node.id;
    case 'Program':
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'ClassExpression':
    case 'CatchClause':
    case 'ForStatement':
    case 'ForInStatement':
    case 'ForOfStatement':
    case 'StaticBlock':
    case 'TSModuleBlock':
    case 'TSEmptyBodyFunctionExpression':
    case 'TSFunctionType':
    case 'TSConstructorType':
    case 'TSMethodSignature':
    case 'TSCallSignatureDeclaration':
    case 'TSConstructSignatureDeclaration':
    case 'TSMappedType':
      return true;
    default:
      return false;
  }
}

/** All that is declared in one scope. */
export function definitionsIn(scope: Node): Definition[] {
  switch (scope.type) {
    case 'Program':
    case 'StaticBlock':
    case 'TSModuleBlock':
      return withHoisted(scope.body);
    case 'BlockStatement':
      return lexical(scope.body);
    case 'SwitchStatement':
      return lexical(scope.cases.flatMap(({ consequent }) => consequent));
    case 'ForStatement':
      return scope.init ? lexical([scope.init]) : [];
    case 'ForInStatement':
    case 'ForOfStatement':
      return lexical([scope.left]);
    case 'CatchClause':
      return namesBoundBy(scope.param).map((name) => ({ type: 'Value', name, node: scope }));
    case 'TSEnumDeclaration':
      return scope.body.members.flatMap((node) => namesBoundBy(node.id).map((name) => ({ type: 'Value', name, node })));
    case 'TSMappedType':
      return [{ type: 'Type', name: scope.key, node: scope }];
    default:
      return definitionsOfSignature(scope);
  }
}

/** The scope of a function, a class or a type. */
function definitionsOfSignature(node: Definition['node']): Definition[] {
  const found: Definition[] = [];
  for (const one of ('typeParameters' in node ? node.typeParameters?.params : undefined) ?? []) {
    found.push({ type: 'Type', name: one.name, node: one });
  }
  for (const parameter of 'params' in node ? node.params : []) {
    for (const name of namesBoundBy(parameter)) found.push({ type: 'Parameter', name, node });
  }
  const body = 'params' in node && 'body' in node ? node.body : undefined;
  const all = body?.type === 'BlockStatement' ? found.concat(withHoisted(body.body)) : found;
  // `const walk = function inner() { … }`, unless something inside has that name too.
  const own = node.type === 'FunctionExpression' || node.type === 'ClassExpression' ? node.id : undefined;
  return own && !all.some(({ name }) => name.name === own.name) ? [...all, { type: 'Value', name: own, node }] : all;
}

function isVar(node: Node): boolean {
  return node.type === 'VariableDeclaration' && node.kind === 'var';
}

function lexical(statements: readonly Node[]): Definition[] {
  return statements.flatMap((one) => (isVar(one) ? [] : definitionsBy(one)));
}

/** What the statements declare, and each `var` at any depth among them. */
function withHoisted(statements: readonly Node[]): Definition[] {
  const found: Definition[] = [];
  for (const statement of statements) {
    const pending: (Node | null | undefined)[] = [statement];
    while (pending.length > 0) {
      const node = pending.pop();
      if (!node) continue;
      if (node === statement || isVar(node)) for (const one of definitionsBy(node)) found.push(one);
      for (const inner of statementsIn(node).toReversed()) pending.push(inner);
    }
  }
  return found;
}

function statementsIn(node: Node): readonly (Node | null | undefined)[] {
  switch (node.type) {
    case 'BlockStatement':
      return node.body;
    case 'IfStatement':
      return [node.consequent, node.alternate];
    case 'ForStatement':
      return [node.init, node.body];
    case 'ForInStatement':
    case 'ForOfStatement':
      return [node.left, node.body];
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'LabeledStatement':
    case 'WithStatement':
      return [node.body];
    case 'TryStatement':
      return [node.block, node.handler?.body, node.finalizer];
    case 'SwitchStatement':
      return node.cases;
    case 'SwitchCase':
      return node.consequent;
    default:
      return [];
  }
}

/** What a statement, a declarator or an import's specifier declares in the scope around it. */
export function definitionsBy(node: Node): Definition[] {
  switch (node.type) {
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return node.declaration ? definitionsBy(node.declaration) : [];
    case 'VariableDeclaration':
      return node.declarations.flatMap(definitionsBy);
    case 'VariableDeclarator':
      return namesBoundBy(node.id).map((name) => ({ type: 'Value', name, node, parent: node.parent }));
    case 'ImportDeclaration':
      return node.specifiers.flatMap(definitionsBy);
    case 'ImportSpecifier':
    case 'ImportDefaultSpecifier':
    case 'ImportNamespaceSpecifier':
      return [{ type: 'Value', name: node.local, node, parent: node.parent as TSESTree.ImportDeclaration }];
    case 'TSInterfaceDeclaration':
    case 'TSTypeAliasDeclaration':
      return [{ type: 'Type', name: node.id, node }];
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSDeclareFunction':
    case 'TSEnumDeclaration':
    case 'TSImportEqualsDeclaration':
    case 'TSModuleDeclaration':
      if (node.type === 'TSModuleDeclaration' && node.kind === 'global') return [];
      return namesBoundBy(node.id).map((name) => ({ type: 'Value', name, node }));
    default:
      return [];
  }
}

function namesBoundBy(pattern: Node | null): TSESTree.Identifier[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern];
    case 'ObjectPattern':
      return pattern.properties.flatMap((one) => namesBoundBy(one.type === 'Property' ? one.value : one));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesBoundBy);
    case 'AssignmentPattern':
      return namesBoundBy(pattern.left);
    case 'RestElement':
      return namesBoundBy(pattern.argument);
    case 'TSParameterProperty':
      return namesBoundBy(pattern.parameter);
    default:
      return [];
  }
}
