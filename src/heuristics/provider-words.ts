import type { Node, Place } from '../syntax/module.ts';
import { someNode } from '../syntax/walk.ts';

const VENDOR = /open_?ai|anthropic|claude|gemini|gpt|google/i;
const PROVIDER = /provider|vendor/i;

/** Whether a string names a vendor or one of its models: `'openai'`, `'gpt-'`. */
export function namesVendor(text: string | undefined): boolean {
  return text !== undefined && VENDOR.test(text);
}

/** Whether a condition has a name that says that it chooses a provider, as a flag that nothing else explains does: `if (useOpenAI)`. */
export function isNamedForProvider({ node: test, module }: Place): boolean {
  const saysSo = (node: Node): boolean =>
    node.type === 'Identifier' && (VENDOR.test(node.name) || PROVIDER.test(node.name));
  return someNode([test], module, saysSo);
}
