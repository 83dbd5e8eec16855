// Whether the expression that a string is held against is the name of a tool.
import { testsOf } from '../calls/dispatch/name-tests.ts';
import { nameUsesOf } from '../calls/dispatch/name-uses.ts';
import { valuesAt } from '../calls/origins.ts';
import { candidatesOf, valueOf, type Source } from '../evaluate/index.ts';
import { holderName } from '../heuristics/holder-names.ts';
import { HANDLES_CALLS } from '../heuristics/name-subjects.ts';
import type { Module, Place } from '../syntax/module.ts';
import { literalText, nameOf } from '../syntax/nodes.ts';
import { spanOf } from '../syntax/spans.ts';
import type { Survey } from './survey.ts';

const testedBySource = new WeakMap<Source['evaluation'], Set<string>>();

/** The subjects that the names of a file's tool calls become, and the tables that they are looked up in. */
function testedFrom(source: Source): ReadonlySet<string> {
  let tested = testedBySource.get(source.evaluation);
  if (!tested) {
    const places = nameUsesOf(source).flatMap((flow) => {
      if (flow.kind !== 'test') return [];
      const table = flow.test.table && valueOf(flow.test.table, { ...source, module: flow.module });
      return [flow, ...(table ? candidatesOf(table).map(({ value }) => value) : [])];
    });
    testedBySource.set(source.evaluation, (tested = new Set(places.map(spanOf))));
  }
  return tested;
}

/** Whether a subject is a tool call's name, or a table is tested with one, in its own file or in one that imports it. */
export function meetsCallName(place: Place, survey: Survey): boolean {
  const meets = (module: Module | undefined): boolean =>
    module !== undefined && testedFrom(survey.analysisOf(module)).has(spanOf(place));
  if (meets(place.module)) return true;
  return survey
    .importersOf(place.module.path)
    .some((file) => HANDLES_CALLS.test(survey.files.texts.get(file) ?? '') && meets(survey.moduleOf(file)));
}

/** Whether an expression reads the name out of a definition, as in `tools.find((one) => one.name === …)`. */
export function readsDefinition({ node, module }: Place, survey: Survey): boolean {
  return valuesAt(node, { module, evaluation: survey.analysisOf(module).evaluation }).some(
    (value) => value.kind === 'primitive' && survey.defines(value),
  );
}

/** Whether a string is `tool-<name>` as the type that the AI SDK gives a part of a message. */
export function isPartType({ node, module }: Place, name: string): boolean {
  if (literalText(node) !== `tool-${name}` || /^(?:call|result|error|invocation)$/.test(name)) return false;
  return holderName(node) === 'type' || testsOf(node, module).some(({ subject }) => nameOf(subject) === 'type');
}
