// The strings that a test holds a name against, through constants, enums and imports.
import { Part, valueOf, type ObjectValue, type Source } from '../../evaluate/index.ts';
import { isKeyOfFallback } from '../../heuristics/handler-keys.ts';
import { readersOf, targetOf } from '../../syntax/bindings.ts';
import { callOf } from '../../syntax/calls.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { literalText, withWrappers } from '../../syntax/nodes.ts';
import { labelsOf, type NameTest } from './name-tests.ts';

export interface Label extends Place {
  readonly text: string;
  /**
   * - `branch`: it chooses the code that runs.
   * - `listed`: it is in a list or a table of data, which may well know more tools than one request has.
   * - `member`: it is a method or an export, which may be meant for other callers.
   */
  readonly role: 'branch' | 'listed' | 'member';
}

export interface Labels {
  readonly all: readonly Label[];
  /** The test may match other names too. */
  readonly isOpen: boolean;
}

export function readLabels(test: NameTest, source: Source): Labels {
  const { module } = source;
  if (test.table) return readTable(test, partsOf(test.table, source), source);
  const all: Label[] = [];
  let isOpen = false;
  for (const node of labelsOf(test, module)) {
    const literal = literalText(node);
    if (literal !== undefined) all.push({ text: literal, node, module, role: 'branch' });
    for (const { string, value } of literal === undefined ? partsOf(node, source) : []) {
      if (string !== undefined) all.push({ text: string, node, module, role: 'branch' });
      else isOpen ||= value.kind !== 'primitive';
    }
  }
  return { all: all.filter(({ text }) => text !== ''), isOpen };
}

function partsOf(node: Node, source: Source): Part[] {
  const value = valueOf(node, source);
  return value ? Part.of(value) : [];
}

function readTable(test: NameTest, tables: readonly Part[], { module }: Source): Labels {
  const all: Label[] = [];
  let isOpen = false;
  let holdsHandlers = false;
  for (const { value, items } of tables) {
    if (value.kind === 'object') {
      const target = targetOf(test.node);
      const isCalled = [test.node, ...(target ? readersOf(target, module) : [])].some(callOf);
      holdsHandlers ||= test.kind === 'lookup' && (isCalled || holdsFunctions(value));
      isOpen ||= value.open !== undefined;
      const ownRole = holdsHandlers ? 'branch' : 'listed';
      for (const [text, { key, inherited }] of value.entries) {
        const isWritten =
          !inherited && /^(?:Property|ArrayExpression|\w+Expression)$/.test(key.node.parent?.type ?? '');
        const role = !isWritten || isKeyOfFallback(text) ? 'member' : ownRole;
        all.push({ text, node: key.node, module: key.module, role });
      }
    } else {
      isOpen ||= value.kind !== 'array' || items.some(({ string }) => string === undefined);
      for (const { string: text, value: item } of items) {
        if (text !== undefined) all.push({ text, node: item.node, module: item.module, role: 'listed' });
      }
    }
  }
  return { all, isOpen };
}

function holdsFunctions({ entries }: ObjectValue): boolean {
  const [first] = entries.values();
  return first?.slot.value.kind === 'function';
}

/** Equal for labels that lead to the same code. */
export function branchOf({ node }: Label): unknown {
  let { parent } = withWrappers(node);
  if (parent?.type === 'SwitchCase') {
    const { cases } = parent.parent;
    return cases.slice(cases.indexOf(parent)).find(({ consequent }) => consequent.length > 0);
  }
  if (parent?.type !== 'BinaryExpression') return node;
  while (parent.parent.type === 'LogicalExpression') parent = parent.parent;
  return parent;
}
