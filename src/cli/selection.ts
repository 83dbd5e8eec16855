// The source files at the paths that a command is given, each with the workspace of its project.
import fs from 'node:fs';
import path from 'node:path';
import type { Settings } from '../model/settings.ts';
import { Workspace } from '../model/workspace.ts';
import { listFiles, projectRootOf, SEARCH_LIMITS } from '../project/listing.ts';
import { isSourceFile } from '../project/parse.ts';
import { isWithin, relativeTo } from '../project/paths.ts';
import { Project } from '../project/project.ts';
import { getOrCreate } from '../util/maps.ts';
import { nearest } from '../util/nearest.ts';
import { grouped } from '../util/words.ts';
import { UsageError } from './command.ts';

export interface Selection {
  readonly workspace: Workspace;
  /** Real paths, in order. Tests are among them. */
  readonly files: readonly string[];
}

export function select(paths: readonly string[], cwd: string, settings: Settings): Selection[] {
  const projects = new Map<string, Project>();
  const chosen = new Map<Project, Set<string>>();
  const projectAt = (root: string): Project => getOrCreate(projects, root, () => new Project(root));
  const roots = new Map<string, string | undefined>();
  for (const given of paths.length > 0 ? paths : ['.']) {
    const target = realPathOf(given, cwd);
    const isFile = !fs.statSync(target).isDirectory();
    if (isFile && !isSourceFile(target)) {
      throw new UsageError(`${given} is no TypeScript or JavaScript file. Give the file that imports it, or a folder.`);
    }
    const folder = isFile ? path.dirname(target) : target;
    const root = projectRootOf(folder);
    const outer = projectAt(root ?? (isWithin(folder, cwd) ? cwd : folder));
    // Outside git, a folder further in may be a project of its own.
    const isRepository = root !== undefined && fs.existsSync(path.join(root, '.git'));
    for (const file of isFile ? [target] : filesIn(target, outer, isRepository).filter(isSourceFile)) {
      const home = path.dirname(file);
      const own = isRepository ? root : getOrCreate(roots, home, () => projectRootOf(home));
      getOrCreate(chosen, own === undefined ? outer : projectAt(own), () => new Set()).add(file);
    }
  }
  return [...chosen].map(([project, files]) => ({
    workspace: new Workspace(project, settings),
    files: [...files].sort(),
  }));
}

/** What git would list in a folder. One that git ignores is listed all the same if it is asked for by name. */
function filesIn(folder: string, { listing }: Project, isRepository: boolean): string[] {
  const { files, skipped } = listing.files && listing.stamps.has(folder) ? listing : listFiles(folder);
  if (!files) {
    throw new UsageError(`${folder} has more than ${grouped(SEARCH_LIMITS.files)} files. Give the folders to look at.`);
  }
  const isClone = (one: string): boolean =>
    isWithin(one, folder) && !fs.lstatSync(one).isSymbolicLink() && fs.existsSync(path.join(one, '.git'));
  const clones = isRepository ? [] : skipped.filter(isClone);
  return [...files.filter((file) => isWithin(file, folder)), ...clones.flatMap((one) => listFiles(one).files ?? [])];
}

function realPathOf(given: string, cwd: string): string {
  const target = path.resolve(cwd, given);
  if (fs.existsSync(target)) return fs.realpathSync(target);
  const meant = nearestPathTo(target);
  const glob = /[*?]/.test(given) ? ' Give files or folders, not a pattern.' : '';
  throw new UsageError(
    `${given} does not exist.${meant === undefined ? glob : ` Did you mean ${relativeTo(cwd, meant)}?`}`,
  );
}

/** Corrects each part of a path in turn. */
function nearestPathTo(target: string): string | undefined {
  if (fs.existsSync(target)) return target;
  const folder = path.dirname(target) === target ? undefined : nearestPathTo(path.dirname(target));
  try {
    const name = folder && nearest(path.basename(target), fs.readdirSync(folder));
    return name ? path.join(folder, name) : undefined;
  } catch {
    // It is a file, or closed to this user.
    return undefined;
  }
}
