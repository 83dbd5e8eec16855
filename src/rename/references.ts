// The one reference finder: every place where a name is spelt, and what it means there.
import path from 'node:path';
import { inFullName } from '../api/tools.ts';
import { tableOf } from '../calls/dispatch/name-tests.ts';
import { audienceOf, isShown, isSql } from '../heuristics/audiences.ts';
import { contentAt, isManual, isRecord } from '../heuristics/documents.ts';
import { holderName, isNamedForOneTool, isNamedForOthers } from '../heuristics/holder-names.ts';
import {
  isDistinctive,
  isPlainWord,
  mentionAt,
  sidesOf,
  speaksOfTools,
  type Mention,
} from '../heuristics/mention-forms.ts';
import { isNamedForOldNames, isPlatformFunction, namesOtherKind } from '../heuristics/namesakes.ts';
import { isSourceFile } from '../project/parse.ts';
import type { Module, Node, Place } from '../syntax/module.ts';
import { literalText, withWrappers } from '../syntax/nodes.ts';
import { walkAt } from '../syntax/walk.ts';
import { appendTo, getOrCreate } from '../util/maps.ts';
import { searchFor, type Hit } from '../util/name-search.ts';
import type { Range } from '../util/ranges.ts';
import { ReferenceClassifier, type Verdict } from './classifier.ts';
import { readersOfValue } from './constants.ts';
import { isOwnServer } from './servers.ts';
import { isPartType } from './tested-expressions.ts';
import type { Survey } from './survey.ts';

export interface Reference extends Hit {
  readonly file: string;
  /** An `aside`, such as a comment, a path or ordinary words, is never changed and stands in no rename's way. */
  readonly verdict: Verdict | 'aside';
  /** The string or key that is the whole name. Its offsets are those of its module, which for JSON are not the file's. */
  readonly place?: Place;
}

export function isUse({ verdict }: Reference): boolean {
  return verdict === 'use' || verdict === 'likely';
}

/** The references of some names that a program may depend on, in all of a project. */
export class References {
  readonly #byName = new Map<string, Reference[]>();

  constructor(names: readonly string[], survey: Survey) {
    const finder = new ReferenceFinder(names, survey);
    for (const [file, text] of survey.files.texts) {
      if (finder.hitsIn(text).length === 0 || isManual(survey.relative(file))) continue;
      for (const one of finder.referencesIn(file, text)) {
        if (one.verdict !== 'aside') appendTo(this.#byName, one.name, one);
      }
    }
  }

  of(name: string): readonly Reference[] {
    return this.#byName.get(name) ?? [];
  }
}

export class ReferenceFinder {
  readonly #names: ReadonlySet<string>;
  readonly #byFullForm: ReadonlyMap<string, string>;
  readonly #search: (text: string) => Hit[];
  readonly #classifiers = new Map<string, ReferenceClassifier>();
  readonly #servers = new Map<string, boolean>();

  constructor(
    names: readonly string[],
    private readonly survey: Survey,
  ) {
    this.#names = new Set(names);
    this.#byFullForm = new Map(names.map((name) => [inFullName(name), name]));
    this.#search = searchFor([...names, ...this.#byFullForm.keys()]);
  }

