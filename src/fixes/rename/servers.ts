// Entries such as `mcp__server__tool`, in which the same tool name may belong to any server.
import { escapeRegExp } from './spellings.ts';
import { idOf, type Definition, type Survey } from './survey.ts';

/** A name as Claude Code writes it in a full name. */
export function inFullName(name: string): string {
  return name.replaceAll(/[^\w-]/g, '_');
}

/** Whether the server of a full name in some text is one that serves the project's tool of that name. */
export function isOwnServer(server: string | undefined, name: string, text: string, survey: Survey): boolean {
  const served = survey.definitionsOf(name).filter(({ tool }) => /^(?:mcp|agent-sdk)$/.test(tool.library));
  if (served.length === 0 || server === undefined) return served.length > 0;
  const isListed = ({ file, origin }: Definition): boolean =>
    file.lists.some(
      ({ served: given, tools }) =>
        given &&
        inFullName(given.key) === server &&
        tools.some(({ name }) => name.all.some(({ value }) => idOf(value) === idOf(origin))),
    );
  if (served.some(isListed)) return true;
  // A server's key is chosen by its client, who nearly always repeats the name that the server gives itself.
  const ownName = new RegExp(
    `(?:Server|Server\\w*)\\(\\s*\\{\\s*name:\\s*["'\`](?:[^"'\`\\n]*[^\\w"'\`\\n])?${escapeRegExp(server).replaceAll('_', '.')}(?!\\w)`,
  );
  const homes = new Set(served.flatMap(({ origin, file }) => [origin.module.path, file.module.path]));
  const around = [...homes].flatMap((file) => [file, ...survey.importersOf(file)]);
  if (around.some((file) => ownName.test(survey.project.texts.get(file) ?? ''))) return true;
  const entries = text.matchAll(new RegExp(`mcp__${escapeRegExp(server)}__([\\w-]+)`, 'g'));
  const others = [...new Set(Array.from(entries, ([, tool = '']) => tool))].filter((tool) => tool !== inFullName(name));
  return others.length > 0 && survey.toolsAmong(others).length * 2 > others.length;
}
