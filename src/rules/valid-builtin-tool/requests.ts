// What a request's built-in tools need from the rest of it: a header, a model, a server, another tool.
import { featureOf } from '../../api/betas.ts';
import {
  BUILTIN_TOOLS,
  familyOf,
  FINE_GRAINED_STREAMING_BETA,
  FIRST_SHARED_CODE_EXECUTION,
  type BuiltinTool,
} from '../../api/builtin-tools.ts';
import { coOccur, isUnconditional, itemsUnder, partsIn, partsUnder, type Part } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { refusingModel } from '../../model/requests/demands.ts';
import { failingLists } from '../../model/requests/lists.ts';
import { builtinDemandsOf, rejectsOnPlatform } from '../../model/requests/tool-demands.ts';
import { mayRunCode } from '../../model/tools/definitions.ts';
import { betasOf } from '../../sdks/anthropic/clients.ts';
import type { Request } from '../../sdks/requests.ts';
import type { Tool, ToolList } from '../../sdks/types.ts';
import type { BuiltinFault } from './fields.ts';

export interface RequestFault extends BuiltinFault<
  | 'model'
  | 'needsDirect'
  | 'missingBeta'
  | 'streamingBeta'
  | 'repeatedToolset'
  | 'toolsetName'
  | 'oldCodeExecution'
  | 'unknownSource'
  | 'skillsWithoutCode'
> {
  readonly builtin?: BuiltinTool;
  /** A version of the same tool that the model takes. */
  readonly alternative?: string | undefined;
}

interface Entry {
  readonly tool: Tool;
  readonly builtin: BuiltinTool;
  /** Its `type`, where most faults are shown. */
  readonly at: Part;
}

export function builtinRequestFaultsOf(request: Request, file: FileAnalysis): RequestFault[] {
  const faults = request.lists.flatMap((list) => {
    const entries = list.tools.flatMap((tool): Entry[] => {
      const at = tool.builtin && tool.part.field('type').likely;
      return tool.builtin && at && !at.isStale ? [{ tool, builtin: tool.builtin, at }] : [];
    });
    return entries.flatMap((entry) => {
      const own = [
        ...modelFaultsOf(entry, request, file),
        ...betaFaultsOf(entry, request),
        ...clashesOf(entry, entries, list),
        ...sourceFaultsOf(entry, request),
      ];
      return own.map((fault) => ({ builtin: entry.builtin, ...fault }));
    });
  });
  return [...faults, ...skillFaultsOf(request)];
}

function modelFaultsOf({ tool, builtin, at }: Entry, request: Request, file: FileAnalysis): RequestFault[] {
  for (const demand of builtinDemandsOf(tool, builtin, at, request)) {
    const model = refusingModel(demand, request, file);
    if (!model) continue;
    const versions = BUILTIN_TOOLS.filter(
      ({ type }) => familyOf(type) === familyOf(builtin.type) && !rejectsOnPlatform(type, model, request),
    );
    return [{ kind: demand.kind, at, name: model.id, alternative: versions.at(-1)?.type }];
  }
  return [];
}

function betaFaultsOf({ builtin: { betas, toolset }, at }: Entry, request: Request): RequestFault[] {
  if (toolset) {
    const listed = itemsUnder(request.body, 'betas');
    const beta = listed.find((one) => one.is(FINE_GRAINED_STREAMING_BETA) && coOccur(one.when, at.when));
    return beta ? [{ kind: 'streamingBeta', at: beta }] : [];
  }
  const [wanted] = betas ?? [];
  const sent = wanted === undefined ? undefined : betasOf(request);
  if (!sent || wanted === undefined) return [];
  // A later header of the same name may be newer than this plugin.
  const mayServe = (beta: string): boolean =>
    beta > wanted && featureOf(beta) === featureOf(wanted) && !BUILTIN_TOOLS.some((one) => one.betas?.includes(beta));
  return [...sent].some((beta) => betas?.includes(beta) === true || mayServe(beta))
    ? []
    : [{ kind: 'missingBeta', at, name: wanted }];
}

function clashesOf(entry: Entry, entries: readonly Entry[], { tools }: ToolList): RequestFault[] {
  const { builtin, at } = entry;
  const beside = entries.filter((other) => other !== entry && coOccur(other.at.when, at.when));
  const { toolset } = builtin;
  if (toolset) {
    const isRepeat = beside.some(
      (other) => other.builtin === builtin && entries.indexOf(other) < entries.indexOf(entry),
    );
    const names = tools.flatMap((tool) => (tool.builtin?.toolset ? [] : tool.name.present));
    const taken = names.filter((name) => name.is(toolset.name) && coOccur(name.when, at.when));
    return [
      ...(isRepeat ? [{ kind: 'repeatedToolset', at } as const] : []),
      ...taken.map((name): RequestFault => ({ kind: 'toolsetName', at: name, name: toolset.name })),
    ];
  }
  if (builtin.name !== 'code_execution' || builtin.type >= FIRST_SHARED_CODE_EXECUTION) return [];
  // Whether `allowed_callers: ['direct']` keeps a web tool from bringing its own is not known.
  const web = beside.find(
    (other) => other.builtin.injectsCodeExecution && other.tool.part.field('allowed_callers').isAbsent,
  );
  return web
    ? [{ kind: 'oldCodeExecution', at, name: web.builtin.type, alternative: FIRST_SHARED_CODE_EXECUTION }]
    : [];
}

/** The tools that web fetch's `url_sources` names, and that the request lacks. */
function sourceFaultsOf({ tool, builtin }: Entry, request: Request): RequestFault[] {
  const names = (builtin.fields.includes('url_sources') ? tool.part.field('url_sources').present : [])
    .flatMap(partsIn)
    .flatMap((source) => itemsUnder(source, 'tools'))
    .flatMap((reference) => reference.field('name').present);
  return names.flatMap((at): RequestFault[] => {
    const name = at.string;
    // A toolset has no name of its own, and may hold any.
    const mayBeIt = (one: Tool): boolean => one.name.isAbsent || one.name.all.some((it) => it.is(name));
    const isMissing = name !== undefined && failingLists(request, at, ({ tools }) => !tools.some(mayBeIt)).length > 0;
    return isMissing ? [{ kind: 'unknownSource', at, name }] : [];
  });
}

function skillFaultsOf(request: Request): RequestFault[] {
  return partsUnder(request.body, 'container', 'skills')
    .filter(({ items }) => items.some(isUnconditional))
    .filter((at) => failingLists(request, at, ({ tools }) => !tools.some(mayRunCode)).length > 0)
    .map((at) => ({ kind: 'skillsWithoutCode', at, on: 'key' }));
}
