// A place where calls enter the program, with all the code that they run through from there.
import {
  callableOf,
  candidatesOf,
  evaluate,
  frameOfCallable,
  framesAt,
  type Frame,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import type { FileModel } from '../../model/file-model.ts';
import { idOf } from '../../model/lineage.ts';
import { declaredNameOf } from '../../project/far-mentions.ts';
import { marksIn } from '../../sdks/marks.ts';
import type { Mark, ToolList } from '../../sdks/types.ts';
import { isCall } from '../../syntax/calls.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { contains, ownerOf, unwrap } from '../../syntax/nodes.ts';
import { stringsWith } from '../../syntax/strings.ts';
import { namesKey } from '../../syntax/walk.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { Held } from '../trace/held.ts';
import type { InputEvent } from '../trace/input-tracer.ts';
import { Scenario } from '../trace/scenario.ts';
import type { Detours, Tracer } from '../trace/tracer.ts';
import { DecidingTracer } from './deciding-tracer.ts';
import { readLabels, type Label, type Labels } from './labels.ts';
import type { NameTest } from './name-tests.ts';
import { NameTracer, type NameUse } from './name-tracer.ts';
import { Run } from './run.ts';

export class Dispatcher {
  readonly #runs = new Map<string | undefined, Run>();
  readonly #tagDetours: Detours<NameUse> = new Map();
  readonly #nameDetours: Detours<NameUse> = new Map();
  readonly inputDetours: Detours<InputEvent> = new Map();
  #handlers: readonly Frame[] | undefined;
  #tests: readonly LabelledTest[] | undefined;

  constructor(
    readonly mark: Mark,
    private readonly frame: Frame,
    /** False if only its labels show that it gets calls. */
    readonly isTraced: boolean,
    /** The lists whose calls it is seen to get. */
    readonly lists: readonly ToolList[] = [],
  ) {}

  /** What it does with a call of some name. Without a name, with any call. */
  run(name?: string): Run {
    return getOrCreate(this.#runs, name, () => {
      const { tag } = this.mark;
      const scenario = new Scenario(name === undefined ? undefined : this.run().scenario);
      this.frame.evaluation.renew(STEPS_FOR_A_RUN);
      const start = this.#startIn(scenario);
      // The field that tells a call from other things is settled like a name, which leaves out the code for those.
      if (tag) start(new DecidingTracer(scenario, tag.value, this.#tagDetours), { form: 'name', under: tag.path });
      const deciding = name === undefined ? undefined : new DecidingTracer(scenario, name, this.#nameDetours);
      const tracer = deciding ?? new NameTracer(scenario, this.#nameDetours);
      start(tracer, { form: 'name', under: this.mark.name });
      deciding?.finish();
      return new Run(this, scenario, tracer.events, deciding?.decisions.all ?? [], start);
    });
  }

  #startIn(scenario: Scenario): Start {
    const { node, kind } = this.mark;
    if (kind !== 'handler') {
      const at = scenario.own(this.frame).at(node);
      return (tracer, held) => tracer.start(at, kind === 'reply' ? { ...held, isReply: true } : held);
    }
    const frames = (this.#handlers ??= handlerFramesAt(this.frame.at(node))).map((frame) => scenario.own(frame));
    return (tracer, held) => {
      for (const frame of frames) tracer.bindArgument(frame, '0', held);
    };
  }

  /** Every test of the name, with the strings that it is held against. */
  get tests(): readonly LabelledTest[] {
    if (this.#tests) return this.#tests;
    const uses = this.run().uses.filter((use) => use.kind === 'test');
    const distinct = new Map(uses.map((use) => [use.node, use]));
    return (this.#tests = [...distinct.values()].map((at) => ({
      at,
      test: at.test,
      labels: readLabels(at.test, at.frame),
    })));
  }

  get labels(): Label[] {
    return this.tests.flatMap(({ labels }) => labels.all);
  }

  /** Whether the code that a call runs through sends results back, so that each call is due one. */
  get answers(): boolean {
    const { kind, module } = this.mark;
    const modules = new Set([module, ...this.run().uses.map((use) => use.module)]);
    return kind === 'handler' || kind === 'request' || [...modules].some(writesResults);
  }
}

/** What the evaluator may spend on the tests of one call. */
const STEPS_FOR_A_RUN = 50_000;

/** Starts a tracer where the calls enter. */
export type Start = <H extends Held>(tracer: Tracer<H, unknown>, held: H) => void;

export interface LabelledTest {
  readonly at: ProgramPoint;
  readonly test: NameTest;
  readonly labels: Labels;
}

const RESULT_TYPE = /tool_result/;

function writesResults(module: Module): boolean {
  const isConverse = module.text.includes('toolResult') && namesKey({ node: module.ast, module }, ['toolResult']);
  return isConverse || stringsWith(RESULT_TYPE, module).length > 0;
}

/** The frames of a request handler. Where a package's function wraps it, those of the function that this is given. */
export function handlerFramesAt({ node, frame }: ProgramPoint): Frame[] {
  const callables = candidatesOf(evaluate(node, frame)).flatMap(({ value }) => callableOf(value) ?? []);
  const wrapper = unwrap(node);
  if (callables.length > 0 || !isCall(wrapper)) return callables.map((one) => frameOfCallable(one, {}));
  return wrapper.arguments.flatMap((argument) => handlerFramesAt(frame.at(argument)));
}

/** Past this many activations, one dispatcher stands for them all. */
const MOST_ACTIVATIONS = 20;

const byModel = new WeakMap<FileModel, readonly Dispatcher[]>();

/** The dispatchers that start in a file. */
export function dispatchersOf(model: FileModel): readonly Dispatcher[] {
  return getOrCreate(byModel, model, () =>
    withoutRepeats(marksIn(model.module).flatMap((mark) => dispatchersAt(mark, model))),
  );
}

function dispatchersAt(mark: Mark, model: FileModel): Dispatcher[] {
  const { evaluation, module, requests, lists } = model;
  const anchor = evaluation.frameOf(module);
  evaluation.refill();
  if (mark.kind === 'handler' || mark.kind === 'request') {
    const listings = lists.filter(
      ({ destination, schemaKey }) => destination === 'claude' && schemaKey === 'inputSchema',
    );
    const frames = framesAt(mark, { anchor, callers: mark.kind === 'handler' ? 1 : 0 });
    // The frame for unknown callers comes first, and knows least.
    return frames.slice(-1).map((frame) => new Dispatcher(mark, frame, true, listings));
  }
  const frameFrom = (from: Frame): Frame => framesAt(mark, { anchor: from, folded: true })[0] ?? anchor;
  const all = requests.filter(
    ({ library, at }) => library.needsDispatcher === true && library.callFormat === mark.format && at.module === module,
  );
  if (mark.format && all.length === 0) return [];
  const own = all.filter(({ at }) => at.node === mark.node);
  const near = own.length > 0 ? own : all.filter(({ at }) => sharesFunction(at.node, mark.node));
  const senders = near.filter((request) => request.lists.some(({ part }) => !part.is(undefined)));
  if (own.length > 0 && senders.length === 0) return [];
  // A wrapper's callers may each bring tools and handlers of their own.
  const byTools = new Map<string, { frame: Frame; sent: ToolList[] }>();
  for (const { at, lists: sent } of senders) {
    const names = sent.flatMap(({ tools }) => tools.flatMap(({ name }) => name.all.map(({ value }) => idOf(value))));
    getOrCreate(byTools, [...new Set(names)].join(), () => ({ frame: frameFrom(at.frame), sent: [] })).sent.push(
      ...sent,
    );
  }
  if (byTools.size === 0 || byTools.size > MOST_ACTIVATIONS) return [new Dispatcher(mark, frameFrom(anchor), true)];
  return [...byTools.values()].map(({ frame, sent }) => new Dispatcher(mark, frame, true, sent));
}

/** Whether a mark is in the function that sends a request, or in a closure of that. */
function sharesFunction(request: Node, mark: Node): boolean {
  const owner = ownerOf(request);
  return owner.type === 'Program' ? !isNamed(ownerOf(mark)) : contains(owner, mark);
}

function isNamed(owner: Node): boolean {
  return declaredNameOf(owner) !== undefined;
}

/** A reply, the calls that are picked from it and a typed parameter that gets one all lead to the same tests. */
export function withoutRepeats(all: readonly Dispatcher[]): Dispatcher[] {
  const covered = new Map<Node, Set<ToolList | undefined>>();
  const rank = ({ mark, tests }: Dispatcher): number => tests.length * 2 + Number(mark.kind === 'reply');
  return all
    .toSorted((a, b) => rank(b) - rank(a))
    .filter(({ tests, lists }) => {
      const keys = lists.length > 0 ? lists : [undefined];
      const isRepeat = tests.length > 0 && tests.every(({ at }) => keys.every((key) => covered.get(at.node)?.has(key)));
      for (const { at } of tests) {
        for (const key of [...lists, undefined]) getOrCreate(covered, at.node, () => new Set()).add(key);
      }
      return !isRepeat;
    });
}
