// Code of the project's own that gets at a request's body after the call that sends it.
import type { ProgramPoint } from '../evaluate/index.ts';
import type { Module, Node, Place } from '../syntax/module.ts';
import { isFunction, unwrap } from '../syntax/nodes.ts';
import { collectAt, namesKey, offsetsOf } from '../syntax/walk.ts';
import { getOrCreate } from '../util/maps.ts';

/** How a client is given such code from anywhere in a project, as by `axios.interceptors.request.use(…)`. */
export interface Installation {
  readonly marker: RegExp;
  /** The code that a node installs. */
  readonly codeIn: (node: Node) => Node | undefined;
}

const found = new WeakMap<Module, Map<Installation, Place[]>>();

function installedIn(module: Module, installation: Installation): Place[] {
  const byKind = getOrCreate(found, module, () => new Map());
  return getOrCreate(byKind, installation, () =>
    collectAt(module.ast, module, offsetsOf(new RegExp(installation.marker, 'g'), module), (node) => {
      const code = installation.codeIn(node);
      return code && { node: code, module };
    }),
  );
}

/** Whether one of a client's own hooks, or one that is installed, names some keys of the body. */
export function hooksName(
  keys: readonly string[],
  own: readonly Place[],
  installation: Installation,
  { module, frame }: ProgramPoint,
): boolean {
  const { project } = frame.evaluation;
  const modules = new Set([module, ...project.search(installation.marker).flatMap((file) => project.load(file) ?? [])]);
  return [...own, ...[...modules].flatMap((one) => installedIn(one, installation))].some(
    (code) => isFunction(unwrap(code.node)) && namesKey(code, keys),
  );
}
