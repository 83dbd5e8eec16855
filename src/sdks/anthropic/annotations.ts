// Definitions that are annotated with one of the Anthropic SDK's tool types.
import { returnedIn } from '../../syntax/alternatives.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { isFunction, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { partsAt } from '../shapes.ts';
import { listOf, toolOf } from '../tools.ts';
import type { Entity, Reader, Sdk } from '../types.ts';
import { ANTHROPIC_PACKAGES } from './helpers.ts';
import { ANTHROPIC } from './library.ts';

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
    else if (parent.type === 'TSArrayType' || parent.type === 'TSTypeOperator' || parent.type === 'TSTypeAnnotation') {
      type = parent;
    } else break;
  }
  const values = annotatedValues(type, module).map(unwrap);
  return values.filter(
    (value) => value.type === 'ArrayExpression' || (value.type === 'ObjectExpression' && value.properties.length > 0),
  );
}

function annotatedValues(type: Node, module: Module): Node[] {
  const owner = type.parent?.type === 'Identifier' ? type.parent.parent : type.parent;
  if (!owner) return [];
  if (isFunction(owner) && owner.returnType === type) return returnedIn(owner, module);
  if (owner.type === 'TSAsExpression' || owner.type === 'TSSatisfiesExpression') return [owner.expression];
  if (owner.type === 'VariableDeclarator' && owner.init) return [owner.init];
  return owner.type === 'PropertyDefinition' && owner.value ? [owner.value] : [];
}

const annotations: Reader = {
  on: ['TSTypeReference'],
  sites(node, module) {
    const imported = node.type === 'TSTypeReference' ? importedAs(node.typeName, module) : undefined;
    const isToolType = imported && TOOL_TYPE.test(imported.name) && ANTHROPIC_PACKAGES.test(imported.specifier);
    return isToolType ? annotatedBy(node, module) : undefined;
  },
  read: (at) =>
    partsAt(at).map((part): Entity => {
      if (!part.isList) return toolOf(part, ANTHROPIC, true);
      // A value that is merely put into the list may have more keys than the type, and lose them later.
      return listOf(part, (item) =>
        item.isObject ? toolOf(item, ANTHROPIC, isWrittenIn(item.value.node, at.node)) : undefined,
      );
    }),
};

function isWrittenIn(literal: Node, list: Node): boolean {
  return list.type === 'ArrayExpression' && withWrappers(literal).parent === list;
}

export const anthropicAnnotations: Sdk = { readers: [annotations] };
