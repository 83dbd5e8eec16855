// All uses of a value across the project, or why they cannot all be known.
//
// The evaluator's `usesOf` asks what may change a value, and passes over what it cannot follow. A proof must not, so
// here each construct is either followed or an obstacle.
import { dirname, isAbsolute } from 'node:path';
import { Evaluation } from '../../evaluate/index.ts';
import { isWithin } from '../../project/paths.ts';
import { ProjectView } from '../../project/view.ts';
import { LIBRARIES } from '../../sdks/index.ts';
import type { Place } from '../../syntax/module.ts';
import { spanOf } from '../../syntax/spans.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { Editor } from '../editor.ts';
import { Endpoints } from './endpoints.ts';
import { followExport } from './exports.ts';
import { followValue } from './expressions.ts';
import { Holding, type Entry, type Obstacle, type Path, type Role, type Tracer, type Use } from './holding.ts';
import { Importers } from './importers.ts';
import { followTarget } from './targets.ts';

/** Past any of these, not all uses are known. */
const TRACE_LIMITS = { holdings: 2000, path: 60, calls: 12 } as const;

export interface Trace {
  /** Every place where the value is. The first is the start, and `next` leads from each to the others. */
  readonly holdings: readonly Holding[];
  readonly uses: readonly Use[];
  /** Set if there may be more. */
  readonly obstacle: Obstacle | undefined;
}

export type TraceContext = Pick<Editor, 'file' | 'workspace' | 'cwd' | 'run'>;

/**
 * Traces what an expression holds under a path of keys, whether or not it has that yet. By default, the expression itself.
 * `follows` may deal with a holding in its own way, and then returns true.
 */
export function traceValue(
  start: Place,
  context: TraceContext,
  path: Path = [],
  follows?: (holding: Holding) => boolean,
): Trace {
  const tracer = new Search(context, start.module.path);
  tracer.hold(start, path, 'value', undefined);
  for (const holding of tracer.holdings.values()) {
    if (tracer.obstacle) break;
    if (!follows?.(holding)) FOLLOWERS[holding.role](holding);
  }
  const holdings = [...tracer.holdings.values()];
  return { holdings, uses: holdings.flatMap(({ uses }) => uses), obstacle: tracer.obstacle };
}

const FOLLOWERS: Readonly<Record<Role, (holding: Holding) => void>> = {
  value: followValue,
  target: followTarget,
  exports: followExport,
  commonJs: followExport,
};

class Search implements Tracer {
  readonly evaluation: Evaluation;
  readonly endpoints: Endpoints;
  readonly importers: Importers;
  readonly holdings = new Map<string, Holding>();
  obstacle: Obstacle | undefined;

  constructor({ file, workspace, cwd, run }: TraceContext, home: string) {
    const { project } = workspace;
    const folder = project.root === undefined && isAbsolute(home) ? folderAround(home, cwd) : undefined;
    // An evaluation of its own keeps the models from depending on files that only a proof reads.
    const create = (): Importers => new Importers(new Evaluation(new ProjectView(project), LIBRARIES), folder);
    this.importers = getOrCreate(
      workspace.shared(Search, folder, () => new WeakMap<object, Importers>()),
      run,
      create,
    );
    this.evaluation = this.importers.evaluation;
    this.evaluation.renew();
    this.endpoints = new Endpoints(workspace, file);
  }

  hold(place: Place, path: Path, role: Role, entry: Entry | undefined): Holding {
    const calls: string[] = [];
    for (let one = entry; one; one = one.outer) calls.push(spanOf(one.call));
    if (
      this.holdings.size > TRACE_LIMITS.holdings ||
      path.length > TRACE_LIMITS.path ||
      calls.length > TRACE_LIMITS.calls
    ) {
      this.giveUp({ reason: 'it has too many uses to follow' });
    }
    const key = JSON.stringify([spanOf(place), place.node.type, role, path, calls]);
    return getOrCreate(this.holdings, key, () => new Holding(this, place.node, place.module, path, role, entry));
  }

  giveUp(obstacle: Obstacle): void {
    this.obstacle ??= obstacle;
  }
}

/** What stands for the project of a file that is in no repository and no package. */
function folderAround(file: string, cwd: string): string {
  return isWithin(file, cwd) ? cwd : dirname(file);
}
