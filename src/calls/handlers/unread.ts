// The parameters that no handler of a tool reads.
import type { FileAnalysis } from '../../model/file.ts';
import type { Tool } from '../../sdks/types.ts';
import { appendTo } from '../../util/maps.ts';
import { nearest } from '../../util/nearest.ts';
import { SLIP } from '../dispatch/tool-sets.ts';
import { endsInThrow } from '../dispatch/work.ts';
import { isUsed, type Read } from '../trace/input-tracer.ts';
import { handlingOf } from './handlers.ts';
import { parametersOf, type Parameter } from './parameters.ts';

export function unreadParametersOf(tool: Tool, file: FileAnalysis): readonly Parameter[] {
  return file.sharedFor(tool, findUnread);
}

function findUnread(tool: Tool, file: FileAnalysis): Parameter[] {
  const parameters = [...(parametersOf(tool)?.all.values() ?? [])].filter(({ isConstant }) => !isConstant);
  const handling = parameters.length > 0 ? handlingOf(tool, file) : undefined;
  if (!handling || handling.problem) return [];
  // A tool that is retired or not yet written refuses every call, so nothing is ignored unnoticed.
  if (handling.handlers.every(({ code }) => code.every(endsInThrow))) return [];
  const read = new Set<string>();
  for (const handler of handling.handlers) {
    const input = handler.input();
    for (const key of input?.settled ?? []) read.add(key);
    for (const one of input?.reads ?? []) if (!read.has(one.key) && isUsed(one, handler.scenario)) read.add(one.key);
  }
  return parameters.filter(({ key }) => !read.has(key));
}

export interface Misreading {
  /** The first read of a key that the schema lacks. */
  readonly read: Read;
  /** All reads of that key. */
  readonly all: readonly Read[];
  readonly meant: Parameter;
}

/** The keys that a handler reads in place of a parameter with nearly that name. */
export function misreadingsOf(tool: Tool, file: FileAnalysis): Misreading[] {
  const unread = new Map(unreadParametersOf(tool, file).map((one) => [one.key, one]));
  const declared = parametersOf(tool)?.all;
  const byKey = new Map<string, Read[]>();
  for (const handler of unread.size > 0 ? (handlingOf(tool, file)?.handlers ?? []) : []) {
    const input = handler.input();
    for (const read of input?.reads ?? []) {
      const isOwn = read.held.isOwn === true || read.at.node.type === 'Property' || input?.isOwn(read.at);
      if (isOwn && !declared?.has(read.key) && isUsed(read, handler.scenario)) appendTo(byKey, read.key, read);
    }
  }
  return [...byKey].flatMap(([key, all]) => {
    const meant = unread.get(nearest(key, unread.keys(), SLIP) ?? '');
    const [read] = all;
    return meant && read ? { read, all, meant } : [];
  });
}
