// The texts that a server sends besides those of its tools' definitions.
import { argumentsOf, framesAt, Part, partsUnder, type Evaluation } from '../../evaluate/index.ts';
import { isCall } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { literalText, literalUnder, nameOf, propertyNamed, staticKey, withWrappers } from '../../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../../syntax/walk.ts';
import type { Served } from '../types.ts';
import { AGENT_PACKAGES, MCP_PACKAGES } from './releases.ts';

/** Matches a file that may give a server its instructions, if it matches `CREATES_SERVER` too. */
export const HAS_INSTRUCTIONS = /\binstructions\b/;
export const CREATES_SERVER = /\bnew\s+(?:\w+\.)?\w*(?:Server|MCP)\b|\bcreateSdkMcpServer\b/;

/** The argument that holds a server's options. */
function optionsIndexOf(callee: Node, module: Module): number | undefined {
  const { name, specifier = '' } = importedAs(callee, module) ?? {};
  if (MCP_PACKAGES.test(specifier)) return name === 'McpServer' || name === 'Server' ? 1 : undefined;
  const takesOne =
    specifier === 'fastmcp' ? name === 'FastMCP' : AGENT_PACKAGES.test(specifier) && name === 'createSdkMcpServer';
  return takesOne ? 0 : undefined;
}

/** The `instructions` of each server that a file creates. */
export function instructionsIn(module: Module, evaluation: Evaluation): Part[] {
  const found: Part[] = [];
  walkAt(module.ast, module, offsetsOf(/\bnew\b|createSdkMcpServer/g, module), (node) => {
    const index = isCall(node) ? optionsIndexOf(node.callee, module) : undefined;
    if (index === undefined || !isCall(node)) return;
    for (const frame of framesAt({ node, module }, { anchor: evaluation.frameOf(module), callers: 0, folded: true })) {
      const options = argumentsOf(node, frame)[index];
      if (options) found.push(...Part.of(options.value).flatMap((one) => partsUnder(one, 'instructions')));
    }
  });
  return found;
}

/** What the Agent SDK's options give as the system prompt, or add to Claude Code's. */
export function systemPromptsOf({ options }: Served): Part[] {
  return partsUnder(options, 'systemPrompt').flatMap((prompt) =>
    prompt.isObject ? partsUnder(prompt, 'append') : prompt,
  );
}

/** The keys of all servers in the same options. Undefined if there may be others. */
export function serverKeysOf({ options }: Served): string[] | undefined {
  const servers = partsUnder(options, 'mcpServers');
  const isAll = servers.every(({ isClosed }) => isClosed) && !options.has('settingSources') && !options.has('plugins');
  return isAll ? servers.flatMap(({ keys }) => keys) : undefined;
}

/** `{ content: [{ type: 'text', text }] }`, unlike a message, which has a role. */
export function isTextOfResult(entry: Node): boolean {
  if (staticKey(entry) !== 'text' || !entry.parent || literalUnder(entry.parent, 'type') !== 'text') return false;
  const list = withWrappers(entry.parent).parent;
  const holder = list?.type === 'ArrayExpression' ? withWrappers(list).parent : undefined;
  const result = holder && staticKey(holder) === 'content' ? holder.parent : undefined;
  return result?.type === 'ObjectExpression' && !propertyNamed(result, 'role');
}

/** Whether a function is what a server runs for a tool or a prompt. */
export function isServerHandler(handler: Node): boolean {
  const outer = withWrappers(handler);
  const call = outer.parent;
  if (call?.type !== 'CallExpression' || call.arguments.at(-1) !== outer) return false;
  const method = nameOf(call.callee) ?? '';
  const [first] = call.arguments;
  if (method !== 'setRequestHandler') return /^(?:tool|prompt|register(?:Tool|Prompt))$/.test(method);
  return /^(?:CallToolRequestSchema|tools\/call)$/.test((first && (nameOf(first) ?? literalText(first))) ?? '');
}
