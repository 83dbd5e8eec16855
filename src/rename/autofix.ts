// The renames of one linted file: their new names, their edits, and what keeps each from being an autofix.
import path from 'node:path';
import { TOOL_NAME } from '../api/tools.ts';
import type { Edit } from '../fixes/edit.ts';
import type { Editor } from '../fixes/editor.ts';
import type { FileAnalysis } from '../model/file.ts';
import { idOf } from '../model/lineage.ts';
import { SEARCH_LIMITS } from '../project/listing.ts';
import { relativeTo } from '../project/paths.ts';
import type { Tool } from '../sdks/types.ts';
import { lineAt, type Place } from '../syntax/module.ts';
import { appendTo } from '../util/maps.ts';
import { readCollisions } from './collisions.ts';
import { constantName } from './constants.ts';
import { describeAs, respell } from './edits.ts';
import { escapesAround, escapesOfCalls, escapesOfDefinition, type Escape } from './escapes.ts';
import { isExported, isPublished } from './exports.ts';
import { isValidName, losesLetters, namerAmong } from './new-name.ts';
import { isUse, ReferenceFinder, type Reference } from './references.ts';
import { Survey, type Definition } from './survey.ts';
import { textFilesOf } from './texts.ts';

export interface Rename {
  readonly from: string;
  readonly to: string;
  /** The offsets of the literals that give tools the name. */
  readonly definedAt: readonly number[];
  /** The edits of all recognised uses in the linted file. None if the name is written in another. */
  readonly edits: readonly Edit[];
  /** What forbids the autofix, as a clause. */
  readonly obstacle: string | undefined;
}

interface Draft extends Rename {
  readonly definitions: readonly Definition[];
}

const ESCAPES: Readonly<Record<Escape['kind'], string>> = {
  forwarded: 'is passed on to other code',
  dismantled: 'is taken apart',
  tested: 'is held against computed or unknown strings',
};

/** Plans the renames of some names, each with its length limit. A name that no literal spells gets none. */
export function planRenames(editor: Editor, limits: ReadonlyMap<string, number>): Map<string, Rename> {
  const { file, cwd } = editor;
  const { workspace } = file;
  const { path: own, text } = editor.module;
  const root = workspace.project.root ?? '';
  const alone = new Survey({ root, texts: new Map([[own, text]]) }, workspace, editor);
  const open = [...limits.keys()].filter((name) => !inherentObstacle(name, alone.definitionsOf(name), editor));
  // Only a name that might be fixed is worth a search.
  const project = open.length > 0 ? textFilesOf(workspace.project) : undefined;
  const texts = new Map(project?.texts).set(own, text);
  if (own !== path.resolve(own)) texts.delete(path.resolve(own));
  const survey = project ? new Survey({ root, texts }, workspace, editor) : alone;
  const nearby = survey.toolNames;

  readCollisions(open, survey);
  const rivals = survey.toolNames.filter((name) => !isValidName(name, TOOL_NAME.maxLength));
  const newName = namerAmong([...nearby, ...rivals]);

  const planner = new Planner(editor, survey, cwd);
  const references = byName(new ReferenceFinder([...limits.keys()], survey).referencesIn(own, text));
  const drafts = [...limits].flatMap(([from, limit]) => {
    return planner.draft(from, newName(from, limit), alone.definitionsOf(from), references.get(from) ?? []) ?? [];
  });
  const free = drafts.filter(({ obstacle }) => obstacle === undefined);
  const { files, megabytes } = SEARCH_LIMITS;
  const tooLarge = `the project is too large to search (over ${files} files or ${megabytes} MB of text)`;
  const obstacles = project ? planner.obstaclesInProject(free) : new Map(free.map(({ from }) => [from, tooLarge]));
  return new Map(
    drafts.map((draft) => [draft.from, { ...draft, obstacle: draft.obstacle ?? obstacles.get(draft.from) }]),
  );
}

function inherentObstacle(
  name: string,
  definitions: readonly Definition[],
  { file, module }: Editor,
): string | undefined {
  if (/^$|[ .]$/.test(name)) return 'the name may be half typed';
  if (definitions.some(({ origin }) => origin.module !== module)) return 'the name is written in another file';
  // A definition in MCP's shape that the file converts before sending is not among its tools.
  const kept = file.shared(toolSet);
  const [client] = definitions.flatMap(({ tool }) => (kept.has(tool) ? (tool.library.knownTo ?? []) : []));
  return client === undefined
    ? undefined
    : `${client} may ${client === 'Claude Code' ? 'know' : 'call'} the tool by this name today`;
}

function toolSet({ tools }: FileAnalysis): ReadonlySet<Tool> {
  return new Set(tools);
}

function byName(references: readonly Reference[]): Map<string, Reference[]> {
  const groups = new Map<string, Reference[]>();
  for (const reference of references.filter(({ verdict }) => verdict !== 'aside')) {
    appendTo(groups, reference.name, reference);
  }
  return groups;
}

