import type { TSESTree } from '@typescript-eslint/utils';
import type { Call } from '../../syntax/calls.ts';
import { constructorOf } from '../../syntax/classes.ts';
import { enumerationBinding } from '../../syntax/enumerations.ts';
import {
  ITERATING_METHODS,
  iterationOf,
  PICKING_METHODS,
  SELECTING_METHODS,
  type Iteration,
} from '../../syntax/iterations.ts';
import { variableOf, type Node } from '../../syntax/module.ts';
import { dottedPath, isFunction, nameOf, unwrap, type FunctionNode } from '../../syntax/nodes.ts';
import { framesAt } from '../interpret/contexts.ts';
import { evaluate } from '../interpret/expressions.ts';
import { candidatesOf, choiceOf } from '../values/choice.ts';
import { guard } from '../values/guard.ts';
import type { SingleValue, Value } from '../values/value.ts';
import { cleanUpOf, type CleanUp } from './clean-ups/summary.ts';
import { usesOfHolder } from './flow-holders.ts';
import { usesOf, usesOfPattern } from './flow.ts';
import {
  copiedInto,
  directUse,
  loosened,
  lostAt,
  marked,
  narrow,
  NO_USES,
  partUse,
  union,
  type Source,
  type Use,
} from './uses.ts';

const INSERTING = new Set(['push', 'unshift', 'add', 'set', 'splice', 'fill']);
const REMOVING = new Set(['pop', 'shift', 'delete', 'clear', 'sort', 'reverse', 'copyWithin']);

/** The uses of a value whose method is called, or nothing if that is no method of a list or a `Map`. */
export function usesAsReceiver(call: TSESTree.CallExpression, method = '', source: Source): readonly Use[] | undefined {
  const uses: Use[] = [];
  const items = (find: () => readonly Use[]): number => uses.push(partUse(call, source, undefined, find));
  const result = (): readonly Use[] => usesOf(call, source);
  const [callback] = call.arguments;
  if (INSERTING.has(method) || REMOVING.has(method)) uses.push(directUse('write', call, source));
  if (callback && ITERATING_METHODS.has(method)) items(() => usesInCallback(callback, 0, call, source));
  if (callback && (method === 'reduce' || method === 'reduceRight')) {
    items(() => usesInCallback(callback, 1, call, source));
  }
  if (SELECTING_METHODS.has(method) || method === 'concat') items(() => narrow(result(), undefined));
  if (PICKING_METHODS.has(method) || method === 'get') items(result);
  if (method === 'flat') {
    items(() =>
      union([result(), narrow(result(), undefined)].map((one) => one.filter(({ kind }) => kind !== 'write'))),
    );
  }
  if (method === 'entries') items(() => narrow(narrow(result(), undefined), '1'));
  return uses.length > 0 ? uses : undefined;
}

/** The uses of what a `reduce` has so far: in its next round, or as its result. */
export function usesOfTotal({ callback }: Iteration, call: Call, source: Source): readonly Use[] {
  return loosened(union([usesInCallback(callback, 0, call, source), usesOf(call, source)]));
}

function usesInCallback(callback: Node, index: number, call: Call, source: Source): readonly Use[] {
  const inline = unwrap(callback);
  if (isFunction(inline)) return inline.params[index] ? usesOfPattern(inline.params[index], source) : NO_USES;
  return usesInCallee(valueOf(callback, source), index, call, source);
}

/** What an expression may be, whoever calls the function around it. Undefined if that depends on an open search. */
export function valueOf(node: Node, { module, evaluation }: Source): Value | undefined {
  return evaluation.searches.aside(() => {
    const anchor = evaluation.frameOf(module);
    // `for (const step of steps) step(request)` calls each of them.
    const isOfRound = node.type === 'Identifier' && enumerationBinding(node, module) !== undefined;
    const frames = framesAt({ node, module }, isOfRound ? { anchor, callers: 0 } : { anchor, folded: true });
    const branches = frames
      .slice(0, isOfRound ? undefined : 1)
      .map((frame) => ({ value: evaluate(node, frame), when: [guard('maybe')] }));
    return branches.length > 0 ? choiceOf({ node, module }, branches) : undefined;
  });
}

/** The uses of a value that is passed to a call. For a spread argument, those of each of its items. */
export function usesAsArgument(node: Node, call: Call, source: Source): readonly Use[] {
  const { module, evaluation } = source;
  const read: readonly Use[] = [directUse('read', node, source)];
  const callee = unwrap(call.callee);
  const path = dottedPath(callee);
  if (evaluation.libraries.onlyReads(call) || evaluation.libraries.isLoggingCall?.(call, module)) return read;
  const position = call.arguments.findIndex((one) => one === node);
  const iteration = iterationOf(call, module);
  if (iteration?.kind === 'from' && position === 0) {
    return [partUse(call, source, undefined, () => usesInCallback(iteration.callback, 0, call, source))];
  }
  if (iteration?.kind === 'fill' && position === 1) {
    return union([usesInCallback(iteration.callback, 0, call, source), usesOf(call, source)]);
  }
  if (iteration?.kind === 'fold' && position === 1) return copiedInto(call, source, () => usesOf(call, source));
  if (iteration?.kind === 'reduce' && position === 1) return usesOfTotal(iteration, call, source);
  const root = callee.type === 'MemberExpression' ? unwrap(callee.object) : callee;
  const isGlobal = root.type === 'Identifier' && !variableOf(module, root);
  const known = isGlobal ? usesInGlobal(path, position, node, call, source) : undefined;
  if (known) return known;

  const method = callee.type === 'MemberExpression' ? (nameOf(callee) ?? '') : '';
  if (callee.type === 'MemberExpression' && INSERTING.has(method)) {
    return union([read, narrow(usesOfHolder(callee.object, source), undefined)]);
  }
  if (method === 'concat') {
    return union([narrow(usesOf(call, source), undefined), copiedInto(call, source, () => usesOf(call, source))]);
  }
  const isCounted = !call.arguments.slice(0, position + 1).some(({ type }) => type === 'SpreadElement');
  return usesInCallee(valueOf(callee, source), isCounted ? position : undefined, call, source, read);
}

