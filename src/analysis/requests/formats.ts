import type { Part } from '../../evaluate/part.ts';
import type { Request } from '../../sdks/model.ts';

/** The candidates of `output_config.format`, and of the older `output_format`, which the beta methods move there. */
export function outputFormatsOf({ body }: Request): Part[] {
  const formats = body.field('output_config').present.flatMap((config) => config.field('format').present);
  return [...formats, ...body.field('output_format').present].filter(({ isObject }) => isObject);
}

export function outputSchemasOf(request: Request): Part[] {
  return outputFormatsOf(request).flatMap((format) => format.field('schema').present);
}

/** What a request holds that cannot go with an output format, and how to call it. */
export function formatConflictsOf({ body }: Request): { at: Part; feature: string }[] {
  const lists = body.field('messages').present;
  const prefills = lists.flatMap(({ items, when }) => {
    const last = items.at(-1);
    // An echoed reply, as after `pause_turn`, is no prefill.
    const isWritten = last?.when.length === when.length && last.field('content').only?.string !== undefined;
    return isWritten ? last.field('role').present.filter((role) => role.is('assistant')) : [];
  });
  const citations = lists
    .flatMap(({ items }) => items.flatMap((message) => message.field('content').present))
    .flatMap(({ items }) => items)
    .flatMap((block) => block.field('citations').present)
    .flatMap((setting) => setting.field('enabled').present.filter((flag) => flag.is(true)));
  const noTokens = body.field('max_tokens').present.filter((limit) => limit.is(0));
  return [
    ...prefills.map((at) => ({ at, feature: 'a prefilled assistant message' })),
    ...citations.map((at) => ({ at, feature: 'citations' })),
    ...noTokens.map((at) => ({ at, feature: '`max_tokens: 0`' })),
  ];
}
