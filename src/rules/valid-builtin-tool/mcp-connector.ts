// The servers in a request's `mcp_servers`, and the `mcp_toolset` entries that go with them.
import { findBuiltinTool } from '../../api/builtin-tools.ts';
import { contradict, coOccur, piecesOf, type Part } from '../../evaluate/index.ts';
import { failingLists } from '../../model/requests/lists.ts';
import { betasOf } from '../../sdks/anthropic/clients.ts';
import { isOfAgents, type Request } from '../../sdks/requests.ts';
import type { Tool, ToolList } from '../../sdks/types.ts';
import type { BuiltinFault } from './fields.ts';

type Fault = BuiltinFault<
  'unknownServer' | 'repeatedServer' | 'serverType' | 'serverUrl' | 'secondToolset' | 'unusedServer'
>;

const TOOLSET = 'mcp_toolset';
/** The documentation asks for `https://`, but the SDK's own example has `http://`. A local one is out of reach anyway. */
const LOCAL_HTTP = /^http:\/\/(?:localhost|127\.0\.0\.1)(?:[:/]|$)/i;
const WEB_URL = /^https?:\/\//i;

export function connectorFaultsOf(request: Request): Fault[] {
  const lists = request.body.field('mcp_servers').present;
  return [
    ...lists.flatMap(({ items }) => items.filter((item) => !item.isStale).flatMap(serverFaultsOf)),
    ...lists.flatMap(({ items }) =>
      repeatsIn(
        items.flatMap((item) => item.field('name').present),
        'repeatedServer',
      ),
    ),
    ...request.lists.flatMap((list) => repeatsIn(serverNamesIn(list), 'secondToolset')),
    ...request.lists
      .flatMap(serverNamesIn)
      .flatMap((at): Fault[] => (isUnlisted(at, request) ? [{ kind: 'unknownServer', at, on: 'use' }] : [])),
    ...unusedServersOf(lists, request),
  ];
}

function isToolset({ builtin }: Tool): boolean {
  return builtin?.type === TOOLSET;
}

function serverNamesIn({ tools }: ToolList): Part[] {
  return tools.filter(isToolset).flatMap(({ part }) => part.field('mcp_server_name').present);
}

function serverFaultsOf(server: Part): Fault[] {
  const type = server.field('type');
  const types = type.isAbsent ? [server] : type.present.filter(({ string = 'url' }) => string !== 'url');
  const isUnreachable = (url: Part): boolean =>
    LOCAL_HTTP.test(piecesOf(url)[0] ?? '') || (!!url.string && !WEB_URL.test(url.string));
  const urls = server.field('url').present.filter(isUnreachable);
  return [
    ...types.map((at): Fault => ({ kind: 'serverType', at })),
    ...urls.map((at): Fault => ({ kind: 'serverUrl', at })),
  ];
}

function repeatsIn(names: readonly Part[], kind: Fault['kind']): Fault[] {
  const seen = new Map<string, Part>();
  return names.flatMap((at): Fault[] => {
    if (at.string === undefined) return [];
    const first = seen.get(at.string);
    if (!first) seen.set(at.string, at);
    return first && first.holder !== at.holder && coOccur(first.when, at.when) ? [{ kind, at, on: 'use' }] : [];
  });
}

function mayBe(name: Part, candidates: readonly Part[]): boolean {
  return candidates.some(({ string }) => string === undefined || string === name.string);
}

function isUnlisted(name: Part, { body }: Request): boolean {
  const servers = body.field('mcp_servers');
  // A thread keeps the servers of its earlier requests.
  if (name.string === undefined || !servers.isKnown || body.has('thread')) return false;
  const items = servers.all.filter(({ when }) => !contradict(when, name.when)).flatMap((list) => list.items);
  return items.every((item) => item.field('name').isKnown && !mayBe(name, item.field('name').all));
}

/** The first beta of the connector has no toolsets, so the request must be known to use a later one. */
function unusedServersOf(lists: readonly Part[], request: Request): Fault[] {
  const betas = [...((lists.length > 0 ? betasOf(request) : undefined) ?? [])].filter((beta) =>
    beta.startsWith('mcp-client-'),
  );
  const hasToolsets = betas.length > 0 && betas.every((beta) => findBuiltinTool(TOOLSET)?.betas?.includes(beta));
  if (!hasToolsets && !isOfAgents(request)) return [];
  const lacks = (name: Part, list: ToolList): boolean =>
    list.tools.filter(isToolset).every(({ part }) => {
      const own = part.field('mcp_server_name');
      // A toolset whose name is missing or misspelt is the one fault.
      return own.only !== undefined && !mayBe(name, own.all) && !isUnlisted(own.only, request);
    });
  return lists
    .flatMap(({ items }) => items.flatMap((item) => item.field('name').present))
    .filter((at) => at.string !== undefined && failingLists(request, at, (list) => lacks(at, list)).length > 0)
    .map((at) => ({ kind: 'unusedServer', at, on: 'use' }));
}
