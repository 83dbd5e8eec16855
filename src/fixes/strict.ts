import type { Part } from '../evaluate/index.ts';
import { mayMergeSchemas } from '../heuristics/source-text.ts';
import type { FileAnalysis } from '../model/file.ts';
import { strictFlagOf } from '../model/tools/definitions.ts';
import { declaredPropertiesOf } from '../schema/properties.ts';
import type { SchemaNode } from '../schema/tree.ts';
import { toolsIn } from '../sdks/entities.ts';
import { spanOf } from '../syntax/spans.ts';
import type { Fix } from './editor.ts';
import { mayAdd } from './ownership.ts';
import { append, literalOf, propertyOf, propertyText } from './properties.ts';

const KEY = 'additionalProperties';

/** Sets `additionalProperties: false`, whoever else uses the schema. */
export function closeObject(schema: Part): Fix {
  return ({ module }) => {
    if (!schema.has(KEY)) {
      const literal = literalOf(schema, module);
      return literal && append(literal, [propertyText(literal, KEY, 'false', module)], module);
    }
    const flag = schema.field(KEY).only;
    const property = flag?.is(true) ? propertyOf(flag, module) : undefined;
    return property && !property.shorthand ? [{ range: property.value.range, text: 'false' }] : undefined;
  };
}

/** Closes an object only where that rules out nothing that the schema asks for, and changes no other tool. */
export function closeOwnObject(node: SchemaNode): Fix {
  return (editor) => {
    const { file, workspace } = editor;
    const span = spanOf(node.part.value);
    const shared = (): Set<string> => new Set(workspace.analyses.flatMap((one) => [...one.shared(laxSchemas)]));
    if (
      !listsAllKeys(node) ||
      file.shared(laxSchemas).has(span) ||
      workspace.shared(laxSchemas, undefined, shared).has(span)
    ) {
      return undefined;
    }
    return mayAdd(node.part, KEY, false, editor) ? closeObject(node.part)(editor) : undefined;
  };
}

function listsAllKeys(node: SchemaNode): boolean {
  for (let step: SchemaNode | undefined = node; step; step = step.parent) {
    // A definition that an `allOf` refers to is merged with its other members too.
    const isDefinition = step.keyword === '$defs' || step.keyword === 'definitions';
    if (step.part.has('allOf') || (isDefinition && mayMergeSchemas(step.part.value.module))) return false;
  }
  const { part } = node;
  const own = part.field('properties').only;
  const required = part.field('required');
  if (!own?.isClosed || !required.isKnown) return false;
  // Closing a branch would rule out the properties of its parent.
  const isBranch = node.keyword === 'anyOf' || node.keyword === 'oneOf';
  if ((isBranch && node.parent?.part.has('properties')) || !declaredPropertiesOf({ part })) return false;
  return required.all.every(({ items }) => items.every(({ string }) => string !== undefined && own.has(string)));
}

/** The schemas of the tools that are not strict on every path. One factory may build both kinds. */
function laxSchemas(file: FileAnalysis): Set<string> {
  const tools = new Set([...file.tools, ...file.requests.flatMap(toolsIn)]);
  const lax = [...tools].filter((tool) => !strictFlagOf(tool) || !tool.part.field('strict').only);
  return new Set(
    lax.flatMap(({ schema }) =>
      schema.present.flatMap((one) => file.nodesOf(one).map(({ part }) => spanOf(part.value))),
    ),
  );
}
