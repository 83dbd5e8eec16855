// The AI SDK's tools: an object whose keys are the names, each holding a description and a schema.
import { CACHE_BREAKPOINTS } from '../../api/limits.ts';
import {
  absent,
  ALWAYS,
  arrayOf,
  gap,
  guard,
  holds,
  mapChoice,
  objectOf,
  ownEntries,
  Part,
  partsUnder,
  PRESUMED,
  primitive,
  Slot,
  slotOf,
  stringOf,
  unknown,
  unknownFrom,
  type Entry,
  type ExternalValue,
  type Guard,
  type Item,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { convertSchema } from '../../schema/libraries/index.ts';
import { isRawShape, zodVersionOf } from '../../schema/libraries/zod/index.ts';
import { isProviderTool, providerToolOf } from '../provider-tools.ts';
import { looksLikeSchema } from '../shapes.ts';
import { callbackOf, misspeltKey, toolOf } from '../tools.ts';
import { calleeNameOf, derivedFrom, entryAt, mapEntry, mapGiven } from '../translate.ts';
import type { Callback, Library, Misuse, Tool } from '../types.ts';
import type { Provider } from './models.ts';
import { stopConditionsOf } from './stop-conditions.ts';

export const AI_SDK: Library = {
  name: 'ai-sdk',
  hasApiFields: true,
  dropsBreakpoints: true,
  helpers: { packages: /^ai$/, names: ['tool'] },
  toolReferencesOf: stopConditionsOf,
};

/** What decides how a tool is sent. */
export interface Sending {
  readonly at: ProgramPoint;
  readonly provider: Provider;
  /** The major version of `ai`. */
  readonly version: number | undefined;
  readonly sendsStrict: boolean;
  /** The provider may rewrite the schema of a strict tool. */
  readonly cleansStrict: boolean;
  /** The `eager_input_streaming` of a tool that sets none. */
  readonly eager?: Value | undefined;
}

/** `tool()` gives its argument back, and the schema helpers wrap a JSON Schema. */
export function helperResult(step: ExternalValue): Value | undefined {
  const [given, options] = step.args ?? [];
  if (!given || !/^(?:ai|@ai-sdk\/(?:provider|ui)-utils)$/.test(step.source)) return undefined;
  const wrapping = (slot: Slot): Value => objectOf(step, [['jsonSchema', { key: step, slot }]], { frame: step.frame });
  switch (calleeNameOf(step)) {
    case 'tool':
    case 'dynamicTool':
      return given.value;
    case 'jsonSchema':
      return wrapping(given);
    case 'zodSchema':
      return options ? undefined : wrapping(new Slot(given, () => converted(given.value, step)));
    default:
      return undefined;
  }
}

export function versionAt({ frame, module }: ProgramPoint): number | undefined {
  return frame.evaluation.project.majorVersion('ai', module);
}

function converted(schema: Value, at: ProgramPoint): Value {
  // Version 4 has only the converter for zod 3.
  if (versionAt(at) === 4 && zodVersionOf(schema) === 4) return unknownFrom(schema, schema);
  return at.frame.evaluation
    .frameOf(schema.module)
    .once('ai-sdk schema', schema, () => convertSchema(schema, 'ai-sdk'));
}

function sentSchema({ value }: Part, at: ProgramPoint): Value {
  const wrapped = value.kind === 'object' ? value.entries.get('jsonSchema')?.slot.value : undefined;
  if (!wrapped) return converted(value, at);
  return mapChoice(wrapped, (one) => (one.kind === 'function' ? unknownFrom(one, one) : one));
}

const namesByItem = new WeakMap<Item | Entry, Entry>();

/** The conditions under which `activeTools` lets a tool through. Undefined if it never does. */
function activeWhen(name: string, active: Part): readonly Guard[] | undefined {
  if (active.is(undefined) || active.is(null)) return ALWAYS;
  const listed = active.items.filter((item) => item.is(name));
  const [only] = listed;
  if (only && listed.length === 1) return only.when;
  const isPossible = only !== undefined || !active.isList || active.items.some(({ string }) => string === undefined);
  return isPossible ? [guard('maybe')] : undefined;
}

/** The active tools as a list, whose items `readTool` understands. */
export function activeList(tools: Value, activeTools: Value, at: ProgramPoint): Value {
  return mapGiven(tools, at, ({ value }) => {
    if (value.kind !== 'object' || value.collection) return unknownFrom(value, value);
    return mapChoice(activeTools, (single) => {
      const [active] = Part.of(single, undefined, undefined, at);
      const items = ownEntries(value).flatMap(([name, { key, name: computed, slot, via }]) => {
        const when = active && activeWhen(name, active);
        if (!when) return [];
        const item: Item = { slot, when, via };
        namesByItem.set(item, {
          key,
          slot: new Slot(key, computed && stringOf(computed) === name ? computed : primitive(key, name)),
        });
        return item;
      });
      const computed = active?.is(undefined) ? value.open?.computed : undefined;
      for (const { key, name, slot, when } of computed ?? []) {
        const item: Item = { slot, when };
        // Of several candidates, each may be meant for another provider.
        namesByItem.set(item, { key, slot: new Slot(key, name.kind === 'text' ? name : unknown(key)) });
        items.push(item);
      }
      return arrayOf(value, value.open ? [gap(value.open), ...items, gap(value.open)] : items);
    });
  });
}

/** What is left of such a list where only the tool of one name is sent. */
export function onlyNamed(list: Value, name: string): Value {
  return mapChoice(list, (one) => {
    if (one.kind !== 'array') return one;
    const mayBeIt = (item: Item): boolean => {
      const own = namesByItem.get(item)?.slot.value;
      return own?.kind !== 'primitive' || own.value === name;
    };
    return arrayOf(one, one.items.filter(mayBeIt));
  });
}

/** Reads an item of an `activeList`. `readOwn` gets the name of one that is no provider's tool. */
export function listedToolOf(
  item: Part,
  library: Library,
  { at, provider }: Pick<Sending, 'at' | 'provider'>,
  readOwn: (name: Entry) => Tool,
): Tool | undefined {
  const presumedName = (): Entry => ({ key: item.value, slot: slotOf(unknown(item.value)) });
  const name = (item.link && namesByItem.get(item.link)) ?? (holds(item.when, PRESUMED) ? presumedName() : undefined);
  if (!name || (!item.isObject && !item.isOpaque) || (item.value.kind === 'unknown' && item.value.falsy)) {
    return undefined;
  }
  if (isProviderTool(item)) return provider.sendsAnthropicFields ? providerToolOf(item, library, at) : undefined;
  return item.field('type').present.some(({ string }) => string?.startsWith('provider')) ? undefined : readOwn(name);
}

export function readTool(item: Part, sending: Sending): Tool | undefined {
  return listedToolOf(item, AI_SDK, sending, (name) => ownToolOf(item, name, sending));
}

function ownToolOf(item: Part, name: Entry, sending: Sending): Tool {
  const { at, provider, version } = sending;
  const isOld = version === undefined ? item.has('parameters') && !item.has('inputSchema') : version < 5;
  const key = isOld ? 'parameters' : 'inputSchema';
  const own = (...path: [string, ...string[]]): Entry | undefined => entryAt(item.value, at, ...path);
  const isRecent = (provider.sendsAnthropicFields === true || provider.platform === 'bedrock') && (version ?? 0) >= 6;
  const isCleaned = sending.cleansStrict && item.field('strict').present.some((flag) => flag.is(true));
  const part = derivedFrom(item, {
    name,
    description: own('description'),
    input_schema: isCleaned ? unknown(item.value) : mapEntry(own(key), at, (schema) => sentSchema(schema, at)),
    strict: sending.sendsStrict ? own('strict') : undefined,
    ...(isRecent && {
      cache_control: breakpointOf(item, at),
      eager_input_streaming: provider.platform === 'bedrock' ? undefined : eagerOf(item, sending),
      defer_loading: own('providerOptions', 'anthropic', 'deferLoading'),
      allowed_callers: own('providerOptions', 'anthropic', 'allowedCallers'),
      input_examples: mapEntry(own('inputExamples'), at, (examples) => inputsOf(examples, at)),
    }),
  });
  const tool = toolOf(part, AI_SDK, false);
  const effect = `${isOld ? 'AI SDK 4' : 'The AI SDK, from version 5 on,'} reads only \`${key}\`, so Claude learns of no parameters.`;
  return Object.assign(tool, {
    viaConverse: provider.platform === 'converse',
    callback: executeOf(item, key),
    misuses: [...misspeltKey(item, key, effect), ...unwrapped(item, key)],
  });
}

const HOOKS = { needsApproval: [], onInputAvailable: ['input'], toModelOutput: ['input'] };

function executeOf(item: Part, schemaKey: string): Callback | undefined {
  const execute = callbackOf(item, 'execute', schemaKey);
  const hooks = Object.entries(HOOKS).flatMap(([key, under]) => {
    const hook = callbackOf(item, key);
    return hook ? { function: hook.function, under } : [];
  });
  return execute && { ...execute, hooks };
}

function writtenBreakpointOf(item: Part, at: ProgramPoint): Entry | undefined {
  const isSnakeCase = partsUnder(item, 'providerOptions', 'anthropic').some((one) => one.has('cache_control'));
  return entryAt(item.value, at, 'providerOptions', 'anthropic', isSnakeCase ? 'cache_control' : 'cacheControl');
}

/** The provider leaves out the breakpoints past the limit, and the earlier ones may each depend on a condition. */
function breakpointOf(item: Part, at: ProgramPoint): Entry | Value | undefined {
  const own = writtenBreakpointOf(item, at);
  const items = own && item.has('providerOptions') ? (item.holder?.items ?? []) : [];
  const earlier = items.slice(
    0,
    Math.max(
      0,
      items.findIndex(({ link }) => link === item.link),
    ),
  );
  const used = earlier.filter((one) => one.has('providerOptions') && writtenBreakpointOf(one, at));
  return used.length < CACHE_BREAKPOINTS.max ? own : unknown(item.value);
}

function eagerOf(item: Part, { at, eager }: Sending): Entry | Value | undefined {
  const own = entryAt(item.value, at, 'providerOptions', 'anthropic', 'eagerInputStreaming');
  return mapEntry(own, at, (flag) => (flag.is(false) ? absent(flag.value) : flag.value)) ?? eager;
}

function inputsOf({ value }: Part, at: ProgramPoint): Value {
  if (value.kind !== 'array') return unknownFrom(value, value);
  const inputOf = (item: Item): Item => ({
    ...item,
    slot: entryAt(item.slot.value, at, 'input')?.slot ?? new Slot(item.slot, absent(item.slot)),
  });
  return arrayOf(value, value.items.map(inputOf));
}

function unwrapped(definition: Part, key: string): Misuse[] {
  return definition.field(key).present.flatMap((at) => {
    if (!at.isClosed || at.value.generatedBy || at.has('jsonSchema')) return [];
    const isShape = isRawShape(at.value);
    if (!isShape && !looksLikeSchema(at)) return [];
    const problem = `The AI SDK throws on a plain object in \`${key}\`. Wrap it in \`${isShape ? 'z.object' : 'jsonSchema'}()\`.`;
    return { at, kind: 'definition', problem };
  });
}
