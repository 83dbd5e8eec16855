// Which definitions a tool is made from. Two evaluations of one definition are told to be the same by where it is written.
import {
  candidatesOf,
  identityOf,
  isOpaque,
  type Candidate,
  type Frame,
  type Part,
  type Value,
} from '../evaluate/index.ts';
import type { Tool } from '../sdks/types.ts';
import { declarationOf, initialiserOf, readersOf } from '../syntax/bindings.ts';
import { isCall } from '../syntax/calls.ts';
import { itemPositionOf, iterationOf } from '../syntax/iterations.ts';
import type { Node, Place } from '../syntax/module.ts';
import { contains, unwrap, withWrappers } from '../syntax/nodes.ts';

/** The frame in which a tool's object was made. */
export function creatorOf({ part: { value } }: Pick<Tool, 'part'>): Frame | undefined {
  return value.kind === 'object' ? value.frame : undefined;
}

const MOST_INGREDIENTS = 20;

/** What was passed to the callbacks, loops and functions that built an object, and to those that built that in turn. */
export function ingredientsOf(object: Value): Value[] {
  const found = new Set([identityOf(object)]);
  for (const value of found) {
    let frame = value.kind === 'object' && found.size < MOST_INGREDIENTS ? value.frame : undefined;
    if (frame?.self?.value.kind === 'object') found.add(identityOf(frame.self.value));
    for (; frame?.caller; frame = frame.caller.frame) {
      for (const { value: one } of itemsGivenTo(frame, frame.caller)) found.add(identityOf(one));
      // A function is given much besides, so only a loop or a callback leads further out.
      if (!isRound(frame, frame.caller) && found.size > 1) break;
    }
  }
  return [...found].slice(1);
}

function isRound({ args }: Frame, { node }: Place): boolean {
  return !isCall(node) || args?.[0]?.node !== node.arguments[0];
}

function itemsGivenTo(frame: Frame, caller: Place): Candidate[] {
  const iteration = isCall(caller.node) ? iterationOf(caller.node, caller.module) : undefined;
  const position = iteration ? itemPositionOf(iteration) : 0;
  const slots = (isRound(frame, caller) ? frame.args?.slice(position, position + 1) : frame.args) ?? [];
  // A pair of `Object.entries()` or of a `Map` stands for its value.
  const inPair = (one: Candidate): readonly Candidate[] =>
    one.value.kind === 'array' && one.value.items.length === 2 && isRound(frame, caller)
      ? one.value.items.slice(1).flatMap(({ slot }) => candidatesOf(slot.value))
      : [one];
  return slots
    .flatMap(({ value }) => candidatesOf(value))
    .flatMap(inPair)
    .filter(({ value }) => value.kind === 'object' || (value.kind === 'unknown' && value.origin !== undefined));
}

export function idOf({ node, module }: Place): string {
  return `${node.range[0]} ${module.path}`;
}

/** A literal in a factory is another object for each call. */
function objectIdOf(value: Value): string {
  const caller = value.kind === 'object' ? value.frame?.caller : undefined;
  return caller ? `${idOf(value)} ${caller.node.range[1]} ${caller.module.path}` : idOf(value);
}

/** The ids of the objects that a tool is converted from. */
function sourceIdsOf(tool: Value): string[] {
  return ingredientsOf(tool).flatMap((value) => (value.kind === 'object' ? [objectIdOf(value), idOf(value)] : []));
}

/** The ids of the objects that a tool's own sources are converted from. */
export function earlierIdsOf({ part }: Tool): string[] {
  return ingredientsOf(part.value).flatMap(sourceIdsOf);
}

/** What a copy keeps of its original: the text of a name or a description, and through a spread its keys. */
function tracesIn(part: Part): Place[] {
  const { value } = part;
  if (value.kind !== 'object') return [];
  const texts = ['name', 'description'].flatMap((key) => {
    const slot = value.entries.get(key)?.slot;
    return slot && (key === 'name' || slot.node.type === 'MemberExpression') ? candidatesOf(slot.value) : [];
  });
  const copied = [...value.entries.values()].filter(({ via }) => via);
  return [...texts.filter((one) => !isOpaque(one.value)).map((one) => one.value), ...copied.map(({ key }) => key)];
}

/** The ids of every definition that a tool is, or is made from. */
export function marksOf(tool: Pick<Tool, 'part'>): string[] {
  const { value } = tool.part;
  return [objectIdOf(value), idOf(value), ...sourceIdsOf(value), ...tracesIn(tool.part).map(idOf)];
}

/** The ids of the definitions that a written one takes the place of: it is converted from them, or a newer version, or they are only its template. */
export function replacedBy(tool: Tool): string[] {
  const { value } = tool.part;
  const isOutside = (place: Place): boolean => place.module !== value.module || !contains(value.node, place.node);
  const versions =
    value.node.type === 'ObjectExpression' ? tool.name.all.map((name) => name.value).filter(isOutside) : [];
  const inherited =
    value.kind === 'object' ? [...value.entries.values()].filter(({ via }) => via && isTemplate(via)) : [];
  const hasSpread = value.kind === 'object' && [...value.entries.values()].some(({ via }) => via);
  return [...sourceIdsOf(value), ...[...(hasSpread ? versions : []), ...inherited.map(({ key }) => key)].map(idOf)];
}

/** Whether a spread copies a variable with which its file does nothing else. */
function isTemplate({ node, module }: Place): boolean {
  const name = node.type === 'SpreadElement' ? unwrap(node.argument) : undefined;
  const isLocal =
    name && declarationOf(name, module)?.parent?.parent?.type === 'Program' && initialiserOf(name, module);
  return !!isLocal && readersOf(name, module).every((reader) => withWrappers(reader).parent?.type === 'SpreadElement');
}

/** The ids under which a definition is among the marks of its copies. */
function idsOfDefinition({ value }: Part): string[] {
  // What a factory writes is in all its tools, and says nothing of this one.
  const isShared = value.kind !== 'object' || value.frame?.caller !== undefined;
  const places = [...(isShared ? [] : value.entries)].flatMap(([key, entry]) =>
    entry.via
      ? []
      : [
          entry.key,
          ...(key === 'name' || key === 'description'
            ? [{ node: unwrap(entry.slot.node), module: entry.slot.module }]
            : []),
        ],
  );
  return [objectIdOf(value), ...places.map(idOf)];
}

export function isAmong(ids: ReadonlySet<string>, definition: Part): boolean {
  return ids.size > 0 && idsOfDefinition(definition).some((id) => ids.has(id));
}

/** The id of the list that has a definition as an item, or of the list or table that has it in a row such as `{ enabled, tool }`. */
export function shelfIdOf({ node, module }: Place): string | undefined {
  const holderOf = (inner: Node): Node | undefined => {
    const { parent } = withWrappers(inner);
    if (parent?.type === 'Property') return parent.parent;
    return parent?.type === 'ArrayExpression' ? parent : undefined;
  };
  const holder = holderOf(node);
  const shelf = holder?.type === 'ObjectExpression' ? holderOf(holder) : holder;
  return shelf && idOf({ node: shelf, module });
}
