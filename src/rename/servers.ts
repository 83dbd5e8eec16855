// Entries such as `mcp__server__tool`, in which the same tool name may belong to any server.
import { inFullName } from '../api/tools.ts';
import { createsServerLike } from '../heuristics/source-text.ts';
import { idOf } from '../model/lineage.ts';
import { escapeRegExp } from '../util/regexp.ts';
import type { Definition, Survey } from './survey.ts';

/** Whether the server of a full name is one that serves the project's tool of that name. */
export function isOwnServer(server: string | undefined, name: string, survey: Survey): boolean {
  const served = survey.definitionsOf(name).filter(({ tool }) => tool.library.outsideUse !== undefined);
  if (served.length === 0 || server === undefined) return served.length > 0;
  if (served.some((one) => isServedAs(server, one) || callsItself(server, one, survey))) return true;
  // Otherwise a server is known by its other tools.
  const entry = new RegExp(`mcp__${escapeRegExp(server)}__([\\w-]+)`, 'g');
  const named = [...survey.files.texts.values()].flatMap((text) =>
    Array.from(text.matchAll(entry), ([, tool = '']) => tool),
  );
  const others = [...new Set(named)].filter((tool) => tool !== inFullName(name));
  return others.length > 0 && others.every((other) => survey.isTool(other));
}

/** Whether the Agent SDK's options hold the tool under that key. */
function isServedAs(server: string, { file, name }: Definition): boolean {
  return file.lists.some(
    ({ served, tools }) =>
      served &&
      inFullName(served.key) === server &&
      tools.some((tool) => tool.name.all.some(({ value }) => idOf(value) === idOf(name.value))),
  );
}

function callsItself(server: string, { origin, file }: Definition, survey: Survey): boolean {
  const around = [origin.module.path, file.module.path].flatMap((home) => [home, ...survey.importersOf(home)]);
  return around.some((other) => createsServerLike(server, survey.files.texts.get(other) ?? ''));
}
