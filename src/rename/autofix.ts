// The renames of one linted file: their new names, their edits, and what keeps each from being an autofix.
import path from 'node:path';
import { testOn } from '../calls/dispatch/name-tests.ts';
import type { Edit } from '../fixes/edit.ts';
import type { Editor } from '../fixes/editor.ts';
import type { Obstacle } from '../fixes/proof/holding.ts';
import { losesLetters, spellingsOf } from '../heuristics/misspelt-names.ts';
import type { FileAnalysis } from '../model/file.ts';
import { idOf } from '../model/lineage.ts';
import { relativeTo } from '../project/paths.ts';
import type { Tool } from '../sdks/types.ts';
import { subjectHeldAgainst } from '../syntax/access-paths.ts';
import { lineAt, type Module, type Node } from '../syntax/module.ts';
import { withWrappers } from '../syntax/nodes.ts';
import { getOrCreate } from '../util/maps.ts';
import { describeAs, respell } from './edits.ts';
import { escapesOfCalls, receiversAround, type Escape } from './escapes.ts';
import { groupMentionOf } from './groups.ts';
import { RELIANCES, traceName } from './name-trace.ts';
import { namerAmong } from './new-name.ts';
import { isUse, References, type Reference } from './references.ts';
import type { NameChange } from './string-tests.ts';
import { Survey, type Definition } from './survey.ts';
import { textFilesOf, type ProjectFiles } from './texts.ts';
import { meantBy } from './typos.ts';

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

export type Renames = (name: string) => Rename | undefined;

const filesByRun = new WeakMap<object, { files: ProjectFiles | undefined }>();

/** Plans the renames of some names, each with its length limit. A name that no literal spells gets none. */
export function planRenames(editor: Editor, limits: ReadonlyMap<string, number>): Renames {
  const { workspace, module, run } = editor;
  const { project } = workspace;
  const { files } = getOrCreate(filesByRun, run, () => ({ files: textFilesOf(project) }));
  // A fix or an editor may have changed a text since it was read.
  const current = workspace.shared(filesByRun, files, (): ProjectFiles => {
    const texts = new Map(Array.from(files?.texts ?? [], ([file, text]) => [file, project.textOf(file) ?? text]));
    return { root: project.root ?? '', closed: new Set(), ...files, texts };
  });
  const survey = new Survey(withTextOf(module, current), workspace, editor);
  const namer = (): ReturnType<typeof namerAmong> => namerAmong(survey.toolNames);
  const newName = survey.knowsMore ? namer() : workspace.shared(namerAmong, workspace, namer);
  const changeOf = (from: string): (NameChange & { limit: number }) | undefined => {
    const limit = limits.get(from);
    return limit === undefined ? undefined : { from, to: newName(from, limit), limit };
  };
  // The names may be those of a thousand files that one sender joins.
  const own = survey.namesWrittenIn(module.path).flatMap((name) => changeOf(name) ?? []);
  const sought = own.flatMap(({ from, to }) => [from, to, ...spellingsOf(from)]);
  const planner = new Planner(editor, survey, new References(sought, survey), files !== undefined);
  const plans = new Map(own.map((change) => [change.from, planner.plan(change, change.limit)]));
  return (name) => {
    const change = plans.has(name) ? undefined : changeOf(name);
    return change
      ? { ...change, definedAt: [], edits: [], obstacle: 'the name is written in another file' }
      : plans.get(name);
  };
}

function withTextOf({ path: file, text }: Module, files: ProjectFiles): ProjectFiles {
  if (files.texts.get(file) === text) return files;
  const texts = new Map(files.texts);
  texts.delete(path.resolve(file));
  return { ...files, texts: texts.set(file, text) };
}

