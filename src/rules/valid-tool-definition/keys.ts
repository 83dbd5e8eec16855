// What is wrong with the keys of a tool that the API receives as it is.
import { BUILTIN_TOOLS, isDatedType } from '../../api/builtin-tools.ts';
import { CUSTOM_TOOL_KEYS } from '../../api/tools.ts';
import { isData, isString, type Part } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { Fault } from '../../model/locate.ts';
import { dependsOnProvider } from '../../model/requests/conditions.ts';
import { isCustom } from '../../model/tools/definitions.ts';
import { KEYWORDS } from '../../schema/keywords.ts';
import { isListed } from '../../sdks/mcp/client.ts';
import type { Request } from '../../sdks/requests.ts';
import type { Tool } from '../../sdks/types.ts';
import { nearest } from '../../util/nearest.ts';

export interface KeyFault extends Fault {
  readonly at: Part;
  readonly kind:
    | 'missing'
    | 'missingType'
    | 'misspelt'
    | 'foreignKey'
    | 'misplacedKeyword'
    | 'openAi'
    | 'otherFormat'
    | 'listed'
    | 'unknownType'
    | 'notString'
    | 'notTool'
    | 'notList';
  readonly key?: string;
  /** The key that a misspelt one stands for. */
  readonly right?: string;
}

const REQUIRED_KEYS = ['name', 'input_schema'];
/** What other APIs and libraries call the schema. */
const SCHEMA_KEYS = ['inputSchema', 'parameters', 'schema', 'input', 'params', 'args'];
/** What OpenAI, Bedrock's Converse API and Gemini wrap their definitions in. */
const WRAPPER_KEYS = ['function', 'toolSpec', 'functionDeclarations'];

export function keyFaultsOf(tool: Tool, file: FileAnalysis): KeyFault[] {
  if (!tool.isSentAsIs || tool.builtin) return [];
  const ofFormat = formatFaultsOf(tool);
  const faults = ofFormat.length > 0 || !isCustom(tool) ? ofFormat : [...spellingFaultsOf(tool), ...textFaultsOf(tool)];
  return faults.length === 0 || isForOtherProvider(tool, file) ? [] : faults;
}

function isForOtherProvider(tool: Tool, { requests }: FileAnalysis): boolean {
  if (tool.part.when.length === 0 || tool.part.has('input_schema')) return false;
  const sender = requests.find(({ lists }) => lists.some(({ tools }) => tools.includes(tool)));
  return sender !== undefined && dependsOnProvider(tool.part, sender.body);
}

/** A tool in another format altogether is one fault, and not one for each key. */
function formatFaultsOf(tool: Tool): KeyFault[] {
  const { part } = tool;
  if (isUntypedBuiltin(tool)) return [{ kind: 'missingType', at: labelOf(tool) }];
  if (part.field('inputSchema').present.some(isListed)) return [{ kind: 'listed', at: part.holder ?? part, on: 'key' }];
  const [flattened] = part.field('input_schema').isAbsent ? part.field('properties').present : [];
  if (flattened) return [{ kind: 'misplacedKeyword', at: flattened, on: 'key', key: 'properties' }];
  // A dated type may be newer than this plugin.
  const types = part
    .field('type')
    .present.filter(({ string = 'custom' }) => string !== 'custom' && !isDatedType(string));
  if (types.length > 0) return types.map((at) => ({ kind: at.is('function') ? 'openAi' : 'unknownType', at }));
  return (part.field('name').isAbsent ? WRAPPER_KEYS : []).flatMap((key) =>
    part
      .field(key)
      .present.map((at): KeyFault => ({ kind: key === 'function' ? 'openAi' : 'otherFormat', at, on: 'key', key })),
  );
}

/** Whether a tool has the name of a built-in tool, and no keys but those of that tool. */
function isUntypedBuiltin({ part, name }: Tool): boolean {
  if (!part.isClosed || part.has('input_schema') || !name.only) return false;
  const fields = BUILTIN_TOOLS.filter((row) => row.name && name.only?.is(row.name)).flatMap((row) => row.fields);
  return fields.length > 0 && part.keys.every((key) => key === 'name' || fields.includes(key));
}

function spellingFaultsOf(tool: Tool): KeyFault[] {
  const { part } = tool;
  const faults: KeyFault[] = [];
  const unused = CUSTOM_TOOL_KEYS.allowed.filter((key) => part.field(key).isAbsent);
  const missing = new Set(REQUIRED_KEYS.filter((key) => unused.includes(key)));
  for (const key of part.keys) {
    const [at] = CUSTOM_TOOL_KEYS.allowed.includes(key) ? [] : part.field(key).present;
    // A function is lost in JSON, and an unknown value may be one.
    if (!at || (!isData(at) && missing.size === 0)) continue;
    const right = missing.has('input_schema') && SCHEMA_KEYS.includes(key) ? 'input_schema' : nearest(key, unused);
    if (right !== undefined && (missing.delete(right) || isData(at))) {
      faults.push({ kind: 'misspelt', at, on: 'key', key, right });
    } else if (isData(at)) {
      faults.push({ kind: isSchemaKeyword(key, at) ? 'misplacedKeyword' : 'foreignKey', at, on: 'key', key });
    }
  }
  return [...faults, ...[...missing].map((key): KeyFault => ({ kind: 'missing', at: labelOf(tool), key }))];
}

function isSchemaKeyword(key: string, value: Part): boolean {
  return key === 'additionalProperties' || KEYWORDS.get(key) === (value.isList ? 'names' : 'schemaMap');
}

/** The smallest thing that stands for a tool: its name, if that is written in the tool itself. */
function labelOf({ name: { only }, part }: Tool): Part {
  return only && only.value.node.parent?.parent === part.value.node ? only : part;
}

function textFaultsOf({ part }: Tool): KeyFault[] {
  return ['name', 'description'].flatMap((key): KeyFault[] => {
    const at = part.field(key).present.find((one) => isData(one) && !isString(one));
    return at ? [{ kind: 'notString', at, on: 'use', key }] : [];
  });
}

/** A `tools` that is no list, and entries of one that are no objects. */
export function entryFaultsOf({ library, lists, body }: Request): KeyFault[] {
  const candidates = library.sendsAsWritten === true ? lists.map(({ part }) => part) : [];
  return candidates
    .flatMap((list): KeyFault[] => {
      if (list.isList) return list.items.filter(isNoTool).map((at) => ({ kind: 'notTool', at, on: 'use' }));
      const isWrong = isData(list) && list.value.kind !== 'primitive' && !list.value.generatedBy;
      return isWrong ? [{ kind: 'notList', at: list, on: 'use' }] : [];
    })
    .filter(({ at }) => !at.isStale && !dependsOnProvider(at, body));
}

/** In a list, JSON turns a function and `undefined` into `null`. */
function isNoTool(item: Part): boolean {
  const { value } = item;
  if (value.kind === 'unknown') return value.falsy === true;
  // Any other `undefined` comes from a look-up or a call that types say will not miss.
  if (item.is(undefined)) return value.node.type === 'Identifier' && value.node.name === 'undefined';
  return !item.isOpaque && !item.isObject;
}
