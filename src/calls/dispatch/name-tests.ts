// How strings are tested against each other. This reads one file's syntax, and does not know what the strings mean.
import type { TSESTree } from '@typescript-eslint/utils';
import { isEquality } from '../../syntax/access-paths.ts';
import { readersOf, targetOf, valuesOf } from '../../syntax/bindings.ts';
import { isCall } from '../../syntax/calls.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { dottedPath, literalText, nameOf, unwrap, withWrappers } from '../../syntax/nodes.ts';

export interface NameTest {
  /**
   * - `switch`: `node` is the statement.
   * - `equality`: `node` is the comparison, negated or not.
   * - `membership`: `node` asks whether `table` holds the subject (`includes`, `has`, `in`, `Object.hasOwn`).
   * - `lookup`: `node` takes what `table` has for the subject (`table[subject]`, `table.get(subject)`).
   */
  readonly kind: 'switch' | 'equality' | 'membership' | 'lookup';
  readonly node: Node;
  /** The expression that is tested, without casts. */
  readonly subject: Node;
  /** The list, `Set`, object or `Map`, as the test spells it. */
  readonly table?: Node;
}

/** The test that an expression is the subject of. Either side of a comparison is its subject. */
export function testOn(expression: Node): NameTest | undefined {
  const outer = withWrappers(expression);
  const subject = unwrap(expression);
  const { parent: node } = outer;
  if (node?.type === 'SwitchStatement') return { kind: 'switch', node, subject };
  if (isEquality(node)) return { kind: 'equality', node, subject };
  const test = node && tableTestAt(node);
  return test?.subject === subject ? test : undefined;
}

function tableTestAt(node: Node): NameTest | undefined {
  const test = (kind: NameTest['kind'], table: Node | undefined, subject: Node | undefined): NameTest | undefined =>
    table && subject && { kind, node, subject: unwrap(subject), table: unwrap(table) };
  if (node.type === 'BinaryExpression' && node.operator === 'in') return test('membership', node.right, node.left);
  if (node.type === 'MemberExpression' && node.computed) return test('lookup', node.object, node.property);
  if (node.type !== 'CallExpression') return undefined;
  const callee = unwrap(node.callee);
  const [first, second] = node.arguments;
  if (/^Object\.hasOwn$|\bhasOwnProperty\.call$/.test(dottedPath(callee))) return test('membership', first, second);
  if (callee.type !== 'MemberExpression' || second) return undefined;
  const method = nameOf(callee) ?? '';
  if (method === 'get') return test('lookup', callee.object, first);
  return /^(?:includes|indexOf|has|hasOwnProperty)$/.test(method)
    ? test('membership', callee.object, first)
    : undefined;
}

/**
 * What a test holds its subject against: expressions, and the keys of an object literal. For a table these are the
 * ones written in this file, and it may have more.
 */
export function labelsOf({ node, subject, table }: NameTest, module: Module): Node[] {
  if (table) return literalsOf(table, module, new Set()).flatMap(labelsIn);
  if (node.type === 'SwitchStatement') return node.cases.flatMap(({ test }) => (test ? unwrap(test) : []));
  return node.type === 'BinaryExpression' ? [node.left, node.right].map(unwrap).filter((side) => side !== subject) : [];
}

/** The text of a label that is a literal or a plain key. */
export function labelText(label: Node): string | undefined {
  return label.type === 'Identifier' && isPlainKey(label) ? label.name : literalText(label);
}

function isPlainKey(label: Node): boolean {
  return label.parent?.type === 'Property' && label.parent.key === label && !label.parent.computed;
}

/** The one argument of a call that only wraps a table, such as `new Set(list)`. */
function tableIn(node: Node): Node | undefined {
  return isCall(node) && /^(?:Set|Map|Object\.(?:freeze|keys|entries))$/.test(dottedPath(node.callee))
    ? node.arguments[0]
    : undefined;
}

