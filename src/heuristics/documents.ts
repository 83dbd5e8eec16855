// What a file is for, going by its name, and what one without a syntax tree holds at some place.
import path from 'node:path';
import type * as Yaml from 'yaml';
import { loadDependency } from '../util/load-dependency.ts';
import { isNamedForPrompts } from './audiences.ts';
import { isNamedForTools } from './holder-names.ts';

const PROSE_FILE = /\.(?:md[xc]?|markdown|txt|rst|prompt|prompty|hbs|handlebars|mustache|j2|jinja2?|njk|liquid)$/i;
const RECORD = /^(?:change(?:s|log)|history|release.?notes)\b/i;
const MIGRATION = /(?:^|[\\/._-])(?:migrat(?:e|ions?)|backfills?)(?:[\\/._-]|[A-Z])/;
/** `1712345678901-AddTools.ts`, as migration tools name their files in whatever folder. */
const TIMESTAMPED = /^\d{12,}[-_.]/;

/** `CHANGELOG.md` and `migrations/0004-tools.ts` tell of the past, where the old name stays right. */
export function isRecord(relative: string): boolean {
  const name = path.basename(relative);
  return (RECORD.test(name) && !isSourcePath(relative)) || MIGRATION.test(relative) || TIMESTAMPED.test(name);
}

function isSourcePath(file: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(file);
}

/** A README, a changelog or a page under `docs/` is read by people, so no program depends on it. */
export function isManual(relative: string): boolean {
  const name = path.basename(relative);
  const isPage = /(?:^|[\\/])(?:docs?|\.changeset)[\\/]/.test(relative) && !/prompt|skill|instruction/i.test(relative);
  return (
    /^(?:[^.]+|.*\.(?:mdx?|markdown|txt|rst))$/i.test(name) && (isPage || /^readme\b/i.test(name) || RECORD.test(name))
  );
}

/** What a run or a build leaves behind: `agent.log`, `index.js.map`. */
export function isOutput(file: string): boolean {
  return /\.(?:log|map|tsbuildinfo)$/.test(file);
}

export function contentAt(file: string, text: string, offset: number): 'prose' | 'tools' | 'other' {
  if (PROSE_FILE.test(file)) return 'prose';
  const keys = /\.ya?ml$/.test(file) ? yamlKeysAt(text, offset) : [];
  if (keys.some(isNamedForPrompts)) return 'prose';
  return isNamedForTools(keys.at(-1)) ? 'tools' : 'other';
}

let parsed: { text: string; documents: readonly Yaml.Document[] } | undefined;

/** The keys that a place is under, outermost first. */
function yamlKeysAt(text: string, offset: number): string[] {
  const { parseAllDocuments, visit, isNode } = loadDependency('yaml') as typeof Yaml;
  if (parsed?.text !== text) parsed = { text, documents: parseAllDocuments(text, { uniqueKeys: false }) };
  const keys: string[] = [];
  for (const document of parsed.documents) {
    visit(document, {
      Pair(_, { key, value }) {
        const [start = 0, end = 0] = (isNode(value) && value.range) || [];
        if (offset < start || offset >= end) return visit.SKIP;
        keys.push(String(key));
        return undefined;
      },
    });
  }
  return keys;
}
