import { candidatesOf } from '../../../../src/evaluate/values/choice.ts';
import { stateAt, type Value } from '../../../../src/evaluate/values/value.ts';
import { isSchemaLibrary, schemaLibraryResult } from '../../../../src/schema/libraries/index.ts';
import { evaluateExport } from '../../../helpers/evaluate.ts';
import type { Files } from '../../../helpers/project.ts';

export function evaluateSchema(code: string, files?: Files) {
  return evaluateExport(code, { libraries: { isKnown: isSchemaLibrary, resultOf: schemaLibraryResult }, files });
}

/** Runs test code that ends in `export const result = …`, with its imports given by name. */
export function run(code: string, imports: Record<string, unknown>) {
  const body = `${code.replace('export const result', 'const result')}\nreturn result;`;
  return new Function(...Object.keys(imports), body)(...Object.values(imports));
}

function childrenOf(value: Value): Value[] {
  if (value.kind === 'object') return [...value.entries.values()].map(({ slot }) => slot.value);
  if (value.kind === 'array') return value.items.map(({ slot }) => slot.value);
  return value.kind === 'choice' ? value.candidates.map((candidate) => candidate.value) : [];
}

/** A value and all that it holds, each once. */
export function partsOf(root: Value) {
  const parts = new Set([root]);
  for (const part of parts) for (const child of childrenOf(part)) parts.add(child);
  return [...parts];
}

export function refusalsOf(root: Value) {
  return partsOf(root).flatMap((part) => (part.kind === 'unknown' && part.throws ? [part] : []));
}

/** Holds a prediction against real JSON: the paths where it is `wrong`, and those where it claims nothing. */
export function compare(
  predicted: Value,
  real,
  path = '#',
  found = { wrong: [] as string[], unknown: [] as string[] },
) {
  const value = predicted.kind === 'choice' ? predicted : stateAt(predicted, undefined);
  const expect = (isRight: boolean) => {
    if (!isRight) found.wrong.push(path);
    return isRight;
  };
  if (value.kind === 'primitive') expect(value.value === real);
  else if (value.kind === 'choice') {
    found.unknown.push(path);
    expect(candidatesOf(value).some((candidate) => compare(candidate.value, real).wrong.length === 0));
  } else if (value.kind === 'object') {
    if (!expect(typeof real === 'object' && real !== null && !Array.isArray(real))) return found;
    if (value.open) found.unknown.push(path);
    else found.wrong.push(...Object.keys(real).flatMap((key) => (value.entries.has(key) ? [] : `${path}/${key}`)));
    for (const [key, { slot }] of value.entries) compare(slot.value, real[key], `${path}/${key}`, found);
  } else if (value.kind === 'array' && value.items.some(({ when }) => when.length > 0)) {
    found.unknown.push(path);
    const fits = ({ slot }, item) => compare(slot.value, item).wrong.length === 0;
    expect(value.items.every((item) => item.when.length > 0 || real?.some((one) => fits(item, one))));
    expect((real ?? []).every((one) => value.items.some((item) => fits(item, one))));
  } else if (value.kind === 'array') {
    if (!expect(Array.isArray(real) && real.length === value.items.length)) return found;
    value.items.forEach(({ slot }, index) => compare(slot.value, real[index], `${path}/${index}`, found));
  } else found.unknown.push(path);
  return found;
}
