// `this.search.bind(this)`. As a value it is unknown, and it can be run all the same.
import { receiverOf, type Call } from '../../syntax/calls.ts';
import { Frame, type Activation } from '../frame.ts';
import { unknown, type FunctionValue, type SingleValue, type Slot, type Value } from '../values/value.ts';
import { memberFrame } from './classes.ts';
import { deferred, evaluate } from './expressions.ts';

export interface Callable {
  readonly target: FunctionValue;
  /** Set if it is bound to a `this`. */
  readonly self?: Slot | undefined;
}

const bound = new WeakMap<Value, Callable>();

/** Undefined for any other call. */
export function boundFunction(call: Call, frame: Frame): Value | undefined {
  const [self, other] = call.arguments;
  const callee = self && !other ? receiverOf(call, /^bind$/) : undefined;
  const target = callee && evaluate(callee, frame);
  if (!self || target?.kind !== 'function') return undefined;
  const value = unknown(frame.at(call));
  bound.set(value, { target, self: deferred(self, frame) });
  return value;
}

/** The function of the project that a value runs when it is called. */
export function callableOf(value: SingleValue): Callable | undefined {
  return value.kind === 'function' ? { target: value } : bound.get(value);
}

/** The frame in which it runs for a caller that is not followed, such as a library. */
export function frameOfCallable({ target, self }: Callable, activation: Activation): Frame {
  const { closure, module, node } = target;
  const own = self ?? activation.self ?? memberFrame(node, closure, closure).self;
  return new Frame(closure.evaluation, module, node, { ...activation, parent: closure, self: own });
}
