import type { TSESTree } from '@typescript-eslint/utils';
import { callersOf, callReceiving } from '../../syntax/callers.ts';
import type { Call } from '../../syntax/calls.ts';
import { classMemberOf } from '../../syntax/classes.ts';
import { iterationOf } from '../../syntax/iterations.ts';
import { jumpsOutOf } from '../../syntax/jumps.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { contains, isClass, isFunction, type ClassNode, type FunctionNode } from '../../syntax/nodes.ts';
import { spendSmallStep } from '../budget.ts';
import type { Source } from '../effects/uses.ts';
import { Frame, type ProgramPoint } from '../frame.ts';
import { LIMITS } from '../limits.ts';
import { candidatesOf } from '../values/choice.ts';
import { conjoin, guard } from '../values/guard.ts';
import { gap, itemsOf, withMarkedGaps } from '../values/lists.ts';
import { tooLarge, unknown, type Value } from '../values/value.ts';
import { framesOfCall } from './calls.ts';
import { anchorOf, anyInstanceOf, mayShareInstance, memberFrame, outsideCallsOf, settlesInstance } from './classes.ts';
import { evaluate } from './expressions.ts';
import { creationsOf, farCallersOf } from './far-callers.ts';
import { listKeys } from './object-functions.ts';
import { testedValue } from './paths.ts';

