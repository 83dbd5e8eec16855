// Whether the program relies on how a name is spelt, by following the string from where it is written to all its uses.
import type { TSESTree } from '@typescript-eslint/utils';
import { testOn } from '../calls/dispatch/name-tests.ts';
import { hasPatternType } from '../fixes/proof/annotations.ts';
import { STEP, type Holding, type Obstacle } from '../fixes/proof/holding.ts';
import { enterCallback } from '../fixes/proof/methods.ts';
import { store } from '../fixes/proof/targets.ts';
import { traceValue, type TraceContext } from '../fixes/proof/trace.ts';
import { isSentence, isShown } from '../heuristics/audiences.ts';
import { isShowing } from '../heuristics/logging-calls.ts';
import { assignedTo } from '../syntax/bindings.ts';
import { callAround, callOf, isCall, receiverOf } from '../syntax/calls.ts';
import { globalPathOf } from '../syntax/globals.ts';
import type { Node, Place } from '../syntax/module.ts';
import { literalText, nameOf, staticKey, withWrappers } from '../syntax/nodes.ts';
import type { Escape } from './escapes.ts';
import { hasHiddenLabels } from './hidden-labels.ts';

export interface NameTrace {
  readonly isSent: boolean;
  /** Where the string is seen to be taken apart, built into a path or held against unknown strings. */
  readonly reliances: readonly Escape[];
  /** What stands in the way of a rename. */
  readonly obstacle: Obstacle | undefined;
}

/** These hand on nothing by which a program could choose. */
const LAYOUT = /^(?:length|padEnd|padStart|localeCompare)$/;

export const RELIANCES: Readonly<Record<Escape['kind'], string>> = {
  forwarded: 'is passed on to other code',
  dismantled: 'is taken apart',
  typed: 'has a type that prescribes its form',
  tested: 'is held against computed or unknown strings',
};

/** Follows a string, or a key, that is about to change. */
export function traceName(start: Place, context: TraceContext): NameTrace {
  const { parent } = withWrappers(start.node);
  const isKey = parent?.type === 'Property' && !parent.computed && parent.key === start.node;

  const reliances: Escape[] = [];
  const relies: Relies = (kind, { node, module }) => reliances.push({ kind, node, module, isBare: true }) > 0;
  const { holdings, uses, obstacle } = traceValue(
    isKey ? { ...start, node: parent.parent } : start,
    context,
    isKey ? [STEP.key] : [],
    (holding) => holding.role === 'value' && follow(holding, relies),
  );
  for (const holding of holdings.filter(hasPatternType)) relies('typed', holding);
  const [first] = reliances;
  return {
    isSent: uses.some(({ kind }) => kind === 'sent'),
    reliances,
    obstacle: first
      ? { reason: `the name ${RELIANCES[first.kind]}`, node: first.node, file: first.module.path }
      : obstacle,
  };
}

type Relies = (kind: Escape['kind'], holding: Holding) => boolean;

/** False where the name only travels on, as any value does. */
function follow(holding: Holding, relies: Relies): boolean {
  const { node, path } = holding;
  const [step, ...rest] = path;
  if (withWrappers(node) !== node) return false;
  // `betaTool({ name })` and `tool(name, …)` both give an object with that `name`.
  if (step === STEP.wrapped && rest.length < 2) return (holding.pass(node, ['name']), true);
  if (step === STEP.key) return followKeys(holding);
  // Joined or serialised, the name is still in a text that a program may search, or send as an address.
  const joined = step === STEP.item && rest.length === 0 && memberCallOn(node) === 'join' && callAround(node);
  if (joined) return (holding.pass(joined, []), true);
  if (step === STEP.json) return node.parent?.type === 'TemplateLiteral' && followName(holding, relies);
  return step === undefined && followName(holding, relies);
}

