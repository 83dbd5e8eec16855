import type { Node } from '../../syntax/module.ts';
import { contains, isFunction } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { Frame, ProgramPoint } from '../frame.ts';
import { guardAt, pathWithin, type Path } from '../interpret/paths.ts';
import { isSameTest, takesOtherBranch } from '../values/choice.ts';
import { ALWAYS, conjoin, type Guard } from '../values/guard.ts';

/** Something that happens to a value, with the conditions that it has beyond those of the value's creation. */
export type Event<T> = T & {
  readonly point: ProgramPoint;
  readonly when: readonly Guard[];
  /** Another event may come just before it, though it is listed later. */
  readonly isContested?: boolean;
  /** The innermost frame that leads both to it and to the creation. Its conditions are from there on. */
  readonly top?: Frame | undefined;
};

/** A point and the calls and loops that lead to it, outermost first. */
function traceOf(point: ProgramPoint): ProgramPoint[] {
  const trace = [point];
  for (let { caller } = point.frame; caller; caller = caller.frame.caller) trace.push(caller);
  return trace.reverse();
}

/** The point that leads to a point's frame: its call, or for unknown callers the place of its function. */
function above({ frame }: ProgramPoint): ProgramPoint | undefined {
  return frame.caller ?? frame.parent?.at(frame.scope);
}

/** The conditions on the way to a point once `top` runs. Those further out are costly, and tell no two events apart. */
function pathFrom(top: Frame | undefined, point: ProgramPoint): Path {
  const trace: ProgramPoint[] = [];
  for (let at: ProgramPoint | undefined = point; at; at = at.frame === top ? undefined : above(at)) trace.push(at);
  let path = ALWAYS;
  for (const { node, frame } of trace.reverse()) {
    const within = frame.once('path', node, () => pathWithin(node, frame));
    if (!within) return undefined;
    path = conjoin(frame === top ? path : conjoin(path, frame.when), within);
  }
  return path;
}

/** Negative if `a` is over before `b` is, positive if not, and nothing if they run under unrelated callers. */
function compare(a: ProgramPoint, b: ProgramPoint): number | undefined {
  if (a.frame === b.frame) return a.node === b.node ? 1 : compareNodes(a.node, b.node);
  const first = traceOf(a);
  const second = traceOf(b);
  for (const [level, left] of first.entries()) {
    const right = second[level];
    if (!right) return -1;
    if (left.frame !== right.frame) {
      return level === 0 ? compareRoots(left, right) : compareRounds(left.frame, right.frame);
    }
    if (left.node !== right.node) return compareNodes(left.node, right.node);
  }
  return 1;
}

function compareNodes(a: Node, b: Node): number {
  return a.range[1] - b.range[1] || b.range[0] - a.range[0];
}

/** A frame that stands for all rounds has no place among them. */
function compareRounds(a: Frame, b: Frame): number | undefined {
  const isFolded = ({ args, when }: Frame): boolean => !args && when.length > 0;
  return isFolded(a) || isFolded(b) || a.round === b.round ? undefined : a.round - b.round;
}

function compareRoots(a: ProgramPoint, b: ProgramPoint): number | undefined {
  if (precedes(a, b.frame) || setsUp(a, b.frame)) return -1;
  return precedes(b, a.frame) ? 1 : undefined;
}

/** Whether a point is over before a function exists that is called from code that is not followed. */
function precedes({ node, frame }: ProgramPoint, later: Frame): boolean {
  let outer = later.parent;
  while (outer && outer !== frame) outer = outer.parent;
  return outer !== undefined && node.range[1] <= later.scope.range[0];
}

/** Whether a point is part of loading a module or building an instance, which is done before others call in. */
function setsUp({ frame }: ProgramPoint, later: Frame): boolean {
  const { parent } = frame.scope;
  if (!parent) return later.module !== frame.module || !isInCallback(later);
  const isConstruction =
    parent.type === 'ClassBody' || (parent.type === 'MethodDefinition' && parent.kind === 'constructor');
  return isConstruction && frame.self === later.self;
}

