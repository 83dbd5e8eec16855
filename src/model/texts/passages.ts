// A text that is sent, as the literals that it is written in.
import {
  candidatesOf,
  evaluate,
  framesAt,
  stringOf,
  tooLarge,
  unknown,
  type Evaluation,
  type Value,
} from '../../evaluate/index.ts';
import { returnedIn } from '../../syntax/alternatives.ts';
import { receiverOf } from '../../syntax/calls.ts';
import { textOf, variableOf, type Node, type Place } from '../../syntax/module.ts';
import { literalText, staticKey, unwrap } from '../../syntax/nodes.ts';
import { searchFor } from '../../util/name-search.ts';
import type { Range } from '../../util/ranges.ts';

/** Stands for a stretch that is not known. */
export const GAP = '\uFFFC';

/** A string literal, or a stretch of a template. */
interface Piece extends Place {
  readonly start: number;
  readonly text: string;
  /** What a string method made of it, which may have dropped a word. */
  readonly result: string | undefined;
}

/** These keep the words of what they are called on, but for a placeholder. */
const KEEPS_WORDS = /^(?:trim|trimStart|trimEnd|replace|replaceAll|join|filter|concat)$/;
const MOST_STEPS = 5000;
/** A shorter literal, such as a separator, is put in each time that it is met. */
const SHORTEST_SHARED = 20;

/** A text with many optional parts has more candidates than the evaluator keeps. */
export function isTooLarge(value: Value): boolean {
  return value.kind === 'unknown' && value.reason === tooLarge(value).reason;
}

/** All that a value may say, in one text. What its candidates share comes once. */
export class Passage {
  text = '';
  readonly #pieces: Piece[] = [];
  readonly #seen = new Set<object>();

  constructor(
    root: Value | Place,
    private readonly evaluation: Evaluation,
  ) {
    const pending: [Value | Place, string | undefined][] = [[root, undefined]];
    for (let steps = 0, next = pending.pop(); next && steps < MOST_STEPS; steps += 1, next = pending.pop()) {
      const [one, result] = next;
      const changed = 'sources' in one && one.sources?.length === 1 ? stringOf(one) : undefined;
      const inner = 'kind' in one ? this.#openValue(one, result) : this.#openNode(one, result);
      for (const part of inner.reverse()) pending.push([part, result ?? changed]);
    }
  }

  /** Where a word of the text is written. Undefined if it is split over two literals, or does not get sent. */
  placeOf([start, end]: Range): Place | undefined {
    const word = this.text.slice(start, end);
    const piece = this.#pieces.findLast((one) => one.start <= start);
    if (!piece || end > piece.start + piece.text.length || piece.result?.includes(word) === false) return undefined;
    const search = searchFor([word]);
    const index = search(piece.text).findIndex(({ range }) => piece.start + range[0] === start);
    const hit = search(textOf(piece))[index];
    const [offset] = piece.node.range;
    // No node is as small as a word, so this one stands in.
    const node = hit && {
      type: 'Identifier',
      name: word,
      parent: piece.node,
      range: hit.range.map((at) => offset + at),
    };
    return node && { node: node as unknown as Node, module: piece.module };
  }

  #add({ node, module }: Place, text: string, result: string | undefined): [] {
    if (text.length >= SHORTEST_SHARED && !this.#isNew(node)) return this.#gap();
    this.#pieces.push({ node, module, text, result, start: this.text.length });
    this.text += text;
    return [];
  }

