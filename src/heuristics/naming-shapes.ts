// Places where the syntax alone shows that a string names a tool.
import type { Node } from '../syntax/module.ts';
import {
  isFunction,
  literalUnder,
  nameOf,
  propertyNamed,
  staticKey,
  unwrap,
  withWrappers,
  type ClassNode,
} from '../syntax/nodes.ts';
import { declaredName, holderName, isNamedForOneTool, isNamedForTools } from './holder-names.ts';
import { isNamedForToolClass } from './tool-words.ts';

const SCHEMA_KEY = /^(?:input_?schema|parameters)$/i;
const HANDLER_KEY = /^(?:schema|handler|execute|run|func)$/;
const NAMING_TYPE = /^(?:tool|function|(?:mcp_)?tool[-_](?:use|call|reference))$/;
const NAMING_HOLDER = /tool_?(?:choice|use|call|spec)(?:_?block)?s?$|^(?:tool|function|function_?call|callTool)$/i;

/** The object or class in which an expression is the value of `name`. */
function namedBy(node: Node): readonly Node[] | undefined {
  const outer = withWrappers(node);
  const { parent } = outer;
  if (parent?.type !== 'Property' && parent?.type !== 'PropertyDefinition') return undefined;
  if (parent.value !== outer || staticKey(parent) !== 'name') return undefined;
  return parent.type === 'Property' ? parent.parent.properties : parent.parent.body;
}

/**
 * Whether a string or a key names something in the shape of a tool. Unlike the rules, this takes in other providers'
 * and a project's own formats, since their tools share dispatchers and prompts with those for Claude.
 */
export function looksDefined(node: Node): boolean {
  const { parent } = withWrappers(node);
  if (parent?.type === 'Property' && parent.key === node) {
    const value = unwrap(parent.value);
    return value.type === 'CallExpression' && /^(?:dynamicT|t)ool$/.test(nameOf(value.callee) ?? '');
  }
  if (parent?.type === 'CallExpression') {
    const isRegistration = /^(?:tool|(?:register|add|define|create)Tool)$/.test(nameOf(parent.callee) ?? '');
    return isRegistration && parent.arguments.length > 1 && parent.arguments[0] === withWrappers(node);
  }
  if (parent?.type === 'PropertyDefinition' && namedBy(node) && isToolClass(parent.parent.parent)) return true;
  const keys = namedBy(node)?.map((member) => staticKey(member) ?? '') ?? [];
  if (!keys.includes('description')) return keys.some((key) => /^input_?schema$/i.test(key));
  const isHeldAsTool = (): boolean => isNamedForTools(parent?.parent && holderName(parent.parent));
  return keys.some((key) => SCHEMA_KEY.test(key) || (HANDLER_KEY.test(key) && isHeldAsTool()));
}

function isToolClass({ id, superClass }: ClassNode): boolean {
  return [id, superClass].some((name) => name && isNamedForToolClass(nameOf(name)));
}

/** A value that refers to a tool: in a `tool_choice`, a `tool_use` block, an MCP call, or under a key like `toolName`. */
export function refersToTool(node: Node): boolean {
  const outer = withWrappers(node);
  const { parent } = outer;
  if (!parent || ('key' in parent && parent.key === outer)) return false;
  if (/^(?:Property|JSXAttribute|Assignment\w+)$/.test(parent.type) && isNamedForOneTool(declaredName(parent))) {
    return true;
  }
  const object = parent.parent;
  if (object?.type !== 'ObjectExpression' || !namedBy(node)) return false;
  const holder = holderName(object) ?? '';
  const hasArguments = ['input', 'arguments'].some((key) => propertyNamed(object, key));
  return (
    NAMING_TYPE.test(literalUnder(object, 'type') ?? '') ||
    (/tools$/i.test(holder) && withWrappers(object).parent?.type === 'ArrayExpression') ||
    NAMING_HOLDER.test(holder) ||
    (hasArguments && !/prompt/i.test(holder))
  );
}

/** A key of the `configs` of an `mcp_toolset`. */
export function isToolsetConfig(table: Node): boolean {
  const { parent } = withWrappers(table);
  const toolset = parent?.type === 'Property' && staticKey(parent) === 'configs' ? parent.parent : undefined;
  return toolset !== undefined && literalUnder(toolset, 'type') === 'mcp_toolset';
}

/** The first argument of `describe`, `it` or `test`. */
export function isTestTitle(node: Node): boolean {
  const { parent } = node;
  if (parent?.type !== 'CallExpression' || parent.arguments[0] !== node) return false;
  return /^(?:describe|it|test)$/.test(nameOf(parent.callee) ?? '') && parent.arguments.some(isFunction);
}

/** What an assertion holds a value against: `x` in `expect(x).toBe(value)` and in `assert.equal(x, value)`. */
export function assertedAgainst(node: Node): Node | undefined {
  const call = withWrappers(node).parent;
  if (call?.type !== 'CallExpression') return undefined;
  if (/^(?:strict|deep|deepStrict)?equal$/i.test(nameOf(call.callee) ?? '') && call.arguments[1] === node) {
    return call.arguments[0];
  }
  let root = unwrap(call.callee);
  while (root.type === 'MemberExpression') root = unwrap(root.object);
  return root.type === 'CallExpression' && nameOf(root.callee) === 'expect' ? root.arguments[0] : undefined;
}
