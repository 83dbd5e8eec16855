// Searches for the uses of a value. They lead into each other, and may come back to one that is still open.
import type { Node } from '../../syntax/module.ts';
import { appendTo } from '../../util/maps.ts';
import { spendSmallStep } from '../budget.ts';
import { descend, LIMITS } from '../limits.ts';
import { loosened, lostAt, NO_USES, type Site, type Use } from './uses.ts';

/** Thrown, so that no value is remembered with only some of its writes. */
const UNFINISHED = new Error('A value needs the result of a search that is still open.');

/** How often a search that leads back to itself is repeated with what it has found so far. */
const MOST_ROUNDS = 4;

/** The searches of one evaluation, and what they may still spend. */
export class Searches {
  readonly byKey = new Map<object, Search>();
  /** How many are open, one inside the other. */
  open = 0;
  /** The outermost open search that the present one has run into. */
  lowestCycle = Infinity;
  /** The searches below this level wait for the value that is being evaluated. */
  waiting = 0;
  /** The uses that were found for an open search only, and could not be kept. */
  discarded = 0;
  copiesLeft: number = LIMITS.copiedUses;

  renew(): void {
    this.copiesLeft = LIMITS.copiedUses;
  }

  /** Evaluates something on behalf of the open searches. Undefined if that depends on their results. */
  aside<T>(compute: () => T): T | undefined {
    const { waiting } = this;
    this.waiting = this.open;
    try {
      return compute();
    } catch (error) {
      if (error !== UNFINISHED) throw error;
      return undefined;
    } finally {
      this.waiting = waiting;
    }
  }
}

/** Finds uses once. */
export class Search {
  #found = NO_USES;
  #isDone = false;
  #isCyclic = false;
  #level: number | undefined;

  /** It is over, and no use that it found concerns what the value holds. */
  foundNothingInside = false;

  run(site: Site, find: () => readonly Use[]): readonly Use[] {
    if (this.#isDone) return this.#found;
    const { searches } = site.evaluation;
    if (this.#level !== undefined) {
      if (this.#level < searches.waiting) throw UNFINISHED;
      searches.lowestCycle = Math.min(searches.lowestCycle, this.#level);
      this.#isCyclic = true;
      return this.#found;
    }
    spendSmallStep();
    if (searches.open === 0) searches.discarded = 0;
    const outerCycle = searches.lowestCycle;
    const level = (this.#level = searches.open++);
    searches.lowestCycle = Infinity;
    try {
      const found = this.#settle(searches, find) ?? lostAt(site);
      // What was found while an outer search was open lacks some of that search's uses.
      if (searches.lowestCycle < level) searches.discarded += 1 + found.length;
      else {
        this.#found = found;
        this.#isDone = true;
        this.foundNothingInside = found.every(({ kind }) => kind === 'read');
        searches.lowestCycle = Infinity;
      }
      return found;
    } finally {
      searches.lowestCycle = Math.min(searches.lowestCycle, outerCycle);
      searches.open -= 1;
      this.#level = undefined;
    }
  }

  /** After `node.self = node`, what is done with `node.self` is done with `node`, which only a further round shows. */
  #settle(searches: Searches, find: () => readonly Use[]): readonly Use[] | undefined {
    for (let round = 0; round < MOST_ROUNDS && searches.discarded < LIMITS.uses; round += 1) {
      const found = descend(find);
      if (!found || found.length > LIMITS.uses) return undefined;
      if (!this.#isCyclic) return found;
      const added = this.#found.length === 0 ? found : loosened(newAmong(found, this.#found));
      this.#found = [...this.#found, ...added];
      if (!added.some(({ kind }) => kind === 'part' || kind === 'escape')) return this.#found;
    }
    return undefined;
  }
}

function newAmong(found: readonly Use[], known: readonly Use[]): Use[] {
  const byNode = new Map<Node, Use[]>();
  for (const use of known) appendTo(byNode, use.node, use);
  return found.filter(({ kind, node }) => !byNode.get(node)?.some((use) => use.kind === kind));
}
