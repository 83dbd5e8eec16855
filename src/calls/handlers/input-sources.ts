// Which variable holds the input, in a dispatcher that it is not traced to: the one from which the tools' parameters are read.
import type { Tool } from '../../sdks/types.ts';
import { accessPathOf, type AccessPath } from '../../syntax/access-paths.ts';
import { bindingOf } from '../../syntax/bindings.ts';
import type { Node } from '../../syntax/module.ts';
import { contains, functionAround, isFunction, staticKey, withWrappers } from '../../syntax/nodes.ts';
import { walk } from '../../syntax/walk.ts';
import { getOrCreate, mapUnder } from '../../util/maps.ts';
import type { Decision } from '../dispatch/decisions.ts';
import type { Dispatcher } from '../dispatch/dispatchers.ts';
import type { Run } from '../dispatch/run.ts';
import type { ToolSet } from '../dispatch/tool-sets.ts';
import type { InputEvent, InputTracer } from '../trace/input-tracer.ts';
import type { Detours } from '../trace/tracer.ts';
import { isNearParameter, parametersOf } from './parameters.ts';

/** How many tools with parameters are tried, and how many variables for each. */
const MOST_TOOLS = 6;
const MOST_CANDIDATES = 6;

const sources = new WeakMap<Dispatcher, Map<ToolSet, AccessPath | 'marked' | undefined>>();

export function inputSourceOf(dispatcher: Dispatcher, set: ToolSet): AccessPath | 'marked' | undefined {
  return getOrCreate(mapUnder(sources, dispatcher), set, () => {
    const samples: { run: Run; declared: ReadonlyMap<string, unknown> }[] = [];
    for (const tool of set.tools) {
      const name = tool.name.likely?.string;
      const declared = name === undefined ? undefined : parametersOf(tool)?.all;
      const run = declared?.size ? dispatcher.run(name) : undefined;
      if (run && declared && (run.branches.length > 0 || dispatcher.tests.length === 0)) {
        samples.push({ run, declared });
      }
      if (samples.length === MOST_TOOLS) break;
    }
    const scoreOf = (trace: (run: Run) => InputTracer | undefined): number =>
      samples.reduce((sum, { run, declared }) => {
        const keys = [...new Set(trace(run)?.reads.map(({ key }) => key))];
        const hits = keys.filter((key) => isNearParameter(key, declared)).length;
        return sum + hits - (keys.length - hits) / 2;
      }, 0);
    const isReached = ({ run: { input } }: (typeof samples)[number]): boolean =>
      input !== undefined && (input.mentions.some(input.isOwn) || input.reads.length > 0);
    const { kind } = dispatcher.mark;
    if (samples.some(isReached) || (dispatcher.isTraced && samples.length === 0)) return 'marked';
    const scored = distinct(samples.flatMap(({ run }) => run.branches.flatMap(candidatesIn)))
      .slice(0, MOST_CANDIDATES)
      .map((path) => ({ path, score: scoreOf((run) => traceFrom(path, run)) }));
    const [best] = scored.sort((a, b) => b.score - a.score);
    if (best && best.score > 0) return best.path;
    return kind === 'handler' || kind === 'request' || kind === 'reply' ? 'marked' : undefined;
  });
}

const detours = new WeakMap<AccessPath, Detours<InputEvent>>();

export function traceFrom(path: AccessPath, run: Run): InputTracer | undefined {
  const { root, keys } = path;
  const branch = run.branches.find(({ at }) => contains(outermostFunctionOf(at.node), root));
  if (!branch) return undefined;
  const tracer = run.traceInput(mapUnder(detours, path));
  // A local variable may be a copy with defaults.
  const isCopy = root.parent?.type === 'VariableDeclarator' && keys.length === 0;
  tracer.start(run.scenario.frameAt(root, branch.at.frame).at(root), { under: keys, isCopy });
  return tracer;
}

/** Whether a branch hands on any variable that may hold the input, or reads a parameter from one. */
export function mayTakeInput(run: Run, tool: Tool): boolean {
  const declared = parametersOf(tool)?.all;
  const paths = distinct(run.branches.flatMap(candidatesIn));
  const takes = (tracer: InputTracer | undefined): boolean =>
    !tracer || tracer.escapes.some(({ isOwn }) => isOwn) || tracer.reads.some(({ key }) => declared?.has(key));
  return paths.length > MOST_CANDIDATES || paths.some((path) => takes(traceFrom(path, run)));
}

function distinct(paths: readonly AccessPath[]): AccessPath[] {
  return [...new Map(paths.map((one) => [[...one.root.range, ...one.keys].join(), one])).values()];
}

function outermostFunctionOf(node: Node): Node {
  const owner = functionAround(node);
  return owner ? outermostFunctionOf(owner) : node;
}

/** The variables of the dispatcher that a branch uses, those that it hands on or reads from, and their members. */
function candidatesIn({ at, code, place }: Decision): AccessPath[] {
  const { module } = at;
  const nodes = isFunction(place.node) ? [at.node] : code.nodes;
  const owner = outermostFunctionOf(at.node);
  const name = accessPathOf(at.node, module);
  const found: AccessPath[] = [];
  for (const root of nodes) {
    walk(root, module, (node) => {
      const binding =
        node.type === 'Identifier' && staticKey(node.parent) !== node.name ? bindingOf(node, module) : undefined;
      if (!binding || !contains(owner, binding) || nodes.some((one) => contains(one, binding))) return;
      const own = accessPathOf(node, module);
      if (own.root !== name.root) {
        found.push({ root: binding, keys: [] });
        if (own.root !== binding) found.push({ ...own, keys: own.keys.slice(0, -1) });
        return;
      }
      // `call.input` beside `call.name`
      let outer: Node = node;
      for (
        let next = withWrappers(outer).parent;
        next?.type === 'MemberExpression';
        next = withWrappers(outer).parent
      ) {
        outer = next;
      }
      const keys = accessPathOf(outer, module).keys.slice(0, name.keys.length);
      if (keys.length < name.keys.length) found.push({ root: own.root, keys: [...name.keys.slice(0, -1), 'input'] });
      else if (keys.join() !== name.keys.join()) found.push({ root: own.root, keys });
    });
  }
  return found;
}

/** Whether a branch takes what the input is made from, as `raw` is after `const input = JSON.parse(raw)`. */
export function usesRelativeOf({ root }: AccessPath, branch: Decision): boolean {
  const { module } = branch.at;
  const source = root.parent?.type === 'VariableDeclarator' ? root.parent.init : undefined;
  const relatives = new Set<Node>([accessPathOf(branch.at.node, module).root]);
  if (source) walk(source, module, (node) => relatives.add(accessPathOf(node, module).root));
  return candidatesIn(branch).some((one) => relatives.has(one.root));
}
