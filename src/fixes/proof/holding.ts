// A place where a traced value is, whole or inside another, and the record of where it goes from there.
import type { Evaluation } from '../../evaluate/index.ts';
import { mayHoldSchema } from '../../heuristics/tool-words.ts';
import type { Module, Node, Place } from '../../syntax/module.ts';
import { contains } from '../../syntax/nodes.ts';
import type { Definition, Endpoints } from './endpoints.ts';
import type { Importers } from './importers.ts';

/** The keys that lead from a holder to the value. Empty for the value itself. */
export type Path = readonly string[];

/** The steps of a path that are no keys. */
export const STEP = {
  /** Any item of a list or a `Set`. */
  item: '\0item',
  /** A key that is computed. */
  any: '\0any',
  /** A key itself, of an object or a `Map`. */
  key: '\0key',
  /** Any value of a `Map`. */
  mapped: '\0mapped',
  /** What a function returns. */
  result: '\0result',
  /** What `new` makes of a class. */
  instance: '\0instance',
  /** What a text is the JSON of. */
  json: '\0json',
  /** What a library's helper was given, as in `betaTool(options)`. */
  wrapped: '\0wrapped',
} as const;

/**
 * - `sent`: it goes to Claude, or into an MCP listing.
 * - `logged`: it is printed on the console.
 * - `read`: the program takes the value itself out of its holder, or computes with it.
 * - `listed`: the program asks which keys the object around it has.
 * - `deleted`: the program removes it, or something that holds it.
 * - `typed`: a type is derived from it.
 */
export interface Use extends Place {
  readonly kind: 'sent' | 'logged' | 'read' | 'listed' | 'deleted' | 'typed';
}

/** Why not all uses can be known. */
export interface Obstacle {
  /** Completes "as ...". */
  readonly reason: string;
  readonly file?: string | undefined;
  readonly node?: Node | undefined;
}

/** A call whose argument has carried the value into a function, and which alone gets what that returns of it. */
export interface Entry {
  readonly call: Place;
  readonly callee: Place;
  readonly outer: Entry | undefined;
}

/**
 * - `value`: the node is an expression, a function or a class that has it. A class's body stands for `this`.
 * - `target`: the node is a name, a pattern or a member that is given it.
 * - `exports`, `commonJs`: the node is a program that exports it.
 */
export type Role = 'value' | 'target' | 'exports' | 'commonJs';

export interface Tracer {
  readonly evaluation: Evaluation;
  readonly endpoints: Endpoints;
  readonly importers: Importers;
  /** The one holding of that place, path and role. A new one is followed in its turn. */
  hold(place: Place, path: Path, role: Role, entry: Entry | undefined): Holding;
  giveUp(obstacle: Obstacle): void;
}

export class Holding implements Place {
  readonly next: Holding[] = [];
  readonly uses: Use[] = [];

  constructor(
    readonly tracer: Tracer,
    readonly node: Node,
    readonly module: Module,
    readonly path: Path,
    readonly role: Role,
    readonly entry: Entry | undefined,
  ) {}

  /** The tool that the node defines. */
  get definition(): Definition | undefined {
    return this.role === 'value' ? this.tracer.endpoints.definitionAt(this) : undefined;
  }

  /** The value goes on to a node of this file, or to a place in any. Without a path it does not. */
  pass(to: Node | Place, path: Path | undefined, role: Role = 'value', entry = this.entry): void {
    if (!path) return;
    const place = 'type' in to ? { node: to, module: this.module } : to;
    let open = entry;
    // Once it is kept outside a function, any call of that may return it.
    while (open && !(open.callee.module === place.module && contains(open.callee.node, place.node))) open = open.outer;
    this.next.push(this.tracer.hold(place, path, role, open));
  }

  use(kind: Use['kind'], node = this.node): void {
    this.uses.push({ kind, node, module: this.module });
  }

  escape(reason = 'it goes to code that is not followed'): void {
    this.tracer.giveUp({ reason, file: this.module.path, node: this.node });
  }

  /** Whether the holder may have the value under a key, or under an unknown one. */
  mayHave(key: string | undefined): boolean {
    const [step] = this.path;
    if (step === undefined || step === STEP.json || step === STEP.any || key === undefined) return true;
    if (step === STEP.wrapped) return mayHoldSchema(key) || this.path.includes(key);
    return step === STEP.item ? /^\d+$/.test(key) : step === key;
  }

  /** The rest of the path once a key is read, or an unknown one. Undefined if the value is not under it. */
  under(key: string | undefined): Path | undefined {
    if (!this.mayHave(key)) return undefined;
    const [step, ...rest] = this.path;
    const isOpaque = step === undefined || step === STEP.json || step === STEP.wrapped;
    if (isOpaque || rest.length === 0) this.use('read');
    return isOpaque ? undefined : rest;
  }

  /** The path behind each item that iteration gives. */
  inItems(): Path | undefined {
    return this.path[0] === STEP.mapped ? behind('1', this.under(undefined)) : this.under(undefined);
  }

  /** The program asks whether the holder has a key, or which keys it has. */
  list(key?: string): void {
    if (this.path.length < 2 ? this.mayHave(key) : this.path[0] === STEP.wrapped) this.use('listed');
  }
}

/** A path as seen from one step further out. */
export function behind(step: string, path: Path | undefined): Path | undefined {
  return path && [step, ...path];
}

/** All that some holdings lead to, without going past those at which to stop. */
export function reachFrom(starts: readonly Holding[], stopsAt?: (holding: Holding) => boolean): Holding[] {
  const reached = new Set(starts);
  for (const one of reached) for (const next of stopsAt?.(one) ? [] : one.next) reached.add(next);
  return [...reached];
}
