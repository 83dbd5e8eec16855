// Which entries one function of a clean-up may change. Its conditions are evaluated with a key and a value in hand.
import { keyNameOf } from '../../../syntax/accesses.ts';
import { branchesOf, resultsOf } from '../../../syntax/alternatives.ts';
import { readersOf } from '../../../syntax/bindings.ts';
import { jumpsOutOf } from '../../../syntax/jumps.ts';
import type { Node } from '../../../syntax/module.ts';
import { isFunction, staticKey, unwrap } from '../../../syntax/nodes.ts';
import { walk } from '../../../syntax/walk.ts';
import { appendTo } from '../../../util/maps.ts';
import { Frame } from '../../frame.ts';
import { evaluate } from '../../interpret/expressions.ts';
import { truthiness } from '../../interpret/operators.ts';
import { branchOf, pathWithin } from '../../interpret/paths.ts';
import { holds } from '../../values/guard.ts';
import type { Origin } from '../../values/origin.ts';
import { primitive, type SingleValue } from '../../values/value.ts';
import { changedMemberOf } from '../uses.ts';
import type { Omission, Parts, Write } from './parts.ts';

/** Whether an entry may be changed or dropped. */
export type EntryTest = (key: string, value: SingleValue) => boolean;

export class Changes {
  #mentions: Map<Origin, Node[]> | undefined;

  constructor(
    private readonly parts: Parts,
    /** The frame around the function. */
    private readonly outer: Frame,
  ) {}

  /** Whether a node may run while a part has some value. */
  reaches(node: Node, part: Origin | undefined, value: SingleValue): boolean {
    return pathWithin(node, this.#frameWith(part, value)) !== undefined;
  }

  /** Whether a write may run for a key that the object lacks. */
  mayAdd({ holder, key: access, node }: Write, key: string): boolean {
    const missing = primitive(this.outer.at(node), undefined);
    return pathWithin(node, this.#frameWith(this.parts.under(holder, access), missing, access, key)) !== undefined;
  }

  /** Undefined for a write that only puts a cleaned value back where it was. */
  ofWrite({ holder, key: access, value: written, node, isDefault }: Write): EntryTest | undefined {
    const part = this.parts.under(holder, access);
    const others = written ? branchesOf(written).filter((one) => !part || this.parts.of(one) !== part) : [node];
    const fallback = written && unwrap(written);
    // `schema.type = schema.type || 'object'`
    const isFallback =
      isDefault === true ||
      (fallback?.type === 'LogicalExpression' &&
        fallback.operator !== '&&' &&
        !!part &&
        this.parts.of(fallback.left) === part);
    if (others.length === 0) return undefined;
    return (key, value) => {
      if (isFallback && truthiness(value)) return false;
      const frame = this.#frameWith(part, value, access, key);
      return others.some((other) => pathWithin(other, frame) !== undefined);
    };
  }

  ofOmission(omission: Omission, writes: readonly Write[]): EntryTest {
    if (omission.kind === 'rest') return this.#ofRest(omission, writes);
    const { enumeration } = omission;
    const { scope } = enumeration;
    return (key, value) => {
      const frame = this.#frameWith(this.parts.itemOf(enumeration), value, enumeration.key, key);
      if (omission.kind === 'loop') {
        const body = isFunction(scope) || scope.type === 'ForOfStatement' || scope.type === 'ForInStatement';
        const copies = (node: Node): boolean =>
          omission.copying.includes(node) && (staticKey(changedMemberOf(node)) ?? key) === key;
        return !body || outcomeOf(scope.body, copies, frame) !== 'copied';
      }
      const mayFail = (result: Node): boolean => !!pathWithin(result, frame) && !truthiness(evaluate(result, frame));
      return !isFunction(scope) || resultsOf(scope, frame.module).some(mayFail);
    };
  }

  /** A key that is taken out stays if it is certain to be put back. */
  #ofRest({ holder, property }: Omission & { kind: 'rest' }, writes: readonly Write[]): EntryTest {
    const part = this.parts.under(holder, property);
    const restoring = writes.filter((one) => this.parts.under(one.holder, one.key) === part);
    return (key, value) => {
      if ((staticKey(property) ?? key) !== key) return false;
      const frame = this.#frameWith(part, value);
      const given = pathWithin(property, frame);
      return !!given && !restoring.some(({ node }) => pathWithin(node, frame)?.every((one) => holds(given, one)));
    };
  }

  /** A run of the function of which only one part is known, and the name that holds its key. */
  #frameWith(part: Origin | undefined, value: SingleValue, access?: Node, key?: string): Frame {
    const { owner, module } = this.parts;
    const frame = new Frame(this.outer.evaluation, module, owner, { parent: this.outer });
    for (const mention of (part && this.#mentionsByPart().get(part)) ?? []) frame.values.set(mention, value);
    const name = access && keyNameOf(access);
    for (const reader of name ? readersOf(name, module) : []) {
      frame.values.set(reader, primitive(frame.at(reader), key));
    }
    return frame;
  }

  #mentionsByPart(): Map<Origin, Node[]> {
    if (this.#mentions) return this.#mentions;
    const mentions = new Map<Origin, Node[]>();
    walk(this.parts.owner, this.parts.module, (node) => {
      const part = node.type === 'Identifier' || node.type === 'MemberExpression' ? this.parts.of(node) : undefined;
      if (part) appendTo(mentions, part, node);
    });
    return (this.#mentions = mentions);
  }
}

/** After a statement, the entry is `copied` on every path, or `skipped` on some, or the round goes on. */
type Outcome = 'copied' | 'skipped' | 'open';

function outcomeOf(node: Node, copies: (assignment: Node) => boolean, frame: Frame): Outcome {
  const inTurn = (statements: readonly Node[]): Outcome => {
    for (const statement of statements) {
      if (statement.type === 'BreakStatement') return 'open';
      const outcome = outcomeOf(statement, copies, frame);
      if (outcome !== 'open') return outcome;
    }
    return 'open';
  };
  switch (node.type) {
    case 'ExpressionStatement':
      return copies(node.expression) ? 'copied' : 'open';
    case 'BlockStatement':
      return inTurn(node.body);
    case 'IfStatement':
      return worstOf(
        [node.consequent, node.alternate].flatMap((body, index) =>
          branchOf(frame.at(node.test), index === 0) ? inTurn(body ? [body] : []) : [],
        ),
      );
    case 'SwitchStatement': {
      const entered = node.cases.filter((one) => pathWithin(one, frame));
      const from = (one: (typeof entered)[number]): Outcome =>
        inTurn(node.cases.slice(node.cases.indexOf(one)).flatMap(({ consequent }) => consequent));
      const mayMiss = entered.length === 0 || node.cases.every(({ test }) => test);
      return worstOf([...entered.map(from), ...(mayMiss ? ['open' as const] : [])]);
    }
    default:
      if (copies(node)) return 'copied';
      return [...jumpsOutOf(node, frame.module)].some(({ type }) => type !== 'ThrowStatement') ? 'skipped' : 'open';
  }
}

function worstOf(outcomes: readonly Outcome[]): Outcome {
  if (outcomes.includes('skipped')) return 'skipped';
  return outcomes.includes('open') ? 'open' : 'copied';
}
