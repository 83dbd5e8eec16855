// A recursive function that cleans up a tree is not unrolled. It is summarised by the entries that it may change.
import { isRecursive } from '../../../syntax/callers.ts';
import { isCall } from '../../../syntax/calls.ts';
import type { Node, Place } from '../../../syntax/module.ts';
import { getOrCreate } from '../../../util/maps.ts';
import { framesAt } from '../../interpret/contexts.ts';
import { sampleOf, type Rewrite } from '../../values/rewrites.ts';
import type { FunctionValue, SingleValue } from '../../values/value.ts';
import { valueOf } from '../flow-calls.ts';
import type { EntryTest } from './changes.ts';
import { Reading } from './reading.ts';

/** The functions that one clean-up may be made of. */
const MOST_FUNCTIONS = 12;

export interface CleanUp extends Rewrite {
  /** It changes what it is given, and not only copies of that. */
  readonly isInPlace: boolean;
  /** The index of the argument that it gives back, be it as a copy. */
  readonly returned: number | undefined;
  /** It gives back that very argument on every path. */
  readonly isIdentity: boolean;
}

/** Undefined for a function that is not recursive, or that does more with its arguments than change some keys. */
export function cleanUpOf(target: FunctionValue, call: Place): CleanUp | undefined {
  if (!isRecursive(target.node, target.module)) return undefined;
  const { evaluation } = target.closure;
  const summarise = (key: Node, visitors: readonly FunctionValue[]): Summary | undefined => {
    const entry = evaluation
      .frameOf(target.module)
      .once('clean-up', key, () => new Lazy(() => new Summary(target, visitors)));
    return entry.value;
  };
  let summary = summarise(target.node, []);
  if (summary?.callsParameter && isCall(call.node)) {
    // `walk(schema, (node) => delete node.format)`
    const given = call.node.arguments.map((node) => valueOf(node, { module: call.module, evaluation }));
    const visitors = given.filter((value) => value?.kind === 'function');
    summary = visitors.length > 0 ? summarise(call.node, visitors) : undefined;
  }
  return summary?.isWhole ? summary : undefined;
}

/** Undefined while it is being computed. */
class Lazy<T> {
  #state: T | undefined;
  #isStarted = false;

  constructor(private readonly compute: () => T) {}

  get value(): T | undefined {
    if (this.#isStarted) return this.#state;
    this.#isStarted = true;
    try {
      return (this.#state = this.compute());
    } finally {
      this.#isStarted = this.#state !== undefined;
    }
  }
}

export class Summary implements CleanUp {
  isInPlace = false;
  /** All that its functions do with their arguments is accounted for. */
  isWhole = true;
  callsParameter = false;
  readonly returned: number | undefined;
  readonly isIdentity: boolean;
  readonly place: Place;
  /** Under a key, the tests for that key. Under `undefined`, those for any. */
  readonly tests = new Map<string | undefined, EntryTest[]>();
  readonly additions: (readonly [key: string, mayHappen: () => boolean])[] = [];
  readonly replacements: ((value: SingleValue) => boolean)[] = [];
  /** The keys whose values its recursive functions are called with. `undefined` stands for all keys. */
  readonly visited = new Set<string | undefined>();
  readonly #readings = new Map<Node, Reading>();
  readonly #verdicts = new Map<string, boolean>();
  #added: readonly string[] | undefined;

  constructor(target: FunctionValue, visitors: readonly FunctionValue[]) {
    this.place = target;
    const reading = this.read(target);
    this.returned = reading?.returned;
    this.isIdentity = reading?.isIdentity ?? false;
    for (const visitor of visitors) this.read(visitor);
  }

  read(target: FunctionValue): Reading | undefined {
    const known = this.#readings.get(target.node);
    if (known) return known;
    // What is found holds for every closure of the function.
    const [outer] = framesAt(target, { anchor: target.closure.evaluation.frameOf(target.module), folded: true });
    if (!outer || target.node.generator || this.#readings.size >= MOST_FUNCTIONS) {
      this.isWhole = false;
      return undefined;
    }
    const reading = new Reading(target.node, outer, this);
    this.#readings.set(target.node, reading);
    reading.run();
    return reading;
  }

  get added(): readonly string[] {
    return (this.#added ??= [...new Set(this.additions.flatMap(([key, mayHappen]) => (mayHappen() ? key : [])))]);
  }

  mayChange(key: string, value: SingleValue): boolean {
    if (!this.tests.has(key) && !this.tests.has(undefined)) return false;
    const sample = sampleOf(value);
    const id = `${key} ${sample.kind} ${sample.kind === 'primitive' ? typeof sample.value + String(sample.value) : ''}`;
    return getOrCreate(this.#verdicts, id, () =>
      [key, undefined].flatMap((one) => this.tests.get(one) ?? []).some((test) => test(key, sample)),
    );
  }

  get mayReplace(): Rewrite['mayReplace'] {
    if (this.replacements.length === 0) return undefined;
    return (value, key) => {
      const isVisited = value.kind !== 'primitive' || this.visited.has(key) || this.visited.has(undefined);
      return isVisited && this.replacements.some((test) => test(value));
    };
  }
}