class Planner {
  #ownEscapes: readonly Escape[] | undefined;

  constructor(
    private readonly file: Editor,
    private readonly survey: Survey,
    /** The folder that paths in messages start from. */
    private readonly cwd: string,
  ) {}

  /** A rename as far as the linted file decides it. */
  draft(
    from: string,
    to: string,
    definitions: readonly Definition[],
    references: readonly Reference[],
  ): Draft | undefined {
    const { module } = this.file;
    const inherent = inherentObstacle(from, definitions, this.file);
    const draft = { from, to, definitions, definedAt: definitions.map(({ origin }) => origin.node.range[0]) };
    if (definitions.some(({ origin }) => origin.module !== module)) return { ...draft, edits: [], obstacle: inherent };
    const spelt = new Set(references.flatMap(({ place }) => (place ? idOf(place) : [])));
    if (!definitions.every(({ origin }) => spelt.has(idOf(origin)))) return undefined;

    const descriptions = losesLetters(from) ? definitions.map((one) => describeAs(from, one)) : [];
    const described = descriptions.flatMap((edit) => (edit?.module === module ? edit : []));
    const edits = [...references.filter(isUse).map((one) => respell(one, to)), ...described];
    const doubt = references.find(({ verdict }) => verdict !== 'use');
    const obstacle =
      inherent ??
      (doubt && `the same text in ${this.#at(doubt)} may mean something else`) ??
      this.#escaping((this.#ownEscapes ??= escapesOfCalls(module, this.survey)), "a tool call's name") ??
      this.#escaping(definitions.flatMap(escapesOfDefinition), 'the name') ??
      (described.length < descriptions.length
        ? 'the new name loses letters, and the description that should keep them is shared or unknown'
        : undefined);
    return { ...draft, edits, obstacle };
  }

  /** What the other files have against some renames, by old name. */
  obstaclesInProject(drafts: readonly Draft[]): Map<string, string> {
    const obstacles = new Map<string, string>();
    if (drafts.length === 0) return obstacles;
    const { survey } = this;
    const own = this.file.module.path;
    const finder = new ReferenceFinder(
      drafts.flatMap(({ from, to }) => [from, to]),
      survey,
    );
    const found = byName([...survey.project.texts].flatMap(([file, text]) => finder.referencesIn(file, text)));
    let published: boolean | undefined;
    let around: readonly Escape[] | undefined;
    for (const { from, to, definitions } of drafts) {
      const use = found.get(from)?.find(({ file }) => file !== own);
      const holder = found.get(to)?.find((one) => one.file !== own || isLabel(one));
      const isOffered = definitions.some(({ origin }) => isExported(origin));
      const obstacle =
        (use && `the name is also used in ${this.#at(use)}`) ??
        (holder && `the new name "${to}" is already used in ${this.#at(holder)}`) ??
        (isOffered ? this.#importedConstant(definitions) : undefined) ??
        (isOffered && (published ??= isPublished(own, survey)) ? 'the package exports the tool' : undefined) ??
        this.#escaping((around ??= escapesAround(own, survey)), "a tool call's name");
      if (obstacle) obstacles.set(from, obstacle);
    }
    return obstacles;
  }

  /** Another file may read the constant behind a name for any purpose. */
  #importedConstant(definitions: readonly Definition[]): string | undefined {
    const { survey } = this;
    const constants = definitions.flatMap(({ origin }) => constantName(origin.node) ?? []);
    const importers = new Set(constants.length > 0 ? survey.importersOf(this.file.module.path) : []);
    for (const file of importers) {
      const text = survey.project.texts.get(file) ?? '';
      const word = Array.from(text.matchAll(/[\w$]+/g)).find(([one]) => constants.includes(one));
      if (word) return `the constant behind the name is also used in ${this.#at({ file, range: [word.index] })}`;
      if (/export\s*\*/.test(text)) for (const next of survey.importersOf(file)) importers.add(next);
    }
    return undefined;
  }

  #escaping([escape]: readonly Escape[], subject: string): string | undefined {
    return escape && `${subject} ${ESCAPES[escape.kind]} in ${this.#describe(escape)}`;
  }

  #describe({ node, module }: Place): string {
    return this.#at({ file: module.path, range: node.range }, module.text);
  }

  #at({ file, range }: { file: string; range: readonly number[] }, text = this.survey.project.texts.get(file)): string {
    const line = lineAt(text ?? '', range[0] ?? 0);
    return file === this.file.module.path ? `line ${line}` : `${relativeTo(this.cwd, file)}:${line}`;
  }
}

/** A string or key that a renamed one could be mistaken for. A mention or a method call is neither. */
function isLabel({ place }: Reference): boolean {
  return place !== undefined && !(place.node.type === 'Identifier' && place.node.parent.type === 'MemberExpression');
}
