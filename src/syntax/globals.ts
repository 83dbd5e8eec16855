import { variableOf, type Module, type Node } from './module.ts';
import { literalText, nameOf, staticKey, unwrap } from './nodes.ts';

/** Node offers these globals as modules too. */
const GLOBAL_MODULE = /^(?:node:)?(process|console)$/;
const GLOBAL_OBJECT = /^(?:globalThis|global)$/;
const MOST_STEPS = 8;

/**
 * The global that an expression is, as `process.stdout.write`. It sees through constants, destructuring and imports:
 * `const { stdout } = require('node:process')`. An unknown key is `*`. This reads one file's syntax only.
 */
export function globalPathOf(expression: Node, module: Module, steps = MOST_STEPS): string | undefined {
  const node = unwrap(expression);
  if (steps === 0) return undefined;
  if (node.type === 'MemberExpression') return under(globalPathOf(node.object, module, steps - 1), staticKey(node));
  if (node.type === 'CallExpression') {
    const [specifier] = nameOf(node.callee) === 'require' ? node.arguments : [];
    return specifier && GLOBAL_MODULE.exec(literalText(specifier) ?? '')?.[1];
  }
  if (node.type !== 'Identifier') return undefined;
  const variable = variableOf(module, node);
  const definition = variable?.defs[0];
  if (!definition) return node.name;
  const { node: declaration, name } = definition;
  if (declaration.parent.type === 'ImportDeclaration') {
    const owner = GLOBAL_MODULE.exec(declaration.parent.source.value)?.[1];
    return declaration.type === 'ImportSpecifier' ? under(owner, nameOf(declaration.imported)) : owner;
  }
  if (declaration.type !== 'VariableDeclarator' || !declaration.init) return undefined;
  if (declaration.parent.kind !== 'const' && variable.references.some((one) => one.isWrite() && !one.init)) {
    return undefined;
  }
  const whole = globalPathOf(declaration.init, module, steps - 1);
  if (name === declaration.id) return whole;
  return name.parent.parent === declaration.id ? under(whole, staticKey(name.parent)) : undefined;
}

function under(owner: string | undefined, key = '*'): string | undefined {
  return owner && (GLOBAL_OBJECT.test(owner) ? key : `${owner}.${key}`);
}
