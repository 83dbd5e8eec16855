// An agent's tools: an object whose keys are the names. The `id` of `createTool()` is never sent.
import {
  mapChoice,
  partsUnder,
  primitive,
  Slot,
  stringOf,
  unknown,
  type Entry,
  type ExternalValue,
  type Part,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { isRawShape } from '../../schema/libraries/zod/index.ts';
import { nearest } from '../../util/nearest.ts';
import type { Provider } from '../ai-sdk/providers.ts';
import { listedToolOf } from '../ai-sdk/tools.ts';
import { callbackOf, toolOf } from '../tools.ts';
import { calleeNameOf, derivedFrom, entryAt, mapEntry } from '../translate.ts';
import type { Callback, Library, Misuse, Tool } from '../types.ts';
import { hasRelease, mayBeAtLeast } from './releases.ts';
import { sentSchema } from './schemas.ts';

export const MASTRA: Library = { name: 'mastra', failure: 'the call fails' };

/** The tool that `createTool()` makes has the fields that it is given. */
export function helperResult(step: ExternalValue): Value | undefined {
  return calleeNameOf(step) === 'createTool' ? step.args?.[0]?.value : undefined;
}

const MENDS_NAMES_SINCE = '0.13.2';
const LONGEST_NAME = 63;

function mendedName(name: Value): Value {
  const written = stringOf(name);
  if (written === undefined) return unknown(name);
  const mended = written
    .replaceAll(/[^\w-]/g, '_')
    .replace(/^(?![a-z_])/i, '_')
    .slice(0, LONGEST_NAME);
  return mended === written ? name : primitive(name, mended, { library: 'Mastra', call: 'new Agent()' });
}

function sentName(name: Entry, at: ProgramPoint): Entry {
  if (!mayBeAtLeast(MENDS_NAMES_SINCE, at)) return name;
  return { ...name, slot: new Slot(name.slot, mapChoice(name.slot.value, mendedName)) };
}

/** What `execute` gets before version 1, unless the tool is one of AI SDK 4. The input is under `context`. */
const CONTEXT_KEYS = ['context', 'mastra', 'memory', 'runId', 'threadId', 'resourceId', 'runtimeContext', 'writer'];

function handlerOf(item: Part, key: string, { schema }: Tool, at: ProgramPoint): Callback | undefined {
  const callback = callbackOf(item, 'execute', key);
  if (!callback || key === 'parameters' || hasRelease('1.0.0', at) === true) return callback;
  // The input is then told by the keys that are read from it, and `context` would pass for a slip for `content`.
  const names = schema.present.flatMap((one) => partsUnder(one, 'properties')).flatMap(({ keys }) => keys);
  return CONTEXT_KEYS.some((one) => nearest(one, names, 2) !== undefined)
    ? undefined
    : { ...callback, isPresumed: true };
}

function rawShapesIn(item: Part, key: string): Misuse[] {
  const problem = `Mastra sends no object schema for a plain object in \`${key}\`. Wrap it in \`z.object()\`.`;
  const shapes = item.field(key).present.filter((one) => isRawShape(one.value) && !one.has('properties'));
  return shapes.map((at) => ({ at, kind: 'definition', problem }));
}

export function readTool(item: Part, provider: Provider, at: ProgramPoint): Tool | undefined {
  return listedToolOf(item, MASTRA, { provider, at }, (name) => {
    const key = item.has('parameters') ? 'parameters' : 'inputSchema';
    const part = derivedFrom(item, {
      name: sentName(name, at),
      description: entryAt(item.value, at, 'description'),
      input_schema: mapEntry(entryAt(item.value, at, key), at, (schema) => sentSchema(schema, at)),
    });
    const tool = toolOf(part, MASTRA, false);
    return Object.assign(tool, {
      viaConverse: provider.platform === 'converse',
      callback: handlerOf(item, key, tool, at),
      misuses: rawShapesIn(item, key),
    });
  });
}
