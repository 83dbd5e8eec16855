// What the frameworks have in common: a definition with `parameters`, and a handler that need not return a whole result.
import { pathTo, type Entry, type Part, type ProgramPoint } from '../../../evaluate/index.ts';
import { isAtLeast } from '../../../project/releases.ts';
import { schemaLibraryOf } from '../../../schema/libraries/index.ts';
import { isRawShape } from '../../../schema/libraries/zod/index.ts';
import { derivedFrom, entryAt, type Fields } from '../../translate.ts';
import type { Misuse, Registration, ServerIdentity } from '../../types.ts';

/** A definition with the keys of the protocol. */
export function withProtocolKeys(given: Part, at: ProgramPoint, others: Fields): Part {
  const own = (key: string): Entry | undefined => entryAt(given.value, at, key);
  return derivedFrom(given, {
    name: own('name'),
    description: own('description'),
    inputSchema: own('parameters'),
    outputSchema: given.has('outputSchema') ? own('outputSchema') : undefined,
    annotations: given.has('annotations') ? own('annotations') : undefined,
    ...others,
  });
}

export function registrationOn(server: ServerIdentity, at: ProgramPoint): Registration | undefined {
  const when = pathTo(at);
  return when && { ...server, at, when };
}

/** `{ id: z.string() }`, as the SDK takes it, where a framework wants one schema. */
export function rawShapeMisuses(given: Part, framework: string): Misuse[] {
  const problem = `${framework} takes one schema here, and fails on a raw shape. Wrap it in \`z.object()\`.`;
  return isRawShape(given.value) && !given.has('type') ? [{ at: given, on: 'key', kind: 'definition', problem }] : [];
}

export function isJsonSchema(given: Part): boolean {
  return given.isClosed && !given.has('~standard') && given.field('type').only?.string !== undefined;
}

/** Whether a definition has an output schema. Undefined if that is not known. */
export function hasOutputSchema(definition: Part): boolean | undefined {
  const { all, isAbsent } = definition.field('outputSchema');
  if (isAbsent) return false;
  return all.every((one) => one.isObject || schemaLibraryOf(one.value)) || undefined;
}

/** Whether a returned value has a list as its `content`. Undefined if that is not known. */
export function hasContent(returned: Part): boolean | undefined {
  const { all, isAbsent } = returned.field('content');
  if (!returned.isObject || isAbsent) return false;
  if (all.length === 0 || all.some(({ isOpaque }) => isOpaque)) return undefined;
  return all.every(({ isList }) => isList) || (all.some(({ isList }) => isList) && undefined);
}

/** Whether every version of a package that a file may get is at least a release. Undefined if some may be. */
export function hasRelease(name: string, release: string, { frame, module }: ProgramPoint): boolean | undefined {
  return isAtLeast(name, release, module, frame.evaluation.project);
}
