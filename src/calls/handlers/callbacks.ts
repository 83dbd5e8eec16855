// The handlers that a definition carries.
import {
  callableOf,
  candidatesOf,
  frameOfCallable,
  isUndefined,
  Origin,
  slotOf,
  unknown,
  type Frame,
  type Slot,
} from '../../evaluate/index.ts';
import { HANDLER_KEYS } from '../../heuristics/handler-keys.ts';
import { ingredientsOf } from '../../model/lineage.ts';
import { schemaLibraryOf } from '../../schema/libraries/index.ts';
import { isRawShape } from '../../schema/libraries/zod/index.ts';
import { callbackOf } from '../../sdks/tools.ts';
import type { Callback, Tool } from '../../sdks/types.ts';
import { once } from '../../util/once.ts';
import { InputTracer } from '../trace/input-tracer.ts';
import { Scenario } from '../trace/scenario.ts';
import type { Handler, Input } from './handlers.ts';
import { isNearParameter, parametersOf } from './parameters.ts';

/** The mark of the argument that a handler is called with. */
export const INPUT_MARK = Symbol('input');

/** The library may pass more arguments, of which nothing is known. */
const ARGUMENTS = 4;

/** None unless every candidate is a function of the project. */
export function callbackHandlersOf(callback: Callback, tool: Tool): Handler[] {
  const { function: slot, parser, self, isPresumed, hooks = [] } = callback;
  const values = candidatesOf(slot.value).filter(({ value }) => !isUndefined(value));
  const callables = values.flatMap(({ value }) => callableOf(value) ?? []);
  return (callables.length === values.length ? callables : []).map((callable) => {
    const { target } = callable;
    const scenario = new Scenario();
    const other = unknown(target, 'it is an argument of a handler');
    const argumentAt = (index: number): Slot =>
      slotOf(index === 0 && !isPresumed ? { ...other, origin: new Origin(INPUT_MARK) } : other);
    const frame = frameOfCallable(callable, {
      scenario,
      self,
      args: Array.from({ length: ARGUMENTS }, (_, index) => argumentAt(index)),
    });
    const input = once(() => {
      if (isPresumed) return presumedInputOf(frame, scenario, tool);
      const own = traced(frame, scenario, { parser });
      return { ...own, settled: new Set([...own.settled, ...hooks.flatMap(keysReadBy)]) };
    });
    return { place: target, code: [{ nodes: [target.node], frame }], scenario, input };
  });
}

/** `needsApproval: ({ amount }) => amount > 100` gives a parameter an effect too. */
function keysReadBy({ function: { value }, under }: NonNullable<Callback['hooks']>[number]): string[] {
  const [callable] = candidatesOf(value).flatMap((one) => callableOf(one.value) ?? []);
  if (!callable) return [];
  const scenario = new Scenario();
  const args = [slotOf(unknown(callable.target, 'it is an argument of a handler'))];
  return traced(frameOfCallable(callable, { scenario, args }), scenario, { under }).reads.map(({ key }) => key);
}

interface Argument {
  readonly position?: string;
  readonly under?: readonly string[];
  readonly parser?: Slot | undefined;
  readonly isCopy?: boolean;
}

function traced(frame: Frame, scenario: Scenario, { position = '0', under = [], parser, isCopy }: Argument): Input {
  frame.evaluation.refill();
  const tracer = new InputTracer(scenario, () => true);
  const held = { under, isOwn: true, isCopy };
  const schema = parser?.value;
  const isParser = schema !== undefined && (schemaLibraryOf(schema) !== undefined || isRawShape(schema));
  const parsed = isParser ? tracer.parsedBy(schema, held) : held;
  if (parsed) tracer.bindArgument(frame, position, parsed);
  else tracer.events.push({ kind: 'escape', at: frame.at(frame.scope), how: 'unknown', isOwn: true });
  const { reads, settled, escapes, mentions, isOwn } = tracer;
  return { reads, settled, escapes, mentions, isOwn };
}

/**
 * A registry that is not followed may pass the input first, second or inside a context, and may have added to it. It is
 * the one from which a parameter of the tool is read.
 */
function presumedInputOf(frame: Frame, scenario: Scenario, tool: Tool): Input | undefined {
  const declared = parametersOf(tool)?.all;
  const from = (argument: Argument): Input => traced(frame, scenario, { ...argument, isCopy: true });
  const fits = ({ reads }: Input): boolean => reads.some(({ key }) => declared && isNearParameter(key, declared));
  const first = from({});
  if (fits(first) || declared?.size === 0) return first;
  const keys = [...new Set(first.reads.map(({ key }) => key))].slice(0, ARGUMENTS);
  const others = [...keys.map((key) => ({ under: [key] })), { position: '1' }];
  return others.map(from).find(fits) ?? (first.escapes.length > 0 ? first : undefined);
}

/** The function that a definition, or what it is converted from, has beside its schema. */
export function methodOf({ part: { value } }: Tool): Callback | undefined {
  for (const owner of [value, ...ingredientsOf(value)]) {
    const key = owner.kind === 'object' ? HANDLER_KEYS.find((one) => owner.entries.has(one)) : undefined;
    const callback = key === undefined ? undefined : callbackOf({ value: owner }, key);
    if (callback) return { ...callback, self: slotOf(owner), isPresumed: true };
  }
  return undefined;
}