  /** The places of a text that could be references. This is cheap, and decides whether a file is parsed at all. */
  hitsIn(text: string): Hit[] {
    const hits = this.#search(text);
    if (hits.length === 0) return hits;
    return hits.flatMap((hit) => {
      const { form } = mentionAt(text, hit);
      if (this.#names.has(hit.name)) return form === 'fragment' ? [] : hit;
      const name = form === 'full-name' ? this.#byFullForm.get(hit.name) : undefined;
      return name === undefined || this.survey.isTool(hit.name) ? [] : { ...hit, name };
    });
  }

  /** In the order of the text. */
  referencesIn(file: string, text: string): Reference[] {
    const all = this.#allIn(file, text);
    const isKept = all.length > 0 && (this.survey.files.closed.has(file) || isRecord(this.survey.relative(file)));
    const isLeft = (one: Reference): boolean =>
      isUse(one) &&
      !(one.place && this.survey.defines(one.place) && !this.survey.files.closed.has(file)) &&
      (isKept || isAmongOldNames(one.place));
    return all.map((one) => (isLeft(one) ? { ...one, verdict: 'unclear' } : one));
  }

  #allIn(file: string, text: string): Reference[] {
    const hits = this.hitsIn(text);
    const module = hits.length > 0 ? this.survey.moduleOf(file) : undefined;
    if (!module) {
      return hits.flatMap((hit) => {
        const verdict = this.#inDocument(file, text, hit);
        return verdict ? { ...hit, file, verdict } : [];
      });
    }
    const shift = module.text.length - text.length;
    const shifted = hits.map(({ name, range }): Hit => ({ name, range: [range[0] + shift, range[1] + shift] }));
    const tokens = tokensAt(module, shifted);
    return shifted
      .flatMap((hit, index) => this.#inCode(hit, tokens[index], module))
      .map((one): Reference => ({ ...one, file, range: [one.range[0] - shift, one.range[1] - shift] }))
      .sort((a, b) => a.range[0] - b.range[0]);
  }

  #classifierOf(name: string): ReferenceClassifier {
    return getOrCreate(this.#classifiers, name, () => new ReferenceClassifier(name, this.survey));
  }

  #inCode(hit: Hit, token: Node | undefined, module: Module): Omit<Reference, 'file'>[] {
    const { name, range } = hit;
    const as = (verdict: Reference['verdict'] | undefined): Omit<Reference, 'file'>[] =>
      verdict ? [{ ...hit, verdict }] : [];
    if (!token) {
      // Outside the script of a component, such as in a Vue template, there is no tree to go by.
      const isComponent = !isSourceFile(module.path) && path.extname(module.path) !== '.json';
      return as(isComponent ? this.#inDocument(module.path, module.text, hit) : asideIfTelling(module.text, hit));
    }
    const within = contentsOf(token);
    if (token.type === 'JSXText') return as(asideIfTelling(module.text, hit, within));
    if (token.type === 'Literal' && 'regex' in token) return as(isPlainWord(name) ? undefined : 'unclear');
    const node = token.type === 'TemplateElement' ? token.parent : token;
    if (node.type === 'Identifier' ? node.name !== name : literalText(node) !== name || range[0] !== within[0]) {
      return as(node.type === 'Identifier' ? undefined : this.#inString(hit, { node: token, module }, within));
    }
    if (/^(?:Import|Export(?:All|Named))(?:Declaration|Expression)$/.test(node.parent?.type ?? '')) return as('aside');
    const place = { node, module };
    const classifier = this.#classifierOf(name);
    if (node.type === 'Identifier') {
      const verdict = isKey(node) ? classifier.verdictOn(place) : 'aside';
      const isNoise = isPlainWord(name) && (verdict === 'aside' || verdict === 'unclear');
      return isNoise ? [] : [{ ...hit, verdict, ...(verdict !== 'aside' && { place }) }];
    }
    const verdict = classifier.verdictOn(place);
    // A constant that changes takes all its readers along, also one that uses it as a label.
    const readers = verdict === 'unclear' || tableOf(node) ? [] : readersOfValue(node, this.survey.analysisOf(module));
    const doubts = readers.filter(
      (reader) => !isInProse({ node: reader, module }) && classifier.verdictOn({ node: reader, module }) === 'unclear',
    );
    return [{ ...hit, verdict, place }, ...doubts.map(({ range }) => ({ name, range, verdict: 'unclear' as const }))];
  }

  #inString(hit: Hit, string: Place, within: Range): Reference['verdict'] | undefined {
    const { text } = string.module;
    if (isPartType(string, hit.name)) return 'use';
    return this.#asMention(mentionAt(text, hit, within), text, hit, within, () => {
      const audience = audienceOf(string);
      if (audience === 'machine') return 'unclear';
      if (audience === 'prompt' || speaksOfTools(text, hit.range, within)) return 'use';
      if (!isDistinctive(hit.name)) return 'unclear';
      return audience === 'phrase' ? 'likely' : 'use';
    });
  }