function followName(holding: Holding, relies: Relies): boolean {
  const { node, module, tracer } = holding;
  const { parent } = node;
  const table = tableKeyedBy(node);
  if (table) {
    if (table.isLiteral) holding.pass(table.node, table.path);
    else store(holding, table.node, [STEP.key]);
    return true;
  }
  const test = testOn(node);
  if (test) return hasHiddenLabels(test, { module, evaluation: tracer.evaluation }) ? relies('tested', holding) : true;
  switch (parent?.type) {
    case 'TemplateLiteral':
    case 'BinaryExpression': {
      const isText =
        parent.type === 'TemplateLiteral' ? parent.parent.type !== 'TaggedTemplateExpression' : parent.operator === '+';
      return (isText && isSentence(parent)) || isShown(node, module) || relies('forwarded', holding);
    }
    case 'MemberExpression':
      return LAYOUT.test(staticKey(parent) ?? '') || relies('dismantled', holding);
    case 'CallExpression':
    case 'NewExpression':
      if (isShowing(parent, module) || nameOf(parent.callee) === 'localeCompare') return true;
      return receiverOf(parent, /^(?:test|exec)$/) !== undefined && relies('dismantled', holding);
    case 'SpreadElement':
    case 'ForOfStatement':
      return relies('dismantled', holding);
    case 'JSXExpressionContainer':
      return (
        parent.parent.type !== 'JSXAttribute' || nameOf(parent.parent.name) === 'key' || relies('forwarded', holding)
      );
    case 'ImportExpression':
    case 'ThrowStatement':
    case 'YieldExpression':
      return relies('forwarded', holding);
    default:
      return false;
  }
}

/** What gets a name as a key: `{ [name]: tool }`, `[name, tool]`, `table[name] = tool` or `table.set(name, tool)`. */
function tableKeyedBy(name: Node): { node: Node; isLiteral: boolean; path: readonly string[] } | undefined {
  const { parent } = name;
  if (parent?.type === 'Property' && parent.key === name) {
    return { node: parent.parent, isLiteral: true, path: [STEP.key] };
  }
  if (parent?.type === 'ArrayExpression' && parent.elements[0] === name && isPair(parent)) {
    return { node: parent, isLiteral: true, path: ['0'] };
  }
  const isAssigned = parent?.type === 'MemberExpression' && parent.property === name && assignedTo(parent);
  const receiver = isCall(parent) && parent.arguments[0] === name ? receiverOf(parent, /^set$/) : undefined;
  const table = isAssigned ? parent.object : receiver;
  return table && { node: table, isLiteral: false, path: [STEP.key] };
}

function isPair({ elements: [, second, third] }: TSESTree.ArrayExpression): boolean {
  return second !== undefined && second !== null && third === undefined && literalText(second) === undefined;
}

function memberCallOn(node: Node): string | undefined {
  const { parent } = node;
  return parent?.type === 'MemberExpression' && parent.object === node && callOf(parent)
    ? staticKey(parent)
    : undefined;
}

/** A look-up gives no key away. Going through the keys does. */
function followKeys(holding: Holding): boolean {
  const { node, module } = holding;
  const { parent } = node;
  if (parent?.type === 'ForInStatement') return (holding.pass(parent.left, [], 'target'), true);
  if (parent?.type === 'ForOfStatement') return (holding.pass(parent.left, ['0'], 'target'), true);
  if (parent?.type === 'SpreadElement' && parent.parent.type !== 'ObjectExpression') {
    return (holding.pass(parent, ['0']), true);
  }
  const isMember = parent?.type === 'MemberExpression' && parent.object === node;
  const call = callAround(node);
  const method = isMember ? memberCallOn(node) : call && globalPathOf(call.callee, module);
  if (call && /^(?:Object\.)?keys$/.test(method ?? '')) holding.pass(call, [STEP.item]);
  else if (call && /^(?:(?:Object\.)?entries|Array\.from)$/.test(method ?? '')) holding.pass(call, [STEP.item, '0']);
  else if (method === 'forEach' && call?.arguments[0]) enterCallback(holding, call.arguments[0], [1], []);
  else return isMember || method === 'Object.values';
  return true;
}
