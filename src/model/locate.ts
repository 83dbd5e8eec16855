import type { Frame, Part } from '../evaluate/index.ts';
import type { Entity } from '../sdks/types.ts';
import { isCall } from '../syntax/calls.ts';
import type { Node, Place } from '../syntax/module.ts';
import { contains, ownerOf, staticKey, unwrap, withWrappers } from '../syntax/nodes.ts';
import type { Range } from '../util/ranges.ts';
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
  /** It is shown in a wrapper even if only some calls have it, as a default is: `temperature = 0.3`. */
  readonly isInPlace?: boolean;
}

export interface Location {
  /** Where the fault is. */
  readonly fault: Place;
  /** The fault itself, unless its file gets no reports, as a JSON file does. Then where it enters one that does. */
  readonly shown: Place;
  /** Where it enters the file of the analysis that found it, if it is not there already. */
  readonly entry: Place | undefined;
  /** The fault is in a wrapper, and only for what one call gives it. It is shown at that call. */
  readonly isOfCaller: boolean;
  readonly subject: Entity | undefined;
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

/** The one answer to "which file reports it?". The subjects are all that have the fault. */
export function locate(fault: Fault, subjects: readonly (Entity | undefined)[], file: FileAnalysis): Location[] {
  const place = placeOf(fault);
  const [subject] = subjects;
  const { sources } = file.model.view.project;
  const isOwn = ({ module }: Place): boolean => module === file.module;
  const isShowing = (one: Place): boolean => isOwn(one) || sources.has(one.module.path);
  const calls =
    !fault.isInPlace && isSomeCallsOnly(place, subjects, file)
      ? subjects.flatMap((one) => outerCallOf(one, place) ?? [])
      : [];
  if (calls.length > 0 && calls.length === subjects.length && calls.every(isShowing)) {
    return calls.map((shown, index) => ({
      fault: place,
      shown,
      entry: undefined,
      isOfCaller: true,
      subject: subjects[index],
    }));
  }
  const trail = [place, ...trailOf(fault.at), ...callsTo(subject)];
  const shown = trail.find(isShowing);
  const entry = shown && !isOwn(shown) ? trail.find(isOwn) : undefined;
  return shown ? [{ fault: place, shown, entry, isOfCaller: false, subject }] : [];
}

/** Whether a fault stands in a wrapper, and other calls of that wrapper do not have it. */
function isSomeCallsOnly(place: Place, subjects: readonly (Entity | undefined)[], file: FileAnalysis): boolean {
  const [subject] = subjects;
  if (subject?.kind !== 'request' || place.module !== subject.at.module) return false;
  const isInWrapper = ownerOf(place.node).type !== 'Program';
  return isInWrapper && (file.shared(activationsBySite).get(subject.at.node) ?? 0) > subjects.length;
}

function activationsBySite({ requests }: FileAnalysis): Map<Node, number> {
  const counts = new Map<Node, number>();
  for (const { at } of requests) counts.set(at.node, (counts.get(at.node) ?? 0) + 1);
  return counts;
}

/** The outermost call that leads to a request from another file than that of the fault. */
function outerCallOf(subject: Entity | undefined, { module }: Place): Place | undefined {
  return callsTo(subject).findLast((call) => call.module !== module);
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

/** The places that lead to an entity, innermost first. */
function callsTo(entity: Entity | undefined): Place[] {
  if (!entity) return [];
  if (entity.kind === 'request') return [entity.at, ...callersOfFrame(entity.at.frame)];
  const { point } = entity.part;
  return [
    ...trailOf(entity.part),
    ...callersOfFrame(creatorOf(entity)),
    ...(point ? [point, ...callersOfFrame(point.frame)] : []),
  ];
}

function callersOfFrame(start: Frame | undefined): Place[] {
  const callers: Place[] = [];
  for (let frame = start; frame; frame = frame.caller?.frame ?? frame.parent) {
    if (frame.caller) callers.push(frame.caller);
  }
  return callers;
}

/** The piece of a node to underline: a chain's last call, and no more than a name for what spans lines. */
export function underlineOf({ node, module: { text } }: Place): Range {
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
