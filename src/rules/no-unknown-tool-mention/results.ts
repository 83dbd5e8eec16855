// The strings that tools answer with. A result is put together at run time, so each string is followed outwards by syntax.
import { isKeyOfRun } from '../../heuristics/handler-keys.ts';
import { isServerHandler, isTextOfResult } from '../../sdks/mcp/texts.ts';
import { readersOf } from '../../syntax/bindings.ts';
import { callOf, isCall, pushedOnto } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import type { Module, Node } from '../../syntax/module.ts';
import {
  functionAround,
  isFunction,
  literalText,
  literalUnder,
  nameOf,
  propertyNamed,
  staticKey,
  withWrappers,
} from '../../syntax/nodes.ts';

const MOST_STEPS = 200;

/** The whole of `'a' + b + 'c'`, or the template, that a string is a piece of. */
export function wholeStringOf(piece: Node): Node {
  let whole = piece;
  while (
    whole.parent?.type === 'TemplateLiteral' ||
    (whole.parent?.type === 'BinaryExpression' && whole.parent.operator === '+')
  ) {
    whole = whole.parent;
  }
  return whole;
}

/** Whether a string ends up in what one of some tools returns or throws. */
export function isInResult(string: Node, module: Module, names: ReadonlySet<string>): boolean {
  const reached = new Set([string]);
  for (const node of reached) {
    const outer = withWrappers(node);
    if (reached.size > MOST_STEPS) return false;
    if (isResult(outer, names)) return true;
    for (const next of holdersOf(outer, module)) reached.add(next);
  }
  return false;
}

function leaves(node: Node): boolean {
  const { parent } = node;
  return parent?.type === 'ReturnStatement' || (parent?.type === 'ArrowFunctionExpression' && parent.body === node);
}

function isResult(node: Node, names: ReadonlySet<string>): boolean {
  const { parent } = node;
  if (parent?.type === 'Property') {
    return (
      isTextOfResult(parent) ||
      (staticKey(parent) === 'content' && literalUnder(parent.parent, 'type') === 'tool_result')
    );
  }
  const owner = leaves(node) || parent?.type === 'ThrowStatement' ? functionAround(node) : undefined;
  if (!owner) return false;
  if (isServerHandler(owner) || isHandlerEntry(owner, names)) return true;
  for (let inner = node; inner !== owner && inner.parent; inner = inner.parent) {
    if (names.has(labelOf(inner.parent, inner) ?? '')) return true;
  }
  return false;
}

/** `{ description, run() {} }` in a definition, and `{ get_weather() {} }` in a table of handlers. */
function isHandlerEntry(handler: Node, names: ReadonlySet<string>): boolean {
  const { parent } = withWrappers(handler);
  if (parent?.type !== 'Property' || parent.parent.type !== 'ObjectExpression') return false;
  const key = staticKey(parent) ?? '';
  return names.has(key) || (isKeyOfRun(key) && !!propertyNamed(parent.parent, 'description'));
}

/** The string that a `case` or an `if` takes a branch for. */
function labelOf(fork: Node, branch: Node): string | undefined {
  if (fork.type === 'SwitchCase') return fork.test ? literalText(fork.test) : undefined;
  const test = fork.type === 'IfStatement' && fork.consequent === branch ? fork.test : undefined;
  return test?.type === 'BinaryExpression' && test.operator.startsWith('==') ? literalText(test.right) : undefined;
}

/** The expressions whose values hold that of a node. */
function holdersOf(node: Node, module: Module): Node[] {
  const { parent } = node;
  const owner = leaves(node) ? functionAround(node) : undefined;
  if (owner) return callsOf(owner, module);
  switch (parent?.type) {
    case 'BinaryExpression':
      return parent.operator === '+' ? [parent] : [];
    case 'ConditionalExpression':
      return parent.test === node ? [] : [parent];
    case 'TemplateLiteral':
    case 'TaggedTemplateExpression':
    case 'LogicalExpression':
    case 'ArrayExpression':
      return [parent];
    case 'Property':
    case 'SpreadElement':
      return [parent.parent];
    case 'VariableDeclarator':
      return parent.id.type === 'Identifier' ? readersOf(parent.id, module) : [];
    case 'AssignmentExpression':
      return parent.right === node && parent.left.type === 'Identifier' ? readersOf(parent.left, module) : [];
    case 'MemberExpression':
      return /^(?:join|trim|filter|concat)$/.test(staticKey(parent) ?? '') ? [callOf(parent) ?? parent] : [];
    default: {
      const list = pushedOnto(node);
      if (list) return readersOf(list, module);
      return isCall(parent) && wraps(parent.callee, module) ? [parent] : [];
    }
  }
}

/** `textResult(…)`, `new Error(…)` and `JSON.stringify(…)` give back what they get. `client.send(…)` does not. */
function wraps(callee: Node, module: Module): boolean {
  if (callee.type === 'MemberExpression' && callee.object.type !== 'ThisExpression') {
    return globalPathOf(callee, module) === 'JSON.stringify';
  }
  return true;
}

/** Where what a function returns comes out: at its calls in this file, or at the `map` that it is given to. */
function callsOf(owner: Node, module: Module): Node[] {
  const { parent } = withWrappers(owner);
  if (isCall(parent)) return /^(?:map|flatMap)$/.test(nameOf(parent.callee) ?? '') ? [parent] : [];
  const name = parent?.type === 'VariableDeclarator' ? parent.id : isFunction(owner) && owner.id;
  return name ? readersOf(name, module).flatMap((reader) => callOf(reader) ?? []) : [];
}
