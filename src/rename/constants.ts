import { usesOf, valueOf, type Source } from '../evaluate/index.ts';
import { declaredName } from '../heuristics/holder-names.ts';
import { readersOf, targetOf } from '../syntax/bindings.ts';
import { variableOf, type Node } from '../syntax/module.ts';
import { staticKey, withWrappers } from '../syntax/nodes.ts';

/** The name under which other code reads a constant: that of its variable, or its key in an enum, class or object. */
export function constantName(expression: Node): string | undefined {
  const outer = withWrappers(expression);
  const { parent } = outer;
  if (!parent || ('key' in parent && parent.key === outer)) return undefined;
  const name = /^(?:VariableDeclarator|TSEnumMember|Property|PropertyDefinition)$/.test(parent.type)
    ? declaredName(parent)
    : undefined;
  return name === 'name' && parent.type !== 'VariableDeclarator' ? undefined : name;
}

/** The expressions of its file that read a value from the constant or the parameter that it is put in. */
export function readersOfValue(expression: Node, source: Source): Node[] {
  const { module } = source;
  const outer = withWrappers(expression);
  const { parent } = outer;
  const key = constantName(expression);
  const isAccess = (node: Node): boolean => node.type === 'MemberExpression' && staticKey(node) === key;
  if (parent?.type === 'Property') {
    return key === undefined
      ? []
      : usesOf(parent.parent, source).flatMap((use) => (use.module === module && isAccess(use.node) ? use.node : []));
  }
  if (parent?.type === 'CallExpression') {
    const callee = valueOf(parent.callee, source);
    const index = parent.arguments.findIndex((argument) => argument === outer);
    const parameter = callee?.kind === 'function' && callee.module === module ? callee.node.params[index] : undefined;
    return parameter ? readersOf(parameter, module) : [];
  }
  const target = targetOf(expression);
  const isStatic = parent?.type === 'TSEnumMember' || (parent?.type === 'PropertyDefinition' && parent.static);
  const owner = isStatic ? parent.parent.parent : undefined;
  const references = owner?.id ? variableOf(module, owner.id)?.references : undefined;
  return [
    ...(target ? readersOf(target, module) : []),
    ...(references ?? []).map(({ identifier }) => identifier.parent).filter(isAccess),
  ].filter((reader) => !/^(?:Export|TSTypeQuery|TSQualifiedName)/.test(reader.parent?.type ?? ''));
}
