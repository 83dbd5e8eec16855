import fs from 'node:fs';
import { TOOL_NAME } from '../api/tools.ts';
import { tableOf, testsOf } from '../calls/dispatch/name-tests.ts';
import { applyFixes, mergeEdits, type Edit } from '../fixes/edit.ts';
import { isFailedTemplate, losesLetters, spellingsOf } from '../heuristics/misspelt-names.ts';
import { looksDefined } from '../heuristics/naming-shapes.ts';
import { idOf } from '../model/lineage.ts';
import { DEFAULT_SETTINGS } from '../model/settings.ts';
import { Workspace } from '../model/workspace.ts';
import { SEARCH_LIMITS } from '../project/listing.ts';
import { pathAndLineOf, relativeTo } from '../project/paths.ts';
import { Project } from '../project/project.ts';
import type { Place } from '../syntax/module.ts';
import { appendTo } from '../util/maps.ts';
import { describeAs, respell } from './edits.ts';
import { bearsOn, escapesOfCalls, receiversAround } from './escapes.ts';
import { fileChangeOf, type FileChange } from './file-change.ts';
import { traceName, type NameTrace } from './name-trace.ts';
import { isValidName, longestNameOf, namerAmong } from './new-name.ts';
import { isUse, ReferenceFinder, References, type Reference } from './references.ts';
import { Refusal } from './refusal.ts';
import { labelsBeside, membersOf } from './siblings.ts';
import { Survey, type Definition } from './survey.ts';
import { textFilesOf, type ProjectFiles } from './texts.ts';
import { meantBy } from './typos.ts';
import { referencesTo } from './uses.ts';

/** A place that a person should look at. */
export interface Leftover {
  readonly kind: 'unclear' | 'aside' | 'escape' | 'description';
  readonly file: string;
  readonly offset: number;
}

export interface Plan {
  readonly project: ProjectFiles;
  readonly from: string;
  readonly to: string;
  readonly uses: number;
  readonly changes: readonly FileChange[];
  readonly leftovers: readonly Leftover[];
}

/** Works out a rename without changing anything. Throws a `Refusal` if it cannot be done. */
export function planRename(root: string, from: string, given: string | undefined): Plan {
  const workspace = new Workspace(new Project(fs.realpathSync(root)), DEFAULT_SETTINGS);
  const project = textFilesOf(workspace.project);
  if (!project) {
    const { files, megabytes } = SEARCH_LIMITS;
    throw new Refusal(`${root} is too large to search: it has over ${files} files or ${megabytes} MB of text.`);
  }
  const survey = new Survey(project, workspace);
  const references = referencesTo(from, survey);
  const uses = references.filter(isUse);
  const definitions = survey.definitionsOf(from);
  const limit = Math.min(TOOL_NAME.maxLength, ...definitions.map(({ tool }) => longestNameOf(tool)));
  const to = given ?? chooseName(from, limit, survey);
  refuseName(from, to, limit, uses, survey);

  const edits = new Map<string, Edit[]>();
  for (const use of uses) appendTo(edits, use.file, respell(use, to));
  const leftovers: Leftover[] = references.flatMap(({ verdict, file, range: [offset] }) =>
    verdict === 'unclear' || verdict === 'aside' ? { kind: verdict, file, offset } : [],
  );
  const leave = (kind: Leftover['kind'], { node, module }: Place): unknown =>
    leftovers.push({ kind, file: module.path, offset: node.range[0] });
  for (const definition of given === undefined && losesLetters(from) ? definitions : []) {
    const edit = describeAs(from, definition);
    const isEditable = edit && project.texts.get(edit.module.path) === edit.module.text;
    if (isEditable) appendTo(edits, edit.module.path, edit);
    else leave('description', definition.origin);
  }
  const homes = new Set(definitions.map(({ file }) => file.module));
  const origins = new Map(definitions.map((one) => [idOf(one.origin), one])).values();
  const escapes = [
    ...[...origins].flatMap((one) => traceOf(one, survey).reliances),
    ...[...homes].flatMap((module) => receiversAround(module, survey)).flatMap((one) => escapesOfCalls(one, survey)),
  ];
  for (const escape of escapes) if (bearsOn(escape, { from, to })) leave('escape', escape);
  const changes = [...edits].map(([file, own]) => changeOf(file, own, project));
  return { project, from, to, uses: uses.length, changes, leftovers };
}

function traceOf({ origin, file }: Definition, survey: Survey): NameTrace {
  return traceName(origin, { file, workspace: survey.workspace, cwd: survey.files.root, run: survey });
}

function chooseName(from: string, limit: number, survey: Survey): string {
  if (isValidName(from, limit)) throw new Refusal(`${JSON.stringify(from)} is a valid name. Give the new name too.`);
  if (isFailedTemplate(from)) {
    throw new Refusal(
      `${JSON.stringify(from)} is a template that was not filled in. Mend that, or give the new name too.`,
    );
  }
  const meant = meantBy(from, new References([from, ...spellingsOf(from)], survey), survey, (one) =>
    traceOf(one, survey),
  );
  return meant ?? namerAmong(survey.toolNames)(from, limit);
}

function refuseName(from: string, to: string, limit: number, uses: readonly Reference[], survey: Survey): void {
  const name = JSON.stringify(to);
  if (!isValidName(to, limit)) {
    throw new Refusal(`${name} is not a valid name. Use 1 to ${limit} letters, digits, \`_\` and \`-\`.`);
  }
  if (to === from) throw new Refusal(`The tool is named ${name} already.`);
  const at = (place: Place): string => pathAndLineOf(place, survey.files.root);

  const owner = survey.definitionsOf(to)[0]?.origin ?? ownDefinitionOf(to, survey);
  if (owner) throw new Refusal(`${name} is taken by the tool in ${at(owner)}.`);
  const clash = uses.find(({ place }) => place && siblingsOf(place).includes(to))?.place;
  if (clash) throw new Refusal(`${name} is taken: it is already a case or a key beside the one in ${at(clash)}.`);
}

function ownDefinitionOf(name: string, survey: Survey): Place | undefined {
  const finder = new ReferenceFinder([name], survey);
  const references = [...survey.files.texts].flatMap(([file, text]) => finder.referencesIn(file, text));
  return references.find(({ place }) => place && looksDefined(place.node))?.place;
}

function siblingsOf({ node, module }: Place): readonly string[] {
  const table = tableOf(node);
  return [...(table ? membersOf(table) : []), ...testsOf(node, module).flatMap((test) => labelsBeside(test, module))];
}

function changeOf(file: string, edits: readonly Edit[], { root, texts }: ProjectFiles): FileChange {
  const text = texts.get(file) ?? '';
  const edit = mergeEdits(edits, text);
  if (!edit) throw new Error(`The edits of ${file} overlap.`);
  return fileChangeOf(file, text, applyFixes([edit], text), `${relativeTo(root, file)} uses the name, but`);
}
