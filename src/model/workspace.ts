// One model of a project: the files that define or send tools, evaluated once for all lints and commands.
import type { Project } from '../project/project.ts';
import { ProjectView } from '../project/view.ts';
import { otherProviders } from '../sdks/other-providers.ts';
import type { Module } from '../syntax/module.ts';
import { appendTo, getOrCreate } from '../util/maps.ts';
import { Fates } from './fates.ts';
import { FileModel } from './file-model.ts';
import { FileAnalysis } from './file.ts';
import type { Reading } from './read-sites.ts';
import type { Settings } from './settings.ts';
import { DEFINITION_MARKERS, SENDER_MARKERS, sitesFor, type Site } from './sites.ts';

/** Past these, a file is read only by its own lint. Senders come first. */
const WORKSPACE_LIMITS = { files: 2000, characters: 8_000_000 } as const;

const MOST_OTHER_SENDERS = 300;

/** A line this long is a bundler's work. */
const MINIFIED = /^[^\n]{20000}/m;

export class Workspace {
  #models = new Map<string, FileModel | undefined>();
  #others: FileModel[] | undefined;
  #state: State | undefined;
  #version = -1;
  readonly #analyses = new WeakMap<FileModel, FileAnalysis>();

  constructor(
    readonly project: Project,
    readonly settings: Settings,
  ) {}

  get #reading(): Reading {
    return { hasTargets: this.settings.targetModels.length > 0 };
  }

  get fates(): Fates {
    return this.#current().fates;
  }

  /** One for each file that defines or sends tools, and those that join several files. */
  get analyses(): readonly FileAnalysis[] {
    const state = this.#current();
    const isKept = (one: FileAnalysis | undefined): one is FileAnalysis => one !== undefined && !one.dependsOnOthers;
    state.analyses ??= [...state.models, ...state.fates.presumed, ...this.#joined(state.models)].map((model) => {
      const earlier = this.#analyses.get(model);
      const analysis = isKept(earlier) ? earlier : new FileAnalysis(model, this);
      this.#analyses.set(model, analysis);
      return analysis;
    });
    return state.analyses;
  }

  get models(): readonly FileModel[] {
    return this.#current().models;
  }

  /** Whether a file's sites are among the workspace's. */
  has(file: string): boolean {
    this.#current();
    return this.#models.get(file) !== undefined;
  }

  /** The analysis of a file that the workspace leaves out, such as one that git ignores or that only joins lists. */
  analyseAlone(module: Module): FileAnalysis {
    return new FileAnalysis(
      new FileModel(module, new ProjectView(this.project, module), undefined, this.#reading),
      this,
    );
  }

  /** The analysis that starts from a file. Undefined if the file does not parse. */
  analysisOf(file: string): FileAnalysis | undefined {
    const model = this.has(file) ? this.#models.get(file) : undefined;
    if (model && this.analyses.length > 0) return this.#analyses.get(model);
    const module = this.project.load(file);
    return module && this.shared(aloneByModule, module, () => this.analyseAlone(module));
  }

  /** A view for what is worked out from several analyses, which then hold only for as long as its answers do. */
  newView(): ProjectView {
    const view = new ProjectView(this.project);
    this.#current().views.push(view);
    return view;
  }

  /** Computes something once for each key, until a file changes. */
  shared<T>(topic: object, key: unknown, compute: () => T): T {
    const table = getOrCreate(this.#current().shared, topic, () => new Map());
    return getOrCreate(table, key, compute) as T;
  }

  /** Evaluates again only the files that have read something which has changed. */
  #current(): State {
    const { project } = this;
    if (this.#state && this.#version === project.version) return this.#state;
    this.#version = project.version;
    const earlier = this.#models;
    this.#models = new Map(this.#files().map((file) => [file, this.#modelOf(file, earlier.get(file))]));
    const models = [...this.#models.values()].filter((model) => model !== undefined);
    const before = this.#state;
    const isSame = (one: readonly FileModel[], other: readonly FileModel[]): boolean =>
      one.length === other.length && one.every((model, index) => model === other[index]);
    const holds =
      before &&
      isSame(before.models, models) &&
      [...(this.#others ?? []).map(({ view }) => view), ...before.views].every((view) => view.isCurrent);
    if (holds) return (this.#state = { ...before, shared: new Map() });
    this.#others = undefined;
    const fates = new Fates(models, () => this.#readOthers());
    return (this.#state = { models, fates, views: [], shared: new Map() });
  }

  #files(): string[] {
    const { project } = this;
    const isWritten = (file: string): boolean => !MINIFIED.test(project.textOf(file) ?? '');
    const all = [...new Set([...project.search(SENDER_MARKERS), ...project.search(DEFINITION_MARKERS)])];
    let room: number = WORKSPACE_LIMITS.characters;
    const fits = (file: string): boolean => (room -= project.textOf(file)?.length ?? 0) >= 0;
    return all
      .slice(0, WORKSPACE_LIMITS.files)
      .filter((file) => this.#models.has(file) || isWritten(file))
      .filter(fits)
      .sort();
  }

  #modelOf(file: string, earlier: FileModel | undefined): FileModel | undefined {
    if (earlier?.view.isCurrent) return earlier;
    const view = new ProjectView(this.project);
    const module = view.load(file);
    return module && new FileModel(module, view, undefined, this.#reading);
  }

  #readOthers(): FileModel[] {
    const files = this.project.search(otherProviders.marker).slice(0, MOST_OTHER_SENDERS);
    return (this.#others = files.flatMap((file) => {
      const view = new ProjectView(this.project);
      const module = view.load(file);
      view.search(otherProviders.marker);
      return module ? new FileModel(module, view, sitesFor(otherProviders, module)) : [];
    }));
  }

  /** The registrations that share a name, read together so that it shows which of them share a server too. */
  #joined(models: readonly FileModel[]): FileModel[] {
    const sitesByName = new Map<string, Site[]>();
    for (const { sent, sites } of models) {
      const byNode = new Map(sites.map((site) => [site.node, site]));
      for (const { registration, name } of sent) {
        const site = registration && byNode.get(registration.at.node);
        for (const { string } of site ? name.present : []) {
          if (site && string !== undefined) appendTo(sitesByName, string, site);
        }
      }
    }
    const sites = [...new Set([...sitesByName.values()].filter(({ length }) => length > 1).flat())];
    if (!sites[0]) return [];
    return [new FileModel(sites[0].module, this.newView(), sites, { joinsServers: true })];
  }
}

/** What holds for one version of the project's models. */
interface State {
  readonly models: readonly FileModel[];
  readonly fates: Fates;
  /** Those of the work that joins several files. */
  readonly views: ProjectView[];
  readonly shared: Map<object, Map<unknown, unknown>>;
  analyses?: readonly FileAnalysis[];
}

const aloneByModule = {};
