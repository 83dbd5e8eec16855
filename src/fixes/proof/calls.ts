// Where a value goes that is called, or passed to a call.
import { pathOf, type SingleValue } from '../../evaluate/index.ts';
import { isNamedLikeHelper } from '../../heuristics/tool-words.ts';
import { SDKS } from '../../sdks/index.ts';
import { receiverOf, type Call } from '../../syntax/calls.ts';
import { constructorOf, thisHolderOf } from '../../syntax/classes.ts';
import { variableOf, type Node, type Place } from '../../syntax/module.ts';
import { dottedPath, literalText, unwrap } from '../../syntax/nodes.ts';
import { behind, STEP, type Holding, type Path } from './holding.ts';
import { enterCallback, followIntoMethod } from './methods.ts';
import { store, valuesAt } from './targets.ts';

export function followCallee(holding: Holding, call: Call): void {
  const [step, ...rest] = holding.path;
  if (step === STEP.result || step === STEP.instance) holding.pass(call, rest);
  else if (step === undefined) holding.use('read');
}

/** A spread argument stands for each of its items. */
export function followArgument(holding: Holding, call: Call): void {
  const { node, module, path, tracer } = holding;
  const place = { node: call, module };
  if (tracer.endpoints.sends(place)) return holding.use('sent', call);
  const callee = unwrap(call.callee);
  const position = call.arguments.findIndex((one) => one === node);
  const root = callee.type === 'MemberExpression' ? unwrap(callee.object) : callee;
  const isGlobal = root.type === 'Identifier' && !variableOf(module, root);
  const isCounted = !call.arguments.slice(0, position + 1).some(({ type }) => type === 'SpreadElement');
  if (isGlobal && followGlobal(holding, call, dottedPath(callee), isCounted ? position : undefined)) return;
  const callees = valuesAt({ node: callee.type === 'Super' ? baseOf(callee) : callee, module }, tracer);
  // `this.run.bind(this)` gives a method the `this` that it is taken to have anyway.
  if (node.type === 'ThisExpression' && position === 0 && isOwnMethod(receiverOf(call, /^bind$/))) return;
  const isOwn = callees.some(({ kind }) => kind === 'function' || kind === 'class');
  if (!isOwn && callee.type === 'MemberExpression' && followIntoMethod(holding, call, callee, position)) return;
  for (const value of callees) {
    if (isHelper(value) && !tracer.endpoints.isForeign(place)) holding.pass(call, [STEP.wrapped, ...path]);
    else enter(holding, value, isCounted ? position : undefined, path, place);
  }
}

function isOwnMethod(node: Node | undefined): boolean {
  return node?.type === 'MemberExpression' && node.object.type === 'ThisExpression';
}

function baseOf(keyword: Node): Node {
  const member = thisHolderOf(keyword);
  return (member?.type === 'MethodDefinition' && member.parent.parent.superClass) || keyword;
}

/** An SDK's function that wraps a tool or a schema, such as `betaTool` or `jsonSchema`. A client's method is none. */
function isHelper(callee: SingleValue): boolean {
  return (
    callee.kind === 'external' &&
    isNamedLikeHelper(callee.key) &&
    !pathOf(callee).includes('(') &&
    SDKS.some(({ packages }) => packages?.test(callee.source))
  );
}

/** Gives the value to a parameter, or without a position to all. With `call`, only that gets what comes back of it. */
export function enter(
  holding: Holding,
  callee: SingleValue,
  position: number | undefined,
  path: Path | undefined,
  call?: Place,
): void {
  if (!path || callee.kind === 'primitive' || (callee.kind === 'external' && callee.key === 'Boolean')) return;
  const { module } = callee;
  const own = callee.kind === 'function' ? callee.node : undefined;
  const target = callee.kind === 'class' ? constructorOf(callee.node) : own;
  if (!target || module.scopes.readsArguments(target)) return holding.escape();
  const entry = call && { call, callee: { node: target, module }, outer: holding.entry };
  const parameters = target.params.filter((one) => one.type !== 'Identifier' || one.name !== 'this');
  for (const [index, node] of parameters.entries()) {
    const isRest = node.type === 'RestElement';
    if (position !== undefined && (isRest ? position < index : position !== index)) continue;
    holding.pass({ node, module }, isRest ? [STEP.item, ...path] : path, 'target', entry);
  }
}

/** Whether a global function is one whose effect is known. */
function followGlobal(holding: Holding, call: Call, name: string, position: number | undefined): boolean {
  const { path } = holding;
  const [first, second] = call.arguments;
  const give = (result: Path | undefined): true => (holding.pass(call, result), true);
  if (name.startsWith('console.')) return (holding.use('logged', call), true);
  if (name === 'Object.assign' && first) {
    if (path.length === 0) holding.use('read');
    if (position !== 0) store(holding, first, path);
    return give(path);
  }
  if (position !== 0) return false;
  switch (name) {
    case 'structuredClone':
    case 'Object.freeze':
    case 'Object.seal':
    case 'Promise.resolve':
    case 'Promise.all':
      return give(path);
    case 'Buffer.from':
      return path[0] === STEP.json && give(path);
    case 'JSON.stringify':
      return (!second || second.type === 'Literal') && give([STEP.json, ...path]);
    case 'JSON.parse':
      return !second && path[0] === STEP.json && give(path.slice(1));
    case 'Object.values':
      return give(behind(STEP.item, holding.under(undefined)));
    case 'Object.entries':
      return give(behind(STEP.item, behind('1', holding.under(undefined))));
    case 'Array.from':
    case 'Set': {
      const item = holding.inItems();
      if (!second) return give(behind(STEP.item, item));
      enterCallback(holding, second, [0], item);
      return true;
    }
    case 'Map':
    case 'Object.fromEntries': {
      const [index, ...rest] = holding.inItems() ?? [];
      if (index === '0' && rest.length === 0) return give([STEP.key]);
      // The value itself may be the first of a pair, and so a key.
      if (rest.length === 0) holding.use('read');
      return give([name === 'Map' ? STEP.mapped : STEP.any, ...rest]);
    }
    case 'Object.keys':
    case 'Object.hasOwn':
      holding.list(second && literalText(second));
      return true;
    case 'Object.defineProperty':
      // How a compiler marks its output: `Object.defineProperty(exports, '__esModule', …)`.
      return second !== undefined && literalText(second) === '__esModule';
    case 'Array.isArray':
    case 'Boolean':
      return path.length > 0;
    default:
      return false;
  }
}
