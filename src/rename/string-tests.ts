// Whether an operation on a name gives another answer once the name has changed.
import { callAround, receiverOf } from '../syntax/calls.ts';
import type { Node, Place } from '../syntax/module.ts';
import { literalText, nameOf, staticKey, unwrap, withWrappers } from '../syntax/nodes.ts';

export interface NameChange {
  readonly from: string;
  readonly to: string;
}

/** False for `name.startsWith('mcp__')` if neither name starts so. True for whatever cannot be worked out. */
export function tellsApart({ node }: Place, { from, to }: NameChange): boolean {
  const outer = withWrappers(node);
  const { parent } = outer;
  const isMember = parent?.type === 'MemberExpression' && parent.object === outer;
  const call = callAround(outer);
  const method = isMember ? staticKey(parent) : call && nameOf(call.callee);

  const operand = isMember ? call?.arguments[0] : call && receiverOf(call, /^test$/);
  const answer = operand && call?.arguments.length === 1 ? predicateOf(method, unwrap(operand)) : undefined;
  return !answer || answer(from) !== answer(to);
}

function predicateOf(method: string | undefined, operand: Node): ((name: string) => boolean) | undefined {
  const text = literalText(operand);
  if (text !== undefined && (method === 'startsWith' || method === 'endsWith' || method === 'includes')) {
    return (name) => name[method](text);
  }
  // A user's pattern may take any time, so only one without repeats is run.
  const pattern = method === 'test' && operand.type === 'Literal' ? operand.value : undefined;
  if (!(pattern instanceof RegExp) || !/^[\w^$|()\\.:/ -]{0,60}$/.test(pattern.source)) return undefined;
  return (name) => name.search(pattern) >= 0;
}
