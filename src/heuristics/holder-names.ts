// What the names around an expression say about its meaning.
import { isCall } from '../syntax/calls.ts';
import type { Node } from '../syntax/module.ts';
import { functionAround, isFunction, nameOf, staticKey, withWrappers } from '../syntax/nodes.ts';

function wordsOf(identifier: string): string[] {
  return identifier
    .split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase());
}

const TOOL_WORD = /^tool(?:s|names?|set)?$/;
/** After `tool`, these name something that a tool has, and not the tool. */
const BELONGING =
  /^(?:input|arg|argument|param|parameter|option|output|result|response|status|state|kind|type|mode)s?$/;
const FOREIGN_WORD =
  /^(?:method|rpc|label|title|caption|menu|event|route|topic|channel|queue|job|endpoint|url|path|table|scope|translation)s?$/;

/** `tools`, `allowedTools`, `TOOL_LABELS` or `executeTool`, but not `toolInput` or `toolbar`. */
export function isNamedForTools(identifier: string | undefined): boolean {
  const words = wordsOf(identifier ?? '');
  const index = words.findLastIndex((word) => TOOL_WORD.test(word));
  return index >= 0 && !words.slice(index + 1).some((word) => BELONGING.test(word));
}

/** `tool`, `toolName` or `WEATHER_TOOL`: what holds the name of one tool. */
export function isNamedForOneTool(identifier: string | undefined): boolean {
  return /(?:^| )(?:tool(?: ?(?:name|id|choice))?|function name)$/.test(wordsOf(identifier ?? '').join(' '));
}

/** `TOOLS` or `ToolName`, as a table or an enum of names. */
export function isNamedForToolNames(identifier: string | undefined): boolean {
  return /tool_?(?:name|id)?s?$/i.test(identifier ?? '');
}

/** `handlers`, `executorMap` or `registry`: a table of the code that answers calls. */
export function isNamedForHandlers(identifier: string | undefined): boolean {
  return /handler|executor|dispatch|impl|registry/i.test(identifier ?? '');
}

/** A name for strings of another kind, which often equal the names of tools: `method`, `menuLabels`. */
export function isNamedForOthers(identifier: string | undefined): boolean {
  return wordsOf(identifier ?? '').some((word) => FOREIGN_WORD.test(word));
}

/** The name of what a node declares or assigns to. */
export function declaredName(node: Node): string | undefined {
  if (node.type === 'AssignmentExpression' || node.type === 'AssignmentPattern') return nameOf(node.left);
  if (node.type === 'JSXAttribute') return node.name.type === 'JSXIdentifier' ? node.name.name : undefined;
  if (node.type === 'Identifier') return node.name;
  if ('id' in node && node.id) return nameOf(node.id);
  return node.type === 'MemberExpression' ? undefined : staticKey(node);
}

const PASSES_ON =
  /^(?:ArrayExpression|SpreadElement|ConditionalExpression|LogicalExpression|JSXExpressionContainer|TS(?:UnionType|IntersectionType|LiteralType|TypeAnnotation|ArrayType|TupleType|TypeOperator|TypeLiteral|InterfaceBody|EnumBody|TypeParameterInstantiation|TypeReference))$/;

/** The variable, key, type or function that a value or a type is stored in or returned by. */
export function holderName(node: Node): string | undefined {
  const { parent } = withWrappers(node);
  if (!parent) return undefined;
  if (parent.type === 'ReturnStatement') return functionName(parent);
  if (isFunction(parent)) return declaredName(parent) ?? holderName(parent);
  const isWrapped = isCall(parent) && /^(?:Set|Map|freeze|enum|literal|fromEntries)$/.test(nameOf(parent.callee) ?? '');
  if (isWrapped || PASSES_ON.test(parent.type)) return holderName(parent);
  return isCall(parent) ? nameOf(parent.callee) : declaredName(parent);
}

export function functionName(inner: Node): string | undefined {
  const owner = functionAround(inner);
  return owner && (declaredName(owner) ?? holderName(owner));
}
