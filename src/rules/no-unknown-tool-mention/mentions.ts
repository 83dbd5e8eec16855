// The words in an offer's texts that stand for a tool which is not there.
import { inFullName } from '../../api/tools.ts';
import type { LinesAround } from '../../heuristics/mention-cues.ts';
import { isDistinctive, mentionAt, sidesOf } from '../../heuristics/mention-forms.ts';
import { Naming, POSSIBLE_NAME, type Presentation } from '../../heuristics/tool-mentions.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { Offer } from '../../model/texts/offers.ts';
import { GAP } from '../../model/texts/passages.ts';
import { knownNamesOf } from '../../sdks/entities.ts';
import type { Tool } from '../../sdks/types.ts';
import type { Place } from '../../syntax/module.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { Range } from '../../util/ranges.ts';
import { isOtherTool, isProgramName, isSchemaValue, unusedNamesOf } from './known-names.ts';
import { resultTextsOf, textsOf } from './texts.ts';

export interface UnknownMention {
  readonly at: Place;
  readonly word: string;
  /** The tool that is most likely meant. */
  readonly meant: string | undefined;
}

/** A word that is presented as a tool, and is none of the offer's. */
interface Suspect {
  readonly word: string;
  readonly range: Range;
  readonly presentation: Presentation;
  /** It follows `mcp__<server>__`. */
  readonly isInFullName: boolean;
}

const STRENGTH: Readonly<Record<Presentation, number>> = { named: 1, listed: 2, told: 3 };
/** How much of a text on either side of a word is read as the list that it may be in. */
const LIST_REACH = 3000;
/** In one text. Each takes a search of that text and of the project. */
const MOST_SUSPECTS = 100;

export function unknownMentionsOf(offer: Offer, file: FileAnalysis): UnknownMention[] {
  const finder = new SuspectFinder(offer);
  const mayMention = (text: string): boolean => finder.suspectsIn(text).length > 0;
  const mayTell = (line: string): boolean =>
    finder.suspectsIn(line).some(({ presentation }) => presentation === 'told');
  const verdicts = new Map<string, boolean>();
  const isMissing = (word: string): boolean =>
    finder.all.unused.has(word) ||
    !(isOtherTool(word, file) || isSchemaValue(word, offer) || file.sharedFor(word, isProgramName));
  const texts = [...textsOf(offer, file, mayMention, mayTell), ...resultTextsOf(finder.own, file, mayTell)];
  return texts.flatMap(({ passage, needs, isPrompt }) =>
    finder
      .suspectsIn(passage.text)
      .slice(0, MOST_SUSPECTS)
      .flatMap(({ word, range, presentation, isInFullName }) => {
        const counts = STRENGTH[presentation] >= STRENGTH[needs] && !(isPrompt && offer.hasOthers);
        const isFault = isInFullName || (counts && getOrCreate(verdicts, word, () => isMissing(word)));
        const at = isFault && passage.placeOf(range);
        const { naming, unused } = finder.all;
        return at ? { at, word, meant: unused.get(word) ?? naming.meantBy(word) } : [];
      }),
  );
}

interface ToolNames {
  readonly naming: Naming;
  /** The names that definitions have but are not offered under, each with the one that counts. */
  readonly unused: ReadonlyMap<string, string>;
}

/** All files that register tools share one list. */
const namesByTools = new WeakMap<readonly Tool[], ToolNames>();

class SuspectFinder {
  /** The names of the tools in this file. They and their parameters settle most words without a look at any other. */
  readonly own: ReadonlySet<string>;
  readonly #parameters: ReadonlySet<string | undefined>;
  readonly #byText = new Map<string, readonly Suspect[]>();

  constructor(private readonly offer: Offer) {
    this.own = knownNamesOf(offer.tools);
    this.#parameters = new Set(offer.schemas.map(({ key }) => key));
  }

  /** It has no names if the set of tools is not fully known. */
  get all(): ToolNames {
    const tools = this.offer.all?.() ?? this.offer.tools;
    return getOrCreate(namesByTools, tools, () => ({
      naming: new Naming(knownNamesOf(tools)),
      unused: unusedNamesOf(tools),
    }));
  }

  suspectsIn(text: string): readonly Suspect[] {
    return getOrCreate(this.#byText, text, () =>
      Array.from(text.matchAll(POSSIBLE_NAME)).flatMap(
        ({ 0: whole, index }) => this.#suspectAt(text, whole, index) ?? [],
      ),
    );
  }

  #suspectAt(text: string, whole: string, start: number): Suspect | undefined {
    const { prefix } = this.offer;
    const isInFullName = prefix !== undefined && whole.startsWith(prefix);
    const word = isInFullName ? whole.slice(prefix.length) : whole;
    const end = start + whole.length;
    if (this.own.has(word) || this.#parameters.has(whole) || word.startsWith('mcp__')) return undefined;
    const { naming, unused } = this.all;
    const { names } = naming;
    if (names.size === 0 || names.has(word) || text[start - 1] === GAP || text[end] === GAP) return undefined;
    const range = [end - word.length, end] as const;
    if (isInFullName) {
      return [...names].some((name) => inFullName(name) === word)
        ? undefined
        : { word, range, presentation: 'told', isInFullName };
    }
    const [left, right] = sidesOf(text, range);
    const linesAround = (): LinesAround => [
      text
        .slice(Math.max(0, start - LIST_REACH), start)
        .split('\n')
        .slice(0, -1),
      text
        .slice(end, end + LIST_REACH)
        .split('\n')
        .slice(1),
    ];
    const presentation =
      unused.has(word) && isDistinctive(word) ? 'told' : naming.presentationOf({ word, left, right, linesAround });
    const standsAlone =
      presentation && /^(?:identifier|quoted|words)$/.test(mentionAt(text, { name: word, range }).form);
    return standsAlone ? { word, range, presentation, isInFullName } : undefined;
  }
}
