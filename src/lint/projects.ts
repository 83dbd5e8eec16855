// The projects that a process has linted. A host says nothing of where one run ends, so that is told from its calls.
import path from 'node:path';
import { performance } from 'node:perf_hooks';
import type { Settings } from '../model/settings.ts';
import { Workspace } from '../model/workspace.ts';
import { projectRootOf } from '../project/listing.ts';
import { Project } from '../project/project.ts';

/** An editor seldom has more open, and a run has one for each repository. */
const MOST_PROJECTS = 4;
const MOST_SETTINGS = 8;
/** A project this small costs less to check against the disk than the question whether to. */
const FEW_FILES = 16;
/** A run never waits this many milliseconds between two files, and an editor always does. */
const PAUSE = 50;

class OpenProject {
  readonly project: Project;
  readonly #workspaces = new Map<string, Workspace>();
  readonly #linted = new Set<string>();
  #last: { file: string; text: string; isFixed: boolean } | undefined;
  #idle = 0;

  constructor(root: string | undefined) {
    this.project = new Project(root);
  }

  /** Makes the project see the disk as it is, and the host's text of one file. */
  enter(file: string, text: string): void {
    const { project } = this;
    const last = this.#last;
    const { idle } = performance.eventLoopUtilization();
    // `--fix` lints a file again with its fixes applied, and writes all files only at the end.
    const isFixed = last?.file === file && last.text !== text;
    if (last && !last.isFixed && last.file !== file) project.overlay(last.file, undefined);
    const mayBeNewRun = !isFixed && (this.#linted.has(file) || project.differsFromDisk(file, text));
    if (last && (mayBeNewRun || idle - this.#idle > PAUSE || project.size <= FEW_FILES)) {
      project.refresh();
      this.#linted.clear();
    }
    project.overlay(file, text);
    this.#linted.add(file);
    this.#last = { file, text, isFixed };
    this.#idle = idle;
  }

  workspaceWith(settings: Settings): Workspace {
    return recent(
      this.#workspaces,
      JSON.stringify(settings),
      MOST_SETTINGS,
      () => new Workspace(this.project, settings),
    );
  }
}

const projects = new Map<string | undefined, OpenProject>();
let lastFolder: { folder: string; root: string | undefined } | undefined;

/** The workspace of a file that is about to be linted. */
export function enterFile(file: string, text: string, settings: Settings): Workspace {
  const folder = path.dirname(file);
  if (lastFolder?.folder !== folder) {
    lastFolder = { folder, root: path.isAbsolute(file) ? projectRootOf(folder) : undefined };
  }
  const { root } = lastFolder;
  const open = recent(projects, root, MOST_PROJECTS, () => new OpenProject(root));
  open.enter(file, text);
  return open.workspaceWith(settings);
}

/** Like `getOrCreate`, in a map that keeps only the keys which were used last. */
function recent<Key, Value>(map: Map<Key, Value>, key: Key, most: number, create: () => Value): Value {
  const value = map.get(key) ?? create();
  map.delete(key);
  map.set(key, value);
  for (const oldest of map.keys()) if (map.size > most) map.delete(oldest);
  return value;
}
