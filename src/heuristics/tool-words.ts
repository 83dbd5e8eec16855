// Names by which an author says that something is a tool, or a part of one.
import path from 'node:path';
import type { Module, Node, Place } from '../syntax/module.ts';
import { isFunction, nameOf, unwrap } from '../syntax/nodes.ts';
import { walk } from '../syntax/walk.ts';

/** `tools`, `weatherTool` and `TOOL_DEFINITIONS`, but not `toolbar`. */
const TOOL_WORD = /tool(?!tip|bar|kit|chain)/i;

/** Whether a key is one for a tool's schema: `inputSchema`, `parameters`, `args`. */
export function isNamedForSchema(key: string): boolean {
  return /schema|^param(?:eter)?s$|^(?:args|arguments|input|shape)$/i.test(key);
}

/** Whether the file of a definition, or what holds, returns or types it, is called a tool: `const steps: Tool[] = [ … ]`. */
export function isCalledTool({ node, module }: Place): boolean {
  const { dir, name } = path.parse(module.path);
  if (TOOL_WORD.test(name) || /^_*(?:\w+[-_])?tools?_*$/i.test(path.basename(dir))) return true;
  for (let outer: Node | undefined = node; outer; outer = outer.parent) {
    if (labelsOf(outer).some((label) => namesIn(label, module).some((word) => TOOL_WORD.test(word)))) return true;
  }
  return false;
}

/** The parts of a declaration, a call or a cast that name it. */
function labelsOf(node: Node): Node[] {
  const fields = node as unknown as Partial<Record<string, Node | Node[] | null>>;
  const keys = ['id', 'key', 'left', 'callee', 'typeAnnotation', 'returnType', 'superClass', 'implements'];
  return keys.flatMap((key) => fields[key] ?? []).filter((label) => !isFunction(label));
}

function namesIn(label: Node, module: Module): string[] {
  const names: string[] = [];
  walk(label, module, (node) => {
    if (node.type === 'Identifier') names.push(node.name);
    return node.type !== 'CallExpression';
  });
  return names;
}

const TOOL_LIST_NAME = /tool(?:s|_?(?:def|definition|schema|spec|list)s?)?$|^tools?_/i;

/** `tools`, `getToolDefs()` or `...SHOP_TOOLS`. */
export function isNamedLikeTools(node: Node): boolean {
  const inner = unwrap(node.type === 'SpreadElement' ? node.argument : node);
  return TOOL_LIST_NAME.test(nameOf(inner.type === 'CallExpression' ? inner.callee : inner) ?? '');
}

/** `server`, `this.mcp` or `getServer()`. */
export function isNamedLikeServer(node: Node): boolean {
  const inner = unwrap(node);
  return /server|mcp|^srv$|^s$/i.test(nameOf(inner.type === 'CallExpression' ? inner.callee : inner) ?? '');
}

/** Whether what a call is given is worth following into another file: `send({ tools })`, `register(schema)`. */
export function speaksOfDefinitions(expression: string): boolean {
  return /tools\b|tool_?(?:choice|def|list|spec)|schema|definitions/i.test(expression);
}

/** `class SearchTool` */
export function isNamedForToolClass(name: string | undefined): boolean {
  return name?.endsWith('Tool') === true;
}

/** Whether a field of such a class holds its schema: `inputSchema`, `argsShape`. */
export function isNamedForSchemaField(key: string | undefined): boolean {
  return /^(?:input|args?|param(?:eter)?s)(?:Schema|Shape)$/.test(key ?? '');
}

/** Whether an SDK's export is named like one that wraps a tool or a schema: `betaTool`, `jsonSchema`, `zodOutputFormat`. */
export function isNamedLikeHelper(name: string | undefined): boolean {
  return /tool|schema|format/i.test(name ?? '');
}

/** Such a helper keeps a schema under a key of its own choosing: `input_schema`, `parameters`. */
export function mayHoldSchema(key: string): boolean {
  return /schema|param|tool/i.test(key);
}
