// The places where a program relies on the spelling of a call's name without spelling it.
import { nameUsesOf } from '../calls/dispatch/name-uses.ts';
import { HANDLES_CALLS } from '../heuristics/name-subjects.ts';
import type { Module, Place } from '../syntax/module.ts';
import { hasHiddenLabels } from './hidden-labels.ts';
import { tellsApart, type NameChange } from './string-tests.ts';
import type { Survey } from './survey.ts';

export interface Escape extends Place {
  readonly kind: 'forwarded' | 'dismantled' | 'tested' | 'typed';
  /** False where the name goes inside an object, as a whole call does that is handed to a listener. */
  readonly isBare: boolean;
}

/** Where the names of a file's tool calls go to unknown code, are taken apart or meet strings that cannot be seen. */
export function escapesOfCalls(module: Module, survey: Survey): Escape[] {
  const file = survey.analysisOf(module);
  file.evaluation.refill();
  return nameUsesOf(file).flatMap((flow): Escape | [] => {
    const at = { node: flow.node, module: flow.module, isBare: flow.kind !== 'forwarded' || !flow.isWrapped };
    if (flow.kind !== 'test') return flow.kind === 'shown' ? [] : { ...at, kind: flow.kind };
    return hasHiddenLabels(flow.test, { module: flow.module, evaluation: file.evaluation })
      ? { ...at, kind: 'tested' }
      : [];
  });
}

/** The files that may receive the calls of a file's tools: itself, those above it, and what they import. */
export function receiversAround(home: Module, survey: Survey): Module[] {
  const file = home.path;
  const above = new Set([file]);
  for (const one of above) for (const importer of survey.importersOf(one)) above.add(importer);
  const { workspace, files } = survey;
  // One sender may import the tools of a thousand files, each of which asks.
  const handlersAt = (one: string): string[] =>
    workspace.shared(receiversAround, one, () =>
      [one, ...survey.importsOf(one)].filter((other) => HANDLES_CALLS.test(files.texts.get(other) ?? '')),
    );
  const others = [...new Set([...above].flatMap(handlersAt))].filter((other) => other !== file);
  return [home, ...others.flatMap((other) => survey.moduleOf(other) ?? [])];
}

/** Whether an escape may go another way after one rename. */
export function bearsOn(escape: Escape, change: NameChange): boolean {
  return escape.isBare && (escape.kind !== 'dismantled' || tellsApart(escape, change));
}
