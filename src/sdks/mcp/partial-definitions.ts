// zod definitions in a project that serves MCP. They often reach their server through a container or a base class that
// cannot be followed, so it is not known what converts them. Their names and those of their parameters still count.
import type { TSESTree } from '@typescript-eslint/utils';
import {
  anyInstanceOf,
  evaluate,
  framesAt,
  objectOf,
  Part,
  staticsOf,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { isNamedForSchemaField, isNamedForToolClass } from '../../heuristics/tool-words.ts';
import { isRawShape, isZodSchema } from '../../schema/libraries/zod/index.ts';
import { isCall } from '../../syntax/calls.ts';
import type { Node } from '../../syntax/module.ts';
import { propertyNamed, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import type { Reader } from '../types.ts';
import { MCP } from './library.ts';
import { SERVER_PACKAGES } from './releases.ts';
import { inputReader, isOpaqueShape, servedTool } from './schemas.ts';

/** An argument is for its callee to interpret, which may be any framework. */
function isFreeDefinition(node: TSESTree.ObjectExpression): boolean {
  const schema = propertyNamed(node, 'inputSchema');
  if (!schema || !propertyNamed(node, 'name') || !propertyNamed(node, 'description')) return false;
  const value = unwrap(schema.value);
  const type = value.type === 'ObjectExpression' ? propertyNamed(value, 'type') : undefined;
  return !isCall(withWrappers(node).parent) && !(type && unwrap(type.value).type === 'Literal');
}

/** What a tool class sets its schema to. */
function schemaFieldOf(node: Node): Node | undefined {
  if (node.type !== 'ClassDeclaration' || node.abstract || !isNamedForToolClass(node.id?.name)) return undefined;
  const field = node.body.body.find((member) => isNamedForSchemaField(staticKey(member)));
  return (field?.type === 'PropertyDefinition' && field.value) || undefined;
}

/** A tool class as an object with the keys of the protocol. */
function definitionAt(at: ProgramPoint): Value {
  const value = evaluate(at.node, at.frame);
  if (value.kind !== 'class') return value;
  const [instance, statics] = [anyInstanceOf(value), staticsOf(value)];
  if (instance.kind !== 'object' || statics.kind !== 'object') return instance;
  // The field as the class itself writes it, whatever a base class later swaps in.
  const node = schemaFieldOf(at.node);
  const [frame] = node ? framesAt({ node, module: at.module }, { anchor: at.frame, folded: true }) : [];
  const fields = {
    name: statics.entries.get('toolName') ?? instance.entries.get('toolName') ?? instance.entries.get('name'),
    description: instance.entries.get('description'),
    inputSchema: node && frame && evaluate(node, frame),
  };
  return objectOf(at, Object.entries(fields), { open: instance.open, frame: at.frame });
}

/** In a workspace, one package may depend on the SDK for all the others. */
export function servesMcp({ module, frame }: ProgramPoint): boolean {
  const { project } = frame.evaluation;
  return SERVER_PACKAGES.some((name) => project.dependsOn(name, module)) || project.isNamed('mcp', module);
}

export const partialDefinitions: Reader = {
  on: ['ObjectExpression', 'ClassDeclaration'],
  sites: (node) =>
    (node.type === 'ObjectExpression' ? isFreeDefinition(node) : schemaFieldOf(node)) ? node : undefined,
  read(at) {
    const isClass = at.node.type === 'ClassDeclaration';
    const isZod = (one: Part): boolean =>
      isZodSchema(one.value) ||
      isRawShape(one.value) ||
      (isClass && one.isObject && (one.keys.length === 0 || isOpaqueShape(one)));
    return Part.of(definitionAt(at))
      .filter((part) => part.field('inputSchema').present.some(isZod))
      .filter((part) => !part.field('name').all.some(isZod) && servesMcp(at))
      .map((part) => servedTool(part, MCP, inputReader({ release: undefined }), { isPartial: true }));
  },
};
