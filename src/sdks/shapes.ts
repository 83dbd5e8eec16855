// Definitions and lists of them, recognised where they are written, with no request or import in sight.
import type { TSESTree } from '@typescript-eslint/utils';
import { findBuiltinTool, isDatedType } from '../api/builtin-tools.ts';
import { anyInstanceOf, evaluate, Part, scopeOf, type ProgramPoint } from '../evaluate/index.ts';
import { isHook } from '../heuristics/call-purposes.ts';
import { isNamedLikeTools } from '../heuristics/tool-words.ts';
import { COMBINATORS, TYPE_NAMES } from '../schema/keywords.ts';
import { isSchemaLibrary } from '../schema/libraries/index.ts';
import { isCastTo } from '../syntax/annotations.ts';
import { thisHolderOf } from '../syntax/classes.ts';
import type { Node } from '../syntax/module.ts';
import { literalText, nameOf, propertyNamed, staticKey, unwrap, withWrappers } from '../syntax/nodes.ts';
import { collectAt, offsetsOf } from '../syntax/walk.ts';
import { ANTHROPIC } from './anthropic/library.ts';
import { isBlankForm, isInsideData } from './look-alikes.ts';
import { MCP } from './mcp/library.ts';
import { listOf, toolOf } from './tools.ts';
import type { Reader, Sdk, Tool } from './types.ts';

/** The candidates of a site's own value. */
export function partsAt(at: ProgramPoint): Part[] {
  return Part.of(evaluate(at.node, at.frame));
}

/** Whether a value is recognisably JSON Schema. A form's `{}` and a schema stored as text are not. */
export function looksLikeSchema(part: Part): boolean {
  const { value } = part;
  if (value.generatedBy) return value.generatedBy.call !== '.shape';
  if (part.literalUnder('type') === 'object') return true;
  if (value.kind === 'external') return isSchemaLibrary(value.source) && /JSONSchema$/i.test(value.parent?.key ?? '');
  const holds = (key: string, test: (part: Part) => boolean): boolean => part.field(key).all.some(test);
  return (
    holds('type', (type) => TYPE_NAMES.includes(type.string?.toLowerCase() ?? '')) ||
    holds('properties', ({ isObject }) => isObject) ||
    holds('$ref', ({ string }) => string !== undefined) ||
    COMBINATORS.some((keyword) => holds(keyword, ({ isList }) => isList))
  );
}

