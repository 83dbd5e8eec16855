// Each text that goes to Claude with an offer.
import { candidatesOf, stringOf, type Part, type Value } from '../../evaluate/index.ts';
import { MAY_TELL } from '../../heuristics/mention-cues.ts';
import { sidesOf } from '../../heuristics/mention-forms.ts';
import type { Presentation } from '../../heuristics/tool-mentions.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { Offer } from '../../model/texts/offers.ts';
import { isTooLarge, Passage } from '../../model/texts/passages.ts';
import { CREATES_SERVER, HAS_INSTRUCTIONS, instructionsIn } from '../../sdks/mcp/texts.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { walkAt } from '../../syntax/walk.ts';
import { getOrCreate } from '../../util/maps.ts';
import { isInResult, wholeStringOf } from './results.ts';

export interface Text {
  readonly passage: Passage;
  /** The least that makes a word a tool here. A result or a message holds much that is not about tools. */
  readonly needs: Presentation;
  readonly isPrompt?: boolean;
}

/** How many files may lie between the one with the tools and one with their results or their server. */
const FILES_BETWEEN = 2;
/** Matches a file that may hold a handler or a result, or lead to one. */
const MAY_ANSWER = /tool|\bcontent:|\bcase ['"]|export [*{]/i;

/** `mayMention` tells whether a text is worth tracing to its literals, and `mayTell` the same of a line of source. */
export function textsOf(
  offer: Offer,
  file: FileAnalysis,
  mayMention: (text: string) => boolean,
  mayTell: (line: string) => boolean,
): Text[] {
  const passages = new Map<Value, Passage | undefined>();
  const passageOf = (value: Value, written: Place | undefined): Passage | undefined =>
    getOrCreate(passages, value, () => {
      if (value.kind === 'primitive' && !mayMention(stringOf(value) ?? '')) return undefined;
      const passage = new Passage(written && isTooLarge(value) ? written : value, file.evaluation);
      return mayMention(passage.text) ? passage : undefined;
    });
  const read = (parts: readonly Part[], needs: Presentation, isPrompt = false): Text[] => {
    const found = new Set(parts.flatMap(({ value, link }) => passageOf(value, link?.slot) ?? []));
    return [...found].map((passage) => ({ passage, needs, isPrompt }));
  };
  // Which of its candidates can occur may take long to work out, so their texts are looked at first.
  const descriptionsOf = ({ part }: { readonly part: Part }): readonly Part[] => {
    const slot = part.slotUnder('description');
    const isSuspect = slot && candidatesOf(slot.value).some(({ value }) => passageOf(value, slot));
    return isSuspect ? part.field('description').present : [];
  };
  const isToldAround = file.shared(tellingLinesAround).some(({ lines }) => lines.some(({ text }) => mayTell(text)));
  return [
    ...read(offer.tools.flatMap(descriptionsOf), 'named'),
    ...read(offer.schemas.flatMap(descriptionsOf), 'listed'),
    ...read(offer.prompts, 'named', true),
    ...read(isToldAround ? offer.messages() : [], 'told'),
    ...read(offer.isServer ? file.shared(instructionsAround) : [], 'named'),
  ];
}

/** The instructions of the servers that are created in this file, in one that it imports, or in one that imports it. */
function instructionsAround({ module, model: { view }, evaluation }: FileAnalysis): Part[] {
  const files = view.ask(`instructions ${module.path}`, (project) => {
    const creating = new Set(project.search(HAS_INSTRUCTIONS).length > 0 ? project.search(CREATES_SERVER) : []);
    const isLinked = (other: string): boolean =>
      project.imports.leadsTo(other, module.path, FILES_BETWEEN) || project.imports.leadsTo(module.path, other, 0);
    return project
      .search(HAS_INSTRUCTIONS)
      .filter((other) => other !== module.path && creating.has(other) && isLinked(other));
  });
  const own = HAS_INSTRUCTIONS.test(module.text) ? [module] : [];
  return [...own, ...files.flatMap((path) => view.load(path) ?? [])].flatMap((one) => instructionsIn(one, evaluation));
}

/** The results that a file, or one that it imports, gives. `mayMention` tells whether a line is worth a parse. */
export function* resultTextsOf(
  names: ReadonlySet<string>,
  file: FileAnalysis,
  mayMention: (line: string) => boolean,
): Generator<Text, void> {
  const { module: home, evaluation, model } = file;
  for (const { path, lines } of file.shared(tellingLinesAround)) {
    const offsets = lines.filter(({ text }) => mayMention(text)).map(({ offset }) => offset);
    const module = offsets.length > 0 && (path === home.path ? home : model.view.load(path));
    if (!module) continue;
    const strings = new Set<Node>();
    walkAt(module.ast, module, offsets, (node) => {
      if (node.type === 'Literal' || node.type === 'TemplateElement') strings.add(wholeStringOf(node));
    });
    for (const node of strings) {
      if (isInResult(node, module, names)) yield { passage: new Passage({ node, module }, evaluation), needs: 'told' };
    }
  }
}

interface TellingLine {
  /** The source around the word, without its backslashes. */
  readonly text: string;
  readonly offset: number;
}

/** The lines that may tell Claude to use a tool, in a file and those that it leads to. */
function tellingLinesAround({
  module,
  model: { view },
}: FileAnalysis): { path: string; lines: readonly TellingLine[] }[] {
  return view.ask(`telling ${module.path}`, (project) => {
    const paths = new Set([module.path]);
    const mayAnswer = (path: string): boolean => MAY_ANSWER.test(project.textOf(path) ?? '');
    for (let step = 0; step <= FILES_BETWEEN; step += 1) {
      for (const path of [...paths]) {
        for (const imported of project.imports.importsOf(path)) {
          if (!paths.has(imported) && mayAnswer(imported)) paths.add(imported);
        }
      }
    }
    return [...paths].map((path) => ({
      path,
      lines: path === module.path ? tellingLinesIn(module.text) : project.fromText(tellingLinesIn, path),
    }));
  });
}

function tellingLinesIn(source: string): TellingLine[] {
  return Array.from(source.matchAll(new RegExp(MAY_TELL, 'g')), ({ index, 0: match }) => {
    const [before, after] = sidesOf(source, [index, index + match.length]);
    return { text: (before + match + after).replaceAll('\\', ''), offset: index + match.length - 1 };
  }).filter(({ text }) => !/^\s*(?:\/\/|\/\*(?!.*\*\/.*\S))/.test(text));
}
