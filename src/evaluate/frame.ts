import type { ProjectView } from '../project/view.ts';
import type { Call } from '../syntax/calls.ts';
import type { Module, Node, Place } from '../syntax/module.ts';
import { Searches } from './effects/search.ts';
import { LIMITS } from './limits.ts';
import { ALWAYS, type Guard } from './values/guard.ts';
import type { Origin } from './values/origin.ts';
import { supplierOf, type ExternalValue, type SingleValue, type Slot, type Value } from './values/value.ts';

/** What the evaluator is told about code that it never reads. */
export interface Libraries {
  /** Whether an import is a library that needs no resolving and leaves its arguments as they are. */
  isKnown(specifier: string): boolean;
  /** Whether a call, judged by its spelling, only reads its arguments. */
  onlyReads(call: Call): boolean;
  /** Whether a call logs its arguments, so that the code behind it need not be read. */
  isLoggingCall?(call: Call, module: Module): boolean;
  /** Whether a function that cannot be read only looks at what a call gives it. */
  isInspecting?(callee: SingleValue | undefined, call: Call): boolean;
  /** Whether an unknown object's `get(key, fallback)` reads a setting. */
  isSettingsStore?(store: SingleValue, written: Place): boolean;
  /** Whether a call of unknown code is there to change what it is given. */
  isRewritingCall(call: Call, module: Module): boolean;
  /** The instance of a library's class that a parameter's type shows it to be. */
  instanceAt?(parameter: ProgramPoint): Value | undefined;
  /** Whether a condition or a loop's source, judged by its text, is worth any cost. Others get a glance. */
  matters(expression: string): boolean;
  /** The expressions and bindings of a file that hold a marked value, such as a reply. */
  originsIn?(module: Module): ReadonlyMap<Node, Origin>;
  /** The plain value that a step of a chain stands for, such as the result of a schema converter. */
  resultOf(step: ExternalValue): Value | undefined;
}

/** What an evaluation is to look at, beyond what imports lead to. */
export interface Scope {
  /** The files that it starts from. */
  readonly roots?: readonly Module[];
  /** The functions whose callers, and the classes whose instances, are looked for in all files. */
  readonly opened?: ReadonlySet<Node>;
  /** For each loop or callback that runs over an unknown list: the items that the list is presumed to hold. */
  readonly presumed?: ReadonlyMap<Node, (evaluation: Evaluation) => readonly Value[]> | undefined;
}

/** One reading of a program. It holds for as long as its view of the project is current. */
export class Evaluation {
  readonly searches = new Searches();
  readonly roots: readonly Module[];
  readonly opened: ReadonlySet<Node>;
  readonly presumed: Scope['presumed'];
  /** The functions and classes that would say more of a value that matters, were they opened. */
  readonly wanted = new Map<Node, Place>();
  /** Some value is unknown only because the steps were spent. */
  hasRunOut = false;
  readonly #modules = new Map<Module, Frame>();
  #steps: number = LIMITS.steps;
  #farCalls: number = LIMITS.farCalls;

  constructor(
    readonly project: ProjectView,
    readonly libraries: Libraries,
    { roots = [], opened = new Set(), presumed }: Scope = {},
  ) {
    this.roots = roots;
    this.opened = opened;
    this.presumed = presumed;
  }

  /** Takes note that a value matters, so that whoever supplies it is worth finding. */
  want(value: Value): void {
    const supplier = supplierOf(value.kind === 'object' ? (value.open ?? value) : value);
    if (supplier) this.wanted.set(supplier.node, supplier);
  }

  /** Gives the whole budget back, for a new round of questions. */
  renew(steps: number = LIMITS.steps): void {
    this.#steps = steps;
    this.#farCalls = LIMITS.farCalls;
    this.searches.renew();
  }

  frameOf(module: Module): Frame {
    let frame = this.#modules.get(module);
    if (!frame) this.#modules.set(module, (frame = new Frame(this, module, module.ast)));
    return frame;
  }