  #gap(): [] {
    this.text += GAP;
    return [];
  }

  #isNew(subject: object): boolean {
    return !this.#seen.has(subject) && this.#seen.add(subject).size > 0;
  }

  #openValue(value: Value, result: string | undefined): (Value | Place)[] {
    const { node, module } = value;
    if (value.kind === 'choice') return this.#apart(candidatesOf(value).map((one) => one.value));
    if (value.kind === 'array') return this.#isNew(value) ? this.#apart(value.items.map(({ slot }) => slot.value)) : [];
    if ('sources' in value && value.sources) {
      if (value.sources.some(isTooLarge)) return [{ node, module }];
      return this.#isNew(value) ? [...value.sources] : this.#gap();
    }
    const text = stringOf(value);
    if (text === undefined) {
      return value.kind === 'unknown' || value.kind === 'external' ? [{ node, module }] : this.#gap();
    }
    const written = node.type === 'TemplateLiteral' ? node.quasis.find((one) => one.value.cooked === text) : node;
    if (written && (written !== node || literalText(node) === text)) {
      return this.#add({ node: written, module }, text, result);
    }
    return this.#gap();
  }

  /** Reads an expression that the evaluator gives up on, such as a tagged template or a variable that grows by `+=`. */
  #openNode({ node: outer, module }: Place, result: string | undefined): (Value | Place)[] {
    const node = unwrap(outer);
    const place = { node, module };
    if (node.type === 'TemplateElement') return this.#add(place, node.value.cooked ?? '', result);
    if (node.type === 'Program' || !this.#isNew(node)) return this.#gap();
    const read = (inner: Node): Value | Place => this.#valueAt({ node: inner, module });
    switch (node.type) {
      case 'Literal':
        return this.#seen.delete(node) ? this.#add(place, literalText(node) ?? GAP, result) : [];
      case 'TaggedTemplateExpression':
        return [{ node: node.quasi, module }];
      case 'TemplateLiteral':
        return node.quasis.flatMap((quasi, index) => {
          const expression = node.expressions[index];
          return [{ node: quasi, module }, ...(expression ? [read(expression)] : [])];
        });
      case 'BinaryExpression':
        return node.operator === '+' ? [read(node.left), read(node.right)] : this.#gap();
      case 'ConditionalExpression':
        return this.#apart([read(node.consequent), read(node.alternate)]);
      case 'AssignmentExpression':
        return node.operator === '+=' ? [{ node: node.left, module }] : this.#gap();
      case 'Identifier': {
        const writes = (variableOf(module, node)?.references ?? []).flatMap(({ identifier: { parent } }) => {
          if (parent.type === 'VariableDeclarator') {
            return parent.id.type === 'Identifier' && parent.id.name === node.name ? (parent.init ?? []) : [];
          }
          return parent.type === 'AssignmentExpression' &&
            parent.left.type === 'Identifier' &&
            parent.left.name === node.name
            ? parent.right
            : [];
        });
        return this.#apart(writes.map(read));
      }
      case 'MemberExpression':
        return KEEPS_WORDS.test(staticKey(node) ?? '') ? [read(node.object)] : this.#gap();
      default: {
        const receiver = receiverOf(node, KEEPS_WORDS);
        if (receiver) return [read(receiver)];
        const isCut = node.type === 'CallExpression' && isTooLarge(this.#evaluate(place));
        return this.#apart(
          isCut ? returnsOf(this.#evaluate({ node: node.callee, module })).map((one) => this.#valueAt(one)) : [],
        );
      }
    }
  }

  /** Keeps the end of one from running into the start of the next. */
  #apart(parts: readonly (Value | Place)[]): (Value | Place)[] {
    const gap = (near: Place): Place => ({ node: near.module.ast, module: near.module });
    return parts.length === 0 ? this.#gap() : parts.flatMap((one, index) => (index > 0 ? [gap(one), one] : [one]));
  }

  #valueAt(place: Place): Value | Place {
    const value = this.#evaluate(place);
    return isTooLarge(value) ? place : value;
  }

  #evaluate(place: Place): Value {
    const [frame] = framesAt(place, { anchor: this.evaluation.frameOf(place.module), callers: 0, folded: true });
    return frame ? evaluate(place.node, frame) : unknown(place);
  }
}

function returnsOf(callee: Value): Place[] {
  const returned = callee.kind === 'function' ? returnedIn(callee.node, callee.module) : [];
  return returned.filter(({ type }) => type !== 'ReturnStatement').map((node) => ({ node, module: callee.module }));
}
