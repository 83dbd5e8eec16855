import { coOccur, isData, type Part } from '../../evaluate/index.ts';
import { strictNodesOf } from '../../schema/strict.ts';
import type { SchemaNode } from '../../schema/tree.ts';
import { toolsIn } from '../../sdks/entities.ts';
import type { Request } from '../../sdks/requests.ts';
import type { Tool } from '../../sdks/types.ts';
import type { Node } from '../../syntax/module.ts';
import type { FileAnalysis } from '../file.ts';
import { strictFlagOf } from '../tools/definitions.ts';
import { outputSchemasOf } from './formats.ts';
import { failingModel, type UsedModel } from './models.ts';

/** A schema that is sent in strict mode. */
export interface StrictSchema {
  readonly schema: Part;
  /** What makes it strict: the `true` of a tool's `strict`, or the output format. */
  readonly flag: Part;
  readonly tool?: Tool;
}

/** MCP has no `strict`, and a built-in tool has no schema. */
export function strictSchemasOfTool(tool: Tool): StrictSchema[] {
  const flag = tool.builtin || !tool.library.hasApiFields ? undefined : strictFlagOf(tool);
  return flag ? tool.schema.present.map((schema) => ({ schema, flag, tool })) : [];
}

export function strictSchemasOfFormat(request: Request): StrictSchema[] {
  return outputSchemasOf(request).map((schema) => ({ schema, flag: schema.holder ?? schema }));
}

export interface RefusedNullable {
  readonly at: Part;
  readonly node: SchemaNode;
  readonly model: UsedModel;
  readonly tool: Tool | undefined;
}

/** The `nullable` keywords in strict schemas that a request's model refuses. Other models ignore them. */
export function refusedNullablesOf(request: Request, file: FileAnalysis): RefusedNullable[] {
  const refusing = (part: Part): UsedModel | undefined =>
    failingModel(request, part, (model) => model.strictRejectsUnknownKeywords === true, file);
  const schemas = [...toolsIn(request).flatMap(strictSchemasOfTool), ...strictSchemasOfFormat(request)];
  return schemas.flatMap(({ schema, flag, tool }) =>
    (refusing(flag) ? strictNodesOf(schema) : []).flatMap((node) =>
      node.part.field('nullable').present.flatMap((at) => {
        const model = isData(at) && coOccur(at.when, flag.when) ? refusing(at) : undefined;
        return model ? { at, node, model, tool } : [];
      }),
    ),
  );
}

/** The keys of those keywords in all of a file's requests. They are errors, so no warning is due. */
export function refusedNullableKeys(file: FileAnalysis): Set<Node> {
  return new Set(
    file.requests.flatMap((request) => refusedNullablesOf(request, file).map(({ at }) => at.keyPlace.node)),
  );
}
