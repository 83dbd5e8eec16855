import type { TSESTree } from '@typescript-eslint/utils';
import { classMemberOf, thisExpressionsOf } from '../project/class-syntax.ts';
import { variableOf, type Module, type Node } from '../project/module.ts';
import { callOf, contains, isFunction, staticKey, withWrappers, type FunctionNode } from '../project/syntax.ts';
import { framesOfCall } from './calls.ts';
import { memberFrame, outsideCallsOf } from './classes.ts';
import { evaluate } from './expressions.ts';
import { Frame, type Call, type Moment } from './frame.ts';
import { both, guard } from './guard.ts';
import { iterationOf } from './iterations.ts';
import { LIMITS } from './limits.ts';
import { gap, itemsOf } from './lists.ts';
import { listKeys } from './object-functions.ts';
import { jumpsOutOf, testedValue } from './paths.ts';
import { tooLarge, unknown, type Value } from './value.ts';

export interface Context {
  /** A frame that is settled, and with it the frames around it. */
  readonly anchor: Frame;
  /** The calls that settle which run of a function is meant, outermost first. */
  readonly via?: readonly { readonly call: Call; readonly module: Module; readonly callee: FunctionNode }[];
  /** How many levels of callers to look for. */
  readonly callers?: number;
  /** Takes one frame for all rounds of a loop, with an unknown item. */
  readonly folded?: boolean;
}

const CALLER_LEVELS = 3;
const MOST_CALLERS = 2000;

type Loop = TSESTree.ForOfStatement | TSESTree.ForInStatement;

/** The function, loop, class field or module whose frame a node runs in. */
export function scopeOf(node: Node): Node {
  let child = node;
  for (let { parent } = child; parent; child = parent, { parent } = child) {
    if (isFunction(parent) || (parent.type === 'PropertyDefinition' && child === parent.value)) return parent;
    if ((parent.type === 'ForOfStatement' || parent.type === 'ForInStatement') && child !== parent.right) return parent;
  }
  return child;
}

/** Every activation in which a node runs: one for each round of a known loop, and for each call in its file. */
export function framesAt({ node, module }: Pick<Moment, 'node' | 'module'>, context: Context): readonly Frame[] {
  const scope = scopeOf(node);
  const { anchor } = context;
  for (let frame: Frame | undefined = anchor; frame; frame = frame.parent) if (frame.scope === scope) return [frame];
  const around = (outer: Node): readonly Frame[] => framesAt({ node: outer, module }, context);
  if (scope.type === 'ForOfStatement' || scope.type === 'ForInStatement') {
    return around(scope).flatMap((outer) => (context.folded ? genericFrame(scope, outer) : roundsOf(scope, outer)));
  }
  if (scope.type === 'Program') return [anchor.evaluation.frameOf(module)];

  const { via = [], callers = CALLER_LEVELS } = context;
  const enter = (call: Call, outer: Frame): readonly Frame[] =>
    framesOfCall(call, outer).filter((frame) => frame.scope === scope);
  const index = via.findLastIndex(({ callee }) => callee === scope);
  const route = via[index];
  if (route) {
    const outer = framesAt({ node: route.call, module: route.module }, { ...context, via: via.slice(0, index) });
    const entered = outer.flatMap((frame) => enter(route.call, frame));
    if (entered.length > 0) return entered;
  }

  const generic = (): Frame[] =>
    around(scope).map((outer) =>
      classMemberOf(scope) ? memberFrame(scope, outer, anchor) : genericFrame(scope, outer),
    );
  if (context.folded || !isFunction(scope)) return generic();
  const inline = callReceiving(scope, module);
  if (inline) return around(inline).flatMap((outer) => enter(inline, outer));
  const own = callersOf(scope, module);
  const outside = callers > 0 ? outsideCallsOf(scope, anchor) : undefined;
  const calls = [
    ...own.calls.map((call) => ({ call, module, anchor })),
    ...(outside?.calls.map((call) => ({ call, module: outside.anchor.module, anchor: outside.anchor })) ?? []),
  ];
  if (callers === 0 || calls.length === 0 || calls.length > MOST_CALLERS) return generic();
  const entered: Frame[] = [];
  let followed = own.areAllMentions && (own.isPrivate || outside?.complete === true);
  for (const { call, ...from } of calls) {
    for (const outer of framesAt(
      { node: call, module: from.module },
      { ...context, anchor: from.anchor, callers: callers - 1 },
    )) {
      const frames = anchor.evaluation.spend() ? enter(call, outer) : [];
      if (frames.length === 0 && !iterationOf(call, from.module)) followed = false;
      entered.push(...frames);
    }
  }
  return followed ? entered : [...generic(), ...entered];
}