export interface Context {
  /** A frame that is settled, and with it the frames around it. */
  readonly anchor: Frame;
  /** The calls that settle which run of a function is meant, outermost first. */
  readonly via?: readonly { readonly call: Call; readonly module: Module; readonly callee: FunctionNode }[];
  /** How many levels of callers to look for. */
  readonly callers?: number;
  /** The functions whose callers are being looked at. */
  readonly within?: readonly Node[];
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

/** Of a frame and those around it, the innermost that holds a node. */
export function frameAround(node: Node, from: Frame): Frame {
  let frame = from;
  while (frame.parent && !contains(frame.scope, node)) frame = frame.parent;
  return frame;
}

/** Every activation in which a node runs: one for each round of a known loop, and for each call in its file. */
export function framesAt({ node, module }: Pick<ProgramPoint, 'node' | 'module'>, context: Context): readonly Frame[] {
  spendSmallStep();
  const scope = scopeOf(node);
  const { anchor } = context;
  for (let frame: Frame | undefined = anchor; frame; frame = frame.parent) if (frame.scope === scope) return [frame];
  const around = (outer: Node): readonly Frame[] => framesAt({ node: outer, module }, context);
  const unrolled = (at: Node, enter: (outer: Frame) => readonly Frame[]): readonly Frame[] => {
    const outers = around(at);
    // Each further loop or callback would else get a frame for every round that the budget has paid for.
    const isTooMany = outers.length > LIMITS.candidates && anchor.evaluation.isOverdrawn;
    return isTooMany ? framesAt({ node, module }, { ...context, folded: true }) : outers.flatMap(enter);
  };
  if (scope.type === 'ForOfStatement' || scope.type === 'ForInStatement') {
    return context.folded
      ? around(scope).map((outer) => genericFrame(scope, outer))
      : unrolled(scope, (outer) => roundsOf(scope, outer));
  }
  if (scope.type === 'Program') return [anchor.evaluation.frameOf(module)];

  const { via = [] } = context;
  const index = via.findLastIndex(({ callee }) => callee === scope);
  const route = via[index];
  if (route) {
    const outer = framesAt({ node: route.call, module: route.module }, { ...context, via: via.slice(0, index) });
    const entered = outer.flatMap((frame) => framesEntered(scope, route.call, frame));
    if (entered.length > 0) return entered;
  }

  const generic = (): Frame[] =>
    around(scope).flatMap((outer) =>
      classMemberOf(scope)
        ? anchorsFor(scope, outer, context).map((one) => memberFrame(scope, outer, one))
        : genericFrame(scope, outer),
    );
  if (context.folded || !isFunction(scope)) return generic();
  const inline = callReceiving(scope, module);
  return inline
    ? unrolled(inline, (outer) => framesEntered(scope, inline, outer))
    : framesOfCallers(scope, module, context, generic);
}

/** What settles `this` in a member of a class: each of the class's instances if it is opened, else the anchor. */
function anchorsFor(scope: Node, outer: Frame, context: Context): readonly Frame[] {
  const { anchor, callers, folded } = context;
  const owner = classMemberOf(scope)?.parent.parent;
  const isOpen = owner && outer.evaluation.opened.has(owner) && callers !== 0 && !folded;
  if (!isOpen || outer.scope === classMemberOf(scope) || settlesInstance(anchor, scope)) return [anchor];
  const anchors = instancesOf(owner, outer, context).filter((one) => settlesInstance(one, scope));
  return anchors.length > 0 ? anchors : [anchor];
}

function instancesOf(owner: ClassNode, source: Source, { within = [] }: Context): Frame[] {
  const { evaluation } = source;
  return (within.includes(owner) ? [] : creationsOf(owner, source)).flatMap(({ node, module }) => {
    const context = { anchor: evaluation.frameOf(module), within: [...within, owner] };
    const own = isClass(node) && evaluation.opened.has(node) ? instancesOf(node, { module, evaluation }, context) : [];
    if (own.length > 0) return own;
    return framesAt({ node, module }, context)
      .flatMap((frame) => candidatesOf(evaluate(node, frame)))
      .flatMap(({ value }) => anchorOf(value.kind === 'class' ? anyInstanceOf(value) : value) ?? []);
  });
}

/** The frames in which a call runs one function. */
function framesEntered(scope: Node, call: Call, outer: Frame): readonly Frame[] {
  return framesOfCall(call, outer).filter((frame) => frame.scope === scope);
}

/** A frame for each call of a function, and the generic ones too unless those calls are all there are. */
function framesOfCallers(
  scope: FunctionNode,
  module: Module,
  context: Context,
  generic: () => Frame[],
): readonly Frame[] {
  const { anchor, callers = CALLER_LEVELS, within = [] } = context;
  const { evaluation } = anchor;
  if (callers === 0 || within.includes(scope)) return generic();
  const own = callersOf(scope, module);
  const outside = outsideCallsOf(scope, anchor);
  const far = evaluation.opened.has(scope) ? farCallersOf(scope, { module, evaluation }) : undefined;
  const calls = [
    ...own.calls.map((call) => ({ call, module, anchor, via: context.via })),
    ...(outside?.calls.map((call) => ({
      call,
      module: outside.anchor.module,
      anchor: outside.anchor,
      via: context.via,
    })) ?? []),
    ...(far?.calls ?? [])
      .filter(({ call }) => !outside?.calls.some((one) => one === call))
      .map((one) => ({ via: undefined, ...one, anchor: evaluation.frameOf(one.module), isFar: true })),
  ];
  if (calls.length === 0 || calls.length > MOST_CALLERS) return generic();
  const entered: Frame[] = [];
  let areAllFollowed = far?.areAllMentions ?? (own.areAllMentions && (own.isPrivate || outside?.complete === true));
  for (const { call, via = [], ...from } of calls) {
    const above = { anchor: from.anchor, via, callers: far ? callers : callers - 1, within: [...within, scope] };
    for (const outer of framesAt({ node: call, module: from.module }, above)) {
      const frames = evaluation.spend() ? framesEntered(scope, call, outer) : [];
      const isMissed = frames.length === 0 && !iterationOf(call, from.module);
      // Another file's `run()` may well be a method of something else.
      if (isMissed && !('isFar' in from && isKnownCallee(outer.at(call.callee)))) areAllFollowed = false;
      entered.push(...frames.filter((frame) => mayShareInstance(frame, anchor)));
    }
  }
  return areAllFollowed && entered.length > 0 ? entered : [...generic(), ...entered];
}

function isKnownCallee({ node, frame }: ProgramPoint): boolean {
  return candidatesOf(evaluate(node, frame)).every(({ value }) => value.kind !== 'unknown');
}

/** The frame for all runs of a function or loop about which nothing is known. */
export function genericFrame(scope: Node, parent: Frame): Frame {
  return parent.once('generic', scope, () => {
    const caller = isFunction(scope) ? undefined : parent.at(scope);
    return new Frame(parent.evaluation, parent.module, scope, { parent, caller, when: [guard('repeated')] });
  });
}

/** What a loop or a callback runs over. In async code that is mostly data from elsewhere, and gets a glance. */
export function iteratedValue(at: ProgramPoint): Value {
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
    const items = withMarkedGaps(
      itemsOf(loop.type === 'ForOfStatement' ? source : listKeys(source, 'keys', at), at),
      at,
    );
    const mayStop = [...jumpsOutOf(loop.body, module)].some(
      (jump) => jump.type !== 'ThrowStatement' && (jump.type !== 'ContinueStatement' || jump.label),
    );
    return (evaluation.spendOnFrames(parent, items.length) ? items : [gap(tooLarge(at))]).map((item, round) => {
      const when = mayStop ? conjoin(item.when, [guard('maybe')]) : item.when;
      return new Frame(evaluation, module, loop, { parent, caller: parent.at(loop), args: [item.slot], when, round });
    });
  });
}
