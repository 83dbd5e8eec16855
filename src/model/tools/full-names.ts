// The tools of in-process servers under the names that Claude Code gives them.
import { CLAUDE_CODE_FULL_NAME, inFullName } from '../../api/tools.ts';
import { contradict, coOccur, partsIn, type Part } from '../../evaluate/index.ts';
import { mayUseInstance } from '../../heuristics/source-text.ts';
import type { Served, Tool, ToolList } from '../../sdks/types.ts';
import { appendTo } from '../../util/maps.ts';
import { nearest } from '../../util/nearest.ts';
import type { FileAnalysis } from '../file.ts';

export interface FullName {
  /** `mcp__<server>__<tool>`. */
  readonly text: string;
  readonly name: Part;
  readonly tool: Tool;
  readonly served: Served;
}

function prefixOf(key: string): string {
  return `mcp__${inFullName(key)}__`;
}

function fullNamesIn({ tools, served }: ToolList): FullName[] {
  if (!served) return [];
  return tools.flatMap((tool) =>
    tool.name.present.flatMap((name) =>
      name.string === undefined ? [] : { text: prefixOf(served.key) + inFullName(name.string), name, tool, served },
    ),
  );
}

/** Each options object of the file, with the lists of its in-process servers. */
function sessionsOf(file: FileAnalysis): Map<Part, ToolList[]> {
  const sessions = new Map<Part, ToolList[]>();
  for (const list of file.lists) {
    const options = list.served?.options;
    if (options) appendTo(sessions, options, list);
  }
  return sessions;
}

/** The full names that are too long only because of their prefix. */
export function overlongFullNames(file: FileAnalysis): FullName[] {
  const { maxLength } = CLAUDE_CODE_FULL_NAME;
  return file
    .shared(ownFullNames)
    .flat()
    .filter(({ text, name }) => text.length > maxLength && (name.string ?? '').length <= maxLength);
}

/** Tools that are named differently, or on different servers, and still get one full name. */
export function collidingFullNames(file: FileAnalysis): { first: FullName; second: FullName }[] {
  return file.shared(ownFullNames).flatMap((names) => {
    const seen = new Map<string, FullName>();
    return names.flatMap((second) => {
      const first = seen.get(second.text);
      if (!first) seen.set(second.text, second);
      const isRepeat = first?.served.key === second.served.key && first.name.string === second.name.string;
      return first && !isRepeat && coOccur(first.name.when, second.name.when) ? { first, second } : [];
    });
  });
}

export interface UnknownToolEntry {
  /** The string in `allowedTools`, `disallowedTools` or a subagent's `tools`. */
  readonly at: Part;
  /** The key in `mcpServers` of the server that is meant. */
  readonly server: string;
  /** The full name that it is most likely a slip for. */
  readonly nearest: string | undefined;
}

/** The `mcp__server__tool` entries that name no tool of a server whose tools are all known. */
export function unknownToolEntries(file: FileAnalysis): UnknownToolEntry[] {
  return [...file.shared(sessionsOf)].flatMap(([options, lists]) => {
    const names = lists.flatMap(fullNamesIn);
    const known = new Set(names.map(({ text }) => text));
    return entriesOf(options)
      .filter(({ string = '' }) => string.startsWith('mcp__') && !string.includes('*') && !known.has(string))
      .flatMap((at) => judge(at, options, lists, names, file) ?? []);
  });
}

function entriesOf(options: Part): Part[] {
  const agents = options
    .field('agents')
    .present.flatMap(partsIn)
    .filter((agent) => agent.field('mcpServers').isAbsent);
  const lists = [
    ...['allowedTools', 'disallowedTools'].map((key) => options.field(key)),
    ...agents.flatMap((agent) => ['tools', 'disallowedTools'].map((key) => agent.field(key))),
  ];
  return lists.flatMap(({ present }) => present).flatMap(({ items }) => items.filter((item) => !item.isStale));
}

function judge(
  at: Part,
  options: Part,
  lists: readonly ToolList[],
  names: readonly FullName[],
  file: FileAnalysis,
): UnknownToolEntry | undefined {
  const entry = at.string ?? '';
  const maps = options.field('mcpServers').all.filter((map) => !contradict(map.when, at.when));
  const meant = maps.flatMap((map) =>
    map.keys
      .filter((key) => `${entry}__`.startsWith(prefixOf(key)))
      .flatMap((key) => map.field(key).all.map((server) => ({ key, server }))),
  );
  const isClosed = maps.every((map) => map.isClosed);
  const [first] = meant;
  if (!first) return isClosed ? misnamedServer(at, names) : undefined;

  const prefix = prefixOf(first.key);
  const tool = entry.slice(prefix.length);
  // An entry may name a whole server, and the key of a server that is not known may hold `__`.
  if (meant.some(({ key }) => entry.length <= prefixOf(key).length) || (!isClosed && tool.includes('__'))) {
    return undefined;
  }
  if (!meant.every(({ server }) => server.is(undefined) || isFullyKnown(server, lists, file))) return undefined;
  const offered = names.filter(({ served }) => served.key === first.key).map(({ text }) => text.slice(prefix.length));
  const near = nearest(tool, offered);
  return { at, server: first.key, nearest: near === undefined ? undefined : prefix + near };
}

function isFullyKnown(server: Part, lists: readonly ToolList[], file: FileAnalysis): boolean {
  const own = lists.filter(({ served }) => served?.server === server);
  const mayGrow = [file.module, server.value.module].some(mayUseInstance);
  return own.length > 0 && own.every(({ isComplete }) => isComplete) && !mayGrow;
}

/** An entry that is right but for its server part, which is the server's `name` or its key as written. */
function misnamedServer(at: Part, names: readonly FullName[]): UnknownToolEntry | undefined {
  const meant = names.find(({ name, tool, served }) => {
    const declared = tool.part.holder?.holder?.field('name').only?.string;
    return [declared, served.key].some((server) => server && at.string === `mcp__${server}__${name.string ?? ''}`);
  });
  return meant && { at, server: meant.served.key, nearest: meant.text };
}

/** The full names of each session. */
function ownFullNames(file: FileAnalysis): FullName[][] {
  return [...file.shared(sessionsOf).values()].map((lists) => lists.flatMap(fullNamesIn));
}
