// The projects that a process has linted. A host says nothing of where one run ends, so that is told from its calls.
import path from 'node:path';
import { performance } from 'node:perf_hooks';
import type { Settings } from '../model/settings.ts';
import { Workspace } from '../model/workspace.ts';
import { projectRootOf } from '../project/listing.ts';
import { readText } from '../project/parse.ts';
import { realFolder } from '../project/paths.ts';
import { Project } from '../project/project.ts';
import { getOrCreate } from '../util/maps.ts';
import type { Forecast } from './forecast.ts';
import type { LintedFile } from './lint-file.ts';

/** An editor seldom has more open, and a run has one for each repository. */
const MOST_PROJECTS = 4;
const MOST_SETTINGS = 8;
/** A project this small costs less to check against the disk than the question whether to. */
const FEW_FILES = 16;
/** A run hardly ever waits this many milliseconds between two files, and an editor always does. */
const PAUSE = 50;

/** A series of lints during which the disk is taken not to change. */
class Run {
  readonly linted = new Set<string>();
  /** The last text of each file that was linted again with its fixes applied. `--fix` writes them only at the end. */
  readonly fixed = new Map<string, string>();
  readonly forecasts = new Map<Workspace, Forecast>();
}

class OpenProject {
  readonly project: Project;
  run = new Run();
  readonly #workspaces = new Map<string, Workspace>();
  #last: { file: string; text: string; pauses: number } | undefined;

  constructor(root: string | undefined) {
    this.project = new Project(root);
  }

  /** Makes the project see the disk as it is, unless this lint belongs to the run of the last. */
  enter(file: string, text: string): void {
    const { project, run } = this;
    const last = this.#last;
    this.#last = { file, text, pauses };
    const isNext = last?.pauses === pauses;
    const isFixed = isNext && last.file === file && last.text !== text && readText(file) !== text;
    // An editor's unsaved text counts only for its own file.
    if (last && last.file !== file && !run.fixed.has(last.file)) project.overlay(last.file, undefined);
    const mayBeNewRun = !isFixed && (run.linted.has(file) || project.differsFromDisk(file, text));
    if (last && (!isNext || mayBeNewRun || project.size <= FEW_FILES)) {
      project.refresh();
      folders.clear();
      this.run = new Run();
    }
    this.run.linted.add(file);
    if (isFixed) this.run.fixed.set(file, text);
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
/** Each look-up takes dozens of calls to the system, and a run has many files in one folder. */
const folders = new Map<string, { real: string; root: string | undefined }>();
let idle = 0;
let pauses = 0;

function folderAt(folder: string): { real: string; root: string | undefined } {
  return getOrCreate(folders, folder, () => {
    const real = realFolder(folder);
    return { real, root: projectRootOf(real) };
  });
}

export interface HostFile {
  readonly filename: string;
  readonly physicalFilename: string;
  readonly cwd: string;
}

/** The project of a file that is about to be linted. The host's text does not count in it until it is laid over. */
export function enterFile(host: HostFile, text: string, settings: Settings): Omit<LintedFile, 'alone'> & { run: Run } {
  const now = performance.eventLoopUtilization().idle;
  if (now - idle > PAUSE) {
    pauses += 1;
    folders.clear();
  }
  idle = now;
  const { filename, physicalFilename } = host;
  const folder = path.isAbsolute(physicalFilename) ? path.dirname(physicalFilename) : undefined;
  const { real, root } = folder === undefined ? {} : folderAt(folder);
  // Imports resolve to paths without links. A processor names a block as if its file were a folder (`guide.md/0.js`),
  // but the block's imports start from the folder of that file.
  const file = folder && real ? path.join(real, path.relative(folder, filename).replaceAll(path.sep, '#')) : filename;
  const open = recent(projects, root, MOST_PROJECTS, () => new OpenProject(root));
  open.enter(file, text);
  return { path: file, text, workspace: open.workspaceWith(settings), run: open.run, cwd: folderAt(host.cwd).real };
}

/** Like `getOrCreate`, in a map that keeps only the keys which were used last. */
function recent<Key, Value>(map: Map<Key, Value>, key: Key, most: number, create: () => Value): Value {
  const value = map.get(key) ?? create();
  map.delete(key);
  map.set(key, value);
  for (const oldest of map.keys()) if (map.size > most) map.delete(oldest);
  return value;
}
