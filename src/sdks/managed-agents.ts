// Managed Agents. An agent is stored with a model and tools, so the call that stores it is read as a request.
import { AGENT_TOOLSET } from '../api/agents.ts';
import {
  absent,
  objectOf,
  Part,
  partsUnder,
  unknown,
  type Entry,
  type ProgramPoint,
  type Value,
} from '../evaluate/index.ts';
import { initialiserOf } from '../syntax/bindings.ts';
import { receiverOf } from '../syntax/calls.ts';
import type { Module, Node } from '../syntax/module.ts';
import { dottedPath, nameOf, unwrap } from '../syntax/nodes.ts';
import { clientsOf, hostsOfCall, platformOf, SDK_PACKAGE } from './anthropic/clients.ts';
import { argumentParts, requestOf, type Request } from './requests.ts';
import { toolOf } from './tools.ts';
import { calleeValuesAt, entryAt, mapEntry } from './translate.ts';
import type { Library, Reader, Sdk, Tool } from './types.ts';

const MANAGED_AGENTS: Library = {
  name: 'managed-agents',
  sendsAllKeys: true,
  hasOwnSchemaLimits: true,
  failure: 'it is no valid tool for an agent',
};

const RESOURCE = /\bbeta\.(?:bedrock\.)?(agents|sessions(?:\.events)?)$/;

/** The calls that are read, and which of their arguments holds the parameters. */
const CALLS = new Map([
  ['agents.create', 0],
  ['agents.update', 1],
  ['sessions.create', 0],
  ['sessions.update', 1],
  ['sessions.events.send', 1],
]);

function callNameOf(node: Node, module: Module): string | undefined {
  const receiver = receiverOf(node, /^(?:create|update|send)$/);
  if (!receiver || node.type !== 'CallExpression') return undefined;
  const paths = [receiver, initialiserOf(unwrap(receiver), module) ?? receiver].map(dottedPath);
  const resource = paths.map((path) => RESOURCE.exec(path)?.[1]).find(Boolean);
  const name = `${resource ?? ''}.${nameOf(node.callee) ?? ''}`;
  return CALLS.has(name) ? name : undefined;
}

function readTool(item: Part): Tool | undefined {
  if (!item.isObject) return undefined;
  const tool = toolOf(item, MANAGED_AGENTS, false);
  const isBuiltin = item.field('type').all.some((type) => type.is('mcp_toolset') || type.is(AGENT_TOOLSET));
  return Object.assign(tool, { builtin: isBuiltin ? tool.builtin : undefined });
}

function bodyOf(agent: Part, isWhole: boolean, at: ProgramPoint): Value {
  const own = (...path: [string, ...string[]]): Entry | undefined => entryAt(agent.value, at, ...path);
  // What an update leaves out stays as it was stored.
  const stored = (key: string): Entry | Value => own(key) ?? (isWhole ? absent(at) : unknown(at, 'it is stored'));
  const under = (key: string) => (part: Part) => (part.isObject ? entryAt(part.value, at, key)?.slot.value : undefined);
  const effort = mapEntry(own('model', 'effort'), at, (level) => under('type')(level) ?? level.value);
  const fields = {
    model: mapEntry(own('model'), at, (model) => under('id')(model) ?? model.value),
    output_config: effort && objectOf(effort.slot, [['effort', effort]]),
    speed: own('model', 'speed'),
    inference_geo: own('model', 'inference_geo'),
    system: own('system'),
    tools: stored('tools'),
    mcp_servers: stored('mcp_servers'),
  };
  return objectOf(agent.value, Object.entries(fields));
}

function requestsOf(params: Part, name: string, at: ProgramPoint): Request[] {
  const sender = { library: MANAGED_AGENTS, platform: () => platformOf(at), readTool };
  const hosts = (): ReturnType<typeof hostsOfCall> => hostsOfCall(at);
  if (name === 'sessions.events.send') {
    return Part.of(objectOf(params.value, []), params).map((body) => ({
      ...requestOf(body, at, sender),
      operation: 'events',
      written: params,
      mayGainTools: true,
    }));
  }
  const isAgent = name.startsWith('agents.');
  const agents = isAgent ? [params] : partsUnder(params, 'agent').filter((one) => one.has('tools') || one.has('model'));
  return agents.flatMap((agent) =>
    Part.of(bodyOf(agent, name === 'agents.create', at), agent).map((body) => ({
      ...requestOf(body, at, sender),
      operation: isAgent ? 'agent' : 'session',
      written: agent,
      hosts,
    })),
  );
}

/** Mistral has a `beta.agents` too, so a client that cannot be followed needs the SDK in its project. */
function isAnthropicCall(at: ProgramPoint): boolean {
  const isUnfollowed = calleeValuesAt(at).some(({ kind }) => kind === 'unknown');
  return isUnfollowed ? at.frame.evaluation.project.dependsOn(SDK_PACKAGE, at.module) : clientsOf(at).length > 0;
}

const calls: Reader = {
  on: ['CallExpression'],
  sites: (node, module) => (callNameOf(node, module) ? node : undefined),
  read(at) {
    const name = callNameOf(at.node, at.module) ?? '';
    const all = isAnthropicCall(at) ? argumentParts(at, CALLS.get(name) ?? 0) : [];
    for (const { value } of all) at.frame.evaluation.want(value);
    return all.filter((params) => params.isObject && !params.isStale).flatMap((params) => requestsOf(params, name, at));
  },
};

export const managedAgents: Sdk = {
  hint: /(?:agents|sessions|events)[\s?!]*\.\s*(?:create|update|send)\b/,
  marker: /\bbeta[\s?!]*\.\s*(?:bedrock\s*\.\s*)?(?:agents|sessions)\b/,
  readers: [calls],
  onlyReads: ({ callee }) => /\b(?:agents\.update|sessions\.update|events\.send)$/.test(dottedPath(callee)),
};
