// A test of the very object whose writes are being worked out would be unknown, and so would all that stands under it:
// `for (const word of words) if (schema[word]) { … }`.
// So the function is first tried with the object as it is before those writes.
import { isLoop } from '../../syntax/jumps.ts';
import type { Node } from '../../syntax/module.ts';
import { contains, isFunction, ownerOf } from '../../syntax/nodes.ts';
import { appendTo } from '../../util/maps.ts';
import { Frame, type ProgramPoint } from '../frame.ts';
import { framesAt } from '../interpret/contexts.ts';
import { pathWithin } from '../interpret/paths.ts';
import { rewritten } from '../values/rewrites.ts';
import type { Container } from '../values/value.ts';
import type { Use } from './uses.ts';

const trials = new WeakSet<Frame>();

/** The uses that never happen, in the loops at the start of an object's life. `changing` are those that may change it. */
export function deadUsesAmong(
  all: readonly Use[],
  changing: readonly Use[],
  source: ProgramPoint,
  unwritten: () => Container,
): ReadonlySet<Use> {
  const { frame } = source;
  const dead = new Set<Use>();
  const writes = changing.filter((use) => use.kind !== 'escape' || !use.cleanUp);
  const isHere = ({ node, module, via, keptIn }: Use): boolean =>
    !via && !keptIn && module === frame.module && ownerOf(node) === frame.scope;
  if (!isFunction(frame.scope) || trials.has(frame) || !writes.every((use) => use.kind === 'write' && isHere(use))) {
    return dead;
  }
  // The writes of one statement, such as a loop, may come in any order, so they are dead together or not at all.
  const byStatement = new Map<Node, Use[]>();
  for (const use of writes) appendTo(byStatement, statementAround(use.node, frame.scope), use);
  let anchor: Frame | undefined;
  for (const [statement, uses] of [...byStatement].sort(([a], [b]) => a.range[0] - b.range[0])) {
    // Outside a loop, each write is held against the object by itself, which costs less.
    if (!isLoop(statement)) break;
    const trial = (anchor ??= trialOf(source, changing, unwritten()));
    const isLive = (use: Use): boolean =>
      framesAt(use, { anchor: trial }).some((one) => mayRun(one.at(use.node), trial));
    if (uses.some(isLive)) break;
    const inside = all.filter((use) => use.kind === 'part' && isHere(use) && contains(statement, use.node));
    for (const use of [...uses, ...inside.filter((one) => !isLive(one))]) dead.add(use);
  }
  return dead;
}

function trialOf({ node, frame }: ProgramPoint, changing: readonly Use[], object: Container): Frame {
  const trial = new Frame(frame.evaluation, frame.module, frame.scope, frame);
  let state = object;
  for (const use of changing) if (use.kind === 'escape' && use.cleanUp) state = rewritten(state, use.cleanUp);
  const history = { writes: new Set(changing.map((use) => use.node)), at: () => state };
  trial.values.set(node, { ...state, history });
  trials.add(trial);
  return trial;
}

/** Whether a point may be reached once an outer frame runs. */
function mayRun(point: ProgramPoint, outer: Frame): boolean {
  const { node, frame } = point;
  if (frame !== outer && frame.caller && !mayRun(frame.caller, outer)) return false;
  return pathWithin(node, frame) !== undefined;
}

function statementAround(node: Node, owner: Node): Node {
  let statement = node;
  while (statement.parent && statement.parent.parent !== owner && statement.parent !== owner) {
    statement = statement.parent;
  }
  return statement;
}
