// The uses of what a value is stored in or returned to: an object, a variable, a field, the exports or a caller.
import type { TSESTree } from '@typescript-eslint/utils';
import { resultsOf } from '../../syntax/alternatives.ts';
import { bindingOf, declarationOf } from '../../syntax/bindings.ts';
import { callersOf } from '../../syntax/callers.ts';
import { accessesTo, callsOnInstancesOf } from '../../syntax/classes.ts';
import { mentionsOfExports } from '../../syntax/imports.ts';
import { iterationOf } from '../../syntax/iterations.ts';
import type { Node, Variable } from '../../syntax/module.ts';
import { functionAround, isFunction, nameOf, unwrap } from '../../syntax/nodes.ts';
import { scopeOf } from '../interpret/contexts.ts';
import { farFillersOf } from '../interpret/far-callers.ts';
import { descend } from '../limits.ts';
import { usesOfTotal, valueOf } from './flow-calls.ts';
import { remembered, usesOf, usesOfPattern } from './flow.ts';
import { loosened, lostAt, marked, narrow, NO_USES, outliving, union, type Source, type Use } from './uses.ts';

/** The uses of an object that something is stored in, also through the names that it was reached by. */
export function usesOfHolder(expression: Node, source: Source): readonly Use[] {
  const node = unwrap(expression);
  const uses =
    descend(() => usesThroughNames(node, source)) ??
    lostAt({ node, module: source.module, evaluation: source.evaluation });
  const declaration = declarationOf(node, source.module);
  const scope = declaration && (isFunction(declaration) ? declaration : scopeOf(declaration));
  return scope && scope !== scopeOf(node) ? outliving(uses, scope) : uses;
}

function usesThroughNames(node: Node, source: Source): readonly Use[] {
  const outer = (inner: Node): readonly Use[] => usesOfHolder(inner, source);
  if (node.type === 'ConditionalExpression') return loosened(union([outer(node.consequent), outer(node.alternate)]));
  if (node.type === 'LogicalExpression') return loosened(union([outer(node.left), outer(node.right)]));
  if (node.type === 'CallExpression') {
    const given = argumentsReturnedBy(node, source);
    return given.length > 0 ? loosened(union([usesOf(node, source), ...given.map(outer)])) : NO_USES;
  }
  const declaration = declarationOf(node, source.module);
  const own = usesOfPattern(node, source);
  if (declaration && isFunction(declaration)) {
    const index = declaration.params.findIndex(
      (parameter) => parameter.type === 'Identifier' && parameter.name === nameOf(node),
    );
    const { calls } = callersOf(declaration, source.module);
    const fills = calls.filter(
      (call) => index === 0 && /^(?:fill|reduce)$/.test(iterationOf(call, source.module)?.kind ?? ''),
    );
    const passed = calls.flatMap((call) => call.arguments[fills.includes(call) ? 1 : index] ?? []);
    return union([
      own,
      ...fills.map((call) => usesOf(call, source)),
      ...passed.map((argument) => loosened(remembered(argument.range, node, source, () => outer(argument)))),
    ]);
  }
  if (declaration?.type !== 'VariableDeclarator' || declaration.id.type !== 'Identifier' || !declaration.init) {
    return own;
  }
  const { init } = declaration;
  // The uses of an alias are among those of what it stands for.
  const aliased = remembered(declaration, node, source, () => outer(init));
  return aliased.length > 0 ? aliased : own;
}

/** The named arguments that a function of the project may give back as they are. */
function argumentsReturnedBy(call: TSESTree.CallExpression, source: Source): Node[] {
  const named = call.arguments.filter(({ type }) => type === 'Identifier');
  const callee = named.length > 0 && call.callee.type === 'Identifier' ? valueOf(call.callee, source) : undefined;
  if (callee?.kind !== 'function') return [];
  const returned = resultsOf(callee.node, callee.module).map((result) => bindingOf(result, callee.module));
  return named.filter((one) => returned.includes(callee.node.params[call.arguments.indexOf(one)] ?? one));
}

/** What a CommonJS file does with the values that it exports. Its writes to the exports themselves make that object. */
export function usesOfExports(source: Source): readonly Use[] {
  const { module } = source;
  return remembered(module, module.ast, source, () =>
    mentionsOfExports(module).flatMap((mention) => usesOf(mention, source).filter(({ kind }) => kind === 'part')),
  );
}

export function usesOfVariable(variable: Variable, source: Source): readonly Use[] {
  const node = variable.identifiers[0] ?? source.module.ast;
  return remembered(variable, node, source, () => {
    const uses = union(variable.references.map((one) => (one.isRead() ? usesOf(one.identifier, source) : NO_USES)));
    const far = farFillersOf(variable, source).map((one) =>
      loosened(usesOf(one.node, { module: one.module, evaluation: source.evaluation })),
    );
    // After a reassignment, the name may stand for another value.
    return union([variable.references.filter((one) => one.isWrite()).length > 1 ? loosened(uses) : uses, ...far]);
  });
}

/** The uses of a field through `this`. */
export function usesOfField(owner: Node, key: string | undefined, isStatic: boolean, source: Source): readonly Use[] {
  return union(accessesTo(key, owner, source.module, isStatic).map((access) => usesOf(access, source)));
}

/** The uses of a returned value, at the calls in its file. */
export function usesOfResult(node: Node, source: Source): readonly Use[] {
  const returnedBy = functionAround(node);
  if (!returnedBy) return NO_USES;
  const totals: (readonly Use[])[] = [];
  const uses = callersOf(returnedBy, source.module).calls.map((call) => {
    const iteration = iterationOf(call, source.module);
    const kind = iteration?.kind;
    if (iteration?.kind === 'reduce') totals.push(usesOfTotal(iteration, call, source));
    // What is returned there is the start value, which has the uses of the call already.
    if (kind === 'fill' || kind === 'reduce') return NO_USES;
    const isCallback = kind === 'from' || (kind === 'method' && /^(?:map|flatMap)$/.test(nameOf(call.callee) ?? ''));
    return isCallback ? narrow(usesOf(call, source), undefined) : usesOf(call, source);
  });
  // `shelf.list()` hands out what the instance holds.
  const outside = callsOnInstancesOf(returnedBy, source.module).map((call) =>
    usesOf(call, source).filter(({ kind }) => kind === 'part' || kind === 'escape'),
  );
  return union([marked(union([...uses, ...outside]), () => ({ loose: true, returnedBy })), ...totals]);
}
