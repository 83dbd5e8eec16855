// Which calls are worth following into their callee. That often means reading another file, so spelling decides.
import { LIBRARIES } from '../sdks/index.ts';
import { declarationOf } from '../syntax/bindings.ts';
import type { Call } from '../syntax/calls.ts';
import { mentionsOfClass, thisHolderOf } from '../syntax/classes.ts';
import { variableOf, type Module, type Node } from '../syntax/module.ts';
import { isFunction, literalText, nameOf, propertyNamed, staticKey, unwrap, withWrappers } from '../syntax/nodes.ts';

/** React's hooks and setters, the language's own methods, logging and assertions. */
const NEVER_A_WRAPPER =
  /^(?:(?:use|set|to(?!\w*Tool))[A-Z]\w*|push|unshift|concat|includes|has|[gs]et|add|map|filter|forEach|keys|values|entries|assign|freeze|from|isArray|stringify|log|info|warn|error|debug|expect|require)$/;
const FACTORY_NAME = /^(?:(?:make|create|define|build|to|new|add|register)\w*Tool\w*|tool)$/;
const SUPPLIED_NAME = /tools$|tool_?(?:choice|def|definition|schema|spec|list)s?$|[a-z_]tool$|^input_?schema$/i;
const REQUEST_KEYS = ['tools', 'tool_choice', 'toolChoice', 'toolConfig'];
const MODEL_CONSTANT = /(?:^|_)MODELS?(?:_|$)/;
const MODEL_ID = /^\S*claude-\w+[-.]\w\S*$/;

/** Matches text that shows such an argument, where that holds no word `tool`. */
export const ARGUMENT_HINT = /claude-|MODELS?\b|McpServer\b/;
/** The first argument of a call that may register tools, in a file that knows the class of servers. */
export const SERVER_ARGUMENT = /\(\s*(?:this\.)?(?:mcp|\w*[sS]erver)\s*[,)]/g;

export function mayReachWrapper(call: Call, module: Module): boolean {
  const name = nameOf(call.callee) ?? '';
  if (call.arguments.length === 0 || NEVER_A_WRAPPER.test(name)) return false;
  const supplies =
    FACTORY_NAME.test(name) ||
    passesServer(call, module) ||
    call.arguments.some((argument) => suppliesRequest(argument, module, 2));
  return supplies && !LIBRARIES.onlyReads(call);
}

function passesServer({ arguments: [first] }: Call, { text }: Module): boolean {
  return /^mcp$|server$/i.test((first && nameOf(first)) ?? '') && text.includes('McpServer');
}

/** Where its own file creates the class around a site. What such an instance is given may become a tool there. */
export function creationsAround(site: Node, module: Module): Call[] {
  const member = thisHolderOf(site);
  const mentions = member && member.type !== 'Property' ? mentionsOfClass(member.parent.parent, module) : [];
  return mentions.flatMap(({ parent }) => (parent?.type === 'NewExpression' ? parent : []));
}

/** The calls that are handed a variable which holds an MCP server or a request's tools, whatever its name. */
export function callsGiven(declaration: Node, module: Module): Call[] {
  if (declaration.type !== 'VariableDeclarator' || declaration.id.type !== 'Identifier' || !declaration.init) return [];
  const value = unwrap(declaration.init);
  const isServer = value.type === 'NewExpression' && nameOf(value.callee) === 'McpServer';
  const isRequest = value.type === 'ObjectExpression' && REQUEST_KEYS.some((key) => propertyNamed(value, key));
  const references = isServer || isRequest ? variableOf(module, declaration.id)?.references : undefined;
  return (references ?? []).flatMap(({ identifier }) => {
    const { parent } = withWrappers(identifier);
    const isCall = parent?.type === 'CallExpression' || parent?.type === 'NewExpression';
    return isCall && !NEVER_A_WRAPPER.test(nameOf(parent.callee) ?? '') && !LIBRARIES.onlyReads(parent) ? parent : [];
  });
}

/** Whether an argument names tools, a tool choice or a Claude model, or holds something that does. */
function suppliesRequest(expression: Node, module: Module, depth: number): boolean {
  const node = unwrap(expression);
  const inner = (child: Node | null): boolean =>
    child !== null && depth > 0 && suppliesRequest(child, module, depth - 1);
  switch (node.type) {
    case 'Literal':
      return isModelId(node);
    case 'ObjectExpression':
      return node.properties.some((one) => {
        if (one.type === 'SpreadElement') return inner(one.argument);
        return isChoice(staticKey(one), one.value) || inner(one.key) || inner(one.value);
      });
    case 'ArrayExpression':
      return node.elements.some(inner);
    case 'SpreadElement':
      return inner(node.argument);
    case 'CallExpression':
      return !isFunction(node.callee) && SUPPLIED_NAME.test(nameOf(node.callee) ?? '');
    case 'MemberExpression':
      return isSupplyingName(nameOf(node)) || MODEL_CONSTANT.test(nameOf(node.object) ?? '');
    case 'Identifier':
      return isSupplyingName(node.name) || (/model/i.test(node.name) && holdsModelId(declarationOf(node, module)));
    default:
      return false;
  }
}

function isSupplyingName(name = ''): boolean {
  return SUPPLIED_NAME.test(name) || MODEL_CONSTANT.test(name);
}

function isChoice(key: string | undefined, value: Node): boolean {
  const text = literalText(unwrap(value));
  return key === 'type' ? text === 'tool' : text !== undefined && /^(?:force\w*Tool\w*|tool_?name)$/i.test(key ?? '');
}

function isModelId(node: Node): boolean {
  return MODEL_ID.test(literalText(unwrap(node)) ?? '');
}

/** Whether a declaration gives its name a Claude model, be it as a fallback. */
export function holdsModelId(declaration: Node | undefined): boolean {
  const value = declaration?.type === 'VariableDeclarator' && declaration.init ? unwrap(declaration.init) : undefined;
  return value !== undefined && isModelId(value.type === 'LogicalExpression' ? value.right : value);
}
