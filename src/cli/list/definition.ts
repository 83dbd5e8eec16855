// A tool's definition as Claude gets it, with the keys of the API.
import { BUILTIN_TOKENS, CHARACTERS_PER_TOKEN } from '../../api/tokens.ts';
import { CUSTOM_TOOL_KEYS } from '../../api/tools.ts';
import { isUnconditional, type Field, type Part } from '../../evaluate/index.ts';
import { pointerTo } from '../../schema/json.ts';
import type { Tool } from '../../sdks/types.ts';

export interface SentDefinition {
  /** With `null` for a value that is not known. */
  readonly definition: Readonly<Record<string, unknown>>;
  /** The JSON pointers of those values, and of the objects and lists that may hold more than is shown. */
  readonly unknown: readonly string[];
  /** An estimate, of the known parts. */
  readonly tokens: number;
}

const MOST_VALUES = 20_000;
const DEEPEST = 50;

export function sentDefinitionOf(tool: Tool): SentDefinition {
  const { part, library, builtin } = tool;
  const unknown = new Set<string>();
  let room = MOST_VALUES;
  const hole = (pointer: string): null => (unknown.add(pointer), null);

  function objectOf(
    fields: readonly (readonly [string, Field])[],
    pointer: string,
    depth: number,
  ): Record<string, unknown> {
    const isLeftOut = (field: Field): boolean => field.isAbsent || field.only?.value.kind === 'function';
    const sent = fields.filter(([, field]) => !isLeftOut(field));
    return Object.fromEntries(
      sent.map(([key, field]) => [key, dataOf(field.likely, pointerTo(pointer, key), depth + 1)]),
    );
  }

  function dataOf(one: Part | undefined, pointer: string, depth: number): unknown {
    if (!one || one.isStale || one.has('toJSON') || depth > DEEPEST || (room -= 1) < 0) return hole(pointer);
    if (one.isObject) {
      if (!one.isClosed) unknown.add(pointer);
      return objectOf(
        one.keys.map((key) => [key, one.field(key)]),
        pointer,
        depth,
      );
    }
    if (one.isList) {
      const certain = one.items.filter(isUnconditional);
      if (certain.length < one.items.length) unknown.add(pointer);
      return certain.map((item, index) => dataOf(item, `${pointer}/${index}`, depth + 1));
    }
    const plain = one.value.kind === 'primitive' ? one.value.value : undefined;
    return plain === undefined || typeof plain === 'bigint' ? hole(pointer) : plain;
  }

  const isAsWritten = tool.isSentAsIs || library.sendsAllKeys === true || builtin !== undefined;
  const own = new Map([
    ['name', tool.name],
    ['description', tool.description],
    ['input_schema', tool.schema],
  ]);
  const isSent = (key: string): boolean =>
    isAsWritten || (library.hasApiFields === true && CUSTOM_TOOL_KEYS.allowed.includes(key));
  for (const key of part.keys) if (!own.has(key) && isSent(key)) own.set(key, part.field(key));
  if (isAsWritten && !part.isClosed) unknown.add('');
  const definition = objectOf([...own], '', 0);
  const fixed = Object.entries(BUILTIN_TOKENS).find(([type]) => builtin?.type.startsWith(type))?.[1];
  return {
    definition,
    unknown: [...unknown],
    tokens: fixed ?? Math.ceil(JSON.stringify(definition).length / CHARACTERS_PER_TOKEN),
  };
}
