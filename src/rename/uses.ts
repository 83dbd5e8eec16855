// Finds the tool that the user means, and every reference to it.
import { looksDefined } from '../heuristics/naming-shapes.ts';
import { idOf } from '../model/lineage.ts';
import { isSourceFile } from '../project/parse.ts';
import { pathAndLineOf, relativeTo } from '../project/paths.ts';
import { lineAt } from '../syntax/module.ts';
import { withWrappers } from '../syntax/nodes.ts';
import { nearest } from '../util/nearest.ts';
import { constantName } from './constants.ts';
import { isUse, ReferenceFinder, type Reference } from './references.ts';
import { Refusal } from './refusal.ts';
import type { Survey } from './survey.ts';

/** Throws unless the name is that of a tool of the project whose every file could be read. */
export function referencesTo(name: string, survey: Survey): Reference[] {
  const { texts } = survey.files;
  const scout = new ReferenceFinder([name], survey);
  const holding = [...texts].filter(([, text]) => scout.hitsIn(text).length > 0);
  const findAfterReading = (files: Iterable<string>): Reference[] => {
    for (const file of files) survey.read(file);
    const finder = new ReferenceFinder([name], survey);
    return holding.flatMap(([file, text]) => finder.referencesIn(file, text));
  };
  const isDefined = (): boolean => survey.isTool(name);

  let references = findAfterReading(holding.map(([file]) => file));
  refuseUnparsed(references, survey);
  // A file that imports a constant or a table of tools may make a tool of it without spelling its name.
  const origins = references.filter(
    ({ place, verdict }) => place && (!isDefined() || (verdict !== 'use' && constantName(place.node) !== undefined)),
  );
  if (origins.length > 0) references = findAfterReading(filesAbove(origins, survey));
  if (!isDefined() && !references.some(isOwnDefinition)) references = findAfterReading(texts.keys());
  if (!isDefined() && !references.some(isOwnDefinition)) throw unknownName(name, survey);
  refuseFixedNames(name, references, survey);
  return references;
}

/** The importers, and theirs, for the sake of index files. */
function filesAbove(references: readonly Reference[], survey: Survey): Set<string> {
  const importers = new Set(references.flatMap(({ file }) => survey.importersOf(file)));
  return new Set([...importers].flatMap((file) => [file, ...survey.importersOf(file)]));
}

/** A definition in a format that no rule reads, or a constant that stands for a tool. */
function isOwnDefinition(reference: Reference): boolean {
  const node = reference.place?.node;
  const holder = node && withWrappers(node).parent?.type;
  const isConstant = holder === 'VariableDeclarator' || holder === 'TSEnumMember' || holder === 'PropertyDefinition';
  return node !== undefined && isUse(reference) && (isConstant || looksDefined(node));
}

function unknownName(name: string, survey: Survey): Refusal {
  const near = nearest(name, survey.toolNames);
  const hint = near === undefined ? '' : ` Did you mean ${JSON.stringify(near)}?`;
  return new Refusal(`No tool is named ${JSON.stringify(name)} in ${survey.files.root}.${hint}`);
}

function refuseUnparsed(references: readonly Reference[], survey: Survey): void {
  const { root, texts } = survey.files;
  for (const { file, range, verdict } of references) {
    const text = texts.get(file) ?? '';
    // A bundle that is too large to parse is listed like any other text.
    if (verdict === 'aside' || !isSourceFile(file) || survey.moduleOf(file) || survey.files.closed.has(file)) {
      continue;
    }
    const line = lineAt(text, range[0]);
    throw new Refusal(
      `${relativeTo(root, file)} uses the name in line ${line}, but does not parse. Fix its syntax first.`,
    );
  }
}

function refuseFixedNames(name: string, references: readonly Reference[], survey: Survey): void {
  const { root, texts, closed } = survey.files;
  const spelt = new Set(references.flatMap(({ place }) => (place ? idOf(place) : [])));
  for (const { tool, origin } of survey.definitionsOf(name)) {
    const at = pathAndLineOf(origin, root);
    if (tool.builtin) throw new Refusal(`The API fixes the name of the built-in tool in ${at}.`);
    const isOpen = texts.has(origin.module.path) && !closed.has(origin.module.path);
    if (isOpen && spelt.has(idOf(origin))) continue;
    throw new Refusal(
      isOpen
        ? `The name is computed in ${at}, so there is no text to change.`
        : `The name is written in ${at}, which git ignores or which is outside the project.`,
    );
  }
}
