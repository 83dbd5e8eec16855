// What is wrong with the way that a request's `tool_choice` is written, whatever its tools are.
import { TOOL_CHOICE_KEYS, TOOL_CHOICE_TYPES } from '../../api/tools.ts';
import { coOccur, isData, isString, type Part } from '../../evaluate/index.ts';
import type { Fault } from '../../model/locate.ts';
import { dependsOnProvider } from '../../model/requests/conditions.ts';
import type { Request } from '../../sdks/requests.ts';
import { nearest } from '../../util/nearest.ts';

export interface ShapeFault extends Fault {
  readonly at: Part;
  readonly kind:
    | 'notObject'
    | 'missingType'
    | 'wrongType'
    | 'missingName'
    | 'notString'
    | 'misspelt'
    | 'foreignKey'
    | 'misplacedStrict'
    | 'misplacedParallel';
  readonly key?: string;
  /** The choice's type, for a key that does not go with it. */
  readonly type?: string;
  /** The key or the type that was most likely meant. */
  readonly right?: string | undefined;
  /** The same choice as Claude takes it, and the value that it would replace. */
  readonly translation?: { readonly of: Part; readonly fields: Readonly<Record<string, string>> } | undefined;
}

/** OpenAI's words for the same choices. */
const SYNONYMS = new Map([
  ['required', 'any'],
  ['function', 'tool'],
]);
const NAME_KEYS = /^(?:tool|tool_?name|function)$/i;

export function shapeFaultsOf({ body }: Request): ShapeFault[] {
  const choices = body.field('tool_choice').present.filter((choice) => !dependsOnProvider(choice, body));
  const stray = (key: string, fault: Pick<ShapeFault, 'kind' | 'right'>): ShapeFault[] =>
    body.field(key).present.map((at) => ({ ...fault, at, on: 'key', key }));
  return [
    ...stray('disable_parallel_tool_use', { kind: 'misplacedParallel' }),
    ...stray('parallel_tool_calls', { kind: 'misplacedParallel' }),
    ...(body.has('tool_choice') ? [] : stray('toolChoice', { kind: 'misspelt', right: 'tool_choice' })),
    ...choices.flatMap((choice) => (choice.isObject ? objectFaultsOf(choice) : valueFaultsOf(choice))),
  ];
}

function valueFaultsOf(choice: Part): ShapeFault[] {
  if (!isData(choice) || choice.is(null)) return [];
  const word = choice.string ?? '';
  const type = TOOL_CHOICE_KEYS.has(word) ? word : SYNONYMS.get(word);
  const translation = type && type !== 'tool' ? { of: choice, fields: { type } } : undefined;
  return [{ kind: 'notObject', at: choice, on: 'use', translation }];
}

function objectFaultsOf(choice: Part): ShapeFault[] {
  if (choice.field('type').isAbsent) return [{ kind: 'missingType', at: choice }];
  return choice.field('type').present.flatMap((at): ShapeFault[] => {
    if (!isData(at) || at.value.kind === 'text') return [];
    const type = at.string ?? '';
    const keys = TOOL_CHOICE_KEYS.get(type)?.allowed;
    if (keys) return keyFaultsOf(choice, at, keys);
    if (choice.has('function')) return [{ kind: 'wrongType', at, translation: fromOpenAi(choice) }];
    return [{ kind: 'wrongType', at, right: SYNONYMS.get(type) ?? nearest(type, TOOL_CHOICE_TYPES.allowed) }];
  });
}

/** Translates `{ type: 'function', function: { name: '…' } }`, if there is no more to it than that. */
function fromOpenAi(choice: Part): ShapeFault['translation'] {
  const name = choice.field('function').only?.field('name').only;
  const isPlain = choice.isClosed && choice.keys.length === 2 && name?.link?.slot.node.type === 'Literal';
  return isPlain && name.string !== undefined ? { of: choice, fields: { type: 'tool', name: name.string } } : undefined;
}

function keyFaultsOf(choice: Part, type: Part, allowed: readonly string[]): ShapeFault[] {
  const sent = (key: string): Part[] => choice.field(key).present.filter((one) => coOccur(one.when, type.when));
  const lacksName = type.is('tool') && choice.field('name').isAbsent;
  const faults = choice.keys.flatMap((key): ShapeFault[] => {
    const [at] = allowed.includes(key) ? [] : sent(key);
    if (!at) return [];
    const right = lacksName && NAME_KEYS.test(key) && !at.isObject ? 'name' : undefined;
    if (right) return [{ kind: 'misspelt', at, on: 'key', key, right }];
    // An unknown value may be `undefined` for just this type.
    if (!isData(at)) return [];
    const near = nearest(key, allowed);
    if (near && !choice.has(near)) return [{ kind: 'misspelt', at, on: 'key', key, right: near }];
    return [{ kind: key === 'strict' ? 'misplacedStrict' : 'foreignKey', at, on: 'key', key, type: type.string ?? '' }];
  });
  if (lacksName && !faults.some(({ right }) => right === 'name')) faults.push({ kind: 'missingName', at: type });
  for (const at of type.is('tool') ? sent('name') : []) {
    if (isData(at) && !isString(at)) faults.push({ kind: 'notString', at, on: 'use' });
  }
  return faults;
}
