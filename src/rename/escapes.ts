// The places where a program relies on the spelling of a name without spelling it.
import { mentionsOf, tableOf } from '../calls/dispatch/name-tests.ts';
import { nameUsesOf } from '../calls/dispatch/name-uses.ts';
import { Part, usesOf, valueOf, type Source } from '../evaluate/index.ts';
import type { Module, Node, Place } from '../syntax/module.ts';
import { contains, staticKey, withWrappers } from '../syntax/nodes.ts';
import { hasHiddenLabels } from './hidden-labels.ts';
import { isNamedForOthers } from './naming.ts';
import { audienceOf } from './prose.ts';
import type { Definition, Survey } from './survey.ts';
import { HANDLES_CALLS } from './tested-expressions.ts';

export interface Escape extends Place {
  readonly kind: 'forwarded' | 'dismantled' | 'tested';
}

const STRING_SURGERY = /^(?:split|slice|substring|match|replace(?:All)?|(?:starts|ends)With|(?:lastI|i)ndexOf)$/;

/** Where the names of a file's tool calls go to unknown code, are taken apart or meet strings that cannot be seen. */
export function escapesOfCalls(module: Module, survey: Survey): Escape[] {
  const file = survey.analysisOf(module);
  file.evaluation.refill();
  return nameUsesOf(file).flatMap((flow): Escape | [] => {
    const at = { node: flow.node, module: flow.module };
    if (flow.kind !== 'test') return flow.kind === 'shown' ? [] : { ...at, kind: flow.kind };
    return hasHiddenLabels(flow.test, { module: flow.module, evaluation: file.evaluation })
      ? { ...at, kind: 'tested' }
      : [];
  });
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
export function escapesOfDefinition(definition: Definition): Escape[] {
  const { node, module } = definition.origin;
  const { evaluation } = definition.file;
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
    if (next && isSoughtInUnknownList(next, { module: read.module, evaluation })) {
      escapes.push({ node: next, module: read.module, kind: 'tested' });
    }
  }
  return [...escapes, ...otherReadersOfTable(definition)];
}

/** A list of enabled tools often comes from the environment or a database, where the old name would stay. */
function isSoughtInUnknownList(call: Node, source: Source): boolean {
  if (call.type !== 'CallExpression' || call.callee.type !== 'MemberExpression') return false;
  const list = /^(?:includes|has|indexOf)$/.test(staticKey(call.callee) ?? '') && valueOf(call.callee.object, source);
  const isUnknown = (part: Part): boolean => part.isOpaque || part.items.some(({ isOpaque }) => isOpaque);
  return list ? Part.of(list).some(isUnknown) : false;
}

/** Where tools are made from a list or a table of names: the other code that goes through all of it. */
function otherReadersOfTable({ origin: { node, module }, name }: Definition): Escape[] {
  const table = name.keyPlace.node === node ? undefined : tableOf(node);
  return (table ? mentionsOf(table, module) : []).flatMap((mention): Escape | [] => {
    const { parent } = withWrappers(mention);
    const isLoop =
      parent?.type === 'ForOfStatement' ||
      parent?.type === 'ForInStatement' ||
      (parent?.type === 'MemberExpression' && /^(?:map|flatMap|forEach|reduce)$/.test(staticKey(parent) ?? ''));
    const loop = parent?.type === 'MemberExpression' ? parent.parent : parent;
    const makesTools = loop && name.keyPlace.module === module && contains(loop, name.keyPlace.node);
    return isLoop && !makesTools ? { node: mention, module, kind: 'forwarded' } : [];
  });
}

function isAddress(template: Place): boolean {
  const { node } = template;
  const hasSlash = node.type === 'TemplateLiteral' && node.quasis.some(({ value }) => /[/=]$/.test(value.raw));
  return hasSlash && audienceOf(template) === 'machine';
}
