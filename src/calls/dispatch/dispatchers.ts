// Groups the tests on a name into dispatchers.
import { Part, primitive, Slot, type Evaluation } from '../../evaluate/index.ts';
import { callOf } from '../../syntax/calls.ts';
import { textOf, type Module, type Node, type Place } from '../../syntax/module.ts';
import { nameOf, ownerOf } from '../../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../../syntax/walk.ts';
import { getOrCreate } from '../../util/maps.ts';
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
  readonly #spans: Partial<Record<keyof Fork, Span[]>> = {};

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
      if (fork) return fallbackOf(fork, module);
      // Calling a handler that is missing throws.
      return callOf(main.test.node)?.optional === false ? 'fails' : 'idle';
    }
    const forks = tests.flatMap(({ test, fork }) => (test.kind === 'equality' && fork ? fork : []));
    const branches = [...new Map(forks.map((fork) => [fork.matched[0] ?? fork, fork])).values()];
    const ends = branches.filter(({ unmatched }, index) => {
      const next = branches[index + 1]?.matched[0];
      return !next || !isWithin(next, spanOf(unmatched));
    });
    const fallbacks = ends.map((fork) => fallbackOf(fork, module));
    if (fallbacks.includes('fails')) return 'fails';
    return branches.length > 1 ? fallbacks.at(-1) : undefined;
  }

  /** The names that lead to code of their own. A table of data, or a list that is asked inside a case, handles none. */
  get handled(): string[] {
    const cases = spanOf(this.#main?.fork?.matched ?? []);
    const handles = ({ test, labels, fork }: Branching): boolean =>
      !test.table ||
      labels.holdsHandlers ||
      (fork !== undefined && !(this.#main?.test.kind === 'switch' && isWithin(test.node, cases)));
    return this.tests.filter(handles).flatMap(({ labels }) => labels.all.map(({ text }) => text));
  }

  /** Whether its branches run tools, and do not merely pick a label or an icon. */
  get runsTools(): boolean {
    return this.tests.some(
      ({ labels, fork }) => labels.holdsHandlers || (fork !== undefined && passesInput(fork.matched, this.module)),
    );
  }

  /** Whether a place runs only for names that a label has matched, or only for the others. */
  covers(side: keyof Fork, { node, module }: Place): boolean {
    return module === this.module && isWithin(node, (this.#spans[side] ??= this.#spansOf(side)));
  }

  #spansOf(side: keyof Fork): Span[] {
    const decisive = this.#main && side === 'unmatched' ? [this.#main] : this.tests;
    const spans = decisive.flatMap(({ test, labels, fork }) => {
      if (!fork || labels.isOpen) return [];
      // A `default` may stand between the cases.
      return test.kind === 'switch' ? fork[side].map(({ range }) => range) : spanOf(fork[side]);
    });
    const outermost: Span[] = [];
    for (const span of spans.sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
      if (span[0] >= (outermost.at(-1)?.[1] ?? 0)) outermost.push(span);
    }
    return outermost;
  }
}

type Span = readonly [number, number];

function spanOf(code: readonly Node[]): Span[] {
  const [first, last] = [code[0], code.at(-1)];
  return first && last ? [[first.range[0], last.range[1]]] : [];
}

/** The spans are in order and do not overlap. A dispatcher may have thousands. */
function isWithin({ range }: Node, spans: readonly Span[]): boolean {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((spans[middle]?.[0] ?? 0) <= range[0]) low = middle + 1;
    else high = middle;
  }
  return range[1] <= (spans[low - 1]?.[1] ?? -1);
}

export function dispatchersOf(flows: readonly NameFlow[], evaluation: Evaluation): Dispatcher[] {
  const groups = new Map<Node, Map<string, { flow: NameFlow; tests: [NameTest, ...NameTest[]] }>>();
  const seen = new Set<Node>();
  for (const flow of flows) {
    if (flow.kind !== 'test' || seen.has(flow.node)) continue;
    seen.add(flow.node);
    const bySubject = getOrCreate(groups, ownerOf(flow.node), () => new Map());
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

/** A label as a value that enters the linted file with its table, or with the call that leads to its dispatcher. */
export function partOfLabel(label: Label, dispatcher: Dispatcher): Part | undefined {
  const table = dispatcher.tests.find(({ labels }) => labels.all.includes(label))?.test.table;
  const entry = dispatcher.via[0] ?? { node: table ?? dispatcher.node, module: dispatcher.module };
  const value = primitive(label, label.text);
  return Part.of(value, undefined, { key: entry, slot: new Slot(entry, value) })[0];
}
