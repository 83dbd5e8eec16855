// Dispatchers that no call is traced to, and that are known by their labels: a browser's end of a stream, an injected executor.
import { framesAt, type Evaluation } from '../../evaluate/index.ts';
import { declaredNameOf } from '../../project/far-mentions.ts';
import type { ProjectView } from '../../project/view.ts';
import { knownNamesOf } from '../../sdks/entities.ts';
import type { Mark, Tool } from '../../sdks/types.ts';
import { accessPathOf, subjectHeldAgainst } from '../../syntax/access-paths.ts';
import type { Module, Node, Place } from '../../syntax/module.ts';
import { nameOf, withWrappers } from '../../syntax/nodes.ts';
import { offsetsOf, someNode, walkAt } from '../../syntax/walk.ts';
import { nearest } from '../../util/nearest.ts';
import { escapeRegExp } from '../../util/regexp.ts';
import { Dispatcher, withoutRepeats } from './dispatchers.ts';
import type { Label } from './labels.ts';
import { labelText, testsOf } from './name-tests.ts';
import { SLIP } from './tool-sets.ts';

/** How many files are read for them. */
const MOST_FILES = 60;
/** Each label is held against every name, so longer lists are not searched for slips. */
const MOST_SLIPS = 9;

function anyOf(words: Iterable<string>): string {
  return `(?:${[...words].map(escapeRegExp).join('|')})`;
}

/** The words that stand for a tool's name in a label: the name itself, its constant, or the variable of its definition. */
function wordsFor({ name, part }: Tool): string[] {
  const holderOf = ({ node }: Place): string | undefined => {
    const { parent } = withWrappers(node);
    return parent?.type === 'TSEnumMember' ? nameOf(parent.id) : declaredNameOf(node);
  };
  const words = name.all.flatMap(({ string, value }) =>
    string ? [string, holderOf(value), holderOf(part.value)] : [],
  );
  return words.filter((word) => word !== undefined).filter((word) => word !== '' && word !== 'name');
}

/** `inTables` also looks for the names as keys, which takes a slower search. */
export function labelledDispatchersOf(
  tools: readonly Tool[],
  evaluation: Evaluation,
  {
    known,
    inTables,
    own,
  }: { readonly known: ReadonlySet<Node>; readonly inTables: boolean; readonly own: readonly Module[] },
): Dispatcher[] {
  const names = knownNamesOf(tools);
  const sought = new Set(tools.flatMap(wordsFor));
  // A search for no word, or for a name that is yet to be typed, would match everywhere.
  names.delete('');
  if (names.size === 0 || sought.size === 0) return [];
  const words = anyOf(sought);
  const tested = `(?:\\bcase|==)\\s*["'\`(]?(?:[\\w$]+\\.)*${words}(?![\\w$])`;
  const pattern = new RegExp(inTables ? `${tested}|\\b${anyOf(names)}["'\`]?\\]?\\s*[:(,]` : tested, 'g');
  const view = evaluation.project;
  const files = view.ask(`labels ${pattern.source}`, (project) =>
    project.search(new RegExp(pattern.source)).filter((file) => {
      return new Set(project.textOf(file)?.match(pattern)).size >= Math.min(names.size, 2);
    }),
  );
  const modules = new Set([...own, ...files.slice(0, MOST_FILES).flatMap((file) => view.load(file) ?? [])]);
  const found = [...modules].flatMap((module) => {
    const marks = new Map<string, Mark>();
    walkAt(module.ast, module, offsetsOf(new RegExp(`(?<![\\w$])${words}(?![\\w$])`, 'g'), module), (node) => {
      const isLabel =
        names.has(labelText(node) ?? '') || (nameOf(node) !== undefined && subjectHeldAgainst(node) !== undefined);
      for (const { subject } of isLabel ? testsOf(node, module) : []) {
        if (known.has(subject) || nameOf(subject) === undefined) continue;
        const { root, keys } = accessPathOf(subject, module);
        marks.set([...root.range, ...keys].join(), { kind: 'block', node: root, module, name: keys });
      }
    });
    const anchor = evaluation.frameOf(module);
    return [...marks.values()].map(
      (mark) => new Dispatcher(mark, framesAt(mark, { anchor, folded: true })[0] ?? anchor, false),
    );
  });
  return withoutRepeats(found.filter(({ labels }) => isKnownByLabels(labels, names)));
}

/** Whether at least half of the labels are tools' names, or slips for them. One plain word may be anything. */
export function isKnownByLabels(labels: readonly Label[], names: ReadonlySet<string>): boolean {
  const texts = [...new Set(labels.map(({ text }) => text))];
  const exact = texts.filter((text) => names.has(text));
  const isSlip = (text: string): boolean => nearest(text, names, SLIP) !== undefined;
  const near = texts.length <= MOST_SLIPS ? texts.filter(isSlip) : exact;
  const isTelling = near.length > 1 || exact.some((text) => /.[-_A-Z]/.test(text));
  return exact.length > 0 && isTelling && near.length * 2 >= texts.length;
}

/** Whether a string is written anywhere else in the project in a way that passes a test. */
export function isWrittenElsewhere(text: string, view: ProjectView, test: (place: Place) => boolean): boolean {
  if (text === '' || !view.project.listing.files) return true;
  const pattern = new RegExp(`(?<![\\w$])${escapeRegExp(text)}(?![\\w$])`, 'g');
  const files = view.search(new RegExp(pattern.source));
  return (
    files.length > MOST_FILES ||
    files.some((file) => {
      const module = view.load(file);
      if (!module) return false;
      const isIt = (node: Node): boolean => labelText(node) === text && test({ node, module });
      return someNode([module.ast], module, isIt, offsetsOf(pattern, module));
    })
  );
}
