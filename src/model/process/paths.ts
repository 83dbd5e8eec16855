// The paths through one function, from its syntax. Ending the process counts as leaving it.
import { globalPathOf } from '../../syntax/globals.ts';
import { alwaysExits, jumpsOutOf } from '../../syntax/jumps.ts';
import type { Module, Node, Place } from '../../syntax/module.ts';
import { contains, isFunction, unwrap } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';

/** What a node runs as a part of: a function, the initialiser of an instance's field, or the program. */
export function bodyAround(node: Node): Node {
  let body = node.parent ?? node;
  while (body.parent && !isFunction(body) && (body.type !== 'PropertyDefinition' || body.static)) body = body.parent;
  return body;
}

/** A node and its ancestors below `top`, innermost first, each with its parent. */
function stepsUp(node: Node, top: Node): { child: Node; parent: Node }[] {
  const steps = [];
  for (let child = node; child !== top && child.parent; child = child.parent) {
    steps.push({ child, parent: child.parent });
  }
  return steps;
}

function endsProcess(statement: Node, module: Module): boolean {
  switch (statement.type) {
    case 'ExpressionStatement':
    case 'ReturnStatement': {
      const value = statement.type === 'ReturnStatement' ? statement.argument : statement.expression;
      const call = value && unwrap(value);
      return (
        call?.type === 'CallExpression' && /^(?:process|Deno)\.exit$/.test(globalPathOf(call.callee, module) ?? '')
      );
    }
    case 'BlockStatement':
      return statement.body.some((one) => endsProcess(one, module));
    case 'IfStatement':
      return [statement.consequent, statement.alternate].every((one) => one && endsProcess(one, module));
    case 'TryStatement':
      return [statement.block, statement.finalizer].some((one) => one && endsProcess(one, module));
    default:
      return false;
  }
}

/** The statements of a block that matter to those beside them. */
interface Exits {
  /** The last that ends the process. */
  readonly ending: Node | undefined;
  /** The last that always returns or throws. */
  readonly leaving: Node | undefined;
  /** Each `if` that may return. */
  readonly guards: readonly Node[];
}

const exitsByBlock = new WeakMap<Node, Exits>();

function exitsOf(block: Node, module: Module): Exits {
  return getOrCreate(exitsByBlock, block, () => {
    const isBlock = block.type === 'BlockStatement' || block.type === 'Program';
    const statements: readonly Node[] = block.type === 'SwitchCase' ? block.consequent : (isBlock && block.body) || [];
    const jumps = (one: Node): string[] => [...jumpsOutOf(one, module)].map(({ type }) => type);
    return {
      ending: statements.findLast((one) => endsProcess(one, module)),
      leaving: statements.findLast(
        (one) => alwaysExits(one) && jumps(one).every((type) => /^Return|^Throw/.test(type)),
      ),
      guards: statements.filter((one) => one.type === 'IfStatement' && jumps(one).includes('ReturnStatement')),
    };
  });
}

/** The innermost statement that ends the process once a node has run. */
export function exitAfter({ node, module }: Place): Node | undefined {
  for (const { child, parent } of stepsUp(node, bodyAround(node))) {
    const { ending, leaving } = exitsOf(parent, module);
    if (ending && ending.range[0] >= child.range[0]) return ending;
    if (leaving && leaving.range[0] >= child.range[0]) return undefined;
  }
  return undefined;
}

/** Whether no one run of a function gets to both of two nodes. */
export function areExclusive(one: Node, other: Node, module: Module): boolean {
  const [first, second] = one.range[0] <= other.range[0] ? [one, other] : [other, one];
  for (const { child, parent } of stepsUp(first, bodyAround(first))) {
    if (contains(parent, second)) return areOtherBranches(parent, child, second, module);
    const { ending, leaving } = exitsOf(parent, module);
    const leaves = [ending, leaving].some((exit) => exit && exit.range[0] >= child.range[0]);
    if (leaves || parent.type === 'ReturnStatement') return true;
  }
  return false;
}

function areOtherBranches(fork: Node, taken: Node, later: Node, module: Module): boolean {
  if (fork.type === 'IfStatement' || fork.type === 'ConditionalExpression') return taken === fork.consequent;
  if (fork.type !== 'SwitchStatement' || taken.type !== 'SwitchCase') return false;
  const between = fork.cases.filter(({ range }) => range[0] >= taken.range[0] && range[1] <= later.range[0]);
  return between.some(({ consequent }) => consequent.some((one) => alwaysExits(one) || endsProcess(one, module)));
}

/** Only the nearest early returns count, which keeps a long function linear. */
const MOST_GUARDS = 20;

/** The expressions that decide whether a node runs once its function does, early returns included. */
export function conditionsOf({ node, module }: Place): Node[] {
  return stepsUp(node, bodyAround(node)).flatMap(({ child, parent }) => {
    const { guards } = exitsOf(parent, module);
    const end = guards.findLastIndex(({ range }) => range[1] <= child.range[0]) + 1;
    const forks = [parent, ...guards.slice(Math.max(end - MOST_GUARDS, 0), end)];
    return forks.flatMap((fork) => testOf(fork) ?? []).filter((test) => test !== child);
  });
}

function testOf(fork: Node): Node | undefined {
  if (fork.type === 'LogicalExpression') return fork.left;
  if (fork.type === 'SwitchStatement') return fork.discriminant;
  const isFork = fork.type === 'IfStatement' || fork.type === 'ConditionalExpression' || fork.type === 'SwitchCase';
  return (isFork && fork.test) || undefined;
}