  #inDocument(file: string, text: string, hit: Hit): Reference['verdict'] | undefined {
    const mention = mentionAt(text, hit);
    const [before, after] = sidesOf(text, hit.range);
    if (isSourceFile(file) && /^\s*(?:\/[/*]|\*)/.test(before)) return asideIfTelling(text, hit);
    const content = contentAt(file, text, hit.range[0]);
    // A bare value, as YAML, CSV and lists of names have them.
    const isValue = /(?:^|[-:=,[])\s*["']?$/.test(before) && /^["']?\s*(?:[:,\]#]|$)/.test(after);
    if (isValue && content === 'tools' && /^(?:words|quoted|identifier)$/.test(mention.form)) return 'likely';
    if (isValue && mention.form === 'words' && (content !== 'prose' || before + after === '')) return 'unclear';
    return this.#asMention(mention, text, hit, undefined, () => (content === 'prose' ? 'use' : 'unclear'));
  }

  #isOwnServer(server: string | undefined, name: string): boolean {
    return getOrCreate(this.#servers, `${server ?? ''} ${name}`, () => isOwnServer(server, name, this.survey));
  }

  #asMention(
    mention: Mention,
    text: string,
    hit: Hit,
    within: Range | undefined,
    inProse: () => Verdict,
  ): Reference['verdict'] | undefined {
    switch (mention.form) {
      case 'fragment':
        return undefined;
      case 'full-name':
        return this.#isOwnServer(mention.server, hit.name) ? 'use' : 'unclear';
      case 'quoted':
      case 'identifier': {
        const [before, after] = sidesOf(text, hit.range, within);
        const key = /(\w+)(?:\W{0,2}[:=]\s*|\()\\?["']$/.exec(before.slice(-40))?.[1];
        const isVague = isPlatformFunction(hit.name)
          ? !/\btools?\b/i.test(`${before} ${after}`)
          : isPlainWord(hit.name) && !speaksOfTools(text, hit.range, within);
        if (isVague || isNamedForOthers(key) || isSql(before) || namesOtherKind(after)) return 'unclear';
        const verdict = inProse();
        if (verdict !== 'unclear') return verdict;
        // JSON inside a string, such as a recorded call.
        const isCalled = key === 'name' ? speaksOfTools(text, hit.range, within) : isNamedForOneTool(key);
        return within && isCalled ? 'likely' : 'unclear';
      }
      default:
        return asideIfTelling(text, hit, within);
    }
  }
}

/** A word such as `search` is everywhere, and worth a look only in quotes or where tools are the topic. */
function asideIfTelling(text: string, hit: Hit, within?: Range): 'aside' | undefined {
  const isTelling = !isPlainWord(hit.name) || mentionAt(text, hit, within).form === 'quoted';
  return isTelling || speaksOfTools(text, hit.range, within) ? 'aside' : undefined;
}

/** A key, an item or a value of `LEGACY_NAMES = { get_weather: 'forecast' }`. */
function isAmongOldNames(place: Place | undefined): boolean {
  const parent = place && withWrappers(place.node).parent;
  if (parent?.type === 'Property') return isNamedForOldNames(holderName(parent.parent));
  return parent?.type === 'ArrayExpression' && isNamedForOldNames(holderName(parent));
}

function isInProse(reader: Place): boolean {
  const { parent } = reader.node;
  const isPiece =
    parent?.type === 'TemplateLiteral' || (parent?.type === 'BinaryExpression' && parent.operator === '+');
  return isShown(reader.node, reader.module) || (isPiece && audienceOf({ ...reader, node: parent }) !== 'machine');
}

function isKey(identifier: Node): boolean {
  const { parent } = identifier;
  if (!parent || parent.type === 'TSEnumMember' || !('computed' in parent) || parent.computed) return false;
  return parent.type === 'MemberExpression'
    ? parent.property === identifier
    : 'key' in parent && parent.key === identifier;
}

/** The range of a token without its quotes. */
function contentsOf(token: Node): Range {
  const [start, end] = token.range;
  if (token.type === 'Identifier') return [start, start + token.name.length];
  if (token.type === 'JSXText') return token.range;
  return [start + 1, end - (token.type === 'TemplateElement' && !token.tail ? 2 : 1)];
}

/** For each hit, the string or identifier that holds it. One in a comment or across tokens has none. */
function tokensAt(module: Module, hits: readonly Hit[]): (Node | undefined)[] {
  const tokens: Node[] = [];
  const offsets = hits.map(({ range }) => range[0]);
  walkAt(module.ast, module, offsets, (node) => {
    if (!/^(?:Literal|TemplateElement|Identifier|JSXText)$/.test(node.type)) return;
    // The key of a shorthand property stands for its value too.
    if (node.type !== 'Identifier' || tokens.at(-1)?.range[0] !== node.range[0]) tokens.push(node);
  });
  const spans = tokens.map((token) => ({ token, span: contentsOf(token) })).sort((a, b) => a.span[0] - b.span[0]);
  let index = 0;
  return hits.map(({ range: [start, end] }) => {
    while ((spans[index]?.span[1] ?? Infinity) <= start) index += 1;
    const next = spans[index];
    return next && next.span[0] <= start && end <= next.span[1] ? next.token : undefined;
  });
}