/** A cast to the Anthropic SDK's type for a schema shows that the value is sent as it is. */
function isCastToSchema({ link }: Part): boolean {
  return (
    link !== undefined && isCastTo(/Tool(?:\.InputSchema|\[["']input_schema)/, unwrap(link.slot.node), link.slot.module)
  );
}

function mayBeName({ value, string }: Part): boolean {
  if (value.kind === 'external') return !isSchemaLibrary(value.source);
  return string !== undefined || value.kind === 'text' || value.kind === 'unknown';
}

/** Reads an object as a tool if its shape alone shows that it is one. */
function definitionOf(part: Part): Tool | undefined {
  // What `toJSON()` returns is sent in its place.
  if (!part.isObject || part.has('toJSON')) return undefined;
  const key = ['input_schema', 'inputSchema'].find((spelling) => part.has(spelling));
  const isNamed = key !== undefined && part.field('name').all.some(mayBeName);
  if (isNamed && part.field(key).all.some((one) => looksLikeSchema(one) || isCastToSchema(one)) && !isBlankForm(part)) {
    return Object.assign(toolOf(part, key === 'input_schema' ? ANTHROPIC : MCP, false, key), { isKnownByShape: true });
  }
  return isDatedBuiltin(part.field('type').likely?.string) ? toolOf(part, ANTHROPIC, false) : undefined;
}

function isDatedBuiltin(type: string | undefined): boolean {
  return type !== undefined && isDatedType(type) && findBuiltinTool(type) !== undefined;
}

function isDefinitionLiteral(node: TSESTree.ObjectExpression): boolean {
  let hasName = false;
  let hasSchema = false;
  for (const property of node.properties) {
    const key = staticKey(property);
    hasName ||= key === 'name' || property.type === 'SpreadElement';
    hasSchema ||= key === 'input_schema' || key === 'inputSchema';
    if (key === 'type' && property.type === 'Property' && isDatedBuiltin(literalText(unwrap(property.value)))) {
      return true;
    }
  }
  return hasName && hasSchema;
}

/** Whether a literal is a component's state, or the options of a tool helper, whose own reader knows their fate. */
function isClaimedByCall(node: Node): boolean {
  const { parent } = withWrappers(node);
  return parent?.type === 'CallExpression' && /^(?:beta\w*Tool|useState)$/.test(nameOf(parent.callee) ?? '');
}

function definitionsAt(at: ProgramPoint): Tool[] {
  return partsAt(at).flatMap((part) => {
    const tool = definitionOf(part);
    // Whether `{ name: row.id, input_schema: row.shape }` is a definition is for its callers to show.
    if (!tool) for (const { value } of part.field('input_schema').all) at.frame.evaluation.want(value);
    return tool ?? [];
  });
}

const objects: Reader = {
  on: ['ObjectExpression'],
  sites: (node) =>
    node.type === 'ObjectExpression' && isDefinitionLiteral(node) && !isInsideData(node) && !isClaimedByCall(node)
      ? node
      : undefined,
  read: definitionsAt,
};

/** `{ ...draft, name: slug(draft.name) }`, in a file that has definitions to copy. */
const copies: Reader = {
  on: ['Program'],
  sites: (_, module) =>
    collectAt(module.ast, module, SCHEMA_KEY.test(module.text) ? offsetsOf(/\.\.\./g, module) : [], (node) => {
      const isCopy = node.type === 'ObjectExpression' && node.properties.some(({ type }) => type === 'SpreadElement');
      return isCopy && propertyNamed(node, 'name') && !isDefinitionLiteral(node) && node;
    }),
  read: definitionsAt,
};

/** A class whose instances are tools, or whose fields are copied into one. */
const classes: Reader = {
  on: ['PropertyDefinition', 'MethodDefinition', 'AssignmentExpression'],
  sites(node) {
    const member = node.type === 'AssignmentExpression' ? node.left : node;
    if (!/^input_?schema$/i.test(staticKey(member) ?? '')) return undefined;
    if (member.type !== 'MemberExpression') return node.parent?.parent;
    const holder = member.object.type === 'ThisExpression' ? thisHolderOf(member) : undefined;
    return holder?.type === 'MethodDefinition' && holder.kind === 'constructor' ? holder.parent.parent : undefined;
  },
  read({ node, frame }) {
    const type = evaluate(node, frame);
    return type.kind === 'class' ? Part.of(anyInstanceOf(type)).flatMap((part) => definitionOf(part) ?? []) : [];
  },
};

const SCHEMA_KEY = /input_schema|inputSchema/;
function mayJoinTools(elements: readonly (Node | null)[]): boolean {
  return elements.some((element) => {
    const inner = element && unwrap(element);
    return inner && (inner.type === 'ObjectExpression' ? isDefinitionLiteral(inner) : isNamedLikeTools(inner));
  });
}

/** Whether a literal's elements could be tools. Most lists are ruled out by this, without evaluating anything. */
function mayHoldTools({ elements }: TSESTree.ArrayExpression): boolean {
  return elements.every((element) => {
    const inner = element && unwrap(element);
    if (inner?.type === 'ObjectExpression') {
      return isDefinitionLiteral(inner) || inner.properties[0]?.type === 'SpreadElement';
    }
    return inner?.type !== 'Literal' && inner?.type !== 'TemplateLiteral' && inner?.type !== 'ArrayExpression';
  });
}

/** A list of classes or functions holds no definitions, and each further item may mean reading another file. */
function startsWithCode({ value }: Part): boolean {
  const first = value.kind === 'array' ? value.items[0]?.slot.value.kind : undefined;
  return first === 'class' || first === 'function';
}

const lists: Reader = {
  on: ['ArrayExpression', 'VariableDeclarator'],
  // What callers add to a list is seen by the request that sends it.
  ignoresCallers: true,
  sites(node, module) {
    if (node.type === 'ArrayExpression') {
      const isDependencyList = node.parent.type === 'CallExpression' && isHook(node.parent);
      const isPair = node.elements.some((element) => element && nameOf(element) === 'name');
      return node.elements.length > 1 && !isDependencyList && !isPair && mayJoinTools(node.elements) ? node : undefined;
    }
    const value =
      node.type === 'VariableDeclarator' && node.init && isNamedLikeTools(node.id) ? unwrap(node.init) : undefined;
    if (value?.type === 'CallExpression') {
      return /^(?:concat|flat|flatMap)$/.test(nameOf(value.callee) ?? '') ? value : undefined;
    }
    if (value?.type !== 'ArrayExpression' || !mayHoldTools(value)) return undefined;
    // An empty list in a file without definitions collects what is known only at run time.
    return value.elements.length > 0 || scopeOf(value).type === 'Program' || SCHEMA_KEY.test(module.text)
      ? value
      : undefined;
  },
  read: (at) =>
    partsAt(at)
      .filter((part) => !startsWithCode(part))
      .map((part) => listOf(part, definitionOf))
      .filter(({ tools }) => tools.length > 0),
};

export const shapes: Sdk = {
  hint: /input_schema|inputSchema|_20\d{6}\b/,
  definitionMarker: /input_schema|inputSchema|[a-z]_20\d{6}["'`]/,
  readers: [objects, copies, classes, lists],
};
