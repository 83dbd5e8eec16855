// `eslint --fix` takes one file through all its passes before the next. Were each fixed text put into the project, a
// sender of 800 such files would be evaluated 800 times. So a long run fixes the whole project ahead of its host, one
// pass for all files at a time, and keeps the messages of each text that it meets on the way.
import { isDeepStrictEqual } from 'node:util';
import { Workspace } from '../model/workspace.ts';
import { Project } from '../project/project.ts';
import { getOrCreate } from '../util/maps.ts';
import type { Message } from './lint-file.ts';
import { fixProject, type EnabledRule, type FileResult } from './lint-project.ts';

export class Forecast {
  readonly #results = new Map<string, Map<string, FileResult>>();

  /** `texts` are those that the host has fixed so far. */
  constructor(
    { project: { root }, settings }: Workspace,
    texts: ReadonlyMap<string, string>,
    private readonly rules: readonly EnabledRule[],
    cwd: string,
  ) {
    const project = new Project(root);
    for (const [file, text] of texts) project.overlay(file, text);
    // A later pass knows more of the other files' fixes.
    const onResult = (result: FileResult): void => {
      if (result.messages) getOrCreate(this.#results, result.path, () => new Map()).set(result.text, result);
    };
    fixProject({ workspace: new Workspace(project, settings), rules, files: [...project.sources], cwd, onResult });
  }

  /** Undefined for a text that was not foreseen, as after another plugin's fix, and for a rule that was not run. */
  messagesOf(file: string, text: string, { rule, options }: EnabledRule): Message[] | undefined {
    const result = this.#results.get(file)?.get(text);
    const same = result && this.rules.find((one) => one.rule === rule && isDeepStrictEqual(one.options, options));
    return same && [...(result.messages?.get(same) ?? []), ...(result.suppressed.get(same) ?? [])];
  }
}
