import { callersOf } from '../../syntax/callers.ts';
import type { Node } from '../../syntax/module.ts';
import { contains, staticKey } from '../../syntax/nodes.ts';
import type { Frame, ProgramPoint } from '../frame.ts';
import { framesAt } from '../interpret/contexts.ts';
import { descend, LIMITS } from '../limits.ts';
import { mapChoice } from '../values/choice.ts';
import { ALWAYS, guard, type Guard } from '../values/guard.ts';
import { gap } from '../values/lists.ts';
import { Entries } from '../values/objects.ts';
import {
  Slot,
  tooLarge,
  unknown,
  type Container,
  type History,
  type ObjectValue,
  type UnknownValue,
  type Value,
} from '../values/value.ts';
import { usesOf } from './flow.ts';
import { applyEvents, type Change } from './mutations.ts';
import { eventsBefore, isBeforeCreation, schedule, type Event } from './timeline.ts';
import { changedMemberOf, narrow, type Use } from './uses.ts';

/**
 * Gives a new object or list the writes that the program makes to it later, through whatever name. A call's result
 * and an import get those made on this side of the call or import, down to any depth.
 */
export function withWrites(value: Value, source: ProgramPoint, findUses?: () => readonly Use[]): Value {
  if (value.kind !== 'object' && value.kind !== 'array' && value.kind !== 'choice') return value;
  // The parts of a literal are sources of their own.
  const isDeep =
    findUses !== undefined || (source.node.type !== 'ObjectExpression' && source.node.type !== 'ArrayExpression');
  if (!isDeep && usesOf(source.node, source.frame).length === 0) return value;
  return track(value, findUses ?? (() => usesOf(source.node, source.frame)), source, isDeep);
}

/** Each key of these may hold anything already, so a further write changes nothing that is known. */
const overwrittenObjects = new WeakSet<Container>();

function track(value: Value, findUses: () => readonly Use[], source: ProgramPoint, isDeep: boolean): Value {
  return mapChoice(value, (single) => {
    if (single.kind !== 'object' && single.kind !== 'array') return single;
    if (overwrittenObjects.has(single)) return single;
    const uses = findUses();
    return uses.length === 0 ? single : withHistory(single, uses, source, isDeep);
  });
}

function withHistory(base: Container, uses: readonly Use[], source: ProgramPoint, isDeep: boolean): Container {
  const changing = uses.filter(
    (use) =>
      (use.kind === 'write' || use.kind === 'escape') &&
      !base.history?.writes.has(use.node) &&
      !isAppliedByCaller(use, source.frame),
  );
  const reachesInside = isDeep && uses.some(({ kind }) => kind === 'part' || kind === 'escape');
  if (changing.length === 0 && !reachesInside) return base;

  if (changing.some((use) => use.kind === 'escape' && use.isLost)) return emptied(base, tooLarge(base));

  const original = base.original ?? base;
  const inside = (state: Container): Container => (reachesInside ? trackParts(state, uses, source) : state);
  if (changing.length === 0 && !base.history) return { ...inside(base), original };

  // What may overwrite any key at any time leaves nothing certain, so the other writes need no following.
  const blanket = changing.find(writesAnyKey);
  if (blanket && base.kind === 'object') return overwritten(base, blanket);

  const { evaluation } = source.frame;
  const changes = changing.flatMap((use) => changesOf(use, uses, source));
  if (changes.length > 1 && !evaluation.spend(changes.length * LIMITS.frameSteps)) return emptied(base, tooLarge(base));
  const events = schedule(changes, source);
  const states = new Map<Container, Map<string, Container>>();
  const isFresh = !isDeep || source.node.type === 'CallExpression';
  const history: History = {
    writes: new Set([...(base.history?.writes ?? []), ...changing.map(({ node }) => node)]),
    at(reader) {
      const point = reader && isFresh && isBeforeCreation(reader, source) ? undefined : reader;
      if (point && events.length > 1 && !evaluation.spend(events.length)) return emptied(base, tooLarge(base));
      const before = base.history?.at(point) ?? base;
      const applied = eventsBefore(events, point);
      const byEvents = states.get(before) ?? new Map<string, Container>();
      states.set(before, byEvents);
      const signature = signatureOf(applied, events);
      let state = byEvents.get(signature);
      if (!state) {
        // A write in a loop may read the very state that it helps to make.
        byEvents.set(signature, (state = emptied(before, unknown(base, 'it depends on itself'))));
        let changed: Container | undefined;
        try {
          changed = descend(() => applyEvents(before, applied));
        } finally {
          byEvents.delete(signature);
        }
        if (changed) byEvents.set(signature, (state = { ...inside(changed), original, history }));
      }
      return state;
    },
  };
  return history.at(undefined);
}

