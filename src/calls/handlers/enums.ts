// Comparisons of a parameter against the values that its `enum` lists.
import type { TSESTree } from '@typescript-eslint/utils';
import type { Frame, ProgramPoint } from '../../evaluate/index.ts';
import { initialiserOf } from '../../syntax/bindings.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { literalText, unwrap } from '../../syntax/nodes.ts';
import { someNode } from '../../syntax/walk.ts';
import { nearest } from '../../util/nearest.ts';
import { chainAt, type Arm } from '../dispatch/chains.ts';
import { leavesAlways, restAfter } from '../dispatch/forks.ts';
import { branchOf, readLabels, type Label, type Labels } from '../dispatch/labels.ts';
import { testOn } from '../dispatch/name-tests.ts';
import { SLIP } from '../dispatch/tool-sets.ts';
import { fallbackOf } from '../dispatch/work.ts';
import type { AccessFault } from './accesses.ts';
import type { Input } from './handlers.ts';
import type { ValueUse } from './values.ts';

export function enumFaultsOf(
  key: string,
  values: readonly string[],
  uses: readonly ValueUse[],
  input: Input,
): AccessFault[] {
  const shown = uses.flatMap(({ kind, at }) => (kind === 'text' ? at : []));
  const tests = uses.flatMap((use) => {
    const test = use.kind === 'compared' && input.isOwn(use.at) ? testOn(use.at.node) : undefined;
    return test ? { use, test, labels: readLabels(test, use.at.frame) } : [];
  });
  const tested = new Set(tests.flatMap(({ labels }) => labels.all.map(({ text }) => text)));
  return tests.flatMap(({ use, test, labels }) => {
    const { module, frame } = use.at;
    const defaults = use.defaults.map((node) => literalText(unwrap(node)));
    const own = new Set(labels.all.map(({ text }) => text));
    const missing = values.filter((value) => !own.has(value));
    const strangers = defaults.includes(undefined)
      ? []
      : labels.all.filter(({ text }) => !values.includes(text) && !defaults.includes(text));
    const branches = new Set(labels.all.filter(({ text }) => values.includes(text)).map(branchOf));
    const wrong = strangers.flatMap((label) => {
      const meant = nearest(label.text, missing, SLIP);
      // A function that is handed the value may have other callers, and a second label of a branch is an alias.
      const isTolerated = use.isPassed || branches.has(branchOf(label)) || isBesideValue(label, tests, values);
      const isSlip = meant !== undefined && (!isTolerated || !tested.has(meant));
      return isSlip || !isTolerated ? ({ key, kind: 'value', at: label, value: label.text, meant } as const) : [];
    });
    // A value that an earlier test takes out needs no case.
    const unhandled = missing.filter((value) => !tested.has(value) && !wrong.some(({ meant }) => meant === value));
    const isOpen =
      test.node.type !== 'SwitchStatement' ||
      labels.isOpen ||
      unhandled.length === 0 ||
      hasWorkingDefault(test.node, frame, shown, tests.length > 1);
    return isOpen
      ? wrong
      : [...wrong, { key, kind: 'case', at: { node: test.subject, module }, values: unhandled } as const];
  });
}

/** `unit === 'm' || unit === 'metres'` */
function isBesideValue(
  label: Label,
  tests: readonly { readonly labels: Labels }[],
  values: readonly string[],
): boolean {
  const branch = branchOf(label);
  return tests.some(({ labels }) => labels.all.some((one) => values.includes(one.text) && branchOf(one) === branch));
}

/** Without a `default`, what follows cases that all leave is one. After cases that only adjust something, the rest is. */
function hasWorkingDefault(
  statement: TSESTree.SwitchStatement,
  frame: Frame,
  shown: readonly ProgramPoint[],
  isOneOfSeveral: boolean,
): boolean {
  const chain = chainAt(unwrap(statement.discriminant), frame);
  if (!chain) return true;
  const nodes = chain.fallback?.code ?? (leavesAlways(chain) ? restAfter(statement) : []);
  if (nodes.length === 0) {
    return isOneOfSeveral || chain.fallback !== undefined || chain.arms.every((arm) => overrides(arm, frame.module));
  }
  const fallback = fallbackOf({ code: { nodes, frame }, at: frame.at(statement) }, shown);
  return fallback !== 'fails' && fallback !== 'names';
}

/** `case 'express': days = 1;` after `let days = 5`, which is the default. A `0`, a `''` or a `null` only holds the place. */
function overrides({ code }: Arm, module: Module): boolean {
  return someNode(code, module, (node) => {
    const initialiser = node.type === 'AssignmentExpression' ? initialiserOf(unwrap(node.left), module) : undefined;
    return initialiser !== undefined && !isPlaceholder(unwrap(initialiser));
  });
}

function isPlaceholder(node: Node): boolean {
  if (node.type === 'ArrayExpression') return node.elements.length === 0;
  if (node.type === 'ObjectExpression') return node.properties.length === 0;
  return node.type === 'Literal' ? !node.value : node.type === 'Identifier' && node.name === 'undefined';
}
