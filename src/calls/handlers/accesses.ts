// Where a handler counts on something that its tool's schema does not promise.
import { isLogged } from '../../heuristics/logging-calls.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { Tool } from '../../sdks/types.ts';
import { targetOf } from '../../syntax/bindings.ts';
import { jumpsOutOf } from '../../syntax/jumps.ts';
import type { Place } from '../../syntax/module.ts';
import { contains, ownerOf, unwrap } from '../../syntax/nodes.ts';
import { appendTo, getOrCreate } from '../../util/maps.ts';
import { conditionsOf } from '../results/conditions.ts';
import { ANY_KEY, type Read } from '../trace/input-tracer.ts';
import { trailOf } from '../trace/scenario.ts';
import { enumFaultsOf } from './enums.ts';
import { handlingOf } from './handlers.ts';
import { parametersOf, type Parameter } from './parameters.ts';
import { misreadingsOf } from './unread.ts';
import { forkOn, usesOfValue, type ValueUse } from './values.ts';

export type AccessFault = { readonly key: string; readonly at: Place } & (
  | { readonly kind: 'undeclared' | 'optional' | 'default' }
  | { readonly kind: 'value'; readonly value: string; readonly meant: string | undefined }
  | { readonly kind: 'case'; readonly values: readonly string[] }
);

export function accessFaultsOf(tool: Tool, file: FileAnalysis): AccessFault[] {
  const parameters = parametersOf(tool);
  const handlers = parameters ? (handlingOf(tool, file)?.handlers ?? []) : [];
  const [handler] = handlers;
  const input = handler?.input();
  // Code that is not followed may check the input, or fill it in.
  if (!parameters || !handler || !input || input.escapes.some(({ how }) => how === 'unknown' || how === 'computed')) {
    return [];
  }
  const byKey = new Map<string, Read[]>();
  for (const read of input.reads) appendTo(byKey, read.key, read);
  const known = new Map<Read, readonly ValueUse[]>();
  const usesOf = (reads: readonly Read[]): ValueUse[] =>
    reads.flatMap((read) =>
      getOrCreate(known, read, () => usesOfValue(read, handler.scenario, isAtRisk(parameters.all.get(read.key)))),
    );
  const misread = new Set(misreadingsOf(tool, file).map(({ read }) => read.key));

  return [...byKey].flatMap(([key, reads]): AccessFault[] => {
    if (input.settled.has(key) || misread.has(key)) return [];
    const parameter = parameters.all.get(key);
    const plain = reads.filter(({ held }) => !held.isCopy);
    const mayLack = !input.settled.has(ANY_KEY) && (parameter ? parameter.isOptional : parameters.isComplete);
    const lacking = mayLack ? plain.filter((read) => mayBeUndefined(read, parameter)) : [];
    const harms = ({ kind, defaults, at, isText, isPassed }: ValueUse): boolean =>
      defaults.length === 0 &&
      !isText &&
      (kind === 'dereferenced' || (kind === 'text' && !parameter && !isLogged(at))) &&
      input.isOwn(at) &&
      // `label(title, false)` may never get to the use of its first argument.
      !(isPassed && conditionsOf(at).length > 0);
    const isSafe = (use: ValueUse): boolean =>
      usesOf(reads).some((test) => guards(test, use)) || usesOf(input.reads).some((test) => discriminates(test, use));
    const harm = usesOf(lacking).find((use) => harms(use) && !isSafe(use));
    const kind = parameter ? (parameter.hasDefault && 'default') || 'optional' : 'undeclared';

    return [
      ...(harm ? [{ key, kind, at: harm.at } as const] : []),
      ...(parameter?.values ? enumFaultsOf(key, parameter.values, usesOf(plain), input) : []),
    ];
  });
}

/** Nothing can go wrong with a required parameter that may have any value. */
function isAtRisk(parameter: Parameter | undefined): boolean {
  return !parameter || parameter.isOptional || parameter.values !== undefined;
}

function mayBeUndefined({ key, held: { parsed } }: Read, parameter: Parameter | undefined): boolean {
  if (!parsed) return true;
  const field = parsed.keys.get(key);
  return field ? field.mayBeUndefined === true : parsed.isComplete && parameter === undefined;
}

/** Whether a test of a value may keep a use of it from getting `undefined`. */
function guards(test: ValueUse, use: ValueUse): boolean {
  if (test.kind !== 'tested' && test.kind !== 'compared') return false;
  const { node, module } = test.at;
  const { within } = test;
  if (within) return trailOf(use.at).some((one) => one.module === module && contains(within, one.node));
  if (module !== use.at.module || ownerOf(node) !== ownerOf(use.at.node)) return true;
  if (node.range[0] > use.at.node.range[0]) return false;
  const fork = forkOn(node);
  if (!fork || contains(fork, use.at.node)) return true;
  // A flag may be asked later, and `if (!id) fail()` may never come back.
  if (fork.type !== 'IfStatement') {
    return fork.type === 'LogicalExpression'
      ? fork.operator === '&&' && targetOf(fork) !== undefined
      : fork.type !== 'ConditionalExpression';
  }
  const asksForIt = unwrap(fork.test) === node && !fork.alternate;
  return !asksForIt || jumpsOutOf(fork, module).size > 0;
}

/** `if (input.action === 'rename') input.title.trim()`: a parameter may be needed only together with another. */
function discriminates(test: ValueUse, use: ValueUse): boolean {
  const fork = test.kind === 'tested' || test.kind === 'compared' ? forkOn(test.at.node) : undefined;
  if (!fork) return false;
  const { module } = test.at;
  const returns = (): boolean => [...jumpsOutOf(fork, module)].some(({ type }) => type === 'ReturnStatement');
  return trailOf(use.at).some(({ node, module: home }) => {
    if (home !== module || node === test.at.node) return false;
    if (contains(fork, node)) return node.range[0] > test.at.node.range[0];
    return (
      test.kind === 'compared' &&
      fork.range[1] <= node.range[0] &&
      fork.parent !== undefined &&
      contains(fork.parent, node) &&
      returns()
    );
  });
}
