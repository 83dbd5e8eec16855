// The optional fields of a tool that exclude each other, or that ask something of the request.
import { ALLOWED_CALLERS } from '../../api/tools.ts';
import { coOccur, flagsUnder, type Part } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { Fault } from '../../model/locate.ts';
import { areSentTogether } from '../../model/requests/conditions.ts';
import { refusingModel } from '../../model/requests/demands.ts';
import { failingLists } from '../../model/requests/lists.ts';
import { codeCallerDemandOf } from '../../model/requests/tool-demands.ts';
import { allowedCallersOf, codeCallerOf, mayRunCode, strictFlagOf } from '../../model/tools/definitions.ts';
import { findRecursiveReference } from '../../schema/references.ts';
import type { Request } from '../../sdks/requests.ts';
import type { Tool } from '../../sdks/types.ts';

export interface FieldFault extends Fault {
  readonly at: Part;
  readonly kind: 'deferredAndCached' | 'unknownCaller' | 'noCodeExecution' | 'codeCaller';
  readonly tool: Tool;
  /** What a call from code does not work with. */
  readonly feature?: string;
}

export function fieldFaultsOf(tool: Tool): FieldFault[] {
  if (!tool.library.hasApiFields || tool.library.isConverse) return [];
  // A dated caller may be newer than this plugin.
  const unknown = allowedCallersOf(tool).filter(
    ({ string = '' }) => !ALLOWED_CALLERS.allowed.includes(string) && !/^code_execution_\d{8}$/.test(string),
  );
  return [
    ...deferredBreakpointsOf(tool).map((at): FieldFault => ({ kind: 'deferredAndCached', at, on: 'entry', tool })),
    ...unknown.map((at): FieldFault => ({ kind: 'unknownCaller', at, tool })),
    ...ownConflictsOf(tool),
  ];
}

function deferredBreakpointsOf({ part, builtin }: Tool): Part[] {
  // Where `defer_loading` is no field at all, that is the fault.
  if (builtin && !builtin.fields.includes('defer_loading')) return [];
  const [deferred] = flagsUnder(part, 'defer_loading');
  return deferred
    ? part.field('cache_control').present.filter((one) => one.isObject && coOccur(deferred.when, one.when))
    : [];
}

function conflict(tool: Tool, at: Part, feature: string): FieldFault {
  return { kind: 'codeCaller', at, on: 'entry', tool, feature };
}

function ownConflictsOf(tool: Tool): FieldFault[] {
  const caller = tool.builtin ? undefined : codeCallerOf(tool);
  if (!caller) return [];
  const beside = (at: Part | undefined, feature: string): FieldFault[] =>
    at && coOccur(at.when, caller.when) ? [conflict(tool, at, feature)] : [];
  return [
    ...beside(strictFlagOf(tool), '`strict: true`'),
    ...tool.schema.present.flatMap((schema) => beside(findRecursiveReference(schema), 'a recursive `$ref`')),
  ];
}

/** What a request lacks, or has, that keeps code from calling its tools. */
export function callerFaultsOf(request: Request, file: FileAnalysis): FieldFault[] {
  const faults: FieldFault[] = [];
  for (const list of request.lists) {
    const lacksCode = !list.tools.some(mayRunCode);
    for (const tool of list.tools) {
      const demand = codeCallerDemandOf(tool);
      if (!demand) continue;
      const caller = demand.at;
      const model = refusingModel(demand, request, file);
      if (model) {
        faults.push({ kind: 'codeCaller', at: caller, tool, feature: `the model ${JSON.stringify(model.id)}` });
      } else if (lacksCode && failingLists(request, caller, (one) => one === list).length > 0) {
        faults.push({ kind: 'noCodeExecution', at: caller, tool });
      }
      const serial = flagsUnder(request.body, 'tool_choice', 'disable_parallel_tool_use').find((flag) =>
        areSentTogether(flag, caller, request),
      );
      if (serial) faults.push(conflict(tool, serial, '`disable_parallel_tool_use: true`'));
    }
  }
  return faults;
}
