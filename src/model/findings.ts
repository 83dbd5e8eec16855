import {
  anchorOf,
  candidatesOf,
  evaluate,
  framesAt,
  framesOfCall,
  scopeOf,
  type Evaluation,
  type Frame,
  type ProgramPoint,
} from '../evaluate/index.ts';
import { schemaNodesOf } from '../schema/tree.ts';
import type { Entity } from '../sdks/types.ts';
import { callersOf } from '../syntax/callers.ts';
import { receiverOf, type Call } from '../syntax/calls.ts';
import type { Module, Node } from '../syntax/module.ts';
import { contains, isFunction, unwrap } from '../syntax/nodes.ts';
import { getOrCreate } from '../util/maps.ts';
import { sitesOf, type Site, type Sites } from './sites.ts';

/** What one site holds in one activation. */
export interface SiteResult {
  readonly entities: readonly Entity[];
  /** For a site in another file: the call in the linted file that leads there. */
  readonly entry?: ProgramPoint;
  /** For a site in another file: what it holds whoever calls it, which is that file's own business. */
  readonly baseline?: readonly Entity[];
}

/** How many calls may lie between the linted file and a site. */
const REGISTERING = /^(?:add|register)\w*Tools?$/;
const WRAPPER_LEVELS = 3;

/** Past this many calls of a function, their own callers are not looked for. */
const MOST_CALLS = 50;

/** Reads the sites of a file, and those of the wrappers and factories that it calls. */
export function readingsOf(
  module: Module,
  evaluation: Evaluation,
  { all, calls }: Pick<Sites, 'all' | 'calls'> = sitesOf(module),
): SiteResult[] {
  const collector = new ReadingCollector(module, evaluation);
  for (const site of all) collector.readSite(site);
  for (const call of calls) collector.readCall(call);
  return [...collector.readings.values()];
}

class ReadingCollector {
  /** A site and a frame that are reached in two ways count once. */
  readonly readings = new Map<SiteResult['entities'], SiteResult>();
  readonly #entities = new Map<Site, Map<Frame, SiteResult['entities']>>();

  constructor(
    private readonly module: Module,
    private readonly evaluation: Evaluation,
  ) {}

  /** A site of the linted file is read once for all callers, and for each only if a parameter matters. */
  readSite(site: Site): void {
    const { module, evaluation } = this;
    evaluation.refill();
    let frames = this.#framesForAnyCaller(site.node, module);
    for (const frame of frames) {
      const entities = this.#entitiesAt(site, frame);
      if (hasParameters(frame) && !needsArguments(frame)) entities.forEach(readDecidingParts);
    }
    if (!site.reader.ignoresCallers && frames.some(needsArguments)) {
      frames = framesAt({ node: site.node, module }, { anchor: evaluation.frameOf(module) });
    }
    for (const frame of frames) this.#add({ entities: this.#entitiesAt(site, frame) });
  }

  readCall(call: Call): void {
    this.evaluation.refill();
    for (const frame of this.#framesForAnyCaller(call, this.module)) this.#trace(call, frame, frame.at(call), 1);
  }

  #trace(call: Call, frame: Frame, entry: ProgramPoint, level: number): void {
    for (const callee of calleesOf(call, frame)) {
      const { all, calls } = sitesOf(callee.module);
      for (const site of all) {
        if (site.reader.ignoresCallers) continue;
        for (const inner of framesWithin(callee, site.node)) {
          const entities = this.#entitiesAt(site, inner);
          if (callee.module === this.module) this.#add({ entities });
          else this.#add({ entities, entry, baseline: this.#baselineOf(site, callee.module) });
        }
      }
      if (level === WRAPPER_LEVELS) continue;
      for (const next of calls) {
        for (const inner of framesWithin(callee, next)) this.#trace(next, inner, entry, level + 1);
      }
    }
  }

  #framesForAnyCaller(node: Node, module: Module): readonly Frame[] {
    return framesAt({ node, module }, { anchor: this.evaluation.frameOf(module), callers: 0 });
  }

  #baselineOf(site: Site, home: Module): readonly Entity[] {
    return this.#framesForAnyCaller(site.node, home).flatMap((frame) => this.#entitiesAt(site, frame));
  }

  #entitiesAt(site: Site, frame: Frame): readonly Entity[] {
    const byFrame = getOrCreate(this.#entities, site, () => new Map());
    return getOrCreate(byFrame, frame, () => {
      this.evaluation.refill();
      return site.reader.read(frame.at(site.node));
    });
  }

  #add(reading: SiteResult): void {
    if (!this.readings.has(reading.entities)) this.readings.set(reading.entities, reading);
  }
}

function hasParameters({ scope, parent }: Frame): boolean {
  return (isFunction(scope) && scope.params.length > 0) || (parent !== undefined && hasParameters(parent));
}

/** Values are computed when first read, so only reading them shows that a parameter supplies one. */
function readDecidingParts(entity: Entity): void {
  if (entity.kind === 'tool') {
    for (const { part } of entity.schema.present.flatMap(schemaNodesOf)) {
      part.field('type');
      part.field('required');
    }
  } else if (entity.kind === 'request') {
    entity.body.field('model');
    for (const part of ['tool_choice', 'thinking'].flatMap((key) => entity.body.field(key).present)) {
      part.field('type');
      part.field('name');
    }
  }
}

function needsArguments(frame: Frame | undefined): boolean {
  return frame !== undefined && (frame.needsArguments || needsArguments(frame.parent));
}

/** The frames that a call starts. For `new`, one that stands for all methods of the instance. */
function calleesOf(call: Call, frame: Frame): readonly Frame[] {
  const instancesOf = (node: Node): Frame[] =>
    candidatesOf(evaluate(node, frame)).flatMap(({ value }) => anchorOf(value) ?? []);
  if (call.type === 'NewExpression') return instancesOf(call);
  if (!frame.evaluation.spend()) return [];
  const callees = framesOfCall(call, frame).filter(({ round }) => round === 0);
  // What is registered with an instance is sent by its other methods.
  const registry = callees.length > 0 ? receiverOf(call, REGISTERING) : undefined;
  return registry && unwrap(registry).type === 'Identifier' ? [...callees, ...instancesOf(registry)] : callees;
}

/** The frames in which a node runs as part of a callee: inside it, or in a function of its file that it calls. */
function framesWithin(callee: Frame, node: Node): readonly Frame[] {
  const place = { node, module: callee.module };
  if (!callee.evaluation.spend()) return [];
  if (contains(callee.scope, node)) return framesAt(place, { anchor: callee, callers: 0 });
  if (!isCalledFrom(callee, node, WRAPPER_LEVELS)) return [];
  return framesAt(place, { anchor: callee }).filter((frame) => startsFrom(frame, callee));
}

function isCalledFrom(callee: Frame, node: Node, levels: number): boolean {
  for (let scope = scopeOf(node); scope.parent && levels > 0; scope = scopeOf(scope)) {
    const calls = isFunction(scope) ? callersOf(scope, callee.module).calls : [];
    if (calls.length > MOST_CALLS) return calls.some((call) => contains(callee.scope, call));
    if (calls.some((call) => contains(callee.scope, call) || isCalledFrom(callee, call, levels - 1))) return true;
  }
  return false;
}

function startsFrom(frame: Frame, origin: Frame): boolean {
  for (let step: Frame | undefined = frame; step; step = step.caller?.frame ?? step.parent) {
    if (step === origin) return true;
  }
  return false;
}
