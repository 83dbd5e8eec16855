// The environment variables by which a program chooses its transport, and so the mode that it runs in.
import { valuesOf } from '../../syntax/bindings.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { literalText } from '../../syntax/nodes.ts';
import { collectAt, offsetsOf, walk } from '../../syntax/walk.ts';
import { conditionsOf } from './paths.ts';

/** Those that a condition reads, itself or through a flag: `const isHosted = process.env.HOSTED === 'true'`. */
export function environmentIn({ node: test, module }: Place, steps = 2): string[] {
  const names: string[] = [];
  walk(test, module, (node) => {
    if (node.type !== 'Identifier' && node.type !== 'MemberExpression') return true;
    const path = globalPathOf(node, module);
    const through = (value: Node): string[] => environmentIn({ node: value, module }, steps - 1);
    if (path?.startsWith('process.env.')) names.push(path);
    else if (steps > 0) names.push(...valuesOf(node, module).filter(isTest).flatMap(through));
    return false;
  });
  return names;
}

function isTest({ type }: Node): boolean {
  return /^(?:Binary|Logical|Unary|Member)Expression$/.test(type);
}

/** Those that decide whether a start runs, or whether it gets `transportType: 'stdio'`. */
export function modeVariablesOf(start: Place): Set<string> {
  const { module } = start;
  const choices = collectAt(
    module.ast,
    module,
    offsetsOf(/\bstdio\b/g, module),
    (node) => literalText(node) === 'stdio' && { node, module },
  );
  const tests = [start, ...choices].flatMap((one) => conditionsOf(one));
  const names = tests.flatMap((node) => environmentIn({ node, module }));
  return new Set(names.filter((name) => name !== 'process.env.*'));
}
