import { candidatesOf, evaluate, framesAt, usesOf } from '../../evaluate/index.ts';
import type { Tool } from '../../sdks/types.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { nameOf, staticKey, withWrappers } from '../../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../../syntax/walk.ts';
import type { FileAnalysis } from '../file.ts';

const MOST_IMPORTERS = 50;

/** Whether a definition that no request here sends is spread into another object, which may add a key that it lacks. */
export function isFragment({ part, isSentAsIs }: Tool, key: string, file: FileAnalysis): boolean {
  if (isSentAsIs || part.value.generatedBy) return false;
  return file.sharedFor(key, fragmentsFor).has(part.value.node);
}

function fragmentsFor(key: string, file: FileAnalysis): Set<Node> {
  const { view } = file.model;
  const { path } = file.module;
  const importers = view.ask(`importers ${path}`, ({ imports }) => imports.importersOf(path)).slice(0, MOST_IMPORTERS);
  const modules = [file.module, ...importers.flatMap((other) => view.load(other) ?? [])];
  return new Set(modules.flatMap((module) => fragmentsIn(module, key, file)));
}

function fragmentsIn(module: Module, key: string, { evaluation }: FileAnalysis): Node[] {
  const fragments: Node[] = [];
  walkAt(module.ast, module, offsetsOf(/\.\.\./g, module), (node) => {
    if (node.type !== 'SpreadElement' || node.parent.type !== 'ObjectExpression') return;
    const mayAdd = node.parent.properties.some((other) => other !== node && (staticKey(other) ?? key) === key);
    for (const frame of mayAdd ? framesAt({ node, module }, { anchor: evaluation.frameOf(module) }) : []) {
      for (const { value } of candidatesOf(evaluate(node.argument, frame))) fragments.push(value.node);
    }
  });
  return fragments;
}

/**
 * Whether an object that no request here sends may only stand for a built-in tool: as an argument to search or
 * merge by, or as a row whose `type` is looked up.
 */
export function isStandIn({ part, isSentAsIs }: Tool, { evaluation }: FileAnalysis): boolean {
  const { node, module, generatedBy } = part.value;
  if (isSentAsIs || generatedBy) return false;
  const { parent } = withWrappers(node);
  if (parent?.type === 'CallExpression') return !/^(?:push|unshift|freeze)$/.test(nameOf(parent.callee) ?? '');
  const uses = parent?.type === 'Property' ? usesOf(node, { module, evaluation }) : [];
  return uses.some((use) => use.kind === 'part' && use.key === 'type');
}
