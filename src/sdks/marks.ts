// Where tool calls enter a program, as far as one file's syntax shows it.
import { Origin } from '../evaluate/index.ts';
import type { Module, Node } from '../syntax/module.ts';
import { offsetsOf, walkAt } from '../syntax/walk.ts';
import { getOrCreate } from '../util/maps.ts';
import { converseCalls, replies, testedBlocks, typedCalls } from './anthropic/marks.ts';
import { callBranches, callHandlers } from './mcp/marks.ts';
import { functionCalls } from './openai/marks.ts';
import type { Mark, Marker } from './types.ts';

const MARKERS: readonly Marker[] = [
  replies,
  testedBlocks,
  typedCalls,
  converseCalls,
  functionCalls,
  callHandlers,
  callBranches,
];
const HINTS = new RegExp(MARKERS.map(({ hint }) => hint.source).join('|'), 'g');

const marksByModule = new WeakMap<Module, readonly Mark[]>();
const originsByModule = new WeakMap<Module, ReadonlyMap<Node, Origin>>();

/** In the order of the source, those that hold others first. */
export function marksIn(module: Module): readonly Mark[] {
  return getOrCreate(marksByModule, module, () => {
    const marks = new Map<string, Mark>();
    const offsets = module.path.endsWith('.json') ? [] : offsetsOf(HINTS, module);
    walkAt(module.ast, module, offsets, (node) => {
      for (const marker of MARKERS) {
        const mark = marker.markOf(node, module);
        if (mark) getOrCreate(marks, [...mark.node.range, ...mark.name].join(), () => mark);
      }
    });
    return [...marks.values()];
  });
}

/** A block that is only tested gets no origin, since that would hold on the other side of the test too. */
export function originsIn(module: Module): ReadonlyMap<Node, Origin> {
  const find = (): [Node, Origin][] =>
    marksIn(module).flatMap((mark) =>
      mark.kind === 'reply' || mark.kind === 'call' ? [[mark.node, new Origin(mark)]] : [],
    );
  return getOrCreate(originsByModule, module, () => new Map(find()));
}

export function isMark(mark: unknown): mark is Mark {
  return typeof mark === 'object' && mark !== null && 'kind' in mark && 'name' in mark;
}
