// The Agent SDK's `query()`. Claude Code writes the requests, so all that is known of them is the model.
import { findModel, type ModelName } from '../api/models.ts';
import { absent, objectOf, Part, partsUnder, unknown, type ProgramPoint } from '../evaluate/index.ts';
import { isCall } from '../syntax/calls.ts';
import type { Module, Node } from '../syntax/module.ts';
import { nameOf } from '../syntax/nodes.ts';
import { collectAt, offsetsOf } from '../syntax/walk.ts';
import { AGENT_PACKAGES } from './mcp/releases.ts';
import { argumentParts, requestOf, type Host, type Request } from './requests.ts';
import { partsAt } from './shapes.ts';
import { calleeNameOf, entryAt, mapEntry } from './translate.ts';
import type { Library, Reader, Sdk } from './types.ts';

const CLAUDE_CODE: Library = { name: 'agent-sdk' };
const IMPORT = /@anthropic-ai\/claude-(?:agent-sdk|code)["']/;

/** Claude Code sends the latest Opus in place of these. */
const REMAPPED: readonly (ModelName | undefined)[] = ['opus-4', 'opus-4-1'];

/** These variables send Claude Code to a cloud or a proxy. */
const REDIRECTION = /CLAUDE_CODE_USE_|ANTHROPIC_BASE_URL/;

function hostsAt({ frame }: ProgramPoint): Host[] {
  return [frame.evaluation.project.hasCode(REDIRECTION) ? 'proxy' : 'api'];
}

/** An alias such as `sonnet`, or an id with the suffix `[1m]`, is Claude Code's own. */
function isPassedOn({ string }: Part): boolean {
  return string === undefined || (/^claude-[\w.-]+$/.test(string) && !REMAPPED.includes(findModel(string)?.model.name));
}

function requestsOf(holder: Part, key: string, at: ProgramPoint): Request[] {
  const model = mapEntry(entryAt(holder.value, at, key), at, (id) => (isPassedOn(id) ? id.value : unknown(id.value)));
  const fields = Object.entries({ model, tools: absent(at) });
  return Part.of(objectOf(at, fields, { open: unknown(at, 'Claude Code writes it') }), holder).map((body) => ({
    ...requestOf(body, at, { library: CLAUDE_CODE, platform: () => undefined }),
    mayGainTools: true,
    hosts: () => hostsAt(at),
  }));
}

function callsIn(module: Module): Node[] {
  const isQuery = (node: Node): boolean =>
    isCall(node) && node.arguments.length === 1 && /query$/i.test(nameOf(node.callee) ?? '');
  const offsets = IMPORT.test(module.text) ? offsetsOf(/[qQ]uery\(/g, module) : [];
  return collectAt(module.ast, module, offsets, (node) => isQuery(node) && node);
}

const queries: Reader = {
  on: ['Program'],
  sites: (_, module) => callsIn(module),
  read(at) {
    const isQuery = ({ value }: Part): boolean =>
      value.kind === 'external' && AGENT_PACKAGES.test(value.source) && calleeNameOf(value) === 'query';
    if (!partsAt(at).some(isQuery)) return [];
    return argumentParts(at, 0)
      .flatMap((given) => partsUnder(given, 'options'))
      .flatMap((options) => {
        const subagents = partsUnder(options, 'agents').flatMap((all) =>
          all.keys.flatMap((key) => partsUnder(all, key)),
        );
        return [
          ...requestsOf(options, 'model', at),
          ...(options.has('fallbackModel') ? requestsOf(options, 'fallbackModel', at) : []),
          ...subagents.flatMap((one) => (one.has('model') ? requestsOf(one, 'model', at) : [])),
        ];
      });
  },
};

export const agentQueries: Sdk = { hint: IMPORT, readers: [queries] };
