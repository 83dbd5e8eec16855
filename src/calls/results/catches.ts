// Whether a `catch` gives up or recovers. That is told from what its answer is made of, never from its wording.
import { candidatesOf, descend, evaluate, type Frame, type ProgramPoint } from '../../evaluate/index.ts';
import { marksFailure } from '../../heuristics/failure-marks.ts';
import { isShowing } from '../../heuristics/logging-calls.ts';
import { declarationOf, readersOf } from '../../syntax/bindings.ts';
import { isCall, receiverOf, type Call } from '../../syntax/calls.ts';
import { jumpsOutOf } from '../../syntax/jumps.ts';
import { variableOf, type Module, type Node } from '../../syntax/module.ts';
import { contains, isFunction, ownerOf, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { namesKey, someNode } from '../../syntax/walk.ts';
import { isWork } from '../dispatch/work.ts';
import { roleOfValue } from '../origins.ts';
import { trailOf } from '../trace/scenario.ts';
import { conditionsOf } from './conditions.ts';
import { inner, isRejectionHandler, wayOf, writesTo, type Source } from './sources.ts';

/** A `catch` clause, or a function that a rejected promise calls. */
export interface Catch extends ProgramPoint {
  /** The binding of what was thrown. */
  readonly error: Node | undefined;
}

export function catchAround({ node: start, frame: from }: ProgramPoint): Catch | undefined {
  let node: Node | undefined = start;
  while (node && node.type !== 'CatchClause' && (node === start || !isFunction(node))) node = node.parent;
  let frame = from;
  while (node && frame.parent && !contains(frame.scope, node)) frame = frame.parent;
  if (node?.type === 'CatchClause') return { ...frame.at(node), error: node.param ?? undefined };
  return node && isFunction(node) && isRejectionHandler(frame)
    ? { ...frame.at(node), error: node.params[0] }
    : undefined;
}

/**
 * - `error`: what was thrown.
 * - `words`: a string that is written in the `catch`.
 * - `state`: something that the program keeps, which may be a setting as well as an earlier answer.
 * - `data`: the outcome of work, or something that is looked up.
 *
 * What a function is given, such as the tool's input, is none of these.
 */
export type Ingredient = 'error' | 'words' | 'state' | 'data';

const MOST_PARTS = 300;

/** A linter or `grep` exits with 1 and has answered all the same. Node hands that over in the error. */
const OUTPUT = 'stdout';

/** What some expression is made of. */
export function ingredientsOf(start: ProgramPoint, caught: Catch): Set<Ingredient> {
  let parts = 0;
  const isInCatch = (at: ProgramPoint): boolean => at.module === caught.module && contains(caught.node, at.node);

  function ofAll(nodes: readonly (Node | null)[], at: ProgramPoint, seen: readonly Node[]): Ingredient[] {
    return nodes.flatMap((node) => (node ? of(inner({ at, keys: [] }, node).at, seen) : []));
  }

  function of(at: ProgramPoint, seen: readonly Node[]): Ingredient[] {
    return ((parts += 1) < MOST_PARTS && descend(() => ofNode(at, seen))) || ['data'];
  }

  function ofNode(at: ProgramPoint, seen: readonly Node[]): Ingredient[] {
    const { node } = at;
    const words: Ingredient[] = isInCatch(at) ? ['words'] : [];
    const all = (...nodes: (Node | null)[]): Ingredient[] => ofAll(nodes, at, seen);
    switch (node.type) {
      case 'Literal':
        return typeof node.value === 'string' && HAS_WORD.test(node.value) ? words : [];
      case 'TemplateLiteral':
        return [
          ...(node.quasis.some(({ value }) => HAS_WORD.test(value.raw)) ? words : []),
          ...all(...node.expressions),
        ];
      case 'BinaryExpression':
        return node.operator === 'instanceof' ? [] : all(node.left, node.right);
      case 'LogicalExpression':
        return all(node.left, node.right);
      case 'ConditionalExpression':
        return all(node.consequent, node.alternate);
      case 'UnaryExpression':
      case 'SpreadElement':
        return all(node.argument);
      case 'ArrayExpression':
        return all(...node.elements);
      case 'ObjectExpression':
        return all(...node.properties.map((one) => (one.type === 'Property' ? one.value : one)));
      case 'ThisExpression':
        return ['state'];
      case 'MemberExpression': {
        if (staticKey(node) === OUTPUT) return ['data'];
        const whole = all(node.object);
        return whole.includes('state') && staticKey(node) === undefined ? ['data'] : whole;
      }
      case 'Identifier':
        return ofVariable(at, seen);
      case 'CallExpression':
      case 'NewExpression':
        return ofCall(node, at, seen);
      case 'ArrowFunctionExpression':
        return node.expression ? all(node.body) : [];
      default:
        return ['data'];
    }
  }

  function ofCall(call: Call, at: ProgramPoint, seen: readonly Node[]): Ingredient[] {
    const given = ofAll(call.arguments, at, seen);
    const receiver = receiverOf(call, /./);
    const isAwaited = call.parent.type === 'AwaitExpression';
    if (receiverOf(call, /^(?:parse|safeParse)$/)) return given;
    if (given.includes('error') && !isAwaited) return given;
    const own = receiver ? ofAll([receiver], at, seen) : [];
    return own.includes('error') || (!isAwaited && !isWork(call, at.module)) ? [...own, ...given] : ['data'];
  }

  function ofVariable(at: ProgramPoint, seen: readonly Node[]): Ingredient[] {
    const { node, module, frame } = at;
    const variable = node.type === 'Identifier' ? variableOf(module, node) : undefined;
    const [name] = variable?.identifiers ?? [];
    if (!variable || !name || seen.includes(name)) return [];
    if (caught.error && module === caught.module && contains(caught.error, name)) return ['error'];
    if (variable.defs[0]?.type === 'Parameter' && !isCalledFrom(caught, frame)) return [];
    const writes = writesTo({ at, keys: [] });
    if (writes) {
      // What a loop runs over, or a pattern takes apart, is mostly the call and its input.
      const own = writes.filter(({ keys }) => keys[0] !== '[]');
      const found = own.flatMap((one) => of(one.at, [...seen, name]));
      return found.includes('data') && (isOfReply(at) || isAskedWith(at, caught)) ? ['state'] : found;
    }
    const isReassigned = variable.references.some((one) => one.isWrite() && !one.init);
    if (isReassigned) return ['data'];
    const isWhole = node.parent?.type !== 'MemberExpression' && evaluate(node, frame).kind !== 'primitive';
    return isWhole && /^(?:object|array)$/.test(evaluate(node, frame).kind) ? ['data'] : ['state'];
  }

  return new Set(of(start, []));
}

const HAS_WORD = /\p{L}{2}/u;

/** `const call = reply.content.find(…)` comes of a request, and is the question all the same. */
function isOfReply({ node, frame }: ProgramPoint): boolean {
  return candidatesOf(evaluate(node, frame)).some(({ value }) => roleOfValue(value)?.keys.includes('text') === false);
}

/** `const file = resolve(input.path); try { await read(file); }`: it is worked out on the spot, for the work that fails. */
function isAskedWith({ node, module }: ProgramPoint, caught: Catch): boolean {
  const attempt = caught.node.parent;
  const declaration = declarationOf(node, module);
  if (attempt?.type !== 'TryStatement' || module !== caught.module || declaration?.type !== 'VariableDeclarator') {
    return false;
  }
  const isGiven = (reader: Node): boolean => contains(attempt.block, reader) && isCall(withWrappers(reader).parent);
  return declaration.init?.type === 'CallExpression' && readersOf(node, module).some(isGiven);
}

function isCalledFrom(caught: Catch, frame: Frame): boolean {
  return trailOf(frame.at(frame.scope))
    .slice(1)
    .some(({ node, module }) => module === caught.module && contains(caught.node, node));
}

/** The last `catch` that a value has passed on its way, and the expression by which it has left that. */
export function lastCatchOf(source: Source): { caught: Catch; exit: Source } | undefined {
  let found: { caught: Catch; exit: Source } | undefined;
  for (const one of wayOf(source)) {
    const caught = catchAround(one.at);
    if (caught && (!found || caught.node === found.caught.node)) found = { caught, exit: one };
  }
  return found;
}

/** Whether an answer that comes out of a `catch` tells of the failure, and holds nothing that was asked for. */
export function givesUp(source: Source, caught: Catch, exit: Source): boolean {
  const path = wayOf(source);
  const inCatch = path.slice(0, path.indexOf(exit) + 1);
  const objects = inCatch.filter(({ at }) => at.node.type === 'ObjectExpression');
  const marks = objects.flatMap(({ at: { node } }) => (node.type === 'ObjectExpression' ? node.properties : []));
  const own = ingredientsOf(source.at, caught);
  const isText = source.at.node.type !== 'ObjectExpression' && source.at.node.type !== 'ArrayExpression';
  if (source.keys.includes(OUTPUT) || (source.keys.length > 0 && !own.has('error'))) return false;
  const isDeclared = (one: Node): boolean => marksFailure(one) && staticKey(one) !== 'error';
  if (marks.some(isDeclared)) return !isText || own.size > 0;
  if ([own, ...objects.map(({ at }) => ingredientsOf(at, caught))].some((one) => one.has('data'))) return false;
  if (own.has('error')) return true;
  if (!isText) return marks.some(marksFailure);
  // `return explain(error)`, which picks one of several fixed texts
  const isExplained = inCatch.some(({ at }) => isCall(at.node) && explains(at.node, at, caught));
  if (isExplained && evaluate(source.at.node, source.at.frame).kind === 'primitive') return true;
  const isFixed = own.has('words') && !own.has('state');
  return isFixed && isUnforeseen(caught) && !isExpected(exit.at, caught) && !retries(caught);
}

/** `catch { return 'No matches.' }` answers for one tool. No text does where the error is logged, or may be any tool's. */
function isUnforeseen({ node: handler, module }: Catch): boolean {
  const { parent } = handler;
  const dispatches =
    parent?.type === 'TryStatement' && parent.block.body.some(({ type }) => type === 'SwitchStatement');
  return (
    dispatches ||
    someNode([handler], module, (node) => isCall(node) && isShowing(node, module)) ||
    namesKey({ node: ownerOf(handler), module }, ['tool_use_id', 'toolUseId'])
  );
}

function explains(call: Call, at: ProgramPoint, caught: Catch): boolean {
  return call.parent.type !== 'AwaitExpression' && call.arguments.some((one) => readsError(one, at.module, caught));
}

function readsError(code: Node, module: Module, { error, module: home }: Catch): boolean {
  const isError = (node: Node): boolean => {
    const name = node.type === 'Identifier' ? variableOf(module, node)?.identifiers[0] : undefined;
    return name !== undefined && error !== undefined && contains(error, name);
  };
  return module === home && someNode([code], module, isError);
}

/** `if (error.code === 'ENOENT') return 'No notes yet.'`, or the same after a `throw` for any other error. */
function isExpected(exit: ProgramPoint, caught: Catch): boolean {
  return conditionsOf(exit).some(({ test, fork }) => {
    const throws = [...jumpsOutOf(fork, exit.module)].some(({ type }) => type === 'ThrowStatement');
    return readsError(test.node, exit.module, caught) && (throws || contains(fork, exit.node));
  });
}

/** A fixed text after more work may well say that this has succeeded. */
function retries(caught: Catch): boolean {
  const { node: root, module } = caught;
  return someNode([root], module, (node) => {
    if (node.type === 'AwaitExpression') return !readsError(node, module, caught) || 'skip';
    const call = node.type === 'ExpressionStatement' ? unwrap(node.expression) : undefined;
    return isCall(call) && !isShowing(call, module) && !readsError(call, module, caught) && isWork(call, module);
  });
}
