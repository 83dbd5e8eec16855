import { ALLOWED_CALLERS } from '../../api/tools.ts';
import { flagsUnder, readsValue, type Part, type ProgramPoint, type Value } from '../../evaluate/index.ts';
import type { Request } from '../../sdks/requests.ts';
import type { Misuse, Tool } from '../../sdks/types.ts';
import { withWrappers } from '../../syntax/nodes.ts';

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
export function strictFlagOf(tool: Tool): Part | undefined {
  const isSchema = (reader: ProgramPoint, value: Value): boolean =>
    withWrappers(reader.node).parent?.type === 'CallExpression' &&
    tool.schema.all.some((one) => one.value.node === value.node);
  // Skips `fits(schema) ? { ...tool, strict: true } : tool`.
  return flagsUnder(tool.part, 'strict').find(
    ({ when }) => !when.some(({ test }) => test && readsValue(test, isSchema, { depth: 0 })),
  );
}

export function misusesOf({ misuses = [] }: Tool | Request, kind: Misuse['kind']): Misuse[] {
  return misuses.filter((one) => one.kind === kind && !one.at.isStale);
}
