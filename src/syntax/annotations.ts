// The types that code is declared with or cast to, by their spelling.
import { bindingOf } from './bindings.ts';
import { textOf, type Module, type Node } from './module.ts';
import { wrappedBy } from './nodes.ts';

/** The type that a name or a parameter is declared with, without `| undefined` and `| null`. */
export function annotationOf(declared: Node): Node | undefined {
  const name = declared.type === 'TSParameterProperty' ? declared.parameter : declared;
  const type = name.type === 'Identifier' ? name.typeAnnotation?.typeAnnotation : undefined;
  if (type?.type !== 'TSUnionType') return type;
  const others = type.types.filter((one) => one.type !== 'TSUndefinedKeyword' && one.type !== 'TSNullKeyword');
  return others.length === 1 ? others[0] : type;
}

export function isDeclaredAs(type: RegExp, node: Node, module: Module): boolean {
  const binding = bindingOf(node, module);
  const annotation = binding && 'typeAnnotation' in binding ? binding.typeAnnotation : undefined;
  return annotation ? type.test(textOf({ node: annotation, module })) : false;
}

export function isCastTo(type: RegExp, node: Node, module: Module): boolean {
  for (let inner = node; inner.parent && wrappedBy(inner.parent) === inner; inner = inner.parent) {
    const cast = inner.parent;
    if (cast.type === 'TSAsExpression' && type.test(textOf({ node: cast.typeAnnotation, module }))) return true;
  }
  return false;
}
