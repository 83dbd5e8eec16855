// A `switch`, or a run of `if`s on one subject, indexed by its labels so that any number of tools costs one pass.
import type { TSESTree } from '@typescript-eslint/utils';
import { descend, stringOf, valueOf, type Source } from '../../evaluate/index.ts';
import { isEquality } from '../../syntax/access-paths.ts';
import { isSameAccess } from '../../syntax/accesses.ts';
import { alwaysExits } from '../../syntax/jumps.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { literalText, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { appendTo } from '../../util/maps.ts';
import { firstNotBefore, type Range } from '../../util/ranges.ts';

export interface Arm {
  /** The statements that it runs first. Cases without any share those of the next. */
  readonly code: readonly Node[];
  /** The last statement that may run once it is chosen, in a case that it falls into. */
  readonly end?: Node | undefined;
  /** Its test asks for more than the label, so the code for other names may run too. */
  readonly isGuarded?: boolean;
  /** From its first statement, or from such a test, to that one. */
  readonly span: Range;
}

export interface Chain {
  readonly span: Range;
  /** The `switch`, or the last `if` that is a statement of its own. */
  readonly last: Node;
  readonly arms: readonly Arm[];
  readonly byLabel: ReadonlyMap<string, readonly { readonly arm: Arm; readonly label: Node }[]>;
  /** The `default` or the last `else`. */
  readonly fallback: Arm | undefined;
  /** The arms that keep the fallback from running. */
  readonly rivals: ReadonlySet<Arm>;
  /** The subjects of its later tests, which need no look of their own. */
  readonly subjects: ReadonlySet<Node>;
  /** Every label is a known string. */
  readonly isClosed: boolean;
}

/** The chain that starts with the test of a subject. */
export function chainAt(subject: Node, source: Source): Chain | undefined {
  let test = withWrappers(subject).parent;
  if (isEquality(test)) {
    do test = withWrappers(test).parent;
    while (test?.type === 'LogicalExpression' && test.operator !== '??');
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
  const span: Range = [statement.discriminant.range[1], after];
  return {
    span,
    last: statement,
    arms: [...arms],
    fallback,
    rivals: arms,
    subjects: new Set(),
    ...indexed(labelled, source),
  };
}

function chainOfIfs(head: TSESTree.IfStatement, subject: Node, source: Source): Chain | undefined {
  const comparisonsIn = (node: Node | null | undefined): Comparisons | undefined =>
    node?.type === 'IfStatement' ? comparisonsOf(subject, node.test, source.module) : undefined;
  if (!comparisonsIn(head)?.subjects.includes(subject)) return undefined;
  const siblings = statementsAfter(head);
  const labelled: [Node, Arm][] = [];
  const arms: Arm[] = [];
  const subjects = new Set<Node>();
  for (let index = 0, last: Node = head; ; index += 1) {
    const first = arms.length;
    let link: Node | null = last;
    for (let found = comparisonsIn(link); found && link?.type === 'IfStatement'; found = comparisonsIn(link)) {
      const { consequent, test } = link;
      const { isGuarded } = found;
      const arm: Arm = {
        code: [consequent],
        isGuarded,
        span: [(isGuarded ? test : consequent).range[0], consequent.range[1]],
      };
      arms.push(arm);
      for (const label of found.labels) labelled.push([label, arm]);
      for (const one of found.subjects) subjects.add(one);
      link = link.alternate;
    }
    const next = siblings[index];
    if (link || !next || !comparisonsIn(next)) {
      const span: Range = [head.range[0], last.range[1]];
      const fallback = link ? { code: [link], span: link.range } : undefined;
      const rivals = new Set(arms.slice(first).filter(({ isGuarded }) => !isGuarded));
      return { span, last, arms, fallback, rivals, subjects, ...indexed(labelled, source) };
    }
    last = next;
  }
}

interface Comparisons {
  readonly subjects: readonly Node[];
  readonly labels: readonly Node[];
  readonly isGuarded: boolean;
}

/** Those of `name === 'a' || name === 'b'`, also beside an `&&`. Undefined for a test that may hold for other names. */
function comparisonsOf(subject: Node, condition: Node, module: Module): Comparisons | undefined {
  const test = unwrap(condition);
  if (test.type === 'LogicalExpression') {
    const [left, right] = [test.left, test.right].map((side) => descend(() => comparisonsOf(subject, side, module)));
    const either = left ?? right;
    if (test.operator === '&&') return either && { ...either, isGuarded: true };
    if (test.operator !== '||' || !left || !right) return undefined;
    return {
      subjects: [...left.subjects, ...right.subjects],
      labels: [...left.labels, ...right.labels],
      isGuarded: left.isGuarded || right.isGuarded,
    };
  }
  const sides = isEquality(test) && test.operator.startsWith('=') ? [test.left, test.right].map(unwrap) : [];
  const subjects = sides.filter((node) => isSameAccess(node, subject, module));
  return subjects.length === 1
    ? { subjects, labels: sides.filter((node) => node !== subjects[0]), isGuarded: false }
    : undefined;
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
