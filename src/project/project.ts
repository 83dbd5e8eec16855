// The files of one project, read once and shared by all lints of a run.
import path from 'node:path';
import type { Module } from '../syntax/module.ts';
import { getOrCreate } from '../util/maps.ts';
import { ImportGraph } from './import-graph.ts';
import { listFiles, SEARCH_LIMITS, stampOf, type Listing } from './listing.ts';
import { isSourceFile, parseModule, readWith, statsOf } from './parse.ts';
import { isTestPath } from './test-files.ts';
import { WordIndex } from './word-index.ts';

interface Content {
  readonly stamp: string | undefined;
  readonly text: string | undefined;
}

interface Search {
  readonly pattern: RegExp;
  files: readonly string[];
}

type WordsOf = (text: string) => readonly string[];

const NO_LISTING: Listing = { files: [], skipped: [], stamps: new Map() };
/** Searches are for the names in a program, of which an editor sees ever new ones. */
const MOST_SEARCHES = 2000;

export class Project {
  /** Grows whenever an answer of this project may have changed. */
  version = 0;
  readonly imports = new ImportGraph(this);
  #listing: Listing | undefined;
  #sources: ReadonlySet<string> | undefined;
  readonly #contents = new Map<string, Content>();
  readonly #overlays = new Map<string, string>();
  /** A tree lives for as long as some evaluation holds it. */
  readonly #modules = new Map<string, { text: string; module: WeakRef<Module> | undefined }>();
  #lent: Module | undefined;
  readonly #searches = new Map<string, Search>();
  readonly #indexes = new Map<WordsOf, WordIndex>();
  readonly #derived = new Map<unknown, Map<string, { text: string; result: unknown }>>();
  readonly #packages = new Map<unknown, Map<string, unknown>>();

  /** Without a root, a project has only the files that imports lead to. */
  constructor(readonly root: string | undefined) {}

