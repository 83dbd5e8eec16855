import { framesOfCall } from '../evaluate/calls.ts';
import { candidatesOf } from '../evaluate/choice.ts';
import { anchorOf } from '../evaluate/classes.ts';
import { framesAt, scopeOf } from '../evaluate/contexts.ts';
import { evaluate } from '../evaluate/expressions.ts';
import type { Evaluation, Frame, Moment } from '../evaluate/frame.ts';
import { callersOf } from '../project/callers.ts';
import type { Call } from '../project/calls.ts';
import type { Module, Node } from '../project/module.ts';
import { contains, isFunction } from '../project/syntax.ts';
import { schemaNodesOf } from '../schema/tree.ts';
import type { Finding } from '../sdks/model.ts';
import { sitesOf, type Site } from './sites.ts';

/** What one site holds in one activation. */
export interface Reading {
  readonly findings: readonly Finding[];
  /** For a site in another file: the call in the linted file that leads there. */
  readonly entry?: Moment;
  /** For a site in another file: what it holds whoever calls it, which is that file's own business. */
  readonly baseline?: readonly Finding[];
}

const WRAPPER_LEVELS = 3;

/** Reads the sites of a file, and those of the wrappers and factories that it calls. */
export function readingsOf(module: Module, evaluation: Evaluation): Reading[] {
  const readings: Reading[] = [];
  const cache = new Map<Site, Map<Frame, readonly Finding[]>>();
  const findingsAt = (site: Site, frame: Frame): readonly Finding[] => {
    const byFrame = cache.get(site) ?? new Map<Frame, readonly Finding[]>();
    cache.set(site, byFrame);
    let findings = byFrame.get(frame);
    if (!findings) {
      evaluation.refill();
      byFrame.set(frame, (findings = site.reader.read(frame.at(site.node))));
    }
    return findings;
  };
  const genericFindings = (site: Site, home: Module): readonly Finding[] =>
    framesAt({ node: site.node, module: home }, { anchor: evaluation.frameOf(home), callers: 0 }).flatMap((frame) =>
      findingsAt(site, frame),
    );
  const added = new Set<readonly Finding[]>();
  const add = (reading: Reading): void => {
    if (!added.has(reading.findings)) readings.push(reading);
    added.add(reading.findings);
  };

  const anchor = evaluation.frameOf(module);
  const { all, calls } = sitesOf(module);
  for (const site of all) {
    evaluation.refill();
    const place = { node: site.node, module };
    let frames = framesAt(place, { anchor, callers: 0 });
    for (const frame of frames) {
      const findings = findingsAt(site, frame);
      if (hasParameters(frame) && !needsArguments(frame)) findings.forEach(readDecidingParts);
    }
    if (frames.some(needsArguments)) frames = framesAt(place, { anchor });
    for (const frame of frames) add({ findings: findingsAt(site, frame) });
  }

  const trace = (call: Call, frame: Frame, entry: Moment, level: number): void => {
    for (const callee of calleesOf(call, frame)) {
      const inner = sitesOf(callee.module);
      const framesOf = (node: Node): readonly Frame[] => framesWithin(callee, node);
      for (const site of inner.all) {
        for (const found of framesOf(site.node)) {
          const findings = findingsAt(site, found);
          add(
            callee.module === module
              ? { findings }
              : { findings, entry, baseline: genericFindings(site, callee.module) },
          );
        }
      }
      if (level < WRAPPER_LEVELS) {
        for (const next of inner.calls) for (const found of framesOf(next)) trace(next, found, entry, level + 1);
      }
    }
  };
  for (const call of calls) {
    evaluation.refill();
    for (const frame of framesAt({ node: call, module }, { anchor, callers: 0 })) trace(call, frame, frame.at(call), 1);
  }
  return readings;
}

function hasParameters({ scope, parent }: Frame): boolean {
  return (isFunction(scope) && scope.params.length > 0) || (parent !== undefined && hasParameters(parent));
}

/** Values are computed when first read, so only reading them shows that a parameter supplies one. */
function readDecidingParts(finding: Finding): void {
  if (finding.kind === 'tool') {
    for (const { part } of finding.schema.present.flatMap(schemaNodesOf)) {
      part.field('type');
      part.field('required');
    }
  } else if (finding.kind === 'request') {
    finding.body.field('model');
    for (const part of ['tool_choice', 'thinking'].flatMap((key) => finding.body.field(key).present)) {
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
  if (call.type === 'CallExpression')
    return frame.evaluation.spend() ? framesOfCall(call, frame).filter(({ round }) => round === 0) : [];
  return candidatesOf(evaluate(call, frame)).flatMap(({ value }) => anchorOf(value) ?? []);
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
    if (calls.length > 50) return calls.some((call) => contains(callee.scope, call));
    if (calls.some((call) => contains(callee.scope, call) || isCalledFrom(callee, call, levels - 1))) return true;
  }
  return false;
}

function startsFrom(frame: Frame, origin: Frame): boolean {
  for (let step: Frame | undefined = frame; step; step = step.caller?.frame ?? step.parent)
    if (step === origin) return true;
  return false;
}