function literalsOf(table: Node, module: Module, seen: Set<Node>): Node[] {
  const node = unwrap(table);
  if (seen.has(node)) return [];
  seen.add(node);
  if (node.type === 'ArrayExpression' || node.type === 'ObjectExpression') return [node];
  const wrapped = tableIn(node);
  return (wrapped ? [wrapped] : valuesOf(node, module)).flatMap((value) => literalsOf(value, module, seen));
}

function labelsIn(literal: Node): Node[] {
  if (literal.type === 'ObjectExpression') {
    return literal.properties.flatMap((one) => (one.type === 'Property' ? unwrap(one.key) : []));
  }
  const elements = literal.type === 'ArrayExpression' ? literal.elements : [];
  return elements.flatMap((element) => {
    const inner = element && unwrap(element);
    const label = inner?.type === 'ArrayExpression' ? inner.elements[0] : inner;
    return label && label.type !== 'SpreadElement' ? unwrap(label) : [];
  });
}

/**
 * The tests in which a node is a label: a string literal, a key, or a reference to a constant. The key of an access,
 * as in `handlers.search`, `handlers['search']` or `handlers.set('search', run)`, is a label of its table's tests.
 */
export function testsOf(label: Node, module: Module): NameTest[] {
  const outer = withWrappers(label);
  const { parent } = outer;
  if (parent?.type === 'SwitchCase' && parent.test === outer) return asList(testOn(parent.parent.discriminant));
  if (isEquality(parent)) {
    return asList(testOn(parent.left === outer ? parent.right : parent.left));
  }
  const table = tableOf(label);
  if (!table) return [];
  const tests = aliasesOf(table, module, new Set()).flatMap((mention) => testOfTable(mention) ?? []);
  return [...new Map(tests.map((test) => [test.node, test])).values()].filter(
    ({ subject }) => literalText(subject) === undefined && subject !== unwrap(label),
  );
}

function asList(test: NameTest | undefined): NameTest[] {
  return test ? [test] : [];
}

/** The table that holds a label, or that is accessed with it. */
export function tableOf(label: Node): Node | undefined {
  const outer = withWrappers(label);
  const { parent } = outer;
  switch (parent?.type) {
    case 'Property':
      if (parent.key !== outer) return undefined;
      return parent.parent.type === 'ObjectExpression' ? parent.parent : destructuredBy(parent.parent);
    case 'ArrayExpression': {
      const list = withWrappers(parent).parent;
      return list?.type === 'ArrayExpression' && parent.elements[0] === outer ? list : parent;
    }
    case 'MemberExpression':
      return parent.property === outer ? unwrap(parent.object) : undefined;
    case 'CallExpression': {
      const callee = unwrap(parent.callee);
      const isWrite = parent.arguments[0] === outer && /^(?:set|add|push|delete)$/.test(nameOf(callee) ?? '');
      return isWrite && callee.type === 'MemberExpression' ? unwrap(callee.object) : testOn(label)?.table;
    }
    default:
      return testOn(label)?.table;
  }
}

function destructuredBy({ parent }: TSESTree.ObjectPattern): Node | undefined {
  return parent.type === 'VariableDeclarator' && parent.init ? unwrap(parent.init) : undefined;
}

/** The expressions of a file that stand for a table, or for one that it is copied into. */
function aliasesOf(table: Node, module: Module, seen = new Set<Node>()): Node[] {
  if (seen.has(table)) return [];
  seen.add(table);
  const outer = withWrappers(table);
  const { parent } = outer;
  const target = targetOf(table);
  const isFirst = seen.size === 1;
  const others = [...(isFirst ? readersOf(table, module) : []), ...(target ? readersOf(target, module) : [])];
  if (parent?.type === 'SpreadElement') others.push(parent.parent);
  else if (parent && tableIn(parent) === outer) others.push(parent);
  return [table, ...others.flatMap((other) => aliasesOf(other, module, seen))];
}

function testOfTable(table: Node): NameTest | undefined {
  const { parent } = withWrappers(table);
  const call = parent?.type === 'MemberExpression' && !parent.computed ? withWrappers(parent).parent : undefined;
  const node = call ?? parent;
  const test = node && tableTestAt(node);
  return test?.table === unwrap(table) ? test : undefined;
}
