import fs from 'node:fs';
import path from 'node:path';
import { lineOf, type Place } from '../syntax/module.ts';

/** A folder without links, which is how resolved imports name it. One that does not exist stays as it is. */
export function realFolder(folder: string): string {
  return fs.existsSync(folder) ? fs.realpathSync(folder) : folder;
}

/** Whether a path is a folder or lies in it. */
export function isWithin(file: string, folder: string): boolean {
  return file === folder || file.startsWith(path.join(folder, path.sep));
}

export function isInstalled(file: string): boolean {
  return file.split(path.sep).includes('node_modules');
}

/** A path as messages give it. */
export function relativeTo(root: string, file: string): string {
  return path.relative(root, file).replaceAll(path.sep, '/');
}

/** `src/tools.ts:3` */
export function pathAndLineOf(place: Place, root: string): string {
  return `${relativeTo(root, place.module.path)}:${lineOf(place)}`;
}
