import type { Model } from '../../api/model-table.ts';
import { coOccur, isData, type Part } from '../../evaluate/index.ts';
import { KEYWORDS } from '../../schema/keywords.ts';
import { strictNodesOf } from '../../schema/strict.ts';
import type { SchemaNode } from '../../schema/tree.ts';
import { toolsIn } from '../../sdks/entities.ts';
import type { Request } from '../../sdks/requests.ts';
import type { Tool } from '../../sdks/types.ts';
import type { Node } from '../../syntax/module.ts';
import type { FileAnalysis } from '../file.ts';
import { strictFlagOf } from '../tools/definitions.ts';
import { refusingModel, type Demand } from './demands.ts';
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

/** A keyword from outside JSON Schema in a strict schema. */
export interface KeywordDemand extends Demand {
  readonly node: SchemaNode;
  readonly tool: Tool | undefined;
}

function refusesKeywords({ strictRejectsUnknownKeywords }: Model): boolean {
  return strictRejectsUnknownKeywords === true;
}

function keywordDemandsOf({ schema, flag, tool }: StrictSchema, isWanted: (key: string) => boolean): KeywordDemand[] {
  return strictNodesOf(schema).flatMap((node) =>
    node.part.keys.filter(isWanted).flatMap((key) =>
      node.part
        .field(key)
        .present.filter((at) => isData(at) && coOccur(at.when, flag.when))
        .map((at) => ({
          kind: key,
          at,
          setting: `\`${key}\` in a strict schema`,
          isRefusedBy: refusesKeywords,
          node,
          tool,
        })),
    ),
  );
}

function strictSchemasOf(request: Request): StrictSchema[] {
  return [...toolsIn(request).flatMap(strictSchemasOfTool), ...strictSchemasOfFormat(request)];
}

export function nullableDemandsOf(request: Request): Demand[] {
  return strictSchemasOf(request).flatMap((one) => keywordDemandsOf(one, (key) => key === 'nullable'));
}

export type RefusedKeyword = KeywordDemand & { readonly model: UsedModel };

/**
 * The keywords from outside JSON Schema that a request sends in strict mode to a model which refuses most of them. It
 * is certain only for `nullable`. Other models ignore them all.
 */
export function refusedKeywordsOf(request: Request, file: FileAnalysis): RefusedKeyword[] {
  return strictSchemasOf(request)
    .filter(({ flag }) => failingModel(request, flag, refusesKeywords, file))
    .flatMap((one) => keywordDemandsOf(one, (key) => !KEYWORDS.has(key)))
    .flatMap((demand) => {
      const model = refusingModel(demand, request, file);
      return model ? { ...demand, model } : [];
    });
}

/** Those of all of a file's requests, by their keys. */
export function refusedKeywordsIn(file: FileAnalysis): Map<Node, RefusedKeyword> {
  return new Map(
    file.requests.flatMap((request) =>
      refusedKeywordsOf(request, file).map((one) => [one.at.keyPlace.node, one] as const),
    ),
  );
}
