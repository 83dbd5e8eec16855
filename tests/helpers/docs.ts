import fs from 'node:fs';
import path from 'node:path';

const ROOT = path.resolve(import.meta.dirname, '../..');

export interface Example {
  /** `docs/rules/valid-tool-name.md:12` */
  place: string;
  code: string;
  /** The name to lint it under. */
  file: string;
  /** The rule whose page it is on. */
  rule: string | undefined;
  /** It stands under a heading that starts with "Incorrect", at any depth. */
  isIncorrect: boolean;
}

/** The README and every page under `docs`, relative to the root. */
export const PAGES = [
  ...fs.readdirSync(ROOT).filter((name) => name === 'README.md'),
  ...fs.readdirSync(path.join(ROOT, 'docs'), { recursive: true }).map((name) => `docs/${name}`.replaceAll('\\', '/')),
].filter((name) => name.endsWith('.md'));

export function ruleOf(page: string) {
  return /^docs\/rules\/(.+)\.md$/.exec(page)?.[1];
}

const HEADING_OR_BLOCK =
  /^(?<marks>#+) (?<title>.*)$|^ *(?<fence>`{3,})(?<language>\w*).*\n(?<code>[^]*?)^ *\k<fence>$/gm;

function examplesOn(page: string) {
  const text = fs.readFileSync(path.join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');
  const examples: Example[] = [];
  const headings: string[] = [];
  for (const { groups = {}, index } of text.matchAll(HEADING_OR_BLOCK)) {
    const { marks, title, language, code } = groups;
    if (marks) {
      headings.length = marks.length;
      headings.push(title);
    } else if (/^[cm]?[jt]sx?$/.test(language)) {
      examples.push({
        place: `${page}:${text.slice(0, index).split('\n').length}`,
        code,
        file: `example.${language}`,
        rule: ruleOf(page),
        isIncorrect: headings.some((heading) => heading.startsWith('Incorrect')),
      });
    }
  }
  return examples;
}

/** Every block of TypeScript or JavaScript in those pages. */
export const EXAMPLES = PAGES.flatMap(examplesOn);
