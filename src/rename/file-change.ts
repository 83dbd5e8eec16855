import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { Refusal } from './refusal.ts';

export interface FileChange {
  readonly file: string;
  /** The whole texts, with the BOM if the file has one. */
  readonly before: string;
  readonly after: string;
}

/** From texts as they are linted, without a BOM. `subject` starts the refusal of a file in another encoding. */
export function fileChangeOf(file: string, before: string, after: string, subject = 'It'): FileChange {
  const bytes = fs.readFileSync(file);
  if (!isUtf8(bytes)) throw new Refusal(`${subject} is not UTF-8, so writing it would damage it.`);
  const bom = bytes.toString('utf8', 0, 3) === '\uFEFF' ? '\uFEFF' : '';
  return { file, before: bom + before, after: bom + after };
}
