import { OUTPUT_FORMAT_KEYS } from '../../api/strict.ts';
import { flagsUnder, isData, itemsUnder, partsUnder, type Part } from '../../evaluate/index.ts';
import type { Request } from '../../sdks/requests.ts';
import type { Fault } from '../locate.ts';
import { prefillsOf } from './messages.ts';

/** The candidates of `output_config.format`, and of the older `output_format`, which the beta methods move there. */
export function outputFormatsOf({ body }: Request): Part[] {
  const formats = partsUnder(body, 'output_config', 'format');
  return [...formats, ...body.field('output_format').present].filter(({ isObject }) => isObject);
}

export function outputSchemasOf(request: Request): Part[] {
  return outputFormatsOf(request).flatMap((format) => format.field('schema').present);
}

export interface FormatFault extends Fault {
  readonly kind: 'wrongType' | 'missingKey' | 'foreignKey';
  readonly at: Part;
  readonly key: string;
}

/** A format of another type, or without one of its keys, is one fault whatever else it holds. */
export function formatShapeFaultsOf(format: Part): FormatFault[] {
  const type = format.field('type').present.find((one) => one.string !== undefined && !one.is('json_schema'));
  if (type) return [{ kind: 'wrongType', at: type, key: 'type' }];
  const missing = OUTPUT_FORMAT_KEYS.allowed.find((key) => format.field(key).isAbsent);
  if (missing) return [{ kind: 'missingKey', at: format, key: missing }];
  const foreign = format.keys.filter((key) => !OUTPUT_FORMAT_KEYS.allowed.includes(key));
  return foreign.flatMap((key) => {
    const values = format.field(key).present.filter(isData);
    return values.map((at): FormatFault => ({ kind: 'foreignKey', at, on: 'key', key }));
  });
}

/** What a request holds that cannot go with an output format, and how to call it. */
export function formatConflictsOf(request: Request): { at: Part; feature: string }[] {
  const { body } = request;
  const lists = body.field('messages').present;
  const prefills = prefillsOf(request).map(({ role }) => role);
  const citations = lists
    .flatMap(({ items }) => items.flatMap((message) => itemsUnder(message, 'content')))
    .flatMap((block) => flagsUnder(block, 'citations', 'enabled'));
  const noTokens = body.field('max_tokens').present.filter((limit) => limit.is(0));
  return [
    ...prefills.map((at) => ({ at, feature: 'a prefilled assistant message' })),
    ...citations.map((at) => ({ at, feature: 'citations' })),
    ...noTokens.map((at) => ({ at, feature: '`max_tokens: 0`' })),
  ];
}
