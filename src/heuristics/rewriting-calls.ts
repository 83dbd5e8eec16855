import type { Call } from '../syntax/calls.ts';
import { importedAs } from '../syntax/imports.ts';
import type { Module, Node } from '../syntax/module.ts';
import { dottedPath, isFunction, staticKey, unwrap } from '../syntax/nodes.ts';
import { someNode } from '../syntax/walk.ts';

const REWRITING =
  /normali[sz]|saniti[sz]|clean|repair|migrat|upgrad|adapt(?!er)|strictif|strip(?!e)|prune|(?:^|\.)fix|(?:define|delete)Propert|unset$|^(?:Reflect|_)\.set$/i;

/**
 * Whether code that is never read is there to change what it is given, as `sanitizeTools(tools)` from a package is.
 * An import counts under the name that its package gives it.
 */
export function isRewritingCall({ callee, arguments: args }: Call, module: Module): boolean {
  if (args.some((argument) => isFunction(argument) && setsToolField(argument, module))) return true;
  const imported = unwrap(callee).type === 'Identifier' ? importedAs(callee, module) : undefined;
  if (!imported) return REWRITING.test(dottedPath(callee));
  return REWRITING.test(imported.name === 'default' ? imported.specifier : imported.name);
}

/** `_.map(tools, (tool) => ({ ...tool, name: slug(tool.name) }))` */
function setsToolField(callback: Node, module: Module): boolean {
  return someNode([callback], module, (node) => {
    const entry = node.type === 'Property' && node.parent.type === 'ObjectExpression' ? node : undefined;
    const [target, value] = node.type === 'AssignmentExpression' ? [node.left, node.right] : [entry, entry?.value];
    return !!target && /^(?:name|input_?schema)$/i.test(staticKey(target) ?? '') && value?.type === 'CallExpression';
  });
}
