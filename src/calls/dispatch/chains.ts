// A `switch`, or a run of `if`s on one subject, indexed by its labels so that any number of tools costs one pass.
import type { TSESTree } from '@typescript-eslint/utils';
import { stringOf, valueOf, type Source } from '../../evaluate/index.ts';
import { isEquality } from '../../syntax/access-paths.ts';
import { isSameAccess } from '../../syntax/accesses.ts';
import { alwaysExits } from '../../syntax/jumps.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { literalText, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { appendTo } from '../../util/maps.ts';
import { firstNotBefore, type Span } from '../../util/ranges.ts';

export interface Arm {
  /** The statements that it runs first. Cases without any share those of the next. */
  readonly code: readonly Node[];
  /** The last statement that may run once it is chosen, in a case that it falls into. */
  readonly end?: Node | undefined;
  /** From its first statement to that one. */
  readonly span: Span;
}

export interface Chain {
  readonly span: Span;
  /** The `switch`, or the last `if` that is a statement of its own. */
  readonly last: Node;
  readonly arms: readonly Arm[];
  readonly byLabel: ReadonlyMap<string, readonly { readonly arm: Arm; readonly label: Node }[]>;
  /** The `default` or the last `else`. */
  readonly fallback: Arm | undefined;
  /** The arms that keep the fallback from running. */
  readonly rivals: ReadonlySet<Arm>;
  /** Every label is a known string. */
  readonly isClosed: boolean;
}

/** The chain that starts with the test of a subject. */
export function chainAt(subject: Node, source: Source): Chain | undefined {
  let test = withWrappers(subject).parent;
  if (isEquality(test)) {
    do test = withWrappers(test).parent;
    while (test?.type === 'LogicalExpression' && test.operator === '||');
    if (test?.type !== 'IfStatement') return undefined;
  } else if (test?.type !== 'SwitchStatement') return undefined;
  const statement = test;
  return source.evaluation.frameOf(source.module).once('chain', subject, () => {
    return statement.type === 'SwitchStatement'
      ? chainOfSwitch(statement, source)
      : chainOfIfs(statement, subject, source);
  });
}

function indexed(labelled: readonly (readonly [Node, Arm])[], source: Source): Pick<Chain, 'byLabel' | 'isClosed'> {
  const byLabel = new Map<string, { arm: Arm; label: Node }[]>();
  let isClosed = true;
  for (const [label, arm] of labelled) {
    const value = label.type === 'Literal' ? undefined : valueOf(label, source);
    const text = literalText(label) ?? stringOf(value);
    if (text !== undefined) appendTo(byLabel, text, { arm, label });
    else isClosed &&= label.type === 'Literal' || value?.kind === 'primitive';
  }
  return { byLabel, isClosed };
}

function chainOfSwitch(statement: TSESTree.SwitchStatement, source: Source): Chain {
  const labelled: [Node, Arm][] = [];
  const [, after] = statement.range;
  let arm: Arm = { code: [], span: [after, after] };
  let fallback: Arm | undefined;
  for (const { test, consequent } of statement.cases.toReversed()) {
    const [first, last] = [consequent[0], consequent.at(-1)];
    if (first && last) {
      const end: Node = consequent.some(alwaysExits) ? last : (arm.end ?? last);
      arm = { code: consequent, end, span: [first.range[0], end.range[1]] };
    }
    if (test) labelled.push([unwrap(test), arm]);
    else fallback = arm;
  }
  const arms = new Set(labelled.reverse().map(([, one]) => one));
  const span: Span = [statement.discriminant.range[1], after];
  return { span, last: statement, arms: [...arms], fallback, rivals: arms, ...indexed(labelled, source) };
}

function chainOfIfs(head: TSESTree.IfStatement, subject: Node, source: Source): Chain | undefined {
  const labelsIn = (node: Node | null | undefined): Node[] | undefined =>
    node?.type === 'IfStatement' ? labelsComparedWith(subject, node.test, source.module) : undefined;
  if (!labelsIn(head)) return undefined;
  const siblings = statementsAfter(head);
  const labelled: [Node, Arm][] = [];
  const arms: Arm[] = [];
  const armOf = (node: Node): Arm => ({ code: [node], span: node.range });
  for (let index = 0, last: Node = head; ; index += 1) {
    const first = arms.length;
    let link: Node | null = last;
    for (let labels = labelsIn(link); labels && link?.type === 'IfStatement'; labels = labelsIn(link)) {
      const arm = armOf(link.consequent);
      arms.push(arm);
      for (const label of labels) labelled.push([label, arm]);
      link = link.alternate;
    }
    const next = siblings[index];
    if (link || !next || !labelsIn(next)) {
      const span: Span = [head.range[0], last.range[1]];
      const fallback = link ? armOf(link) : undefined;
      return { span, last, arms, fallback, rivals: new Set(arms.slice(first)), ...indexed(labelled, source) };
    }
    last = next;
  }
}

/** The labels of `name === 'a' || name === 'b'`. Undefined for a test that asks anything else. */
function labelsComparedWith(subject: Node, condition: Node, module: Module): Node[] | undefined {
  const labels: Node[] = [];
  const pending = [condition];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const test = unwrap(next);
    if (test.type === 'LogicalExpression' && test.operator === '||') pending.push(test.right, test.left);
    else {
      const sides = isEquality(test) && test.operator.startsWith('=') ? [test.left, test.right].map(unwrap) : [];
      const [label, other] = sides.filter((node) => !isSameAccess(node, subject, module));
      if (!label || other) return undefined;
      labels.push(label);
    }
  }
  return labels;
}

/** The statements of its block that follow one. */
export function statementsAfter(statement: Node): readonly Node[] {
  const all = statementsBeside(statement);
  return all.slice(firstNotBefore(all, ({ range }) => range[0] < statement.range[1]));
}

export function statementsBeside({ parent }: Node): readonly Node[] {
  if (parent?.type === 'SwitchCase') return parent.consequent;
  return parent?.type === 'BlockStatement' || parent?.type === 'Program' ? parent.body : [];
}
