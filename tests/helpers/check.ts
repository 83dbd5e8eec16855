// The `check` command's host, with rules and settings as ESLint takes them, so that each rule test runs under both.
import fs from 'node:fs';
import path from 'node:path';
import type { Linter } from 'eslint';
import type { CheckedRule } from '../../src/cli/check/options.ts';
import { checkedFileOf } from '../../src/cli/check/results.ts';
import { fixProject, lintProject } from '../../src/lint/lint-project.ts';
import { readSettings } from '../../src/model/settings.ts';
import { Workspace } from '../../src/model/workspace.ts';
import { projectRootOf } from '../../src/project/listing.ts';
import { Project } from '../../src/project/project.ts';
import { RULES } from '../../src/rules/index.ts';

function rulesOf(entries: Partial<Linter.RulesRecord>) {
  return Object.entries(entries).flatMap(([id, entry]): CheckedRule | [] => {
    const [severity, given] = [entry].flat();
    const { rule } = RULES[id.split('/')[1]];
    const options = rule.meta.defaultOptions ? { ...rule.meta.defaultOptions[0], ...given } : given;
    return severity === 'off' ? [] : { id, rule, options, severity };
  });
}

/** The text and the messages that the command has for one file, after its fixes if asked. */
export function checkFile(
  root: string,
  name: string,
  entries: Partial<Linter.RulesRecord>,
  settings: unknown,
  fix = false,
) {
  const file = fs.realpathSync(path.join(root, name));
  const workspace = new Workspace(new Project(projectRootOf(path.dirname(file))), readSettings(settings));
  const rules = rulesOf(entries);
  const [result] = (fix ? fixProject : lintProject)({ workspace, rules, files: [file], cwd: fs.realpathSync(root) });
  return { text: workspace.project.textOf(file), messages: result ? checkedFileOf(result, rules, fix).messages : [] };
}
