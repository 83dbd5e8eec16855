// Whether running text presents a word as a tool. Much of it goes by how the word is built and where it stands among the
// real tools, which holds in any language.
import { nearest } from '../util/nearest.ts';
import { cuesIn, isListItemAmongTools, isRuledOut, neighboursOf, type Cues, type LinesAround } from './mention-cues.ts';

/** A word in a text. */
export interface Wording {
  readonly word: string;
  /** The text on either side, to the end of the line. */
  readonly left: string;
  readonly right: string;
  readonly linesAround: () => LinesAround;
}

/**
 * - `told`: Claude is told to use it, or it is called a tool.
 * - `listed`: it stands among tools, or differs from one only by a slip.
 * - `named`: it is only built like one, as in "faster than get_pin_net".
 */
export type Presentation = 'told' | 'listed' | 'named';

const set = (words: string): ReadonlySet<string> => new Set(words.split(' '));

/** Names are English in most programs, whatever language their prompts are in. */
const ACTIONS = set(
  'get list create update delete remove add set search find fetch read write send run execute check query lookup save ' +
    'load generate analyze export import upload download edit submit cancel validate describe book schedule calculate',
);
/** `list_id`, `search_term` and `update_time` are data. */
const ATTRIBUTES = set(
  'id ids uuid name type time date at by count value term terms text query mode key url path size limit mask only ok ' +
    'result results param params token flag here',
);

function partsOf(name: string): string[] {
  return name.split(/[_.-]+|(?<=[a-z\d])(?=[A-Z])/).map((part) => part.toLowerCase());
}

function styleOf(name: string): 'snake' | 'kebab' | 'pascal' | 'camel' | 'plain' {
  if (name.includes('_')) return 'snake';
  if (name.includes('-')) return 'kebab';
  if (/^[A-Z]/.test(name)) return 'pascal';
  return /[A-Z]/.test(name) ? 'camel' : 'plain';
}

/** Matches each word that could be a tool's name. A plain word has to be in backticks. */
export const POSSIBLE_NAME =
  /(?<![\w-])(?:[A-Za-z][a-z\d]*(?:[_-]|(?<=[a-z\d])[A-Z])[\w-]*[a-z\d]|(?<=`)[a-z]{3,}(?=`))(?![\w-])/g;

/** The way in which the tools of one set are named. */
export class Naming {
  readonly #styles = new Set<string>();
  /** How many names start with each word, as three do with `get`. */
  readonly #heads = new Map<string, number>();
  readonly #vocabulary = new Set<string>();

  constructor(readonly names: ReadonlySet<string>) {
    for (const name of names) {
      const [head = '', ...rest] = partsOf(name);
      this.#styles.add(styleOf(name));
      if (rest.length > 0) this.#heads.set(head, (this.#heads.get(head) ?? 0) + 1);
      for (const part of [head, ...rest]) this.#vocabulary.add(part);
    }
  }

  /** The tool that a word is most likely meant to be. */
  meantBy(word: string): string | undefined {
    return this.#withPrefix(word) ?? nearest(word, this.names);
  }

  /** `shop_get_order` for `get_order`, where most names start with `shop`. */
  #withPrefix(word: string): string | undefined {
    const [prefix] = [...this.#heads].find(([head, count]) => count * 2 > this.names.size && !ACTIONS.has(head)) ?? [];
    return prefix && [`${prefix}_${word}`, `${prefix}-${word}`].find((name) => this.names.has(name));
  }

  #isSlip(word: string): boolean {
    const alike = [...this.names].filter(({ length }) => Math.abs(length - word.length) <= 4);
    return nearest(word, alike, word.length < 10 ? 0 : 2) !== undefined;
  }

  presentationOf(wording: Wording): Presentation | undefined {
    const { word } = wording;
    const isForeign = /^(?:kebab|camel|pascal)$/.test(styleOf(word)) && !/[`*'"“‘«「]$/.test(wording.left);
    if (isForeign && !partsOf(word).some((part) => this.#vocabulary.has(part) || ACTIONS.has(part))) return undefined;
    const cues = cuesIn(wording.left, wording.right);
    const presentation = this.#presentationBy(cues, wording);
    return presentation && !isRuledOut(wording.left, wording.right, cues) ? presentation : undefined;
  }

  #presentationBy(
    { isNamedTool, isCalled, isUsed }: Cues,
    { word, left, right, linesAround }: Wording,
  ): Presentation | undefined {
    const style = styleOf(word);
    const hasStyle = this.#styles.has(style);
    const isTold = isNamedTool || isCalled || isUsed;
    const isQuoted = /['"“‘«「]$/.test(left) && /^['"”’»」]/.test(right);
    // Most words with a hyphen or a capital are the language's own: "read-only", "iPhone".
    const isCode =
      style === 'snake' || (/[`*]$/.test(left) && /^(?:\(.*\))?[`*]/.test(right)) || (isQuoted && isNamedTool);
    if (!isCode && !isTold) return undefined;
    if (style === 'plain') return hasStyle && isNamedTool && (isCalled || isUsed) ? 'told' : undefined;

    const [head = '', ...rest] = partsOf(word);
    const last = rest.at(-1) ?? '';
    const isData = ATTRIBUTES.has(last) || /^\d/.test(last);
    const mayBeSlip = (isTold || !isData) && [head, ...rest].some((part) => this.#vocabulary.has(part));
    if (mayBeSlip && this.#isSlip(word)) return isTold ? 'told' : 'listed';
    // Claude Code's own tools are written so, and so are the names of products.
    if (style === 'pascal') return undefined;

    const kin = this.#heads.get(head) ?? 0;
    const isAction = (ACTIONS.has(head) && !isData) || last === 'tool';
    const isAlike = hasStyle && !isData && (isAction || kin > 0);
    if (!isCode) {
      const isPlain = style === 'kebab' && rest.length < 2 && !isCalled;
      return isAlike && (kin > 0 || (isAction && style === 'camel' && isNamedTool)) && !isPlain ? 'told' : undefined;
    }
    if (isNamedTool && (style === 'snake' || hasStyle || isAction)) return 'told';
    if (isTold && this.#withPrefix(word)) return 'told';
    if (isCalled && hasStyle && (style === 'snake' || isAlike)) return 'told';
    if (isUsed && isAlike && (isAction || kin > 1)) return 'told';
    if (!hasStyle || isData) return undefined;

    if (isListItemAmongTools(left, linesAround, this.names)) return 'listed';
    const neighbours = neighboursOf(left, right);
    if (neighbours.some((one) => this.names.has(one))) return isAlike ? 'listed' : undefined;
    const isBuiltAlike = isAction && kin > 1 && rest.every((part) => this.#vocabulary.has(part));
    return isBuiltAlike && neighbours.length === 0 && !isQuoted && !left.endsWith('(') ? 'named' : undefined;
  }
}
