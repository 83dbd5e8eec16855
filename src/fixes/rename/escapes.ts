// The places where a program relies on the spelling of a name without spelling it.
import { nameFlowsOf } from '../../analysis/dispatch/call-names.ts';
import { usesOf } from '../../evaluate/flow.ts';
import type { Module, Place } from '../../project/module.ts';
import { staticKey, withWrappers } from '../../project/syntax.ts';
import { isNamedForOthers } from './naming.ts';
import { audienceOf } from './prose.ts';
import { HANDLES_CALLS } from './subjects.ts';
import type { Definition, Survey } from './survey.ts';

export interface Escape extends Place {
  readonly kind: 'forwarded' | 'dismantled';
}

const STRING_SURGERY = /^(?:split|slice|substring|match|replace(?:All)?|(?:starts|ends)With|(?:lastI|i)ndexOf)$/;

/** Where the names of a file's tool calls go to unknown code or are taken apart. */
export function escapesOfCalls(module: Module, survey: Survey): Escape[] {
  const file = survey.analysisOf(module);
  file.evaluation.refill();
  return nameFlowsOf(file).flatMap(({ kind, node, module: home }) =>
    kind === 'forwarded' || kind === 'dismantled' ? { kind, node, module: home } : [],
  );
}

/** The same for the other files that may receive the calls of a file's tools: those above it, and what they import. */
export function escapesAround(file: string, survey: Survey): Escape[] {
  const above = new Set([file]);
  for (const one of above) for (const importer of survey.importersOf(one)) above.add(importer);
  const related = new Set([...above].flatMap((one) => [one, ...survey.importsOf(one)]));
  return [...related].flatMap((other) => {
    const mayHandle = other !== file && HANDLES_CALLS.test(survey.project.texts.get(other) ?? '');
    const module = mayHandle ? survey.moduleOf(other) : undefined;
    return module ? escapesOfCalls(module, survey) : [];
  });
}

/** The same for the name in a definition, and for the definition as a whole. */
export function escapesOfDefinition({ origin: { node, module }, file: { evaluation } }: Definition): Escape[] {
  const { parent } = withWrappers(node);
  evaluation.refill();
  const around = parent?.type === 'Property' ? usesOf(parent.parent, { module, evaluation }) : [];
  const isKey = parent?.type === 'Property' && parent.key === node;
  const reads = isKey ? [] : around.filter((use) => use.kind === 'part' && use.key === staticKey(parent ?? node));
  const escapes = (isKey ? around : usesOf(node, { module, evaluation })).flatMap((use): Escape | [] => {
    const isDismantled = !isKey && use.kind === 'part' && STRING_SURGERY.test(use.key ?? '');
    const isInUrl = use.kind === 'read' && use.node.parent && isAddress({ node: use.node.parent, module: use.module });
    if (!isDismantled && !isInUrl && use.kind !== 'escape') return [];
    return { node: use.node, module: use.module, kind: isDismantled ? 'dismantled' : 'forwarded' };
  });
  for (const read of reads) {
    const next = withWrappers(read.node).parent;
    if (next?.type === 'Property' && isNamedForOthers(staticKey(next))) {
      escapes.push({ node: next, module: read.module, kind: 'forwarded' });
    }
  }
  return escapes;
}

function isAddress(template: Place): boolean {
  const { node } = template;
  const hasSlash = node.type === 'TemplateLiteral' && node.quasis.some(({ value }) => /[/=]$/.test(value.raw));
  return hasSlash && audienceOf(template) === 'machine';
}
