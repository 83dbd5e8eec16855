import { findBuiltinTool } from '../api/builtin-tools.ts';
import { identityOf, type Field, type Part, type Value } from '../evaluate/index.ts';
import { ANTHROPIC } from './anthropic/library.ts';
import type { Callback, Library, Misuse, Tool, ToolList } from './types.ts';

const misusesByValue = new WeakMap<Value, () => readonly Misuse[]>();

const callbacksByValue = new WeakMap<Value, Callback>();

/** The callback that a definition has under a key, with the schema that parses its input. */
export function callbackOf(
  { value }: { readonly value: Value },
  key: string,
  schemaKey?: string,
): Callback | undefined {
  const entries = value.kind === 'object' ? value.entries : undefined;
  const slot = entries?.get(key)?.slot;
  return slot && { function: slot, parser: schemaKey === undefined ? undefined : entries.get(schemaKey)?.slot };
}

/** Ties a callback to what a helper returns, so that it goes with that into any list or request. */
export function withCallback(definition: Value, callback: Callback | undefined): Value {
  if (callback) callbacksByValue.set(definition, callback);
  return definition;
}

export function attachedCallbackOf({ value }: Part): Callback | undefined {
  return callbacksByValue.get(identityOf(value));
}

/** Ties misuses to what a helper returns, so that they go with it into any list or request. */
export function withMisuses(definition: Value, find: () => readonly Misuse[]): Value {
  misusesByValue.set(definition, find);
  return definition;
}

const SCHEMA_SPELLING = /^(?:input_?|args_?|param(?:eter)?s_?)?schema$|^(?:param(?:eter)?s|args|input)$/i;

/** The entry that holds the schema under another library's key, if the right one is missing. */
export function misspeltKey(part: Part, right: string, effect = ''): Misuse[] {
  const key = part.field(right).isAbsent
    ? part.keys.find((one) => one !== right && SCHEMA_SPELLING.test(one))
    : undefined;
  const at = key === undefined ? undefined : part.field(key).present[0];
  const problem = `${effect} Rename the key to \`${right}\`.`;
  return at ? [{ at, on: 'key', kind: 'definition', problem, rename: right }] : [];
}

/** Reads an object that has the API's keys, apart from that of its schema. */
export function toolOf(part: Part, library: Library, isSentAsIs: boolean, schemaKey = 'input_schema'): Tool {
  return new ObjectTool(part, library, isSentAsIs, schemaKey);
}

class ObjectTool implements Tool {
  readonly kind = 'tool';
  readonly name: Field;
  readonly builtin: Tool['builtin'];
  readonly misuses: readonly Misuse[];
  readonly callback: Callback | undefined;

  constructor(
    readonly part: Part,
    readonly library: Library,
    readonly isSentAsIs: boolean,
    readonly schemaKey: string,
  ) {
    const type = part.field('type').likely?.string;
    this.name = part.field('name');
    this.callback = attachedCallbackOf(part);
    this.builtin = type === undefined ? undefined : findBuiltinTool(type);
    this.misuses = misusesByValue.get(identityOf(part.value))?.() ?? [];
  }

  // These are often imported or computed, and so are read only if a rule asks.
  get description(): Field {
    return this.part.field('description');
  }

  get schema(): Field {
    return this.part.field(this.schemaKey);
  }
}

/** Reads a list with a reader for its items, which gives nothing for an item that is not known to be a tool. */
export function listOf(part: Part, read: (item: Part) => Tool | undefined, schemaKey?: string): ToolList {
  const tools: Tool[] = [];
  let isComplete = part.isList || part.is(undefined);
  for (const item of part.items) {
    const tool = read(item);
    if (tool) tools.push(tool);
    // A look-up that may miss leaves an `undefined` among the candidates.
    if (tool ? !hasKnownName(tool) : !item.is(undefined)) isComplete = false;
  }
  return { kind: 'list', part, tools, isComplete, schemaKey, read };
}

function hasKnownName({ name }: Tool): boolean {
  return name.isKnown && name.all.every(({ value }) => value.kind !== 'text');
}

/** An item of a list that the API receives as it is. */
export function toolSentAsIs(item: Part): Tool | undefined {
  return item.isObject && !item.has('toJSON') ? toolOf(item, ANTHROPIC, true) : undefined;
}
