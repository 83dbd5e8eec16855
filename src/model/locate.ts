import type { Part } from '../evaluate/index.ts';
import type { Entity } from '../sdks/types.ts';
import { isCall } from '../syntax/calls.ts';
import type { Node, Place } from '../syntax/module.ts';
import { contains, staticKey, unwrap, withWrappers } from '../syntax/nodes.ts';
import type { FileAnalysis } from './file.ts';
import { creatorOf } from './lineage.ts';

export interface Fault {
  /** What is wrong. A plain place has no trail, so one in another file is reported at the call that leads there. */
  readonly at: Part | Place;
  /**
   * What to underline in place of the value: its `key`, its whole `entry`, or the `use` of a value that is right in
   * itself, such as another tool's name.
   */
  readonly on?: 'key' | 'entry' | 'use' | undefined;
  /**
   * For a tool that is defined in another file. `sent`: it is a fault only in what the API receives as it is.
   * `here`: it is a fault only through what this file does with the tool.
   */
  readonly because?: 'sent' | 'here' | undefined;
}

export interface Location {
  /** Where the fault is. */
  readonly fault: Place;
  /** What to underline in the linted file. */
  readonly range: readonly [number, number];
  readonly node: Node;
}

export function isPart(at: Part | Place): at is Part {
  return 'when' in at;
}

export function placeOf({ at, on }: Fault): Place {
  if (!isPart(at)) return at;
  if (!on) return at.value;
  if (on === 'use') return isWrittenInPlace(at) ? at.value : (at.link?.slot ?? at.value);
  const { node, module } = at.keyPlace;
  return { node: on === 'entry' && node.parent?.type === 'Property' ? node.parent : node, module };
}

/** Whether a value is written where it is used, or as the argument of the wrapper that uses it. */
export function isWrittenInPlace({ value, link }: Part): boolean {
  if (!link || (link.slot.module === value.module && contains(link.slot.node, value.node))) return true;
  const { parent } = withWrappers(value.node);
  if (parent?.type !== 'Property') return parent?.type === 'CallExpression';
  return staticKey(parent) !== 'name' && withWrappers(parent.parent).parent?.type === 'CallExpression';
}

/** Where to report a fault of an entity, or nothing if another file reports it. */
export function locate(fault: Fault, entity: Entity | undefined, file: FileAnalysis): Location | undefined {
  const place = placeOf(fault);
  if (place.module === file.module) return underline(place, place, file);
  if (entity?.kind === 'tool' && fault.because !== 'here' && !file.settings.reportImported) {
    const home = file.homeOf(entity);
    const isPassedIn = home?.module !== place.module && file.evaluation.project.isImported(place.module);
    // What a converter makes of a schema is placed on a call.
    const isBeyondHome = home?.isPartial && (!isPart(fault.at) || place.node.type === 'CallExpression');
    if (home && !isPassedIn && !isBeyondHome && (fault.because !== 'sent' || home.isSentAsIs)) return undefined;
  }
  const entry = [...trailOf(fault.at), ...callsTo(entity, file)].find(({ module }) => module === file.module);
  return entry && underline(entry, place, file);
}

/** The expressions through which a value was reached, innermost first. */
function trailOf(at: Part | Place): Place[] {
  const trail: Place[] = [];
  const start = isPart(at) ? at : undefined;
  for (let part = start; part; part = part.holder) {
    const { link } = part;
    trail.push(part.value);
    if (link) trail.push(link.slot, ...(link.via ? [link.via] : []));
  }
  return trail;
}

function callsTo(entity: Entity | undefined, file: FileAnalysis): Place[] {
  if (!entity) return [];
  const calls: Place[] = entity.kind === 'request' ? [entity.at] : trailOf(entity.part);
  for (let frame = entity.kind === 'tool' ? creatorOf(entity) : undefined; frame?.caller; frame = frame.caller.frame) {
    calls.push(frame.caller);
  }
  const entry = file.entryOf(entity);
  return entry ? [...calls, entry] : calls;
}

function underline({ node }: Place, fault: Place, { module }: FileAnalysis): Location {
  return { fault, node, range: narrowRange(node, module.text) };
}

/** The piece of a node to underline: a chain's last call, and no more than a name for what spans lines. */
function narrowRange(node: Node, text: string): readonly [number, number] {
  const spansLines = (start: number): boolean => text.slice(start, node.range[1]).includes('\n');
  const [start, end] = node.range;
  if (isCall(node)) {
    const callee = unwrap(node.callee);
    const isChained =
      callee.type === 'MemberExpression' &&
      !callee.computed &&
      /[\n(]/.test(text.slice(start, callee.property.range[0]));
    const from = isChained ? callee.property.range[0] : start;
    return [from, spansLines(from) ? callee.range[1] : end];
  }
  if (!spansLines(start)) return node.range;
  if (node.type === 'Property') return node.key.range;
  if (node.type !== 'ObjectExpression' && node.type !== 'ArrayExpression') {
    return [start, start + text.slice(start, end).search(/\r?\n/)];
  }
  const { parent } = withWrappers(node);
  if (parent?.type === 'Property') return parent.key.range;
  if (parent?.type === 'VariableDeclarator' && parent.id.type === 'Identifier') {
    return [parent.id.range[0], parent.id.range[0] + parent.id.name.length];
  }
  return [start, start + 1];
}
