import { candidatesOf } from '../evaluate/choice.ts';
import { framesAt } from '../evaluate/contexts.ts';
import { evaluate } from '../evaluate/expressions.ts';
import type { Node } from '../project/module.ts';
import { offsetsOf, staticKey, walkAt } from '../project/syntax.ts';
import type { Tool } from '../sdks/model.ts';
import type { FileAnalysis } from './file.ts';

/** Whether a definition that no request here sends is spread into another object, which may add a key that it lacks. */
export function isFragment({ part, isSentAsIs }: Tool, key: string, file: FileAnalysis): boolean {
  if (isSentAsIs || part.value.made) return false;
  const byKey = file.shared(fragmentsByKey);
  let fragments = byKey.get(key);
  if (!fragments) byKey.set(key, (fragments = fragmentsFor(key, file)));
  return fragments.has(part.value.node);
}

function fragmentsByKey(): Map<string, Set<Node>> {
  return new Map();
}

function fragmentsFor(key: string, { module, evaluation }: FileAnalysis): Set<Node> {
  const fragments = new Set<Node>();
  walkAt(module.ast, module, offsetsOf(/\.\.\./g, module), (node) => {
    if (node.type !== 'SpreadElement' || node.parent.type !== 'ObjectExpression') return;
    const mayAdd = node.parent.properties.some((other) => other !== node && (staticKey(other) ?? key) === key);
    for (const frame of mayAdd ? framesAt({ node, module }, { anchor: evaluation.frameOf(module) }) : []) {
      for (const { value } of candidatesOf(evaluate(node.argument, frame))) fragments.add(value.node);
    }
  });
  return fragments;
}
