// The Anthropic SDK's tool helpers, and definitions that are annotated with its types.
import { mapChoice } from '../evaluate/choice.ts';
import { Entries } from '../evaluate/objects.ts';
import { objectOf, primitive, Slot, slotOf, type ExternalValue, type Value } from '../evaluate/value.ts';
import type { Module, Node } from '../project/module.ts';
import { isFunction, unwrap, withWrappers } from '../project/syntax.ts';
import { jumpsOutOf } from '../evaluate/paths.ts';
import { convertZod } from '../schema/zod/index.ts';
import { importedAs } from './imports.ts';
import type { Finding, Reader, Sdk } from './model.ts';
import { partsAt } from './shapes.ts';
import { listOf, toolOf } from './tools.ts';

export const ANTHROPIC_PACKAGES = /^@anthropic-ai\/(?:sdk|(?:bedrock|vertex|foundry)-sdk)(?:\/|$)/;

/** What each helper makes of its `inputSchema`. */
const TOOL_HELPERS = new Map<string, (schema: Value) => Value>([
  ['betaTool', (schema) => schema],
  ['betaZodTool', (schema) => convertZod(schema, 'anthropic')],
]);

function helperResult(step: ExternalValue): Value | undefined {
  const helper = step.parent?.key ?? '';
  const convert = TOOL_HELPERS.get(helper);
  const options = step.args?.[0];
  if (!convert || !options) return undefined;
  const made = { library: 'Anthropic SDK', call: `${helper}()` };
  const entries = new Entries();
  entries.spread(options.value, step);
  const given = entries.map.get('inputSchema');
  entries.map.delete('inputSchema');
  // The helper sets `input_schema` last, so one among the options is lost.
  entries.map.delete('input_schema');
  if (given)
    entries.map.set('input_schema', {
      ...given,
      slot: new Slot(given.slot, () => mapChoice(given.slot.value, convert)),
    });
  entries.map.set('type', { key: step, slot: slotOf(primitive(step, 'custom', made)) });
  return objectOf(step, entries.map, { open: entries.open, made, frame: step.frame });
}

const helperCalls: Reader = {
  on: ['CallExpression'],
  sites(node, module) {
    const imported = node.type === 'CallExpression' ? importedAs(node.callee, module) : undefined;
    return imported && TOOL_HELPERS.has(imported.name) && ANTHROPIC_PACKAGES.test(imported.specifier)
      ? node
      : undefined;
  },
  read: (at) => partsAt(at).flatMap((part) => (part.isObject ? toolOf(part, 'anthropic', false) : [])),
};

const TOOL_TYPE = /^(?:Beta)?(?:Tool|ToolUnion|MessageCountTokensTool)$/;
const COLLECTION_TYPE = /^(?:Array|ReadonlyArray|Promise|Readonly)$/;

/** The literals that a type annotates, if it is a tool type or a list of one. */
function annotatedBy(reference: Node, module: Module): Node[] {
  let type = reference;
  for (let { parent } = type; parent; { parent } = type) {
    const generic =
      parent.type === 'TSTypeParameterInstantiation' && parent.parent.type === 'TSTypeReference'
        ? parent.parent
        : undefined;
    if (generic?.typeName.type === 'Identifier' && COLLECTION_TYPE.test(generic.typeName.name)) type = generic;
    else if (parent.type === 'TSArrayType' || parent.type === 'TSTypeOperator' || parent.type === 'TSTypeAnnotation')
      type = parent;
    else break;
  }
  const values = annotatedValues(type, module).map(unwrap);
  return values.filter(
    (value) => value.type === 'ArrayExpression' || (value.type === 'ObjectExpression' && value.properties.length > 0),
  );
}

function annotatedValues(type: Node, module: Module): Node[] {
  const owner = type.parent?.type === 'Identifier' ? type.parent.parent : type.parent;
  if (!owner) return [];
  if (isFunction(owner) && owner.returnType === type) {
    if (owner.body.type !== 'BlockStatement') return [owner.body];
    return [...jumpsOutOf(owner.body, module)].flatMap((jump) =>
      jump.type === 'ReturnStatement' ? (jump.argument ?? []) : [],
    );
  }
  if (owner.type === 'TSAsExpression' || owner.type === 'TSSatisfiesExpression') return [owner.expression];
  const value =
    owner.type === 'VariableDeclarator' ? owner.init : owner.type === 'PropertyDefinition' ? owner.value : null;
  return value ? [value] : [];
}

const annotations: Reader = {
  on: ['TSTypeReference'],
  sites(node, module) {
    const imported = node.type === 'TSTypeReference' ? importedAs(node.typeName, module) : undefined;
    const isToolType = imported && TOOL_TYPE.test(imported.name) && ANTHROPIC_PACKAGES.test(imported.specifier);
    return isToolType ? annotatedBy(node, module) : undefined;
  },
  read: (at) =>
    partsAt(at).map((part): Finding => {
      if (!part.isList) return toolOf(part, 'anthropic', true);
      // A value that is merely put into the list may have more keys than the type, and lose them later.
      return listOf(part, (item) =>
        item.isObject ? toolOf(item, 'anthropic', isWrittenIn(item.value.node, at.node)) : undefined,
      );
    }),
};

function isWrittenIn(literal: Node, list: Node): boolean {
  return list.type === 'ArrayExpression' && withWrappers(literal).parent === list;
}

export const anthropicHelpers: Sdk = {
  packages: ANTHROPIC_PACKAGES,
  readers: [helperCalls, annotations],
  resultOf: helperResult,
};
