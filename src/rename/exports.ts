// Whether a value can be reached from outside its file, and from outside its package.

import { isEntryPoint } from '../fixes/proof/entry-points.ts';
import { sitesOf } from '../model/sites.ts';
import { resolveImport } from '../project/resolve.ts';
import { bindingOf, readersOf, targetOf } from '../syntax/bindings.ts';
import type { Module, Node, Place } from '../syntax/module.ts';
import { dottedPath, functionAround, isFunction, literalText, nameOf, unwrap } from '../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../syntax/walk.ts';
import type { Survey } from './survey.ts';

const exported = new WeakMap<Node, boolean>();

/** Whether a file exports a value: as it is, inside another, or as the result of a function. */
export function isExported({ node, module }: Place): boolean {
  let answer = exported.get(node);
  if (answer === undefined) {
    exported.set(node, false);
    answer = isExport(node) || carriersOf(node, module).some((carrier) => isExported({ node: carrier, module }));
    exported.set(node, answer);
  }
  return answer;
}

function isExport(node: Node): boolean {
  if (node.type.startsWith('Export') || node.type === 'TSExportAssignment') return true;
  return node.type === 'AssignmentExpression' && /^(?:module\.)?exports\b/.test(dottedPath(node.left));
}

/** The nodes that a value goes on to. */
function carriersOf(node: Node, module: Module): Node[] {
  const { parent } = node;
  if (!parent || parent.type === 'BlockStatement' || parent.type === 'Program') return readersOfDeclared(node, module);
  if (node.type === 'ReturnStatement') return [];
  const owner = parent.type === 'ReturnStatement' ? functionAround(parent) : undefined;
  if (owner) return [owner];
  if (parent.type === 'CallExpression' && parent.callee !== node) {
    const callee = unwrap(parent.callee);
    if (callee.type === 'MemberExpression' && /^(?:push|unshift|set|add)$/.test(nameOf(callee) ?? '')) {
      const list = unwrap(callee.object);
      return [...readersOf(list, module), ...declarationsOf(list, module)];
    }
    // A request gives back the reply, and not its tools.
    if (sitesOf(module).some((site) => site.node === parent) && /\bmessages\./.test(dottedPath(callee))) return [];
  }
  const target = parent.type === 'AssignmentExpression' ? targetOf(node) : undefined;
  return [parent, ...(target ? readersOf(target, module) : []), ...readersOfDeclared(node, module)];
}

function readersOfDeclared(node: Node, module: Module): Node[] {
  if (!/^(?:VariableDeclarator|(?:Function|Class|TSEnum|Import)Declaration)$/.test(node.type)) return [];
  const variables = module.scopes.getDeclaredVariables(node);
  return variables
    .filter(({ defs }) => !isFunction(node) || defs[0]?.type !== 'Parameter')
    .flatMap(({ references }) => references.filter((one) => one.isRead()).map(({ identifier }) => identifier));
}

function declarationsOf(name: Node, module: Module): Node[] {
  const binding = bindingOf(name, module);
  return binding?.parent?.type === 'VariableDeclarator' ? [binding.parent] : [];
}

/** Whether what a file exports is among the exports of its package, at once or through other files. */
export function isPublished(file: string, survey: Survey, seen = new Set<string>()): boolean {
  if (seen.has(file)) return false;
  seen.add(file);
  return (
    isEntryPoint(file) ||
    survey.importersOf(file).some((other) => passesOn(survey.moduleOf(other), file) && isPublished(other, survey, seen))
  );
}

/** Whether a module exports anything that it imports from a file. */
function passesOn(module: Module | undefined, file: string): boolean {
  if (!module) return true;
  const imports: Node[] = [];
  walkAt(module.ast, module, offsetsOf(/\b(?:from|import|require)\b/g, module), (node) => {
    const source = importSourceOf(node);
    const specifier = source && literalText(source);
    if (specifier && resolveImport(specifier, module.path) === file) imports.push(node);
  });
  return imports.some((node) => isExported({ node, module }));
}

function importSourceOf(node: Node): Node | null | undefined {
  if (node.type === 'CallExpression' && nameOf(node.callee) === 'require') return node.arguments[0];
  return 'source' in node ? node.source : undefined;
}