/** Globals that neither change an argument nor hand it back. */
const READING_GLOBAL =
  /^(?:JSON\.|console\.|Object\.(?:keys|hasOwn)$|Array\.isArray$|(?:structuredClone|String|Boolean|fetch|Response|\w*Error)$)/;

function usesInGlobal(
  name: string,
  position: number,
  node: Node,
  call: Call,
  source: Source,
): readonly Use[] | undefined {
  const result = (): readonly Use[] => usesOf(call, source);
  const [target] = call.arguments;
  switch (name) {
    case 'Object.freeze':
    case 'Object.seal':
    case 'Promise.resolve':
    case 'Promise.all':
      return result();
    case 'Object.assign':
      if (position > 0 && target) {
        return copiedInto(call, source, () => union([result(), usesOfHolder(target, source)]));
      }
      return unwrap(node).type === 'ObjectExpression'
        ? copiedInto(call, source, result)
        : [directUse('write', call, source), ...result()];
    case 'Object.values':
    case 'Array.from':
    case 'Set':
      return call.arguments.length > 1 ? undefined : copiedInto(call, source, result);
    case 'Object.entries':
      return [partUse(call, source, undefined, () => narrow(narrow(result(), undefined), '1'))];
    case 'Object.fromEntries':
    case 'Map':
      return [partUse(call, source, undefined, () => copiedInto(call, source, result))];
    default:
      return READING_GLOBAL.test(name) ? [directUse('read', node, source)] : undefined;
  }
}

/** The uses of an argument inside whatever is called. Without an index, it may land in any parameter. */
function usesInCallee(
  callee: Value | undefined,
  index: number | undefined,
  call: Call,
  source: Source,
  read = NO_USES,
): readonly Use[] {
  const { module, evaluation } = source;
  const escape: readonly Use[] = [directUse('escape', call, source)];
  const unread = (value?: SingleValue): readonly Use[] =>
    evaluation.libraries.isInspecting?.(value, call) ? read : escape;
  const candidates = callee ? candidatesOf(callee) : [];
  const uses = candidates.map(({ value }) => {
    if (value.kind === 'primitive') return NO_USES;
    if (value.kind === 'external' && (evaluation.libraries.isKnown(value.source) || value.key === 'Boolean')) {
      return read;
    }
    const target = functionRunBy(value);
    if (!target) return unread(value);
    const cleanUp = value.kind === 'function' ? cleanUpOf(value, { node: call, module }) : undefined;
    if (cleanUp) return usesInCleanUp(cleanUp, candidates.length === 1 ? index : undefined, call, source);
    const inner = { module: value.module, evaluation };
    if (value.module.scopes.readsArguments(target)) return escape;
    const parameters = target.params.filter((one) => one.type !== 'Identifier' || one.name !== 'this');
    const found = parameters.map((parameter, position) => {
      if (parameter.type === 'RestElement') {
        return index === undefined || index >= position
          ? narrow(usesOfPattern(parameter.argument, inner), undefined)
          : NO_USES;
      }
      return index === undefined || index === position ? usesOfPattern(parameter, inner) : NO_USES;
    });
    const isCertain = index !== undefined && candidates.length === 1 && value.kind === 'function';
    const all = isCertain ? union(found) : loosened(union(found));
    if (!evaluation.spend(all.length)) return lostAt({ node: call, module, evaluation });
    return marked(all, (use) => ({ via: [{ call, module, callee: target }, ...(use.via ?? [])] }));
  });
  return callee ? union(uses) : unread();
}

/** A clean-up that changes nothing in place is still an escape, for whoever needs to see every read. */
function usesInCleanUp(cleanUp: CleanUp, index: number | undefined, call: Call, source: Source): readonly Use[] {
  const escape = { ...directUse('escape', call, source), cleanUp };
  const { isInPlace, isIdentity, returned } = cleanUp;
  if (!(isInPlace || isIdentity) || returned === undefined || (index ?? returned) !== returned) return [escape];
  const result = usesOf(call, source);
  if (iterationOf(call, source.module)) return [escape, ...narrow(result, undefined)];
  return [escape, ...(isIdentity && index === returned ? result : loosened(result))];
}

function functionRunBy(callee: Value): FunctionNode | undefined {
  if (callee.kind === 'class') return constructorOf(callee.node);
  return callee.kind === 'function' ? callee.node : undefined;
}
