// What a request's tools and its choice among them ask of its model.
import type { BuiltinTool } from '../../api/builtin-tools.ts';
import { rejectsBuiltinTool, type ModelMatch } from '../../api/models.ts';
import type { Part } from '../../evaluate/index.ts';
import { toolsIn } from '../../sdks/entities.ts';
import type { Request } from '../../sdks/requests.ts';
import type { Tool } from '../../sdks/types.ts';
import { codeCallerOf, isCustom } from '../tools/definitions.ts';
import { forcingTypesIn } from './choices.ts';
import type { Demand } from './demands.ts';
import { nullableDemandsOf } from './strict.ts';

export function forcingDemandsOf({ body, unadjustedChoices }: Request): Demand[] {
  return forcingTypesIn(unadjustedChoices ?? body.field('tool_choice').present).map((at) => ({
    kind: 'forcedChoice',
    feature: 'forcedChoice',
    at,
    setting: 'a forced tool call',
    isRefusedBy: ({ forcedChoice }) => forcedChoice === false,
  }));
}

/** Whether a model refuses a version of a built-in tool where a request sends it. */
export function rejectsOnPlatform(type: string, { model, spelling }: ModelMatch, request: Request): boolean {
  // Bedrock takes no id in another platform's spelling.
  const platform =
    spelling === 'bedrock' ? 'bedrock' : (request.platform() ?? (spelling === 'gateway' ? undefined : 'api'));
  return rejectsBuiltinTool(model, type, platform);
}

/** `at` is the tool's `type`. */
export function builtinDemandsOf(
  tool: Tool,
  { type, injectsCodeExecution }: BuiltinTool,
  at: Part,
  request: Request,
): Demand<'model' | 'needsDirect'>[] {
  const isFiltering = injectsCodeExecution === true && tool.part.field('allowed_callers').isAbsent;
  const setting = `\`${type}\``;
  return [
    { kind: 'model', at, setting, isRefusedBy: (_, match) => rejectsOnPlatform(type, match, request) },
    { kind: 'needsDirect', at, setting, isRefusedBy: (model) => isFiltering && model.programmaticCalling === false },
  ];
}

export function codeCallerDemandOf(tool: Tool): Demand | undefined {
  const at = tool.part.has('allowed_callers') && isCustom(tool) ? codeCallerOf(tool) : undefined;
  return (
    at && {
      kind: 'codeCaller',
      at,
      setting: 'calls from code',
      isRefusedBy: (model) => model.programmaticCalling === false,
    }
  );
}

export function toolDemandsOf(request: Request): Demand[] {
  const ofTool = (tool: Tool): Demand[] => {
    const type = tool.builtin && tool.part.field('type').likely;
    return tool.builtin && type
      ? builtinDemandsOf(tool, tool.builtin, type, request)
      : [codeCallerDemandOf(tool) ?? []].flat();
  };
  return [...forcingDemandsOf(request), ...toolsIn(request).flatMap(ofTool), ...nullableDemandsOf(request)];
}