/** Whether a frame lies in a function that is handed to a call, which may run it at once. */
function isInCallback(frame: Frame): boolean {
  let outermost = frame;
  for (let outer = frame.parent; outer; outer = outer.parent) if (isFunction(outer.scope)) outermost = outer;
  return outermost.scope.parent?.type === 'CallExpression';
}

/** Whether a reader comes before a value's creation, and so can only see one that an earlier round has finished. */
export function isBeforeCreation(reader: ProgramPoint, creation: ProgramPoint): boolean {
  return (compare(creation, reader) ?? 0) > 0 && !contains(creation.node, reader.node);
}

/** Puts things in the order in which they happen, and drops those that never do. */
export function schedule<T extends { readonly point: ProgramPoint; readonly when?: readonly Guard[] }>(
  happenings: readonly T[],
  creation: ProgramPoint,
): Event<T>[] {
  if (happenings.length === 0) return [];
  const outer = new Set<Frame>();
  for (let at: ProgramPoint | undefined = creation; at; at = above(at)) outer.add(at.frame);
  const creations = new Map<Frame | undefined, readonly Guard[]>();
  const ordered: Event<T>[] = [];
  const unordered: Event<T>[] = [];
  for (const happening of happenings) {
    let meeting: ProgramPoint | undefined = happening.point;
    while (meeting && !outer.has(meeting.frame)) meeting = above(meeting);
    const top = meeting?.frame;
    const path = pathFrom(top, happening.point);
    if (!path) continue;
    const created = path.length > 0 ? getOrCreate(creations, top, () => pathFrom(top, creation) ?? ALWAYS) : ALWAYS;
    if (takesOtherBranch(created, path)) continue;
    const own = path.filter((one) => !created.some((shared) => isSameTest(one, shared)));
    // What runs under an unknown caller, or in any round, may come at any time, so it must be able to override all the rest.
    const isUnordered = traceOf(happening.point).some(
      ({ frame }) => !frame.args && frame.when.some((one) => own.includes(one)),
    );
    (isUnordered ? unordered : ordered).push({ ...happening, top, when: conjoin(own, happening.when ?? ALWAYS) });
  }
  const inOrder = (a: Event<T>, b: Event<T>): number => compare(a.point, b.point) ?? 0;
  const all = [...ordered.sort(inOrder), ...unordered.sort(inOrder)];
  return unordered.length > 0 ? all.map((event) => ({ ...event, isContested: true })) : all;
}

/** The events that may have happened by a moment, without the conditions that hold there anyway. */
export function eventsBefore<T>(events: readonly Event<T>[], reader: ProgramPoint | undefined): readonly Event<T>[] {
  if (!reader || events.length === 0) return events;
  const paths = new Map<Frame | undefined, readonly Guard[]>();
  return events.flatMap((event) => {
    const { top } = event;
    const path = (): readonly Guard[] => getOrCreate(paths, top, () => pathFrom(top, reader) ?? ALWAYS);
    const shared = (one: Guard): boolean => path().some((other) => isSameTest(one, other));
    const order = compare(event.point, reader);
    // An earlier round of a loop that both are in comes before everything in this round.
    const recurs = event.when.some((one) => one.kind === 'repeated' && shared(one));
    const isPast = order !== undefined && order < 0;
    if (recurs && isPast && !takesOtherBranch(path(), event.when)) return [event];
    if (recurs || order === undefined) {
      const when = event.when.filter(({ kind }) => kind !== 'test' || !recurs);
      return [{ ...event, when: conjoin(when, guardAt('maybe', event.point.node, event.point.frame)) }];
    }
    if (!isPast) return [];
    if (!event.when.some(shared)) return [event];
    if (takesOtherBranch(path(), event.when)) return [];
    return [{ ...event, when: event.when.filter((one) => !shared(one)) }];
  });
}
