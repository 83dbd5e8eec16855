// What one file writes to stdout, and how it keeps such writes off it.
import { maySpeakJsonRpc } from '../../heuristics/source-text.ts';
import { initialiserOf, readersOf, valuesOf } from '../../syntax/bindings.ts';
import { callOf, isCall, receiverOf } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { literalText, nameOf, ownerOf, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { offsetsOf, someNode, walkAt } from '../../syntax/walk.ts';

/** Node's console runs these through `console.log`, so redirecting that redirects them too. */
const THROUGH_LOG = ['table', 'count', 'group', 'groupCollapsed', 'timeEnd', 'timeLog'];
const METHODS = ['log', 'info', 'debug', 'dir', 'dirxml', ...THROUGH_LOG];
const STREAM_WRITE = 'process.stdout.write';
const WRITERS = new Set([...METHODS.map((method) => `console.${method}`), STREAM_WRITE]);

/** The line is not a comment, which is where most servers keep their `console.log`. */
const IN_CODE = String.raw`(?<!\n[ \t]{0,40}(?:// |\* )[^\n*]{0,120})`;
export const MAY_WRITE = new RegExp(
  String.raw`(?:console\s*\??\.\s*(?:${METHODS.join('|')})|stdout\s*\??\.\s*write)\b${IN_CODE}|= (?:console|process\.stdout)[;\r\n]|\bstdout(?: as |: \w+ \} = process)`,
);
export const MAY_REDIRECT = /(?:\bconsole\b|\bstdout\b)[^\n=;(]{0,40}(?<![!<>])=(?![=>])|\(\s*console\s*,/;

export interface Write {
  /** The function, as `console.log`. */
  readonly node: Node;
  readonly writer: string;
}

export function writesIn(module: Module): Write[] {
  const writes: Write[] = [];
  const names = new RegExp(`\\b(?:${METHODS.join('|')}|write)\\b`);
  const visit = (node: Node): void => {
    // `const { log: say } = console` is called under a name that the search does not find.
    if (node.type === 'Property' && node.parent.type === 'ObjectPattern' && !names.test(nameOf(node.value) ?? 'log')) {
      readersOf(node.value, module).forEach(visit);
    }
    const isUsed =
      node.type === 'MemberExpression' ? mayBeCalled(node, module) : node.type === 'Identifier' && callOf(node);
    // After `const log = console.log`, that is the one place to edit.
    const isAlias = node.type === 'Identifier' && !isDestructured(node, module);
    const writer = isUsed && !isAlias ? globalPathOf(node, module) : undefined;
    // `console.group()` only indents.
    const isBlank = writer?.startsWith('console.group') && callOf(node)?.arguments.length === 0;
    if (writer && WRITERS.has(writer) && !isBlank) writes.push({ node, writer });
  };
  walkAt(module.ast, module, offsetsOf(new RegExp(names, 'g'), module), visit);
  return writes;
}

function isDestructured(name: Node, module: Module): boolean {
  const source = initialiserOf(name, module);
  return source?.parent?.type !== 'VariableDeclarator' || source.parent.id.type === 'ObjectPattern';
}

/** A function that is called, is a callback, or is put in a variable that is called. One that is only saved is not. */
function mayBeCalled(node: Node, module: Module): boolean {
  const outer = withWrappers(node);
  const { parent } = outer;
  switch (parent?.type) {
    case 'CallExpression':
      return true;
    case 'MemberExpression': {
      const call = callOf(parent);
      const method = staticKey(parent);
      return (
        call !== undefined && (method === 'bind' ? mayBeCalled(call, module) : method === 'call' || method === 'apply')
      );
    }
    case 'ConditionalExpression':
      return parent.test !== outer && mayBeCalled(parent, module);
    case 'VariableDeclarator':
      return parent.id.type === 'Identifier' && readersOf(parent.id, module).some((reader) => callOf(reader));
    default:
      return false;
  }
}

/** Whether a write may be one of the protocol's own messages. */
export function mayBeMessage({ node }: Write, module: Module, isHandWritten: boolean): boolean {
  const [first] = callOf(node)?.arguments ?? [];
  const start = first && leadingTextOf(first);
  if (start && !/^\s*(?:\{|\[\s*(?:\{|$)|$)|^Content-Length/i.test(start)) return false;
  if (isHandWritten) return true;
  const sources = first ? [first, ...valuesOf(first, module)] : [];
  return maySpeakJsonRpc(module) && (start !== undefined || sources.some((one) => serialises(one, module)));
}

function leadingTextOf(expression: Node): string | undefined {
  let node = unwrap(expression);
  while (node.type === 'BinaryExpression') node = unwrap(node.left);
  return node.type === 'TemplateLiteral' ? node.quasis[0]?.value.cooked || undefined : literalText(node);
}

function serialises(root: Node, module: Module): boolean {
  return someNode([root], module, (node) => isCall(node) && globalPathOf(node.callee, module) === 'JSON.stringify');
}

export interface Redirect {
  readonly node: Node;
  /** What is replaced: one writer, or `console.*`. */
  readonly target: string;
  /** The assignment in the same function that puts the original back. */
  readonly undoneBy: Node | undefined;
}

/** `console.log = console.error`, `globalThis.console = new Console(stderr)`, `Object.assign(console, …)`. */
export function redirectsIn(module: Module): Redirect[] {
  const changes: { node: Node; target: string; restores: boolean }[] = [];
  walkAt(module.ast, module, offsetsOf(/\b(?:console|stdout)\b/g, module), (node) => {
    const changed = node.type === 'AssignmentExpression' ? node.left : patchedBy(node, module);
    const path = changed && globalPathOf(changed, module);
    const target = path === 'process.stdout' ? STREAM_WRITE : path?.replace(/^console$/, 'console.*');
    if (!target || (target !== 'console.*' && !WRITERS.has(target))) return;
    const given = node.type === 'AssignmentExpression' ? unwrap(node.right) : undefined;
    const saved = given && (initialiserOf(given, module) ?? given);
    changes.push({
      node,
      target,
      restores: !!saved && globalPathOf(receiverOf(saved, /^bind$/) ?? saved, module) === path,
    });
  });
  return changes.flatMap(({ node, target, restores }, index) => {
    if (restores) return [];
    const undo = changes
      .slice(index + 1)
      .find((later) => later.restores && later.target === target && ownerOf(later.node) === ownerOf(node));
    return { node, target, undoneBy: undo?.node };
  });
}

function patchedBy(node: Node, module: Module): Node | undefined {
  const callee = node.type === 'CallExpression' ? globalPathOf(node.callee, module) : undefined;
  const patches = /^(?:Object\.(?:assign|definePropert(?:y|ies))|Reflect\.set)$/.test(callee ?? '');
  return patches && isCall(node) ? node.arguments[0] : undefined;
}

/** Whether replacing `target` changes where a writer's text goes. */
export function covers(target: string, writer: string): boolean {
  if (target === writer || target === STREAM_WRITE) return true;
  if (target === 'console.*') return writer !== STREAM_WRITE;
  return target === 'console.log' && THROUGH_LOG.some((method) => writer === `console.${method}`);
}
