import { SELECTING_METHODS } from '../../syntax/iterations.ts';
import type { Node } from '../../syntax/module.ts';
import { nameOf } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { ProgramPoint } from '../frame.ts';
import { descend, LIMITS } from '../limits.ts';
import { candidatesOf, mapChoice } from '../values/choice.ts';
import { withSlots } from '../values/rewrites.ts';
import {
  Slot,
  tooLarge,
  unknown,
  type Container,
  type Entry,
  type History,
  type Item,
  type Value,
} from '../values/value.ts';
import { deadUsesAmong } from './dead-writes.ts';
import { changesOf, isAppliedByCaller, isGuardedByValue, mayChange, signatureOf } from './events.ts';
import { usesOf } from './flow.ts';
import { isRegistration, isThroughItem } from './loose-writes.ts';
import { emptied, overwritten, overwrittenObjects, unfollowed, writesAnyKey } from './lost-states.ts';
import { applyEvents, type Change } from './mutations.ts';
import { eventsBefore, isBeforeCreation, schedule, type Event } from './timeline.ts';
import { narrow, type Use } from './uses.ts';

/**
 * Gives a new object or list the writes that the program makes to it later, through whatever name. A call's result
 * and an import get those made on this side of the call or import, down to any depth.
 */
export function withWrites(value: Value, source: ProgramPoint, findUses?: () => readonly Use[]): Value {
  if (value.kind !== 'object' && value.kind !== 'array' && value.kind !== 'choice') return value;
  // What a call changes and gives back has the uses of that result already.
  if (!findUses && value.kind !== 'choice' && value.history?.writes.has(source.node)) return value;
  const isDeep = findUses !== undefined || !passesPartsOn(source.node, value);
  if (!isDeep && usesOf(source.node, source.frame).length === 0) return value;
  return track(
    value,
    findUses ?? (() => usesOf(source.node, source.frame)),
    source,
    isDeep,
    !findUses && value.kind !== 'choice',
  );
}

/** The parts of a literal are sources of their own, and so are the items that a `filter` or a `slice` hands on. */
function passesPartsOn(node: Node, value: Value): boolean {
  if (node.type !== 'CallExpression') return node.type === 'ObjectExpression' || node.type === 'ArrayExpression';
  const isBuiltIn = candidatesOf(value).every((one) => one.value.node === node);
  return isBuiltIn && SELECTING_METHODS.has(nameOf(node.callee) ?? '');
}

function track(
  value: Value,
  findUses: () => readonly Use[],
  source: ProgramPoint,
  isDeep: boolean,
  isWhole = false,
): Value {
  return mapChoice(value, (single) => {
    if (single.kind !== 'object' && single.kind !== 'array') return single;
    if (overwrittenObjects.has(single)) return single;
    const uses = findUses();
    return uses.length === 0 ? single : withHistory(single, uses, source, isDeep, isWhole);
  });
}

/** `isWhole` says that `base` is the value of `source`, and no part or candidate of that. */
function withHistory(
  base: Container,
  uses: readonly Use[],
  source: ProgramPoint,
  isDeep: boolean,
  isWhole: boolean,
): Container {
  const possible = uses.filter(
    (use) => mayChange(use) && !base.history?.writes.has(use.node) && !isAppliedByCaller(use, source.frame),
  );
  const reachesInside = isDeep && uses.some((use) => use.kind === 'part' || (use.kind === 'escape' && mayChange(use)));
  if (possible.length === 0 && !reachesInside) return base;
  if (possible.some((use) => use.kind === 'escape' && use.isLost)) {
    // A registry that the whole program passes around is no likelier than an injected one to repair its tools.
    return emptied(base, {
      ...tooLarge(base),
      isRewritten: base.kind !== 'object' || base.node.type !== 'NewExpression',
    });
  }

  const original = base.original ?? base;
  let tracker = new PartTracker(uses, source);
  const inside = (state: Container): Container => (reachesInside ? tracker.track(state) : state);
  if (possible.length === 0 && !base.history) return { ...inside(base), original };

  const isTested = isWhole && !base.history && possible.some((use) => isGuardedByValue(use, uses));
  const dead = isTested ? deadUsesAmong(uses, possible, source, () => inside(base)) : undefined;
  const changing = dead ? possible.filter((use) => !dead.has(use)) : possible;
  if (dead?.size) {
    tracker = new PartTracker(
      uses.filter((use) => !dead.has(use)),
      source,
    );
  }

  // What may overwrite any key at any time leaves nothing certain, so the other writes need no following.
  const blanket = base.kind === 'object' && changing.find((use) => writesAnyKey(use) && !isRegistration(base, use));
  if (blanket) return overwritten(base, blanket);

  const { evaluation } = source.frame;
  const plan = (): Event<Change>[] | undefined => {
    if (evaluation.isOverdrawn) return undefined;
    const changes = changing.flatMap((use) => changesOf(use, uses, source));
    return changes.length <= 1 || evaluation.spend(changes.length * LIMITS.frameSteps)
      ? schedule(changes, source)
      : undefined;
  };
  // What gets hold of a whole tree has the same uses for each of its parts.
  const isShared = changing.length === uses.length && !isWhole;
  const events = isShared
    ? getOrCreate(
        source.frame.once('events', source.node, () => new Map<unknown, ReturnType<typeof plan>>()),
        uses,
        plan,
      )
    : plan();
  if (!events) return inside(unfollowed(base, changing));
  // `for (const one of all) one.schema = {}` knows the object by another name, so what it stores lacks these uses.
  const storesUnseen = !reachesInside && changing.some(isThroughItem);
  const afterWrites = (changed: Container, before: Container): Container =>
    storesUnseen ? tracker.track(changed, slotsOf(before)) : inside(changed);
  const states = new Map<Container, Map<string, Container>>();
  const isFresh = !isDeep || source.node.type === 'CallExpression';
  const history: History = {
    writes: new Set([...(base.history?.writes ?? []), ...possible.map(({ node }) => node)]),
    at(reader) {
      const point = reader && isFresh && isBeforeCreation(reader, source) ? undefined : reader;
      if (point && events.length > 1 && !evaluation.spend(events.length)) return inside(unfollowed(base, changing));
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
        if (changed) byEvents.set(signature, (state = { ...afterWrites(changed, before), original, history }));
      }
      return state;
    },
  };
  return history.at(undefined);
}

/** Gives the parts of an object or list their uses. A part that is in several of its states is followed once. */
class PartTracker {
  readonly #tracked = new Map<Slot, readonly [key: string | undefined, slot: Slot]>();

  constructor(
    private readonly uses: readonly Use[],
    private readonly source: ProgramPoint,
  ) {}

  track(state: Container, except?: ReadonlySet<Slot>): Container {
    return withSlots(state, (slot, key) => {
      if (slot.isPlain || except?.has(slot)) return slot;
      const known = this.#tracked.get(slot);
      if (known && known[0] === key) return known[1];
      const own = new Slot(slot, () => track(slot.value, () => narrow(this.uses, key), this.source, true));
      this.#tracked.set(slot, [key, own]);
      return own;
    });
  }
}

function slotsOf(state: Container): Set<Slot> {
  return new Set(
    Array.from(state.kind === 'array' ? state.items : state.entries.values(), ({ slot }: Item | Entry) => slot),
  );
}
