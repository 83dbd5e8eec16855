import { valueOf, type Part } from '../evaluate/index.ts';
import type { Editor } from '../fixes/editor.ts';
import type { FileAnalysis } from '../model/file.ts';
import { idOf } from '../model/lineage.ts';
import { hasHints } from '../model/sites.ts';
import type { Workspace } from '../model/workspace.ts';
import { isSourceFile } from '../project/parse.ts';
import type { Tool } from '../sdks/types.ts';
import type { Module, Place } from '../syntax/module.ts';
import { appendTo, getOrCreate } from '../util/maps.ts';
import { searchFor, type Hit } from './spellings.ts';
import type { ProjectFiles } from './texts.ts';

export interface Definition {
  readonly tool: Tool;
  readonly name: Part;
  /** The literal or key that spells the name, or else the expression that computes it. */
  readonly origin: Place;
  /** The file whose analysis found it. */
  readonly file: FileAnalysis;
}

/** A project as one rename sees it. Files are parsed and analysed on need, and the tools found are remembered. */
export class Survey {
  readonly #modules = new Map<string, Module | undefined>();
  readonly #analyses = new Map<string, FileAnalysis>();

  readonly #definitions = new Map<string, Definition[]>();
  readonly #defining = new Set<string>();
  readonly #searched = new Set<string>();

  /** The text of `linted` counts, and not what the disk has. */
  constructor(
    readonly project: ProjectFiles,
    private readonly workspace: Workspace,
    linted?: Pick<Editor, 'file' | 'module'>,
  ) {
    if (!linted) return;
    this.#modules.set(linted.module.path, linted.module);
    this.#learn(linted.file);
  }

  /** Nothing for a file that is neither source nor JSON, or that does not parse. */
  moduleOf(file: string): Module | undefined {
    return getOrCreate(this.#modules, file, () => this.workspace.project.load(file));
  }

  analysisOf(module: Module): FileAnalysis {
    return this.#analyses.get(module.path) ?? this.#learn(this.workspace.analyseAlone(module));
  }

  /** Learns the tools of a file, if it can hold any. */
  read(file: string): void {
    const mayDefine = isSourceFile(file) && hasHints(this.project.texts.get(file) ?? '');
    const module = mayDefine ? this.moduleOf(file) : undefined;
    if (module) this.analysisOf(module);
  }

  #learn(file: FileAnalysis): FileAnalysis {
    this.#analyses.set(file.module.path, file);
    for (const tool of new Set([
      ...file.tools,
      ...file.model.definitions,
      ...file.lists.flatMap(({ tools }) => tools),
    ])) {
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

  importsOf(file: string): readonly string[] {
    return this.workspace.project.imports.importsOf(file);
  }

  importersOf(file: string): readonly string[] {
    return this.workspace.project.imports.importersOf(file);
  }
}

function originOf({ value }: Part, { evaluation }: FileAnalysis): Place {
  const { node, module } = value;
  const isComputedKey = node.parent?.type === 'Property' && node.parent.computed && node.parent.key === node;
  return (isComputedKey ? valueOf(node, { module, evaluation }) : undefined) ?? value;
}