  /** Takes steps from the budget, and tells whether there were enough. */
  spend(steps = 1): boolean {
    if ((this.#steps -= steps) >= 0) return true;
    this.hasRunOut = true;
    return false;
  }

  /** The work that finishes a value after the budget has run out may itself multiply, and then has to stop too. */
  get isOverdrawn(): boolean {
    return this.#steps < -LIMITS.overdraft;
  }

  /** Takes the steps for the calls or rounds that a frame starts. */
  spendOnFrames({ depth }: Frame, count: number, stepsEach: number = LIMITS.frameSteps): boolean {
    return this.spend(count * stepsEach) && (depth < LIMITS.nearCalls || (this.#farCalls -= count) >= 0);
  }

  /** Keeps one extreme value from hiding a plain fault beside it. */
  refill(): void {
    this.#steps = Math.max(this.#steps, LIMITS.reserveSteps);
    this.#farCalls = Math.max(this.#farCalls, LIMITS.reserveFarCalls);
  }
}

/** A node as it runs in one activation. */
export interface ProgramPoint extends Place {
  readonly frame: Frame;
}

export interface Activation {
  /** The frame whose variables this one sees. */
  readonly parent?: Frame | undefined;
  /** The call or loop that started it. Missing when the function is called from code that is not followed. */
  readonly caller?: ProgramPoint | undefined;
  /** Missing when the arguments are unknown. A loop's item is its only argument. */
  readonly args?: readonly Slot[] | undefined;
  readonly self?: Slot | undefined;
  readonly when?: readonly Guard[];
  /** Orders the rounds of a loop or callback. */
  readonly round?: number;
  /** Makes it a frame that is set apart, as is every frame that it starts. */
  readonly scenario?: object | undefined;
}

/** One run of a module, of a function or of a loop's body. */
export class Frame {
  readonly parent: Frame | undefined;
  readonly caller: ProgramPoint | undefined;
  readonly args: readonly Slot[] | undefined;
  readonly self: Slot | undefined;
  readonly when: readonly Guard[];
  readonly round: number;
  /** How many calls and loops lead to it. */
  readonly depth: number;
  /** Set on frames that only one inquiry sees, so that what it assumes in them changes no value for anyone else. */
  readonly scenario: object | undefined;
  readonly origins: ReadonlyMap<Node, Origin> | undefined;
  /** The expressions and bindings whose values that inquiry has settled. */
  assumed: Map<Node, Value> | undefined;
  /** Set once an unknown parameter was needed, which makes the function's callers worth a look. */
  needsArguments = false;
  /** `null` while an expression is being evaluated. */
  readonly values = new Map<Node, Value | null | undefined>();
  #memo: Map<string, Map<unknown, unknown>> | undefined;

  constructor(
    readonly evaluation: Evaluation,
    readonly module: Module,
    readonly scope: Node,
    activation: Activation = {},
  ) {
    this.parent = activation.parent;
    this.caller = activation.caller;
    this.args = activation.args;
    this.self = activation.self;
    this.when = activation.when ?? ALWAYS;
    this.depth = this.caller ? this.caller.frame.depth + 1 : 0;
    this.round = activation.round ?? 0;
    this.scenario = activation.scenario ?? this.caller?.frame.scenario ?? this.parent?.scenario;
    this.origins = this.parent?.module === module ? this.parent.origins : evaluation.libraries.originsIn?.(module);
  }

  at(node: Node): ProgramPoint {
    return { node, module: this.module, frame: this };
  }

  /** Creates something once for each topic and key. One topic always holds one type. */
  once<T>(topic: string, key: unknown, create: () => T): T {
    this.#memo ??= new Map();
    let table = this.#memo.get(topic);
    if (!table) this.#memo.set(topic, (table = new Map()));
    const known = table.get(key);
    if (known !== undefined || table.has(key)) return known as T;
    const created = create();
    table.set(key, created);
    return created;
  }
}
