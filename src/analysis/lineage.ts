// Which definition a tool was made from, and so which file answers for its faults.
import { candidatesOf } from '../evaluate/choice.ts';
import { framesAt } from '../evaluate/contexts.ts';
import { evaluate } from '../evaluate/expressions.ts';
import type { Frame } from '../evaluate/frame.ts';
import { identityOf, type Value } from '../evaluate/value.ts';
import { itemPositionOf, iterationOf } from '../project/iterations.ts';
import type { Module, Node, Place } from '../project/module.ts';
import { contains, unwrap } from '../project/syntax.ts';
import type { Misuse, Tool } from '../sdks/model.ts';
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
  let index = sitesByNode.get(module);
  if (!index) {
    sitesByNode.set(module, (index = new Map<Node, Site[]>()));
    for (const site of sitesOf(module).all) index.set(site.node, [...(index.get(site.node) ?? []), site]);
  }
  return index.get(node) ?? [];
}

/** A definition in another file, as that file's own lint sees it. */
export interface Home {
  readonly module: Module;
  readonly isSentAsIs: boolean;
  /** It knows only the names of the tool and of its parameters. */
  readonly isOutline: boolean;
  readonly misuses: readonly Misuse[];
}

export function homeOf(tool: Tool, linted: Module): Home | undefined {
  const frame = creatorOf(tool);
  // A spread keeps the keys of the literal that it copies.
  const key = tool.name.all[0]?.keyPlace;
  const copied = key?.node.parent?.parent && { node: key.node.parent.parent, module: key.module };
  for (const [index, find] of [
    () => [tool.part.value],
    () => (copied ? [copied] : []),
    () => ingredientsOf(tool),
    () => lendersOf(tool),
  ].entries()) {
    for (const place of find()) {
      const found = place.module === linted || !frame ? [] : definitionsAt(place, frame);
      if (found.length > 0)
        return {
          module: place.module,
          isSentAsIs: index === 0 && found.some((one) => one.isSentAsIs),
          isOutline: found.every((one) => one.isOutline),
          misuses: found.flatMap((one) => one.misuses ?? []),
        };
    }
  }
  return undefined;
}

function definitionsAt(place: Place, anchor: Frame): Tool[] {
  const { node, module } = place;
  // An annotated list makes definitions of its elements, whatever their shape.
  const holder = node.parent?.type === 'ArrayExpression' ? node.parent : undefined;
  return [node, ...(holder ? [holder] : [])].flatMap((site) =>
    sitesAt({ node: site, module }).flatMap(({ reader }) => {
      const [frame] = framesAt({ node: site, module }, { anchor, folded: true });
      const byNode = frame?.once('definitions', reader, () => new Map<Node, Map<Node, Tool>>());
      let tools = byNode?.get(site);
      if (frame && !tools) {
        const found = reader
          .read(frame.at(site))
          .flatMap((one) => (one.kind === 'list' ? one.tools : one.kind === 'tool' ? one : []));
        byNode?.set(site, (tools = new Map(found.map((one) => [one.part.value.node, one]))));
      }
      return tools?.get(node) ?? [];
    }),
  );
}
