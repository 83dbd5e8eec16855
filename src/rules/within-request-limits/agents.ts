// The lengths of a Managed Agent's texts.
import { AGENT_LENGTHS } from '../../api/agents.ts';
import { itemsUnder, partsIn, partsUnder, piecesOf, type Part } from '../../evaluate/index.ts';
import type { Fault } from '../../model/locate.ts';

export interface LengthFault extends Fault {
  readonly subject: string;
  readonly max: number;
}

function tooLong(text: string, max: number): boolean {
  // The API counts characters, of which an emoji is one.
  return text.length > max && Array.from(text).length > max;
}

export function lengthFaultsOf(agent: Part): LengthFault[] {
  const pairs = partsUnder(agent, 'metadata');
  const texts = [
    ['name', partsUnder(agent, 'name'), "The agent's `name`"],
    ['description', partsUnder(agent, 'description'), "The agent's `description`"],
    ['system', partsUnder(agent, 'system'), "The agent's `system`"],
    ['metadataValue', pairs.flatMap(partsIn), 'This value of `metadata`'],
    ['serverName', itemsUnder(agent, 'mcp_servers').flatMap((one) => partsUnder(one, 'name')), "This server's `name`"],
  ] as const;
  const { max: longestKey } = AGENT_LENGTHS.metadataKey;
  const keys = pairs.flatMap((one) =>
    one.keys.flatMap((key) => (tooLong(key, longestKey) ? one.field(key).present : [])),
  );
  return [
    ...texts.flatMap(([limit, parts, subject]) => {
      const { max } = AGENT_LENGTHS[limit];
      return parts
        .filter((part) => tooLong(piecesOf(part).join(''), max))
        .map((at) => ({ at, on: 'key' as const, subject, max }));
    }),
    ...keys.map((at) => ({ at, on: 'key' as const, subject: 'This key of `metadata`', max: longestKey })),
  ];
}