  get listing(): Listing {
    return (this.#listing ??= this.root === undefined ? NO_LISTING : listFiles(this.root));
  }

  /** The listed source files that are neither tests nor declarations. None in a project past the limits. */
  get sources(): ReadonlySet<string> {
    if (this.#sources) return this.#sources;
    const isOwn = (file: string): boolean => isSourceFile(file) && !/\.d\.[cm]?ts$/.test(file) && !this.isTest(file);
    const files = this.listing.files?.filter(isOwn) ?? [];
    let room = SEARCH_LIMITS.megabytes * 1e6;
    return (this.#sources = new Set(files.every((file) => (room -= this.textOf(file)?.length ?? 0) >= 0) ? files : []));
  }

  /** How many look-ups a `refresh` takes. */
  get size(): number {
    return this.#contents.size + (this.#listing?.stamps.size ?? 0);
  }

  isTest(file: string): boolean {
    return isTestPath(
      this.root !== undefined && file.startsWith(this.root) ? file.slice(this.root.length) : path.basename(file),
    );
  }

  /** Undefined for a file that is unreadable or too large. */
  textOf(file: string): string | undefined {
    return this.#overlays.get(file) ?? getOrCreate(this.#contents, file, () => contentOf(file)).text;
  }

  /** Undefined also for a file that is neither source nor JSON, or that does not parse. */
  load(file: string): Module | undefined {
    const text = isSourceFile(file) || file.endsWith('.json') ? this.textOf(file) : undefined;
    if (text === undefined) return undefined;
    const known = this.#modules.get(file);
    const kept = known?.text === text ? known.module?.deref() : undefined;
    if (kept ?? (known?.text === text && !known.module)) return kept;
    const lent = this.#lent;
    const module = lent?.path === file && lent.text === text ? lent : parseModule(file, text);
    this.#modules.set(file, { text, module: module && new WeakRef(module) });
    return module;
  }

  /** Spares the parse of a file whose tree a host has at hand. Only the last is kept, as a run would else keep them all. */
  lend(module: Module): void {
    this.#lent = module;
  }

  /** The sources whose text matches a pattern without flags. The answer is the same list until its files change. */
  search(pattern: RegExp): readonly string[] {
    if (this.#searches.size > MOST_SEARCHES) this.#searches.clear();
    const find = (): Search => ({ pattern, files: [...this.sources].filter((file) => this.#matches(pattern, file)) });
    return getOrCreate(this.#searches, pattern.source, find).files;
  }

  /** The sources among whose words is one. Each file's words are taken once, however many are asked for. */
  filesWith(wordsOf: WordsOf, word: string): string[] {
    const build = (): WordIndex => {
      const index = new WordIndex();
      for (const file of this.sources) index.set(file, wordsOf(this.textOf(file) ?? ''));
      return index;
    };
    return getOrCreate(this.#indexes, wordsOf, build).filesWith(word);
  }

  /** What a function makes of a file's text, worked out once for each text. */
  fromText<T>(compute: (text: string) => T, file: string): T {
    const text = this.textOf(file) ?? '';
    const results = getOrCreate(this.#derived, compute, () => new Map());
    let known = results.get(file);
    if (known?.text !== text) results.set(file, (known = { text, result: compute(text) }));
    return known.result as T;
  }

  #matches(pattern: RegExp, file: string): boolean {
    return pattern.test(this.textOf(file) ?? '');
  }

  /** Asks the manifests around a file about a package, once for each folder. */
  lookUp<T>(find: (name: string, folder: string) => T, name: string, file: string): T {
    const folder = path.dirname(file);
    const answers = getOrCreate(this.#packages, find, () => new Map());
    return getOrCreate(answers, `${folder}\0${name}`, () => find(name, folder)) as T;
  }

  /** Whether a host's text of a file shows that the disk may have changed since the last `refresh`. */
  differsFromDisk(file: string, text: string): boolean {
    const known = this.#contents.get(file);
    if (known) return known.text !== text;
    const folder = path.dirname(file);
    return this.#listing?.stamps.has(folder) === true && this.#listing.stamps.get(folder) !== stampOf(folder);
  }

  /** Makes a text count in place of what the disk has, as an editor's or a fix's does. Undefined ends that. */
  overlay(file: string, text: string | undefined): void {
    const before = this.textOf(file);
    this.#overlays.delete(file);
    if (text !== undefined && text !== this.textOf(file)) this.#overlays.set(file, text);
    if (this.textOf(file) !== before) this.#noteChange(file);
  }

  /** Catches up with the disk, at the cost of one `stat` for each folder and each file that has been read. */
  refresh(): void {
    for (const file of [...this.#overlays.keys()]) this.overlay(file, undefined);
    for (const [file, { stamp, text }] of this.#contents) {
      if (stampOf(file) === stamp) continue;
      const content = contentOf(file);
      if (content.stamp === undefined) for (const table of [this.#contents, this.#modules]) table.delete(file);
      else this.#contents.set(file, content);
      if (content.text !== text) this.#noteChange(file);
    }
    const stamps = this.#listing?.stamps ?? NO_LISTING.stamps;
    if (stamps.size > 0 && [...stamps].every(([file, stamp]) => stampOf(file) === stamp)) {
      if (this.imports.retryFailures()) this.version += 1;
      return;
    }
    this.#listing = this.#sources = undefined;
    this.#searches.clear();
    this.#indexes.clear();
    this.#derived.clear();
    this.#packages.clear();
    this.imports.forget();
    this.version += 1;
  }

  #noteChange(file: string): void {
    this.version += 1;
    this.imports.update(file);
    if (!this.#sources?.has(file)) return;
    for (const [wordsOf, index] of this.#indexes) index.set(file, wordsOf(this.textOf(file) ?? ''));
    for (const search of this.#searches.values()) {
      const isFound = search.files.includes(file);
      if (isFound === this.#matches(search.pattern, file)) continue;
      search.files = isFound ? search.files.filter((other) => other !== file) : [...search.files, file].sort();
    }
  }
}

function contentOf(file: string): Content {
  const stats = statsOf(file);
  return { stamp: stats && stampOf(file, stats), text: readWith(stats, file) };
}
