// The places of a workspace where a tool is defined or sent.
import type { FileAnalysis } from '../../model/file.ts';
import { offeringOf } from '../../model/offering.ts';
import type { Workspace } from '../../model/workspace.ts';
import type { Tool } from '../../sdks/types.ts';
import type { Place } from '../../syntax/module.ts';
import { spanOf } from '../../syntax/spans.ts';
import { getOrCreate } from '../../util/maps.ts';

export interface Definition {
  readonly tool: Tool;
  readonly file: FileAnalysis;
}

interface Index {
  readonly sites: Set<string>;
  readonly senders: Set<string>;
  readonly definitions: Map<string, Definition>;
}

const indexes = new WeakMap<object, Index>();

export class Endpoints {
  readonly #indexes: readonly Index[];

  /** `own` need not be among the workspace's analyses. */
  constructor({ analyses }: Workspace, own: FileAnalysis) {
    this.#indexes = [
      getOrCreate(indexes, own, () => indexOf([own])),
      getOrCreate(indexes, analyses, () => indexOf(analyses)),
    ];
  }

  /** Whether a node is a call that sends tools, or what answers `tools/list`. */
  sends(place: Place): boolean {
    return this.#indexes.some(({ senders }) => senders.has(spanOf(place)));
  }

  /** The tool that a literal, a helper's call or a class's body defines. */
  definitionAt(place: Place): Definition | undefined {
    const span = spanOf(place);
    return this.#indexes.find(({ definitions }) => definitions.has(span))?.definitions.get(span);
  }

  /** Whether an adapter has read a call, and found that it neither defines a tool nor sends one to Claude. */
  isForeign(call: Place): boolean {
    return this.#indexes.some(({ sites }) => sites.has(spanOf(call))) && !this.sends(call) && !this.definitionAt(call);
  }
}

function indexOf(analyses: readonly FileAnalysis[]): Index {
  const index: Index = { sites: new Set(), senders: new Set(), definitions: new Map() };
  for (const file of analyses) {
    const { sites, requests, lists, sent, definitions } = file.model;
    const senders = [
      ...requests.map(({ at }) => at),
      ...sent.flatMap(({ registration }) => registration?.at ?? []),
      ...lists.filter(({ destination }) => destination === 'claude').map(offeringOf),
    ];
    for (const site of sites) index.sites.add(spanOf(site));
    for (const sender of senders) index.senders.add(spanOf(sender));
    for (const tool of [...definitions, ...sent]) {
      for (const place of placesOf(tool)) getOrCreate(index.definitions, spanOf(place), () => ({ tool, file }));
    }
  }
  return index;
}

/** A tool's own node, and the object or class in which its name is written. */
function placesOf({ part, name }: Tool): Place[] {
  const key = name.all[0]?.keyPlace;
  const holder = key?.node.parent?.parent;
  const isWritten = holder?.type === 'ObjectExpression' || holder?.type === 'ClassBody';
  return key && isWritten ? [part.value, { node: holder, module: key.module }] : [part.value];
}
