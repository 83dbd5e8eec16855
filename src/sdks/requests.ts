import type { Platform } from '../api/models.ts';
import type { Moment } from '../evaluate/frame.ts';
import { unknownFrom } from '../evaluate/value.ts';
import { Part } from '../evaluate/part.ts';
import type { Library, Request, Tool } from './model.ts';
import { entryOf, listOf } from './tools.ts';

/** The runner's methods and the blocks by which tools join a conversation later. */
const ADDS_TOOLS = /\b(?:addTools|setMessagesParams|tool_addition|tool_definition)\b/;

interface Sender {
  readonly library?: Library;
  readonly platform: () => Platform | undefined;
  /** Reads an item of `tools`. By default, the API receives it as it is. */
  readonly readTool?: (item: Part) => Tool | undefined;
}

/** Reads a body that has the keys of the Messages API. */
export function requestOf(
  body: Part,
  at: Moment,
  { library = 'anthropic', platform, readTool = entryOf }: Sender,
): Request {
  const { value } = body;
  const hidden = !body.has('tools') && !body.isClosed;
  const candidates = hidden
    ? Part.of(unknownFrom(value.kind === 'object' ? (value.open ?? value) : value, value), body)
    : body.field('tools').all;
  return {
    kind: 'request',
    library,
    at,
    body,
    lists: candidates.map((part) => listOf(part, readTool)),
    get mayGainTools() {
      return body.has('thread') || ADDS_TOOLS.test(at.module.text);
    },
    platform,
  };
}
