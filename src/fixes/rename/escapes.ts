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
export function escapesOfDefinition({ name, file: { evaluation } }: Definition): Escape[] {
  const { node, module } = name.value;
  const { parent } = withWrappers(node);
  evaluation.refill();
  const escapes = usesOf(node, { module, evaluation }).flatMap((use): Escape | [] => {
    const at = { node: use.node, module: use.module };
    if (use.kind === 'part') return use.key === 'length' || use.loose ? [] : { ...at, kind: 'dismantled' };
    const isInUrl = use.node.parent?.type === 'TemplateLiteral' && isAddress({ ...at, node: use.node.parent });
    return use.kind === 'escape' || isInUrl ? { ...at, kind: 'forwarded' } : [];
  });
  const readers = parent?.type === 'Property' ? usesOf(parent.parent, { module, evaluation }) : [];
  for (const use of readers) {
    if (use.kind !== 'part' || use.key !== staticKey(parent ?? node)) continue;
    const next = withWrappers(use.node).parent;
    const at = { node: use.node, module: use.module };
    if (next?.type === 'Property' && isNamedForOthers(staticKey(next))) escapes.push({ ...at, kind: 'forwarded' });
    if (next?.type === 'MemberExpression' && next.object === use.node && staticKey(next) !== 'length') {
      escapes.push({ ...at, kind: 'dismantled' });
    }
  }
  return escapes;
}

function isAddress(template: Place): boolean {
  const { node } = template;
  const hasSlash = node.type === 'TemplateLiteral' && node.quasis.some(({ value }) => /[/=]$/.test(value.raw));
  return hasSlash && audienceOf(template) === 'machine';
}
