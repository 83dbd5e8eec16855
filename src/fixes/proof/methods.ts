// The methods of lists, `Map`s, `Set`s and promises: what they do with their receiver and with their arguments.
import type { TSESTree } from '@typescript-eslint/utils';
import type { Call } from '../../syntax/calls.ts';
import type { Node } from '../../syntax/module.ts';
import { literalText, staticKey } from '../../syntax/nodes.ts';
import { enter } from './calls.ts';
import { behind, STEP, type Holding, type Path } from './holding.ts';
import { store, valuesAt } from './targets.ts';

const ITERATING = /^(?:map|flatMap|forEach|filter|find(?:Last)?(?:Index)?|some|every)$/;
/** Their result holds the items of their receiver. */
const COPYING = /^(?:filter|slice|concat|values|toSorted|toReversed|toSpliced|sort|reverse|splice|add|toArray)$/;
const PICKING = /^(?:find|findLast|at|get|pop|shift)$/;
/** These hand out no item. */
const BLIND = /^(?:push|unshift|has|includes|indexOf|keys|delete|clear)$/;

/** Follows a holder whose method is called. False if that is a function of its own, to be read as any other key is. */
export function followMethod(holding: Holding, call: TSESTree.CallExpression, method: string | undefined): boolean {
  const { module, path, tracer } = holding;
  const [step] = path;
  const [first] = call.arguments;
  if (method === undefined || step === method) return false;
  if (step === STEP.wrapped && tracer.endpoints.sends({ node: call, module })) holding.use('sent', call);
  else if (method === 'then' && first) enterCallback(holding, first, [0], path);
  else if (/^(?:catch|finally|bind)$/.test(method)) holding.pass(call, path);
  else if (method === 'hasOwnProperty') holding.list(first && literalText(first));
  else if (step === STEP.item || step === STEP.mapped) followCollection(holding, call, method);
  else if (step === STEP.result) holding.pass(call, path.slice(1));
  else return false;
  return true;
}

function followCollection(holding: Holding, call: TSESTree.CallExpression, method: string): void {
  const { path } = holding;
  const [callback] = call.arguments;
  const item = holding.under(undefined);
  const before = holding.next.length;
  const positions = callback && itemPositionsOf(method);
  if (callback && positions) {
    enterCallback(holding, callback, positions, item);
    enterCallback(holding, callback, [Math.max(...positions, 0) + 2], path);
  }
  // Without a start value, the first item is the first total, and may be the last.
  if (PICKING.test(method) || (method.startsWith('reduce') && call.arguments.length < 2)) holding.pass(call, item);
  if (COPYING.test(method) || method === 'flat') holding.pass(call, behind(STEP.item, item));
  if (method === 'flat' && item?.[0] === STEP.item) holding.pass(call, item);
  if (method === 'set') holding.pass(call, path);
  if (method === 'entries') holding.pass(call, behind(STEP.item, behind('1', item)));
  if (!positions && holding.next.length === before && !BLIND.test(method)) holding.escape();
}

/** The parameters of a method's callback that get items. */
function itemPositionsOf(method: string): number[] | undefined {
  if (ITERATING.test(method)) return [0];
  return /^(?:sort|toSorted|reduce(?:Right)?)$/.test(method) ? [0, 1] : undefined;
}

export function enterCallback(
  holding: Holding,
  callback: Node,
  positions: readonly number[],
  path: Path | undefined,
): void {
  const { module, tracer } = holding;
  for (const value of valuesAt({ node: callback, module }, tracer)) {
    for (const position of positions) enter(holding, value, position, path);
  }
}

/** Follows an argument, and tells whether the method is one of those here. */
export function followIntoMethod(
  holding: Holding,
  call: Call,
  callee: TSESTree.MemberExpression,
  position: number,
): boolean {
  const { module, path, tracer } = holding;
  const method = staticKey(callee) ?? '';
  const [callback] = call.arguments;
  const result = path[0] === STEP.result ? path.slice(1) : undefined;
  if (/^(?:push|unshift|add|splice)$/.test(method)) store(holding, callee.object, [STEP.item, ...path]);
  else if (method === 'set' && position === 1) store(holding, callee.object, [STEP.mapped, ...path]);
  else if (method === 'encode' && path[0] === STEP.json) holding.pass(call, path);
  else if (method === 'concat') holding.pass(call, path[0] === STEP.item ? path : [STEP.item, ...path]);
  else if (method === 'flatMap' && result?.[0] === STEP.item) holding.pass(call, result);
  else if (/^(?:map|flatMap|from)$/.test(method) && result) holding.pass(call, [STEP.item, ...result]);
  else if (/^(?:then|catch)$/.test(method) && result) holding.pass(call, result);
  else if (method.startsWith('reduce') && callback) {
    const total = position === 0 ? result : path;
    holding.pass(call, total);
    enterCallback(holding, callback, [0], total);
  } else if (/^(?:includes|indexOf|has)$/.test(method)) {
    return path.length > 0 && valuesAt({ node: callee.object, module }, tracer).every(({ kind }) => kind === 'array');
  } else return ITERATING.test(method) && result !== undefined && result.length > 0;
  return true;
}
