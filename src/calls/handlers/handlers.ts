// The code that runs for a tool, wherever it is: a callback on the definition, a method, or a dispatcher's branch.
import type { ProgramPoint } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { Tool } from '../../sdks/types.ts';
import { bindingOf } from '../../syntax/bindings.ts';
import { isCall, receiverOf } from '../../syntax/calls.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { contains, isFunction, unwrap } from '../../syntax/nodes.ts';
import { walk } from '../../syntax/walk.ts';
import type { Dispatcher } from '../dispatch/dispatchers.ts';
import type { InputEscape, Read } from '../trace/input-tracer.ts';
import { returnsIn } from '../trace/results.ts';
import type { Code, Scenario } from '../trace/scenario.ts';
import { dispatchedHandlersOf } from './branches.ts';
import { callbackHandlersOf, methodOf } from './callbacks.ts';
import { parametersOf } from './parameters.ts';

export interface Handler {
  /** Its function, or the label of its branch. */
  readonly place: Place;
  /** What runs for this tool alone. The functions that it calls are not listed. */
  readonly code: readonly Code[];
  /** Tells which parts of that code a call of this tool reaches. */
  readonly scenario: Scenario;
  /** Missing for a callback or a method. */
  readonly dispatcher?: Dispatcher | undefined;
  /** Undefined if it is not known by which way the input gets there. */
  input(): Input | undefined;
}

/** What a handler does with its input. */
export interface Input {
  readonly reads: readonly Read[];
  /** The keys that it sets, or that its schema makes use of. */
  readonly settled: ReadonlySet<string>;
  /** The uses of the whole input, each of which may read any key. */
  readonly escapes: readonly InputEscape[];
  /** Where the input itself stands. */
  readonly mentions: readonly ProgramPoint[];
  isOwn(at: ProgramPoint): boolean;
}

export interface Handling {
  /** Several if the tool is served in several places. The first is the one to show. */
  readonly handlers: readonly Handler[];
  /** Why there is none, or why its input is not followed to the end. It completes "because …". */
  readonly problem: { readonly reason: string; readonly at: Place } | undefined;
}

const ESCAPES: Readonly<Record<InputEscape['how'], string>> = {
  unknown: 'its input goes whole to code that is not followed',
  kept: 'its input is returned or stored whole',
  spread: 'its input is spread',
  serialised: 'its input is serialised',
  computed: 'its input is read by a computed key',
};

/** Undefined for a tool that the API runs. */
export function handlingOf(tool: Tool, file: FileAnalysis): Handling | undefined {
  return tool.builtin?.runsOn === 'server' ? undefined : file.sharedFor(firstCopyOf(tool, file), findHandling);
}

/** A loop over `isOn ? all.filter(…) : all` registers each definition once for each candidate, with the same handler. */
function firstCopyOf(tool: Tool, file: FileAnalysis): Tool {
  const name = tool.name.only?.value;
  const site = tool.callback?.function.node;
  if (!name || !site || name.node.parent?.type !== 'Property') return tool;
  const copies = file.sharedFor(name, noTools);
  const keysOf = (one: Tool): string => [...(parametersOf(one)?.all.keys() ?? [])].join();
  const first = copies.find((one) => one.callback?.function.node === site && keysOf(one) === keysOf(tool));
  if (!first) copies.push(tool);
  return first ?? tool;
}

function noTools(): Tool[] {
  return [];
}

function findHandling(tool: Tool, file: FileAnalysis): Handling {
  const { callback } = tool;
  const dispatched = callback ? [] : dispatchedHandlersOf(tool, file);
  const carried = dispatched.length > 0 ? undefined : (callback ?? methodOf(tool));
  const handlers = carried ? callbackHandlersOf(carried, tool) : dispatched;
  return {
    handlers,
    get problem() {
      const at = carried?.function ?? tool.name.likely?.value ?? tool.part.value;
      if (handlers.length === 0) {
        return { at, reason: carried ? 'its handler comes from code that is not followed' : 'no handler was found' };
      }
      const inputs = handlers.map((handler) => handler.input());
      const [escape] = inputs.flatMap((input) => input?.escapes ?? []);
      if (escape) return { at: escape.at, reason: ESCAPES[escape.how] };
      const blind = handlers[inputs.indexOf(undefined)];
      return blind && { at: blind.place, reason: 'it is not known how its input reaches its handler' };
    },
  };
}

/** The expressions whose values a handler gives back: what it returns, or in a branch also what it assigns or pushes. */
export function resultsOf({ code, scenario }: Handler): ProgramPoint[] {
  return code.flatMap(({ nodes, frame }) => {
    if (nodes[0] === frame.scope) {
      return returnsIn(scenario, frame).filter(({ node }) => node.type !== 'ReturnStatement');
    }
    const results: Node[] = nodes.filter(({ type }) => type.endsWith('Expression'));
    const isOuter = (target: Node): boolean => {
      const binding = bindingOf(unwrap(target), frame.module);
      return binding !== undefined && !nodes.some((root) => contains(root, binding));
    };
    for (const root of nodes) {
      walk(root, frame.module, (node) => {
        const list = receiverOf(node, /^push$/);
        if (node.type === 'ReturnStatement' && node.argument) results.push(node.argument);
        else if (node.type === 'AssignmentExpression' && isOuter(node.left)) results.push(node.right);
        else if (list && isCall(node) && isOuter(list)) results.push(...node.arguments);
        return !isFunction(node);
      });
    }
    return [
      ...scenario.reached(
        results.sort((a, b) => a.range[0] - b.range[0]),
        frame,
      ),
    ];
  });
}
