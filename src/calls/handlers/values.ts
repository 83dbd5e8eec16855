// What a handler does with the value of one key: through its variables, and into the functions that it gives that to.
import { descend, frameAround, type Frame, type ProgramPoint } from '../../evaluate/index.ts';
import { isLogging } from '../../heuristics/logging-calls.ts';
import { isEquality } from '../../syntax/access-paths.ts';
import { readersOf, targetOf } from '../../syntax/bindings.ts';
import { callOf, isCall, type Call } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import { importedAs } from '../../syntax/imports.ts';
import { variableOf, type Module, type Node } from '../../syntax/module.ts';
import { isFunction, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { calleesOf } from '../trace/callees.ts';
import type { Read } from '../trace/input-tracer.ts';
import { readersFor } from '../trace/readers.ts';
import type { Scenario } from '../trace/scenario.ts';

export interface ValueUse {
  readonly at: ProgramPoint;
  /**
   * - `dereferenced`: `undefined` would throw here.
   * - `text`: it is put into a string.
   * - `compared`: it is the subject of a comparison or a `switch`.
   * - `tested`: a condition or an assertion looks at it in another way, or its variable is given another value.
   */
  readonly kind: 'dereferenced' | 'text' | 'compared' | 'tested';
  /** The defaults that it has been given on the way. */
  readonly defaults: readonly Node[];
  /** It is in a function that has been handed this value alone, and may get others from elsewhere. */
  readonly isPassed: boolean;
  /** It has been through `String()`, so it is never undefined. */
  readonly isText?: boolean;
  /** The only code that a test guards, as `tags?.map(…)` does its callback. */
  readonly within?: Node;
}

type Way = Pick<ValueUse, 'defaults' | 'isPassed' | 'isText'>;

/** `looksFar` also follows it into other files, which costs their parse. */
export function usesOfValue({ at }: Read, scenario: Scenario, looksFar: boolean): ValueUse[] {
  const uses: ValueUse[] = [];

  function bind(target: Node, frame: Frame, way: Way): void {
    const { module } = frame;
    const variable = target.type === 'Identifier' ? variableOf(module, target) : undefined;
    if (target.type === 'AssignmentPattern') {
      bind(target.left, frame, { ...way, defaults: [...way.defaults, target.right] });
    } else if (target.type === 'ObjectPattern' || target.type === 'ArrayPattern') {
      uses.push({ ...way, at: frame.at(target), kind: 'dereferenced' });
    } else if (variable?.references.every((one) => !one.isWrite() || one.identifier === target)) {
      const home = frameAround(variable.scope.block, frame);
      for (const reader of scenario.reached(readersFor(target, undefined, module), home)) follow(reader, way);
    }
  }

  function pass(call: Call, argument: ProgramPoint, way: Way): void {
    const { frame, module } = argument;
    const callee = unwrap(call.callee);
    const isLocal =
      callee.type === 'MemberExpression' ? callee.object.type === 'ThisExpression' : !importedAs(callee, module);
    const isFollowed = !way.isPassed && (isLocal || (looksFar && importedAs(callee, module) !== undefined));
    const frames = isFollowed ? calleesOf(call, frame).frames : [];
    const index = call.arguments.findIndex((one) => unwrap(one) === argument.node);
    for (const one of frames) {
      const parameter = isFunction(one.scope) ? one.scope.params[index] : undefined;
      if (parameter) bind(parameter, one, { ...way, isPassed: true });
    }
    if (globalPathOf(callee, module) === 'String') follow(frame.at(call), { ...way, isText: true });
    const isAssertion = call.parent.type === 'ExpressionStatement' && !isLogging(call, module);
    if (isAssertion || isAskedFor(call, module)) uses.push({ ...way, at: argument, kind: 'tested' });
  }

  function follow(point: ProgramPoint, way: Way): void {
    const { frame } = point;
    const outer = withWrappers(point.node);
    const { parent } = outer;
    if (!parent || !scenario.spend()) return;
    const kind = kindOfUse(point.node, outer, parent);
    if (kind) uses.push({ ...way, at: point, kind });
    else if (parent.type === 'MemberExpression' && parent.object === outer) {
      // `tags?.length`
      const within = isAskedFor(parent, point.module) ? undefined : chainAround(parent);
      uses.push({ ...way, at: point, kind: 'tested', ...(within && { within }) });
    }
    if (parent.type === 'VariableDeclarator') descend(() => bind(parent.id, frame, way));
    else if (parent.type === 'LogicalExpression' && parent.left === outer && parent.operator !== '&&') {
      follow(frame.at(parent), { ...way, defaults: [...way.defaults, parent.right] });
    } else if (isCall(parent) && parent.callee !== outer) pass(parent, point, way);
  }

  const start = { defaults: [], isPassed: false };
  if (at.node.type === 'Property') bind(at.node.value, at.frame, start);
  else if (at.node.type === 'MemberExpression' && !callOf(at.node)) follow(at, start);
  else uses.push({ ...start, at, kind: 'tested' });
  return uses;
}

function kindOfUse(node: Node, outer: Node, parent: Node): ValueUse['kind'] | undefined {
  // `input.title!` says that the author knows it to be there.
  if (node.parent?.type === 'TSNonNullExpression') return 'tested';
  if (isEquality(parent) || parent.type === 'SwitchStatement') return 'compared';
  switch (parent.type) {
    case 'MemberExpression':
      if (parent.object === outer && !parent.optional) return 'dereferenced';
      return isInCondition(parent) ? 'tested' : undefined;
    case 'ForOfStatement':
      return 'dereferenced';
    case 'SpreadElement':
      return parent.parent.type === 'ObjectExpression' ? undefined : 'dereferenced';
    case 'TemplateLiteral':
      return parent.parent.type === 'TaggedTemplateExpression' ? undefined : 'text';
    case 'BinaryExpression':
      if (parent.operator !== '+') return 'tested';
      return [parent.left, parent.right].some((side) => side.type === 'Literal' && typeof side.value === 'string')
        ? 'text'
        : undefined;
    default:
      return parent.type === 'UnaryExpression' || isInCondition(node) ? 'tested' : undefined;
  }
}

const IN_CONDITION = /^(?:(?:Logical|Unary|Binary|Member|Call|Chain|Await|TS\w+)Expression)$/;

/** The `if`, `?:`, `switch`, loop or `&&` whose choice an expression bears on. Undefined if there is none. */
export function forkOn(expression: Node): Node | undefined {
  let found: Node | undefined;
  for (let node = expression, { parent } = node; parent; node = parent, { parent } = node) {
    if (('test' in parent && parent.test === node) || parent.type === 'SwitchStatement') return parent;
    if (!IN_CONDITION.test(parent.type)) break;
    if (parent.type === 'LogicalExpression' && parent.left === node && parent.operator !== '??') found = parent;
  }
  return found;
}

function isInCondition(node: Node): boolean {
  return forkOn(node) !== undefined;
}

/** Whether a value is in a condition, at once or as a flag: `const count = tags?.length ?? 0; if (count > 0) …` */
function isAskedFor(expression: Node, module: Module): boolean {
  let node = expression;
  while (node.parent && IN_CONDITION.test(node.parent.type)) node = node.parent;
  const flag = targetOf(node);
  return isInCondition(expression) || (flag !== undefined && readersOf(flag, module).some(isInCondition));
}

function chainAround(node: Node): Node {
  return node.type === 'ChainExpression' || !node.parent ? node : chainAround(node.parent);
}
