// A project as a rename sees it: its texts, and the tools of each name.
import { valueOf, type Part } from '../evaluate/index.ts';
import type { Editor } from '../fixes/editor.ts';
import type { FileAnalysis } from '../model/file.ts';
import { idOf } from '../model/lineage.ts';
import { hasHints } from '../model/sites.ts';
import type { Workspace } from '../model/workspace.ts';
import { isSourceFile } from '../project/parse.ts';
import { relativeTo } from '../project/paths.ts';
import type { Tool } from '../sdks/types.ts';
import type { Module, Place } from '../syntax/module.ts';
import { appendTo, getOrCreate } from '../util/maps.ts';
import type { ProjectFiles } from './texts.ts';

export interface Definition {
  readonly tool: Tool;
  readonly name: Part;
  /** The literal or key that spells the name, or else the expression that computes it. */
  readonly origin: Place;
  /** The file whose analysis found it. */
  readonly file: FileAnalysis;
}

interface Index {
  readonly definitions: Map<string, Definition[]>;
  readonly defining: Set<string>;
  readonly namesByFile: Map<string, string[]>;
}

const indexes = new WeakMap<object, Index>();

export class Survey {
  readonly #indexes = new Set<Index>();

  /** `linted` need not be among the workspace's files. */
  constructor(
    readonly files: ProjectFiles,
    readonly workspace: Workspace,
    private readonly linted?: Pick<Editor, 'file' | 'module'>,
  ) {
    const { analyses } = workspace;
    this.#indexes.add(getOrCreate(indexes, analyses, () => indexOf(analyses)));
    if (linted) this.#learn(linted.file);
  }

  /** Undefined for a file that is neither source nor JSON, or that does not parse. */
  moduleOf(file: string): Module | undefined {
    return file === this.linted?.module.path ? this.linted.module : this.workspace.project.load(file);
  }

  analysisOf(module: Module): FileAnalysis {
    const { linted, workspace } = this;
    if (linted?.file.module === module && linted.file.model.purpose === 'file') return linted.file;
    return this.#learn(workspace.analysisOf(module.path) ?? workspace.analyseAlone(module));
  }

  /** Learns the tools of a file that the workspace leaves out, such as a test. */
  read(file: string): void {
    const mayDefine = isSourceFile(file) && hasHints(this.files.texts.get(file) ?? '');
    const module = mayDefine ? this.moduleOf(file) : undefined;
    if (module) this.analysisOf(module);
  }

  #learn(file: FileAnalysis): FileAnalysis {
    if (!this.workspace.analyses.includes(file)) this.#indexes.add(getOrCreate(indexes, file, () => indexOf([file])));
    return file;
  }

  /** It has learnt of tools that the workspace leaves out. */
  get knowsMore(): boolean {
    return this.#indexes.size > 1;
  }

  get toolNames(): string[] {
    return [...this.#indexes].flatMap(({ definitions }) => [...definitions.keys()]);
  }

  definitionsOf(name: string): readonly Definition[] {
    return [...this.#indexes].flatMap(({ definitions }) => definitions.get(name) ?? []);
  }

  namesWrittenIn(file: string): string[] {
    return [...new Set([...this.#indexes].flatMap(({ namesByFile }) => namesByFile.get(file) ?? []))];
  }

  isTool(name: string): boolean {
    return [...this.#indexes].some(({ definitions }) => definitions.has(name));
  }

  /** Whether an expression or a key gives a tool its name. */
  defines(place: Place): boolean {
    return [...this.#indexes].some(({ defining }) => defining.has(idOf(place)));
  }

  /** A file's path from the project's root. */
  relative(file: string): string {
    return relativeTo(this.files.root, file);
  }

  importsOf(file: string): readonly string[] {
    return this.workspace.project.imports.importsOf(file);
  }

  importersOf(file: string): readonly string[] {
    return this.workspace.project.imports.importersOf(file);
  }
}

function indexOf(analyses: readonly FileAnalysis[]): Index {
  const index: Index = { definitions: new Map(), defining: new Set(), namesByFile: new Map() };
  for (const file of analyses) {
    const listed = file.lists.flatMap(({ tools }) => tools);
    for (const tool of new Set([...file.tools, ...file.model.definitions, ...listed])) {
      for (const name of tool.name.present) {
        if (name.string === undefined) continue;
        const origin = originOf(name, file);
        appendTo(index.definitions, name.string, { tool, name, origin, file });
        appendTo(index.namesByFile, origin.module.path, name.string);
        for (const place of [origin, name.value, name.link?.slot ?? origin]) index.defining.add(idOf(place));
      }
    }
  }
  return index;
}

function originOf({ value }: Part, { evaluation }: FileAnalysis): Place {
  const { node, module } = value;
  const isComputedKey = node.parent?.type === 'Property' && node.parent.computed && node.parent.key === node;
  return (isComputedKey ? valueOf(node, { module, evaluation }) : undefined) ?? value;
}
