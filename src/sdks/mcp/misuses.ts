// The schemas that an MCP server throws on, or publishes without their parameters.
import { objectOf, Part, partsIn, type Value } from '../../evaluate/index.ts';
import { convertSchema, schemaLibraryOf } from '../../schema/libraries/index.ts';
import { isRawShape, isZodSchema, nonObjectCauseOf, zodVersionOf } from '../../schema/libraries/zod/index.ts';
import { functionNameOf } from '../../schema/libraries/zod/steps.ts';
import type { Misuse } from '../types.ts';
import type { Release } from './releases.ts';

/** How a schema is handed to a server. */
export interface SchemaUse {
  /** Missing when it is not known what reads the schema. */
  readonly release: Release | undefined;
  /** It is an argument of `server.tool()`, which takes a raw shape alone. */
  readonly isPositional?: boolean;
}

export function misusesOfSchema(given: Part, { release, isPositional = false }: SchemaUse): Misuse[] {
  if (!release) return [];
  const { value } = given;
  const misuse = (problem: string | false | undefined): Misuse[] =>
    problem ? [{ at: given, on: 'key', kind: 'definition', problem }] : [];
  const isShape = isRawShape(value);
  const library = schemaLibraryOf(value);
  if (library && !isZodSchema(value)) {
    return release.generation === 1 ? misuse(otherLibraryProblem(library.name, release)) : rootOfOtherType(given);
  }
  if (!isShape && !library) {
    const other = partsIn(given).map((entry) => schemaLibraryOf(entry.value)?.name)[0];
    if (other) return misuse(`A raw shape takes only zod, so with schemas of ${other} the tool cannot work. Use zod.`);
    return given.isObject ? misuse(plainObjectProblem(given, release, isPositional)) : [];
  }
  if (isShape && given.has('inputSchema') && isPositional && given.field('description').only?.string !== undefined) {
    return misuse('`tool()` takes the parameters themselves, not a config object. Call `registerTool()`.');
  }
  const problem = versionProblem(value, release);
  if (problem) return misuse(problem);
  if (isShape) return nonZodEntries(given);
  if (isPositional || release.has('takesObjects') === false) {
    const taker = isPositional ? '`tool()`' : 'Before 1.22, `registerTool()`';
    const isHarmless = isPositional && takesNothing(value) && !release.has('checksArguments');
    return misuse(
      !isHarmless &&
        `${taker} takes a raw shape, and given a whole zod schema it ${lossIn(release)}. Pass the object's \`.shape\`.`,
    );
  }
  return release.generation === 1 ? hiddenParameters(given, release) : rootOfOtherType(given);
}

export function misusesOfOutputSchema(given: Part, release: Release): Misuse[] {
  const { value } = given;
  const misuse = (problem: string | false | undefined): Misuse[] =>
    problem ? [{ at: given, on: 'key', kind: 'definition', problem }] : [];
  const library = schemaLibraryOf(value);
  if (library && !isZodSchema(value)) {
    return misuse(release.generation === 1 && otherLibraryProblem(library.name, release));
  }
  if (!library && !isRawShape(value)) {
    const isJsonSchema = given.isObject && !given.has('~standard') && given.field('type').only?.string !== undefined;
    if (isJsonSchema) return misuse(jsonSchemaProblem(release, 'fails', 'it'));
    return given.has('~standard') || given.has('safeParse') ? [] : nonZodEntries(given).slice(0, 1);
  }
  const problem = versionProblem(value, release);
  if (problem) return misuse(problem);
  if (!library) return nonZodEntries(given);
  if (release.has('takesObjects') === false) {
    return misuse(
      'Before 1.22, `registerTool()` takes a raw shape, and fails on a whole zod schema. Pass its `.shape`.',
    );
  }
  // 1.22 alone takes any zod 3 schema.
  const cause = release.generation === 1 && release.has('readsZod4') !== false && nonObjectCauseOf(value);
  if (!cause) return [];
  const lost = `Because of \`${cause.generatedBy.call}\`, version 1 of the MCP SDK takes it for no object, and every call fails. Pass one plain \`z.object()\`.`;
  return Part.of(objectOf(cause, []), given).map((at) => ({ at, kind: 'root', problem: lost }));
}

function otherLibraryProblem(library: string, { name }: Release): string {
  const remedy = name === 'MCP SDK' ? 'Write it in zod, or move to version 2 of the SDK' : 'Write it in zod';
  return `The ${name} takes only zod here, so with a schema of ${library} the tool cannot work. ${remedy}.`;
}

function jsonSchemaProblem({ generation, name }: Release, effect: string, subject = 'the parameters'): string {
  const remedy = generation === 2 ? 'Wrap it in `fromJsonSchema()`, or write it in zod' : `Write ${subject} in zod`;
  return `The ${name} expects zod here, and given JSON Schema it ${effect}. ${remedy}.`;
}

