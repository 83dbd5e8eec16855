// The tests that a failure has to pass on its way to a result.
import type { ProgramPoint } from '../../evaluate/index.ts';
import { alwaysExits, jumpsOutOf } from '../../syntax/jumps.ts';
import type { Node } from '../../syntax/module.ts';
import { isFunction } from '../../syntax/nodes.ts';
import { inner } from './sources.ts';

export interface Condition {
  readonly test: ProgramPoint;
  /** What the test has come to. Undefined for a `switch`, and for a fork that may or may not be left by a jump. */
  readonly outcome: boolean | undefined;
  readonly fork: Node;
}

/** How many of the statements before an expression are looked at in each block. */
const MOST_STATEMENTS = 12;

/** The forks around an expression, and those before it that may leave its block, within its function. */
export function conditionsOf(at: ProgramPoint): Condition[] {
  const found: Condition[] = [];
  const add = (fork: Node, test: Node, outcome?: boolean): number =>
    found.push({ fork, outcome, test: inner({ at, keys: [] }, test).at });
  for (let node = at.node; node.parent && !isFunction(node.parent); node = node.parent) {
    const { parent } = node;
    if (parent.type === 'IfStatement' || parent.type === 'ConditionalExpression') {
      if (node !== parent.test) add(parent, parent.test, node === parent.consequent);
    } else if (parent.type === 'SwitchStatement') {
      if (node !== parent.discriminant) add(parent, parent.discriminant);
    } else if (parent.type === 'BlockStatement' || parent.type === 'SwitchCase') {
      const statements: Node[] = parent.type === 'SwitchCase' ? parent.consequent : parent.body;
      const index = Math.max(statements.indexOf(node), 0);
      for (const before of statements.slice(Math.max(index - MOST_STATEMENTS, 0), index)) {
        for (let fork: Node | null = before; fork?.type === 'IfStatement'; fork = fork.alternate) {
          if (alwaysExits(fork.consequent)) add(fork, fork.test, false);
          else if (fork.alternate && alwaysExits(fork.alternate)) add(fork, fork.test, true);
          else if (jumpsOutOf(fork.consequent, at.module).size > 0) add(fork, fork.test);
        }
      }
    }
  }
  return found;
}