class Planner {
  #escapes: readonly Escape[] | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly survey: Survey,
    private readonly references: References,
    private readonly isSearched: boolean,
  ) {}

  plan({ from, to }: NameChange, limit: number): Rename | undefined {
    const { survey, references } = this;
    const own = this.editor.module.path;
    const definitions = survey.definitionsOf(from).filter(({ origin }) => origin.module.path === own);
    const here = references.of(from).filter(({ file }) => file === own);
    const spelt = new Set(here.flatMap(({ place }) => (place ? idOf(place) : [])));
    if (!definitions.every(({ origin }) => spelt.has(idOf(origin)))) return undefined;
    const definedAt = definitions.map(({ origin }) => origin.node.range[0]);
    const editsFor = (name: string): Edit[] => here.filter(isUse).map((one) => respell(one, name));

    const meant = this.isSearched
      ? meantBy(from, references, survey, (one) => traceName(one.origin, this.editor))
      : undefined;
    if (meant !== undefined && meant.length <= limit && here.length === references.of(from).length) {
      return { from, to: meant, definedAt, edits: editsFor(meant), obstacle: undefined };
    }
    const distinct = [...new Map(definitions.map((one) => [idOf(one.origin), one])).values()];
    const descriptions = losesLetters(from) ? distinct.map((one) => describeAs(from, one)) : [];
    const described = descriptions.flatMap((edit) => (edit?.module.path === own ? edit : []));
    const obstacle =
      inherentObstacle(from, definitions) ??
      this.#inTexts({ from, to }) ??
      this.#inFlows(here, definitions) ??
      this.#inGroups(from) ??
      (described.length < descriptions.length
        ? 'the new name loses letters, and the description that should keep them is shared or unknown'
        : undefined);
    return { from, to, definedAt, edits: [...editsFor(to), ...described], obstacle };
  }

  /** Where the old or the new name is spelt, and not known to be this tool's. */
  #inTexts({ from, to }: NameChange): string | undefined {
    if (!this.isSearched) return 'the project is too large to search';
    const own = this.editor.module.path;
    const old = this.references.of(from);
    const doubt = old.find(({ file, verdict }) => file === own && verdict !== 'use');
    const use = old.find(({ file }) => file !== own);
    const holder = this.references.of(to).find((one) => one.file !== own || isLabel(one));
    return (
      (doubt && `the same text in ${this.#at(doubt.file, doubt.range[0])} may mean something else`) ??
      (use && `the name is also used in ${this.#at(use.file, use.range[0])}`) ??
      (holder && `the new name "${to}" is already used in ${this.#at(holder.file, holder.range[0])}`)
    );
  }

  /** What relies on the spelling without having it: where the edited strings go, and where the calls' names go. */
  #inFlows(edited: readonly Reference[], definitions: readonly Definition[]): string | undefined {
    const { editor, survey } = this;
    this.#escapes ??= receiversAround(editor.module, survey).flatMap((one) => escapesOfCalls(one, survey));
    const [escape] = this.#escapes;
    if (escape) {
      return `a tool call's name ${RELIANCES[escape.kind]} in ${this.#at(escape.module.path, escape.node.range[0])}`;
    }
    let isSent = false;
    for (const { place } of edited) {
      if (!place || !isValue(place.node)) continue;
      const trace = traceName(place, editor);
      if (trace.obstacle) return this.#describe(trace.obstacle);
      isSent ||= trace.isSent && survey.defines(place);
    }
    const isLost = ({ tool, file }: Definition): boolean =>
      file.model.purpose === 'presumed' ||
      (!file.sends(tool) && editor.workspace.fates.of(tool, file.model) === 'lost');
    return !isSent && definitions.some(isLost) ? 'its way to Claude is not followed' : undefined;
  }

  #inGroups(name: string): string | undefined {
    const group = groupMentionOf(name, this.survey);
    return group && `its prefix "${group.prefix}" is used in ${this.#at(group.file, group.offset)}`;
  }

  #describe({ reason, file, node }: Obstacle): string {
    if (file === undefined) return reason;
    return `${reason} ${node ? `in ${this.#at(file, node.range[0])}` : `(${relativeTo(this.editor.cwd, file)})`}`;
  }

  #at(file: string, offset: number): string {
    const line = lineAt(this.survey.files.texts.get(file) ?? '', offset);
    return file === this.editor.module.path ? `line ${line}` : `${relativeTo(this.editor.cwd, file)}:${line}`;
  }
}

function inherentObstacle(name: string, definitions: readonly Definition[]): string | undefined {
  if (/^$|[ .]$/.test(name)) return 'the name may be half typed';
  // A definition in MCP's shape that is converted before it is sent is not among a file's tools.
  const [use] = definitions.flatMap(({ tool, file }) =>
    file.shared(toolSet).has(tool) ? (tool.library.outsideUse ?? []) : [],
  );
  return use && `${use} the tool by this name today`;
}

function toolSet({ tools }: FileAnalysis): ReadonlySet<Tool> {
  return new Set(tools);
}

/** Whether a string goes anywhere. A label, a type and the key of an access end where they stand. */
function isValue(node: Node): boolean {
  const { parent } = withWrappers(node);
  if (!parent || (parent.type.startsWith('TS') && parent.type !== 'TSEnumMember')) return false;
  if (parent.type === 'Property' && parent.key === node) return parent.parent.type === 'ObjectExpression';
  return node.type !== 'Identifier' && !subjectHeldAgainst(node) && !testOn(node);
}

/** A string or key that a renamed one could be mistaken for. A mention or a method call is neither. */
function isLabel({ place }: Reference): boolean {
  return place !== undefined && !(place.node.type === 'Identifier' && place.node.parent.type === 'MemberExpression');
}
