// Groups the tests on a name into dispatchers.
import type { Evaluation } from '../../evaluate/frame.ts';
import { textOf, type Module, type Node, type Place } from '../../project/module.ts';
import { nameOf, offsetsOf, walkAt } from '../../project/syntax.ts';
import { ownerOf } from './bindings.ts';
import { fallbackOf, forkOf, passesInput, type Fallback, type Fork } from './fallbacks.ts';
import { readLabels, type Label, type Labels } from './labels.ts';
import type { NameFlow } from './name-flows.ts';
import { labelsOf, testOn, type NameTest } from './name-tests.ts';

interface Branching {
  readonly test: NameTest;
  readonly labels: Labels;
  readonly fork: Fork | undefined;
}

/** All that one function tests one expression against. Its node is that expression, in the test that decides. */
export class Dispatcher implements Place {
  readonly node: Node;
  readonly tests: readonly Branching[];
  readonly labels: readonly Label[];
  readonly #main: Branching | undefined;

  constructor(
    tests: readonly [NameTest, ...NameTest[]],
    readonly module: Module,
    /** The calls that carry the name here, outermost first. */
    readonly via: readonly Place[],
    evaluation: Evaluation,
  ) {
    this.tests = tests
      .toSorted((a, b) => a.node.range[0] - b.node.range[0])
      .map((test) => ({ test, labels: readLabels(test, { module, evaluation }), fork: forkOf(test, module) }));
    this.labels = this.tests.flatMap(({ labels }) => labels.all);
    const switches = this.tests.filter(({ test }) => test.kind === 'switch');
    this.#main =
      switches.toSorted((a, b) => a.labels.all.length - b.labels.all.length).at(-1) ??
      this.tests.findLast(({ labels }) => labels.holdsHandlers);
    this.node = (this.#main?.test ?? this.tests[0]?.test ?? tests[0]).subject;
  }

  /** Nothing for tests that only single out some calls, such as one `if` without an `else`. */
  get fallback(): Fallback | undefined {
    const { module, tests } = this;
    const main = this.#main;
    if (main) {
      const table = main.test.table && textOf({ node: main.test.table, module });
      const guard = tests.find(
        ({ test, fork }) => fork && test.table && textOf({ node: test.table, module }) === table,
      );
      const fork = main.fork ?? guard?.fork;
      return fork ? fallbackOf(fork, module) : 'idle';
    }
    const forks = tests.flatMap(({ test, fork }) => (test.kind === 'equality' && fork ? fork : []));
    const ends = forks.filter((fork) => !forks.some((other) => other !== fork && startsIn(other, fork.unmatched)));
    const fallbacks = ends.map((fork) => fallbackOf(fork, module));
    if (fallbacks.includes('fails')) return 'fails';
    return new Set(forks.map(({ matched }) => matched[0])).size > 1 ? fallbacks.at(-1) : undefined;
  }

  /** Whether its branches run tools, and do not merely pick a label or an icon. */
  get runsTools(): boolean {
    return this.tests.some(
      ({ labels, fork }) => labels.holdsHandlers || (fork !== undefined && passesInput(fork.matched, this.module)),
    );
  }

  /** Whether a place runs only for names that a label has matched, or only for the others. */
  covers(side: keyof Fork, { node, module }: Place): boolean {
    const decisive = this.#main && side === 'unmatched' ? [this.#main] : this.tests;
    return (
      module === this.module &&
      decisive.some(({ labels, fork }) => fork && !labels.isOpen && isWithin(node, fork[side]))
    );
  }
}

function isWithin({ range }: Node, code: readonly Node[]): boolean {
  return code.some((one) => one.range[0] <= range[0] && range[1] <= one.range[1]);
}

function startsIn({ matched: [first] }: Fork, code: readonly Node[]): boolean {
  return first !== undefined && isWithin(first, code);
}

export function dispatchersOf(flows: readonly NameFlow[], evaluation: Evaluation): Dispatcher[] {
  const groups = new Map<Node, Map<string, { flow: NameFlow; tests: [NameTest, ...NameTest[]] }>>();
  const seen = new Set<Node>();
  for (const flow of flows) {
    if (flow.kind !== 'test' || seen.has(flow.node)) continue;
    seen.add(flow.node);
    const owner = ownerOf(flow.node);
    const bySubject = groups.get(owner) ?? new Map<string, { flow: NameFlow; tests: [NameTest, ...NameTest[]] }>();
    groups.set(owner, bySubject);
    const group = bySubject.get(textOf(flow));
    if (group) group.tests.push(flow.test);
    else bySubject.set(textOf(flow), { flow, tests: [flow.test] });
  }
  return [...groups.values()]
    .flatMap((bySubject) => [...bySubject.values()])
    .map(({ flow, tests }) => new Dispatcher(tests, flow.module, flow.via, evaluation));
}

const TESTS = /\bswitch\b|==\s*["'`]|(?:name|tool)\w*\s*(?:[!=]==?|\]|\)|as\b)/gi;

/** A file's tests that could be on a tool's name, wherever that comes from. This is syntax only. */
export function possibleTestsIn(module: Module): NameFlow[] {
  const flows: NameFlow[] = [];
  walkAt(module.ast, module, offsetsOf(TESTS, module), (node) => {
    const subject = subjectOf(node);
    const test = subject && testOn(subject);
    const name = test && nameOf(test.subject);
    if (test?.node !== node || name === undefined || name === 'type' || test.kind === 'membership') return;
    const labels = labelsOf(test, module);
    const isWorthReading =
      test.kind === 'switch' || /name|tool/i.test(name) || labels.some(({ type }) => type === 'Literal');
    if (isWorthReading && labels.length > 0) flows.push({ kind: 'test', test, node: test.subject, module, via: [] });
  });
  return flows;
}

function subjectOf(node: Node): Node | undefined {
  if (node.type === 'SwitchStatement') return node.discriminant;
  if (node.type === 'BinaryExpression') return node.left;
  if (node.type === 'MemberExpression') return node.computed ? node.property : undefined;
  return node.type === 'CallExpression' ? node.arguments[0] : undefined;
}
