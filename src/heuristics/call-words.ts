// Names by which an author says that something is a tool call. They only make the rename more careful, and decide no report.
import { ITEM } from '../evaluate/index.ts';

export const CALL_WORDS = /tool_?(?:use|call|name)|content_?block/gi;

/** The keys that lead from a variable or a field of this name to the name of a call: `toolUse`, `toolCalls`, `toolName`. */
export function pathToCallName(word: string): string[] | undefined {
  if (/tool_?(?:use|call)(?:_?(?:block|content))?$|^content_?block$/i.test(word)) return ['name'];
  return /tool_?(?:use|call)(?:_?block)?s$/i.test(word) ? [ITEM, 'name'] : undefined;
}

/** The AI SDK's key for a call's name, and that of the Agent SDK's hooks. */
export function isKeyOfCallName(key: string): boolean {
  return key === 'toolName' || key === 'tool_name';
}
