import { valueOf, type Part } from '../evaluate/index.ts';
import { FileAnalysis } from '../model/file.ts';
import { DEFAULT_SETTINGS } from '../model/settings.ts';
import { hasHints } from '../model/sites.ts';
import { importersAmong, importsIn } from '../project/importers.ts';
import { isSourceFile, readModule } from '../project/parse.ts';
import type { ProjectFiles } from '../project/search.ts';
import type { Tool } from '../sdks/types.ts';
import type { Module, Place } from '../syntax/module.ts';
import { appendTo, getOrCreate } from '../util/maps.ts';
import { searchFor, type Hit } from './spellings.ts';

export interface Definition {
  readonly tool: Tool;
  readonly name: Part;
  /** The literal or key that spells the name, or else the expression that computes it. */
  readonly origin: Place;
  /** The file whose analysis found it. */
  readonly file: FileAnalysis;
}

/** Tells places apart across the analyses of several files, each of which may have its own tree of a file. */
export function idOf({ node, module }: Place): string {
  return `${node.range[0]} ${module.path}`;
}

/** A project as one rename sees it. Files are parsed and analysed on need, and the tools found are remembered. */
export class Survey {
  readonly #modules = new Map<string, Module | undefined>();
  readonly #analyses = new Map<string, FileAnalysis>();
  readonly #importers = new Map<string, string[]>();
  readonly #definitions = new Map<string, Definition[]>();
  readonly #defining = new Set<string>();
  readonly #searched = new Set<string>();

  /** The text of `linted` counts, and not what the disk has. */
  constructor(
    readonly project: ProjectFiles,
    linted?: FileAnalysis,
  ) {
    if (!linted) return;
    this.#modules.set(linted.module.path, linted.module);
    this.#learn(linted);
  }

  /** Nothing for a file that is neither source nor JSON, or that does not parse. */
  moduleOf(file: string): Module | undefined {
    return getOrCreate(this.#modules, file, () => readModule(file));
  }

  analysisOf(module: Module): FileAnalysis {
    return this.#analyses.get(module.path) ?? this.#learn(new FileAnalysis(module, DEFAULT_SETTINGS));
  }

  /** Learns the tools of a file, if it can hold any. */
  read(file: string): void {
    const mayDefine = isSourceFile(file) && hasHints(this.project.texts.get(file) ?? '');
    const module = mayDefine ? this.moduleOf(file) : undefined;
    if (module) this.analysisOf(module);
  }

  #learn(file: FileAnalysis): FileAnalysis {
    this.#analyses.set(file.module.path, file);
    for (const tool of new Set([...file.tools, ...file.lists.flatMap(({ tools }) => tools)])) {
      for (const name of tool.name.present) {
        if (name.string === undefined) continue;
        const origin = originOf(name, file);
        appendTo(this.#definitions, name.string, { tool, name, origin, file });
        for (const place of [origin, name.value, name.link?.slot ?? origin]) this.#defining.add(idOf(place));
      }
    }
    return file;
  }

  /** The names of the tools in the files that have been read. */
  get toolNames(): string[] {
    return [...this.#definitions.keys()];
  }

  /** The tools of a name in the files that have been read. */
  definitionsOf(name: string): readonly Definition[] {
    return this.#definitions.get(name) ?? [];
  }

  /** Whether an expression or a key gives a tool its name. */
  defines(place: Place): boolean {
    return this.#defining.has(idOf(place));
  }

  /** Those of some names that tools have, anywhere in the project. */
  toolsAmong(names: readonly string[]): string[] {
    const open = names.filter((name) => !this.#definitions.has(name) && !this.#searched.has(name));
    for (const name of open) this.#searched.add(name);
    for (const file of this.holding(open).keys()) this.read(file);
    return names.filter((name) => this.#definitions.has(name));
  }

  /** Where names are spelt, by file. */
  holding(names: readonly string[]): Map<string, Hit[]> {
    const search = searchFor(names);
    const found = new Map<string, Hit[]>();
    for (const [file, text] of this.project.texts) {
      const hits = search(text);
      if (hits.length > 0) found.set(file, hits);
    }
    return found;
  }

  importsOf(file: string): string[] {
    return importsIn(this.#modules.get(file)?.text ?? this.project.texts.get(file) ?? '', file);
  }

  importersOf(file: string): readonly string[] {
    return getOrCreate(this.#importers, file, () => importersAmong(this.project.texts, file));
  }
}

function originOf({ value }: Part, { evaluation }: FileAnalysis): Place {
  const { node, module } = value;
  const isComputedKey = node.parent?.type === 'Property' && node.parent.computed && node.parent.key === node;
  return (isComputedKey ? valueOf(node, { module, evaluation }) : undefined) ?? value;
}
