import { computedPartsIn, descend, identityOf, LIMITS, Part, unknown, type Value } from '../evaluate/index.ts';
import { BRANCH_KEYWORDS, KEYWORDS, type KeywordKind } from './keywords.ts';

/** Something that stands where a schema is due. It need not be one. */
export interface SchemaNode {
  readonly part: Part;
  readonly parent?: SchemaNode;
  /** The parent's keyword that holds it. */
  readonly keyword?: string;
  /** Its key in `properties`, `$defs` or another map. */
  readonly key?: string | undefined;
}

/** The subschemas under one keyword. Data, such as a `default`, holds none. */
export function subschemasOf(parent: SchemaNode, keyword: string): readonly SchemaNode[] {
  const kind = KEYWORDS.get(keyword);
  return kind === 'schema' || kind === 'schemaList' || kind === 'schemaMap'
    ? nodesUnder(parent, keyword, kind)
    : NO_NODES;
}

const NO_NODES: readonly SchemaNode[] = [];

function nodesUnder(parent: SchemaNode, keyword: string, kind: KeywordKind): SchemaNode[] {
  const nodes: SchemaNode[] = [];
  const add = (parts: readonly Part[], key?: string): void => {
    for (const part of parts) if (!part.isStale) nodes.push({ part, parent, keyword, key });
  };
  for (const holder of parent.part.field(keyword).present) {
    if (kind === 'schemaMap') for (const key of holder.keys) add(holder.field(key).present, key);
    else if (holder.isList) add(holder.items);
    else if (kind === 'schema') add([holder]);
  }
  return nodes;
}

/**
 * The properties whose names are computed at run time. A converter keeps such an entry only for its name, so after
 * `shape[key] = z.string()` its value is not what is sent.
 */
function computedIn(parent: SchemaNode): SchemaNode[] {
  const written = parent.part.field('properties').present.filter(({ value }) => !value.generatedBy);
  const found = written.flatMap(computedPartsIn);
  return found.map(({ part, pieces }) => ({ part, parent, keyword: 'properties', key: pieces.join('…') }));
}

/** A schema and all its subschemas, parents first. One that is shared, or holds itself, is listed once. */
export function schemaNodesOf(root: Part): SchemaNode[] {
  const nodes: SchemaNode[] = [{ part: root }];
  const seen = new Set<Value>([identityOf(root.value)]);
  const add = (child: SchemaNode): void => {
    const identity = identityOf(child.part.value);
    if (!seen.has(identity)) nodes.push(child);
    seen.add(identity);
  };
  for (const node of nodes) {
    if (nodes.length > LIMITS.items) break;
    for (const keyword of node.part.keys) {
      subschemasOf(node, keyword).forEach(add);
      if (keyword === 'properties') computedIn(node).forEach(add);
    }
  }
  return nodes;
}

/** How a message names a subschema: `the schema` or `property "address.city"`. */
export function describeSchemaNode(node: SchemaNode): string {
  const steps: string[] = [];
  for (let step: SchemaNode | undefined = node; step?.keyword && steps.length < 8; step = step.parent) {
    if (step.keyword === 'items') steps.push('[]');
    else if (step.key !== undefined) steps.push(`.${step.key}`);
  }
  const path = steps.reverse().join('').replace(/^\./, '');
  return path === '' ? 'the schema' : `property ${JSON.stringify(path)}`;
}

/** Each branch is held against all its peers, so past this many they count as unknown. */
const MOST_PEERS = 200;
const peersByNode = new WeakMap<SchemaNode, readonly SchemaNode[]>();

/** The schemas that apply to the same value as a node, through branches at any depth. The node is among them. */
export function peersOf(node: SchemaNode): readonly SchemaNode[] {
  const { parent, keyword = '', key } = node;
  const outer = (above: SchemaNode): readonly SchemaNode[] => descend(() => peersOf(above)) ?? unknownAt(above);
  if (parent && BRANCH_KEYWORDS.includes(keyword)) return outer(parent);
  let peers = peersByNode.get(node);
  if (!peers) {
    // What a reference or an unknown schema holds there is unknown too.
    const below = (peer: SchemaNode): SchemaNode[] => [
      ...(hidesSubschemas(peer.part, keyword) ? unknownAt(peer) : []),
      ...subschemasAt(peer, keyword, key),
    ];
    peers = withBranches(parent ? outer(parent).flatMap(below) : [node]);
    if (peers.length > MOST_PEERS) peers = [node, ...unknownAt(node)];
    peersByNode.set(node, peers);
  }
  return peers;
}

function unknownAt({ part }: SchemaNode): SchemaNode[] {
  return Part.of(unknown(part.value)).map((one) => ({ part: one }));
}

function subschemasAt(parent: SchemaNode, keyword: string, key: string | undefined): readonly SchemaNode[] {
  if (key === undefined) return subschemasOf(parent, keyword);
  const parts = parent.part.field(keyword).present.flatMap((holder) => holder.field(key).present);
  return parts.map((part) => ({ part, parent, keyword, key }));
}

/** Whether a schema may say more than its known keywords do. */
export function hidesKeywords(schema: Part): boolean {
  if (!schema.isObject) return schema.isOpaque;
  return !schema.isClosed || schema.has('$ref') || BRANCH_KEYWORDS.some((keyword) => !schema.field(keyword).isKnown);
}

function hidesSubschemas(schema: Part, keyword: string): boolean {
  const isOpen = (holder: Part): boolean => holder.isOpaque || (holder.isObject && !holder.isClosed);
  return hidesKeywords(schema) || schema.field(keyword).all.some(isOpen);
}

function withBranches(start: readonly SchemaNode[]): SchemaNode[] {
  const found = new Map(start.map((node) => [identityOf(node.part.value), node]));
  for (const node of found.values()) {
    if (found.size > MOST_PEERS) break;
    for (const branch of BRANCH_KEYWORDS.flatMap((keyword) => subschemasOf(node, keyword))) {
      const identity = identityOf(branch.part.value);
      if (!found.has(identity)) found.set(identity, branch);
    }
  }
  return [...found.values()];
}

/** Whether a node lies in a branch, at any depth. */
export function isInBranch(node: SchemaNode): boolean {
  for (let step: SchemaNode | undefined = node; step; step = step.parent) {
    if (BRANCH_KEYWORDS.includes(step.keyword ?? '')) return true;
  }
  return false;
}