/** The frame for all runs of a function or loop about which nothing is known. */
export function genericFrame(scope: Node, parent: Frame): Frame {
  return parent.once('generic', scope, () => {
    const caller = isFunction(scope) ? undefined : parent.at(scope);
    return new Frame(parent.evaluation, parent.module, scope, { parent, caller, when: [guard('repeated')] });
  });
}

/** What a loop or a callback runs over. In async code that is mostly data from elsewhere, and gets a glance. */
export function iteratedValue(at: Moment): Value {
  for (let frame: Frame | undefined = at.frame; frame; frame = frame.parent) {
    if (isFunction(frame.scope) && frame.scope.async) return testedValue(at) ?? unknown(at);
  }
  return evaluate(at.node, at.frame);
}

function roundsOf(loop: Loop, parent: Frame): readonly Frame[] {
  return parent.once('rounds', loop, () => {
    const { evaluation, module } = parent;
    const at = parent.at(loop.right);
    const source = iteratedValue(at);
    const items = itemsOf(loop.type === 'ForOfStatement' ? source : listKeys(source, 'keys', at), at);
    const mayStop = [...jumpsOutOf(loop.body, module)].some(
      (jump) => jump.type !== 'ThrowStatement' && (jump.type !== 'ContinueStatement' || jump.label),
    );
    return (evaluation.spend(items.length * LIMITS.frameSteps) ? items : [gap(tooLarge(at))]).map((item, round) => {
      const when = mayStop ? both(item.when, [guard('maybe')]) : item.when;
      return new Frame(evaluation, module, loop, { parent, caller: parent.at(loop), args: [item.slot], when, round });
    });
  });
}

/** The call that runs an expression as its callee, or as the callback of an array method. */
function callReceiving(node: Node, module: Module): TSESTree.CallExpression | undefined {
  const outer = withWrappers(node);
  const { parent } = outer;
  if (parent?.type !== 'CallExpression') return undefined;
  return callOf(node) ?? (iterationOf(parent, module)?.callback === outer ? parent : undefined);
}

export interface Callers {
  readonly calls: readonly TSESTree.CallExpression[];
  /** The file does nothing with the function but these calls. */
  readonly areAllMentions: boolean;
  /** No other file can call it. */
  readonly isPrivate: boolean;
}

const callersByFunction = new WeakMap<Node, Callers>();

/** The calls of a function within its own file. */
export function callersOf(owner: FunctionNode, module: Module): Callers {
  let callers = callersByFunction.get(owner);
  if (!callers) {
    const { mentions, isPrivate } = mentionsOf(owner, module);
    const calls = mentions.flatMap((mention) => callReceiving(mention, module) ?? []);
    const isRecursive = calls.some((call) => contains(owner, call));
    callers = {
      calls: calls.filter((call) => !contains(owner, call)),
      areAllMentions: !isRecursive && calls.length === mentions.length,
      isPrivate,
    };
    callersByFunction.set(owner, callers);
  }
  return callers;
}

function mentionsOf(owner: FunctionNode, module: Module): { mentions: readonly Node[]; isPrivate: boolean } {
  const member = classMemberOf(owner);
  if (member) {
    const key = staticKey(member);
    const mentions = thisExpressionsOf(member.parent.parent, module, member.static)
      .map(({ parent }) => parent)
      .filter((access) => access.type === 'MemberExpression' && staticKey(access) === key);
    return { mentions, isPrivate: member.accessibility === 'private' || member.key.type === 'PrivateIdentifier' };
  }
  const holder = owner.type === 'FunctionDeclaration' ? owner : withWrappers(owner).parent;
  const isNamed = holder?.type === 'FunctionDeclaration' || holder?.type === 'VariableDeclarator';
  const name = isNamed && holder.id?.type === 'Identifier' ? holder.id : undefined;
  const variable = name && variableOf(module, name);
  if (!holder || !variable) return { mentions: [owner], isPrivate: false };
  const statement = holder.type === 'VariableDeclarator' ? holder.parent : holder;
  return {
    mentions: variable.references.map(({ identifier }) => identifier).filter((identifier) => identifier !== name),
    isPrivate: !statement.parent?.type.startsWith('Export'),
  };
}