function writesAnyKey({ kind, node, module, loose, via = [] }: Use): boolean {
  const target = changedMemberOf(node);
  if (kind !== 'write' || target.type !== 'MemberExpression' || staticKey(target) !== undefined) return false;
  return loose === true || via.some(({ callee }) => contains(callee, node) && callersOf(callee, module).isRecursive);
}

function overwritten(object: ObjectValue, write: Use): ObjectValue {
  const entries = new Entries(object);
  entries.overwriteAny(write);
  for (const [key, entry] of entries.map) {
    // Only a plain value is still worth something, for recognising what the object was.
    if (entry.slot.node.type !== 'Literal') entries.map.delete(key);
  }
  const result = {
    ...object,
    entries: entries.map,
    open: entries.open,
    history: undefined,
    original: object.original ?? object,
  };
  overwrittenObjects.add(result);
  return result;
}

/** An object or list of which nothing is known. */
function emptied(state: Container, cause: UnknownValue): Container {
  const plain = { history: undefined, original: state.original ?? state };
  return state.kind === 'array'
    ? { ...state, ...plain, items: [gap(cause)] }
    : { ...state, ...plain, entries: new Map(), open: cause };
}

/** Equal for two readers who see the same events under the same conditions. */
function signatureOf(applied: readonly Event<Change>[], all: readonly Event<Change>[]): string {
  if (applied.every((event, index) => event === all[index])) return String(applied.length);
  let index = 0;
  const marks = applied.map(({ point, when }) => {
    while (all[index]?.point !== point) index += 1;
    return `${index}:${when.map((one) => all[index]?.when.indexOf(one)).join()}`;
  });
  return marks.join(';');
}

/** Whether the value is on its way out of a call, whose result gets this use with more precision. */
function isAppliedByCaller({ returnedBy }: Use, frame: Frame): boolean {
  for (let inner = frame; returnedBy && inner.caller; inner = inner.caller.frame) {
    if (inner.scope === returnedBy) return true;
  }
  return false;
}

function changesOf(use: Use, all: readonly Use[], source: ProgramPoint): (Change & { when: readonly Guard[] })[] {
  const isEscape = use.kind === 'escape';
  let anchor = source.frame;
  // What one round puts into an outer holder, any other round may change.
  while (use.keptIn && anchor.parent && !contains(anchor.scope, use.keptIn)) anchor = anchor.parent;
  const isLoose = use.loose === true || anchor !== source.frame;
  const frames = framesAt(use, { anchor, via: use.via ?? [], folded: isLoose || isEscape });
  const isUnsure = isLoose || isGuardedByValue(use, all);
  return frames.map((frame) => ({
    point: frame.at(use.node),
    isEscape,
    when: isUnsure ? [guard('maybe')] : ALWAYS,
  }));
}

/** Whether a write stands under a test of the value itself, as in `if (!list.some(…)) list.push(…)`. */
function isGuardedByValue({ node, module }: Use, all: readonly Use[]): boolean {
  for (let outer: Node | undefined = node.parent; outer; outer = outer.parent) {
    if (outer.type !== 'IfStatement') continue;
    const { test } = outer;
    if (all.some((use) => use.module === module && contains(test, use.node))) return true;
  }
  return false;
}

function trackParts(state: Container, uses: readonly Use[], source: ProgramPoint): Container {
  const tracked = (slot: Slot, key: string | undefined): Slot =>
    new Slot(slot, () => track(slot.value, () => narrow(uses, key), source, true));
  if (state.kind === 'array') {
    return { ...state, items: state.items.map((item) => ({ ...item, slot: tracked(item.slot, undefined) })) };
  }
  const entries = new Map(state.entries);
  for (const [key, entry] of entries) {
    entries.set(key, { ...entry, slot: tracked(entry.slot, state.collection ? undefined : key) });
  }
  return { ...state, entries };
}