function lossIn(release: Release): string {
  return release.has('checksArguments') ? 'throws' : 'drops the parameters or throws';
}

function plainObjectProblem(given: Part, release: Release, isPositional: boolean): string | undefined {
  const holdsObject = (key: string): boolean => given.field(key).present.some((one) => one.isObject || one.isList);
  // An unknown value may be a schema of some library, and then this is a raw shape or a schema itself.
  const mayBeShape = given.keys.some((key) => key !== 'properties' && key !== 'required' && !given.field(key).isKnown);
  const isJsonSchema = given.field('type').only?.string === 'object' || given.value.generatedBy !== undefined;
  if (given.has('~standard') || given.has('safeParse') || (!isJsonSchema && (mayBeShape || !given.isClosed))) {
    return undefined;
  }
  // `tool()` takes an object of primitives for annotations.
  if (!given.keys.some(holdsObject) && !given.has('properties')) return undefined;
  const hasNoParameters = given.field('properties').only?.isClosed && given.field('properties').only?.keys.length === 0;
  if (hasNoParameters && !release.has('checksArguments')) return undefined;
  if (isPositional && given.has('inputSchema')) {
    return '`tool()` takes the parameters themselves, not a config object. Call `registerTool()`, with zod schemas.';
  }
  return jsonSchemaProblem(release, lossIn(release));
}

function versionProblem(value: Value, release: Release): string | undefined {
  const version = zodVersionOf(value);
  if (version === 3 && release.generation === 2) {
    return "This is zod 3, on which version 2 of the MCP SDK throws. Import `z` from 'zod/v4'.";
  }
  if (version === 4 && release.has('readsZod4') === false) {
    return "This is zod 4, whose parameters the MCP SDK loses before 1.23. Upgrade the SDK, or import `z` from 'zod/v3'.";
  }
  return undefined;
}

/** The entries of a raw shape that are plain data, or from another major version of zod than the first. */
function nonZodEntries(shape: Part): Misuse[] {
  const first = zodVersionOf(shape.value);
  return shape.keys.flatMap((key) =>
    shape.field(key).present.flatMap((at): Misuse[] => {
      const isOfOtherLibrary = schemaLibraryOf(at.value) !== undefined && !isZodSchema(at.value);
      const isPlain = at.string !== undefined || (at.isClosed && !at.has('safeParse')) || isOfOtherLibrary;
      const version = isPlain ? undefined : zodVersionOf(at.value);
      const problem = isPlain
        ? 'This entry of the shape is not a zod schema, so the tool cannot work. Write it in zod, an object with `z.object()`.'
        : first &&
          version &&
          version !== first &&
          'The shape mixes zod 3 and zod 4, so the tool cannot work. Use one of them.';
      return problem ? [{ at, on: 'key', kind: 'definition', problem }] : [];
    }),
  );
}

/** Whether a schema is built on `z.object({})`, `z.void()` or the like, and so has no parameters to lose. */
function takesNothing(value: Value): boolean {
  for (let step = value.kind === 'external' ? value : undefined; step; step = step.parent) {
    if (/^(?:extend|safeExtend|merge|and|or)$/.test(step.key ?? '')) return false;
    const name = functionNameOf(step);
    if (name === undefined) continue;
    const shape = step.args?.[0]?.value;
    const isEmpty = !shape || (shape.kind === 'object' && shape.entries.size === 0 && !shape.open);
    return isEmpty && /^(?:void|undefined|null|\w*[oO]bject)$/.test(name);
  }
  return false;
}

function hiddenParameters(given: Part, release: Release): Misuse[] {
  const cause = nonObjectCauseOf(given.value);
  const isConverted = release.has('readsZod4') === false;
  if (!cause || isConverted || takesNothing(given.value)) return [];
  const { call } = cause.generatedBy;
  const remedy = /refine|transform|preprocess|pipe/i.test(call)
    ? 'Pass the plain object, and do the rest in the handler'
    : 'Pass one `z.object()`, with any alternatives under a property';
  const problem = `Because of \`${call}\`, the ${release.name} publishes the tool with no parameters. ${remedy}.`;
  return Part.of(objectOf(cause, []), given).map((at) => ({ at, kind: 'root', problem }));
}

function rootOfOtherType(given: Part): Misuse[] {
  const types = Part.of(convertSchema(given.value, 'mcp-2'), given).flatMap((schema) => schema.field('type').present);
  const object = isZodSchema(given.value) ? 'a `z.object()`' : 'an object';
  const problem = `The MCP SDK throws on it when a client lists the tools. Make it a property of ${object}.`;
  return types.filter((type) => !type.isOpaque && !type.is('object')).map((at) => ({ at, kind: 'root', problem }));
}
