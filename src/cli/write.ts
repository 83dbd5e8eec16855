import fs from 'node:fs';
import type { FileChange } from '../rename/file-change.ts';
import { Refusal } from '../rename/refusal.ts';

/** Changes all files or none. Each is written in place, which keeps its mode and its owner. */
export function writeAll(changes: readonly FileChange[]): void {
  const touched: FileChange[] = [];
  try {
    for (const { file, before } of changes) {
      fs.accessSync(file, fs.constants.W_OK);
      if (fs.readFileSync(file, 'utf8') !== before) throw new Error(`${file} has changed since it was read`);
    }
    for (const change of changes) {
      touched.push(change);
      overwrite(change.file, change.after);
    }
  } catch (error) {
    const lost = touched.filter((change) => !restore(change)).map(({ file }) => file);
    const outcome = lost.length === 0 ? 'No file was changed.' : `These could not be restored: ${lost.join(', ')}`;
    throw new Refusal(`Cannot write: ${error instanceof Error ? error.message : String(error)}. ${outcome}`);
  }
}

/** Frees no space before the write, so on a full disk the old text still fits back in. */
function overwrite(file: string, text: string): void {
  fs.writeFileSync(file, text, { flag: 'r+' });
  fs.truncateSync(file, Buffer.byteLength(text));
}

function restore({ file, before }: FileChange): boolean {
  try {
    if (fs.readFileSync(file, 'utf8') !== before) overwrite(file, before);
    return true;
  } catch {
    return false;
  }
}
