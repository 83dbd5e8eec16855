// Which definition a tool was made from, and so which file answers for its faults.
import { candidatesOf, evaluate, framesAt, identityOf, type Frame, type Value } from '../evaluate/index.ts';
import { toolsIn } from '../sdks/entities.ts';
import type { Misuse, Tool } from '../sdks/types.ts';
import { itemPositionOf, iterationOf } from '../syntax/iterations.ts';
import type { Module, Node, Place } from '../syntax/module.ts';
import { contains, unwrap } from '../syntax/nodes.ts';
import { appendTo, getOrCreate } from '../util/maps.ts';
import { sitesOf, type Site } from './sites.ts';

/** The frame in which a tool's object was made. */
export function creatorOf({ part: { value } }: Tool): Frame | undefined {
  return value.kind === 'object' ? value.frame : undefined;
}

/** The objects that were passed to the callbacks, loops and functions that built a tool. */
export function ingredientsOf(tool: Tool): Value[] {
  const sources: Value[] = [];
  for (let frame = creatorOf(tool); frame?.caller; frame = frame.caller.frame) {
    const { node, module } = frame.caller;
    const isRound = node.type !== 'CallExpression' || frame.args?.[0]?.node !== node.arguments[0];
    const iteration = node.type === 'CallExpression' ? iterationOf(node, module) : undefined;
    const position = iteration ? itemPositionOf(iteration) : 0;
    for (const slot of (isRound ? frame.args?.slice(position, position + 1) : frame.args) ?? []) {
      for (const { value } of candidatesOf(slot.value)) if (value.kind === 'object') sources.push(identityOf(value));
    }
  }
  return sources;
}

/** The literal that holds a tool's name. A spread keeps the keys of the literal that it copies. */
function originalsOf({ name }: Tool): Place[] {
  const key = name.all[0]?.keyPlace;
  const literal = key?.node.parent?.parent;
  return literal ? [{ node: literal, module: key.module }] : [];
}

/** The objects whose schema a tool takes over, as in `input_schema: other.input_schema`. */
function lendersOf(tool: Tool): Value[] {
  const frame = creatorOf(tool);
  const slot = tool.schema.all[0]?.link?.slot;
  const node = slot && unwrap(slot.node);
  if (node?.type !== 'MemberExpression' || !frame || slot?.module !== frame.module) return [];
  return contains(tool.part.value.node, node)
    ? candidatesOf(evaluate(node.object, frame)).map(({ value }) => value)
    : [];
}

const sitesByNode = new WeakMap<Module, Map<Node, Site[]>>();

/** The sites that a file's own lint would find at a node. */
export function sitesAt({ node, module }: Place): readonly Site[] {
  return getOrCreate(sitesByNode, module, () => indexSites(module)).get(node) ?? [];
}

function indexSites(module: Module): Map<Node, Site[]> {
  const index = new Map<Node, Site[]>();
  for (const site of sitesOf(module).all) appendTo(index, site.node, site);
  return index;
}

/** A definition in another file, as that file's own lint sees it. */
export interface Home {
  readonly module: Module;
  readonly isSentAsIs: boolean;
  /** It knows only the names of the tool and of its parameters. */
  readonly isPartial: boolean;
  readonly misuses: readonly Misuse[];
}

/** The first definition in another file that a tool is, is copied from, is built of or takes its schema from. */
export function homeOf(tool: Tool, linted: Module): Home | undefined {
  const frame = creatorOf(tool);
  const homeAmong = (places: readonly Place[], isToolItself = false): Home | undefined => {
    for (const place of places) {
      const definitions = frame && place.module !== linted ? definitionsAt(place, frame) : [];
      if (definitions.length === 0) continue;
      return {
        module: place.module,
        isSentAsIs: isToolItself && definitions.some((one) => one.isSentAsIs),
        isPartial: definitions.every((one) => one.isPartial),
        misuses: definitions.flatMap((one) => one.misuses ?? []),
      };
    }
    return undefined;
  };
  return (
    homeAmong([tool.part.value], true) ??
    homeAmong(originalsOf(tool)) ??
    homeAmong(ingredientsOf(tool)) ??
    homeAmong(lendersOf(tool))
  );
}

function definitionsAt({ node, module }: Place, anchor: Frame): Tool[] {
  // An annotated list makes definitions of its elements, whatever their shape.
  const holders = node.parent?.type === 'ArrayExpression' ? [node, node.parent] : [node];
  const sites = holders.flatMap((holder) => sitesAt({ node: holder, module }));
  return sites.flatMap((site) => {
    const [frame] = framesAt({ node: site.node, module }, { anchor, folded: true });
    return frame?.once('definitions', site, () => definitionsByNode(site, frame)).get(node) ?? [];
  });
}

function definitionsByNode({ node, reader }: Site, frame: Frame): Map<Node, Tool> {
  const tools = reader.read(frame.at(node)).flatMap((entity) => (entity.kind === 'request' ? [] : toolsIn(entity)));
  return new Map(tools.map((tool) => [tool.part.value.node, tool]));
}
