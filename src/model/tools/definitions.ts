import { ALLOWED_CALLERS } from '../../api/tools.ts';
import { flagsUnder, type Part } from '../../evaluate/index.ts';
import type { Misuse, Request, Tool } from '../../sdks/types.ts';
import { textOf } from '../../syntax/module.ts';
import type { FileAnalysis } from '../file.ts';
import type { Fault } from '../locate.ts';

/** The entries of a tool's `allowed_callers` that are known strings. */
export function allowedCallersOf({ part }: Tool): Part[] {
  return part
    .field('allowed_callers')
    .present.flatMap(({ items }) => items.filter((item) => item.string !== undefined && !item.isStale));
}

/** The entry by which code execution may call a tool. */
export function codeCallerOf(tool: Tool): Part | undefined {
  return allowedCallersOf(tool).find(
    ({ string = '' }) => string !== 'direct' && ALLOWED_CALLERS.allowed.includes(string),
  );
}

/** Whether a tool is the user's own, and not one of Anthropic's, listed or newer than the table. */
export function isCustom({ part, builtin }: Tool): boolean {
  const type = part.field('type');
  return (
    !builtin && (!part.has('type') || type.all.every((one) => one.is('custom') || one.is(null) || one.is(undefined)))
  );
}

/** Whether a tool is code execution or brings it along. One that is newer than the table may. */
export function mayRunCode(tool: Tool): boolean {
  const { builtin } = tool;
  return builtin ? builtin.name === 'code_execution' || builtin.injectsCodeExecution === true : !isCustom(tool);
}

/** The `true` of `strict: true`, if a tool has it on some path that does not depend on whether its schema fits. */
export function strictFlagOf({ part }: Tool): Part | undefined {
  const testsSchema = ({ when }: Part): boolean =>
    when.some(({ test }) => test && /\([\w.]*schema\)/i.test(textOf(test)));
  return flagsUnder(part, 'strict').find((flag) => !testsSchema(flag));
}

/** A tool's misuses of one kind. The file that calls the library answers for them, wherever the value is written. */
export function misusesOf(tool: Tool, kind: Misuse['kind'], file: FileAnalysis): (Misuse & Fault)[] {
  const isKnownAtHome = ({ at }: Misuse): boolean =>
    tool.part.value.module !== file.module &&
    (file.homeOf(tool)?.misuses.some((one) => one.at.value.node === at.value.node) ?? false);
  return (tool.misuses ?? [])
    .filter(
      (one) =>
        one.kind === kind &&
        !one.at.isStale &&
        (file.settings.reportImported || !isKnownAtHome(one) || one.at.value.module === file.module),
    )
    .map((one) => ({ ...one, because: 'here' }));
}

export function requestMisusesOf({ misuses = [] }: Request, kind: Misuse['kind']): Misuse[] {
  return misuses.filter((one) => one.kind === kind && !one.at.isStale);
}
