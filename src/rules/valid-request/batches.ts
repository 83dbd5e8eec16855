// The ids of the requests in a batch.
import { CUSTOM_ID } from '../../api/requests.ts';
import { coOccur, itemsUnder, piecesOf, type Part } from '../../evaluate/index.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { RequestFault } from './faults.ts';

function isMalformed(id: Part): boolean {
  const known = piecesOf(id).join('');
  return id.is('') || (known !== '' && !CUSTOM_ID.pattern.test(known)) || known.length > CUSTOM_ID.maxLength;
}

export function batchFaultsOf(batch: Part): RequestFault[] {
  const seen = new Map<string, Part>();
  return itemsUnder(batch, 'requests')
    .flatMap((entry) => entry.field('custom_id').present)
    .flatMap((at): RequestFault[] => {
      if (isMalformed(at)) return [{ kind: 'customId', at, data: { max: CUSTOM_ID.maxLength } }];
      const first = at.string === undefined ? at : getOrCreate(seen, at.string, () => at);
      const isRepeat = first.holder?.link !== at.holder?.link && coOccur(first.when, at.when);
      return isRepeat ? [{ kind: 'repeatedCustomId', at, on: 'use' }] : [];
    });
}
