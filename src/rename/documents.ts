// What a file without a syntax tree holds at some place, going by its name and its layout.
import path from 'node:path';
import { isNamedForTools } from './naming.ts';
import { isNamedForPrompts } from './prose.ts';

const PROSE_FILE = /\.(?:md[xc]?|markdown|txt|rst|prompt|prompty|hbs|handlebars|mustache|j2|jinja2?|njk|liquid)$/i;
/** The characters before a place in which its YAML keys are looked for. */
const YAML_REACH = 100_000;

/** A file that tells of the past, or that a build writes from another. */
export function isRecord(file: string): boolean {
  return /^(?:change(?:s|log)|history|release.?notes)\b|\.map$/i.test(path.basename(file));
}

export function contentAt(file: string, text: string, offset: number): 'prose' | 'tools' | 'other' {
  if (PROSE_FILE.test(file)) return 'prose';
  const keys = /\.ya?ml$/.test(file) ? yamlKeysAt(text, offset) : [];
  if (keys.some(isNamedForPrompts)) return 'prose';
  return isNamedForTools(keys[0]) ? 'tools' : 'other';
}

/** The keys that a place is under, innermost first. */
function yamlKeysAt(text: string, offset: number): string[] {
  const keys: string[] = [];
  let depth = Infinity;
  const before = text.slice(Math.max(0, offset - YAML_REACH), offset);
  for (const line of before.split('\n').reverse()) {
    const [, indent = '', key] = /^([ -]*)(?:([\w-]+):)?/.exec(line) ?? [];
    if (indent.length >= depth || (line.trim() === '' && depth < Infinity)) continue;
    depth = indent.length;
    if (key !== undefined) keys.push(key);
  }
  return keys;
}
