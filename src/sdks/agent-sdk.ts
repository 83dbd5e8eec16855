// The Claude Agent SDK's `tool()`, `createSdkMcpServer()`, and the options that hand its servers to Claude Code.
import {
  objectOf,
  Part,
  unknown,
  type Entry,
  type ExternalValue,
  type Generation,
  type ProgramPoint,
  type Value,
} from '../evaluate/index.ts';
import { importedAs } from '../syntax/imports.ts';
import type { Module, Node } from '../syntax/module.ts';
import { nameOf, staticKey } from '../syntax/nodes.ts';
import { AGENT_PACKAGES, releaseOf } from './mcp/releases.ts';
import { asItIs, NO_SCHEMA } from './mcp/output.ts';
import { inputReader, servedTool } from './mcp/schemas.ts';
import { partsAt } from './shapes.ts';
import { callbackOf, listOf } from './tools.ts';
import { entryAt } from './translate.ts';
import type { Library, Reader, Sdk, Tool, ToolList } from './types.ts';

const generatedBy: Generation = { library: 'Agent SDK', call: 'tool()' };
const AGENT_SDK: Library = {
  name: 'agent-sdk',
  outsideUse: 'Claude Code may know',
  addsOwnTools: true,
  hasMcpResults: true,
  flattensRoot: true,
  failure: 'Claude Code cannot offer the tool as it is written',
};
const TOOL_ARGUMENTS = ['name', 'description', 'inputSchema', 'handler'];

function toolResult(step: ExternalValue): Value | undefined {
  if (!step.args || step.parent?.key !== 'tool' || step.parent.parent?.parent) return undefined;
  const fields = step.args.flatMap((slot, index): [string, Entry][] => {
    const key = TOOL_ARGUMENTS[index];
    return key === undefined ? [] : [[key, { key: slot, slot }]];
  });
  const annotations = entryAt(step.args[TOOL_ARGUMENTS.length]?.value, step, 'annotations');
  return objectOf(step, [...fields, ['annotations', annotations]], {
    generatedBy,
    open: unknown(step),
    frame: step.frame,
  });
}

function toolIn(part: Part, at: ProgramPoint): Tool | undefined {
  const release = releaseOf('@anthropic-ai/claude-agent-sdk', at);
  if (!part.isObject) return undefined;
  return servedTool(part, AGENT_SDK, inputReader({ release }), {
    callback: callbackOf(part, 'handler', 'inputSchema'),
    // It passes on no `outputSchema`.
    output: { kindOf: asItIs, needsObjects: true, read: () => NO_SCHEMA },
  });
}

/** The candidates for the tools of a value that `createSdkMcpServer()` returned. None for any other value. */
function toolListsOf(server: Part, at: ProgramPoint): ToolList[] {
  const { value } = server;
  const isServer =
    value.kind === 'external' && AGENT_PACKAGES.test(value.source) && value.parent?.key === 'createSdkMcpServer';
  const slot = isServer ? value.args?.[0] : undefined;
  return (slot && isServer ? Part.of(slot.value, server, { key: slot, slot }, value) : [])
    .flatMap((options) => options.field('tools').all)
    .map((tools) => listOf(tools, (item) => toolIn(item, at)));
}

/** A function is known by its value. Its spelling only picks the calls that are worth evaluating. */
function isCallOf(name: string, fewestArguments: number, node: Node, module: Module): boolean {
  if (node.type !== 'CallExpression' || node.arguments.length < fewestArguments) return false;
  return nameOf(node.callee) === name || importedAs(node.callee, module)?.name === name;
}

const tools: Reader = {
  on: ['CallExpression'],
  sites: (node, module) => (isCallOf('tool', 3, node, module) && isFunctionCall(node, module) ? node : undefined),
  read: (at) =>
    partsAt(at).flatMap((part) =>
      part.value.generatedBy === generatedBy && part.value.node === at.node ? (toolIn(part, at) ?? []) : [],
    ),
};

/** `server.tool()` is a method. `sdk.tool()` is told from it by the file's mention of the package. */
function isFunctionCall(node: Node, { text }: Module): boolean {
  const isMember = node.type === 'CallExpression' && node.callee.type === 'MemberExpression';
  return !isMember || text.includes('@anthropic-ai/claude-');
}

const servers: Reader = {
  on: ['CallExpression'],
  sites: (node, module) => (isCallOf('createSdkMcpServer', 1, node, module) ? node : undefined),
  read: (at) =>
    partsAt(at).flatMap((server) =>
      toolListsOf(server, at).map((list) => ({ ...list, isRegistered: true, destination: 'claude' }) as const),
    ),
};

function mayBeOptions(node: Node): boolean {
  if (node.type !== 'ObjectExpression') return false;
  const keys = node.properties.map((one) => (one.type === 'SpreadElement' ? '...' : staticKey(one)));
  return (
    keys.includes('mcpServers') ||
    (keys.includes('...') && keys.some((key) => /^(?:dis)?allowedTools$/.test(key ?? '')))
  );
}

/** Options are read where they are written, as they often reach `query()` through the project's own functions. */
const options: Reader = {
  on: ['ObjectExpression'],
  sites: (node) => (mayBeOptions(node) ? node : undefined),
  read: (at) => partsAt(at).flatMap((part) => servedListsOf(part, at)),
};

function servedListsOf(options: Part, at: ProgramPoint): ToolList[] {
  const lists: ToolList[] = [];
  for (const servers of options.field('mcpServers').present) {
    for (const key of servers.keys) {
      for (const server of servers.field(key).present) {
        lists.push(
          ...toolListsOf(server, at).map(
            (list) => ({ ...list, destination: 'claude', served: { key, server, options } }) as const,
          ),
        );
      }
    }
  }
  return lists;
}

export const agentSdk: Sdk = {
  hint: /mcpServers|createSdkMcpServer/,
  marker: /createSdkMcpServer/,
  definitionMarker: /@anthropic-ai\/claude-(?:agent-sdk|code)["']/,
  packages: AGENT_PACKAGES,
  readers: [tools, servers, options],
  resultOf: toolResult,
};
