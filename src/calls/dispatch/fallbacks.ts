// What a dispatcher does with a name that none of its labels matches.
import type { TSESTree } from '@typescript-eslint/utils';
import { readersOf, targetOf } from '../../syntax/bindings.ts';
import { jumpsOutOf } from '../../syntax/jumps.ts';
import { textOf, type Module, type Node } from '../../syntax/module.ts';
import { dottedPath, nameOf, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { walk } from '../../syntax/walk.ts';
import { isShowing } from './name-flows.ts';
import type { NameTest } from './name-tests.ts';

/** The code on either side of a test. */
export interface Fork {
  readonly matched: readonly Node[];
  readonly unmatched: readonly Node[];
}

/**
 * - `fails`: it throws, or answers with an error.
 * - `idle`: it does nothing, or gives a fixed answer.
 * - `works`: it may run the tool.
 */
export type Fallback = 'fails' | 'idle' | 'works';

/** Nothing for a test that does not choose between statements or expressions. */
export function forkOf({ kind, node }: NameTest, module: Module): Fork | undefined {
  if (node.type === 'SwitchStatement') return forkOfSwitch(node, module);
  if (kind !== 'lookup') {
    const isNegated = node.type === 'BinaryExpression' && node.operator.startsWith('!');
    return forkAt(node, isNegated, module);
  }
  const { parent } = withWrappers(node);
  if (parent?.type === 'LogicalExpression' && parent.operator !== '&&' && unwrap(parent.left) === node) {
    return { matched: [], unmatched: [parent.right] };
  }
  const target = targetOf(node);
  const forks = [node, ...(target ? readersOf(target, module) : [])].map((one) => forkAt(one, false, module));
  return forks.find((fork) => fork !== undefined);
}

function forkOfSwitch(statement: TSESTree.SwitchStatement, module: Module): Fork {
  const { cases } = statement;
  const start = cases.findIndex(({ test }) => !test);
  const body = start < 0 ? undefined : cases.slice(start).find(({ consequent }) => consequent.length > 0);
  const own = body?.consequent ?? [];
  const matched = cases.filter((one) => one !== body).flatMap(({ consequent }) => consequent);
  const goesOn = own.every(({ type }) => type === 'BreakStatement') && leavesAll(matched, module);
  return { matched, unmatched: goesOn ? statementsAfter(statement) : own };
}

/** Whether the cases return, so that what follows their switch is its fallback. */
function leavesAll(statements: readonly Node[], module: Module): boolean {
  return statements.every((one) => [...jumpsOutOf(one, module)].every(({ type }) => type !== 'BreakStatement'));
}

function forkAt(condition: Node, isNegated: boolean, module: Module): Fork | undefined {
  const outer = withWrappers(condition);
  const { parent } = outer;
  switch (parent?.type) {
    case 'UnaryExpression':
      return forkAt(parent, isNegated !== (parent.operator === '!'), module);
    case 'LogicalExpression':
      return forkAt(parent, isNegated, module);
    case 'BinaryExpression': {
      const isTypeTest = outer.type === 'UnaryExpression' && /function/.test(textOf({ node: parent.right, module }));
      return forkAt(parent, isNegated !== (parent.operator.startsWith('=') !== isTypeTest), module);
    }
    case 'IfStatement':
    case 'ConditionalExpression': {
      if (parent.test !== outer) return undefined;
      const leaves = !parent.alternate && jumpsOutOf(parent.consequent, module).size > 0;
      const following = leaves ? statementsAfter(parent) : [];
      const rest = parent.alternate ? [parent.alternate] : following;
      return isNegated
        ? { matched: rest, unmatched: [parent.consequent] }
        : { matched: [parent.consequent], unmatched: rest };
    }
    default:
      return undefined;
  }
}

function statementsAfter(statement: Node): readonly Node[] {
  const { parent } = statement;
  if (parent?.type === 'IfStatement' || parent?.type === 'TryStatement') return statementsAfter(parent);
  if (parent?.type !== 'BlockStatement' && parent?.type !== 'SwitchCase') return [];
  const all: readonly Node[] = parent.type === 'SwitchCase' ? parent.consequent : parent.body;
  const later = all.slice(all.indexOf(statement) + 1);
  return later.length === 0 && parent.parent.type === 'TryStatement' ? statementsAfter(parent) : later;
}

const FAILURE =
  /unknown|unsupported|unrecogni|unhandled|unexpected|invalid|error|never|\bno such|\bnot? (?:\w+ )?(?:found|implemented|supported|available|handler)/i;
const INPUT = /^(?:\w*input|\w*args|arguments|params|parameters)$/i;
/** Calls that only put an answer together. */
const ANSWERING =
  /^(?:JSON\.stringify|String|Promise\.re\w+|Object\.keys|Date\.now)$|(?:^|\.)(?:push|join|to\w*String)$/;

export function fallbackOf({ unmatched }: Fork, module: Module): Fallback {
  if (passesInput(unmatched, module)) return 'works';
  const last = unmatched.at(-1);
  const ending = last?.type === 'BlockStatement' ? last.body.at(-1) : last;
  const returns = unmatched.some((one) => [...jumpsOutOf(one, module)].some(({ type }) => type !== 'ThrowStatement'));
  if (ending?.type === 'ThrowStatement' && !returns) return 'fails';
  const speaksOfFailure = (node: Node): boolean => FAILURE.test(textOf({ node, module }));
  if (someNode(unmatched, module, (node) => isWorking(node) && !speaksOfFailure(node))) return 'works';
  if (unmatched.some(speaksOfFailure)) return 'fails';
  const keepsCall = someNode(unmatched, module, (node) => (isInput(node) || isHandedOver(node)) && !isInText(node));
  return keepsCall || unmatched.some((node) => nameOf(node) !== undefined) ? 'works' : 'idle';
}

function isInText({ parent }: Node): boolean {
  return parent ? parent.type === 'TemplateLiteral' || isInText(parent) : false;
}

/** Whether a node is a variable that is returned or stored whole, as a call is that someone else will run. */
function isHandedOver(node: Node): boolean {
  if (node.type !== 'Identifier' || node.name === 'undefined') return false;
  const { parent } = withWrappers(node);
  if (parent?.type === 'CallExpression') return !isShowing(parent) && parent.callee !== node;
  if (parent?.type === 'AssignmentExpression') return unwrap(parent.right) === node;
  return parent?.type === 'ReturnStatement' || parent?.type === 'YieldExpression';
}

function isInput(node: Node): boolean {
  if (node.type !== 'Identifier' || !INPUT.test(node.name)) return false;
  // In `request.params.name`, it is only the way to the name.
  const access = node.parent.type === 'MemberExpression' && node.parent.property === node ? node.parent : node;
  return nameOf(access.parent) !== 'name';
}

/** Whether some code hands a call's input to a function, as the handler of a tool does. */
export function passesInput(code: readonly Node[], module: Module): boolean {
  return someNode(code, module, (node) => isWorking(node) && someNode(node.arguments, module, isInput));
}

function isWorking(node: Node): node is TSESTree.CallExpression {
  return node.type === 'CallExpression' && !isShowing(node) && !ANSWERING.test(dottedPath(node.callee));
}

function someNode(code: readonly Node[], module: Module, test: (node: Node) => boolean): boolean {
  const found: Node[] = [];
  for (const root of code) {
    walk(root, module, (node) => {
      if (found.length === 0 && test(node)) found.push(node);
      return found.length === 0;
    });
  }
  return found.length > 0;
}
