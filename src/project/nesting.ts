// The native parser recurses without a limit, and an overflow of its stack ends the process. So a text is scanned first
// for an upper bound of the stack that it needs. Brackets nest, and so does each link of a chain: `a ? b : c ? d : …`.
import { Scanner, type Language, type Token } from './scanner.ts';

/** Half of a worker thread's stack. The costs below are bytes too, as measured on Linux x64. */
const STACK_BUDGET = 2_000_000;
const BRACKET = 2000;
/** The parser recurses for what nests to the right: `a = b = c`, `new new A`, `if (a) if (b) c`. */
const RIGHT_LINK = 1400;
/** It loops over what nests to the left, and only the serialiser recurses: `a + b + c`, `a.b().c`. */
const LEFT_LINK = 200;

const RIGHT_OPERATORS = new Set(['=', '=>', '?', '?:', ':', '**', '<', '@']);
/** The chain up to one of these outlasts a comma or a semicolon: `if (a) b, c; else …`, `class implements A, B {}`. */
const CLAUSES = new Set(['if', 'for', 'while', 'do', 'with', 'extends', 'implements']);
/** These go on with a statement after its first part has ended. */
const CONTINUATIONS = new Set(['else', 'while', 'catch', 'finally']);

/** The stack that the inside of one pair of brackets needs. */
class Group {
  #finished = 0;
  /** The links of the current item or statement, and the deepest group among them. */
  #chain = 0;
  #deepest = 0;
  /** The part of the chain that belongs to the enclosing clauses. */
  #clauses = 0;
  /** Each open `<` may hold type arguments, whose commas end nothing. */
  #angles = 0;
  /** The `?` that wait for their `:`. */
  #conditions = 0;
  /** The `class` after a decorator starts no statement. */
  #isDecorated = false;

  get cost(): number {
    return Math.max(this.#finished, this.#chain + this.#deepest);
  }

  enclose(inner: Group): void {
    this.#deepest = Math.max(this.#deepest, BRACKET + inner.cost);
  }

  add({ kind, text, starts }: Token, isTyped: boolean): void {
    const isStart = starts === 'surely' || (starts === 'likely' && this.#conditions === 0);
    if (isStart && !(text === 'class' && this.#isDecorated)) this.#endStatement(CONTINUATIONS.has(text));
    if (kind === 'keyword') {
      if (text !== 'else') this.#chain += RIGHT_LINK;
      if (CLAUSES.has(text)) this.#clauses = this.#chain;
    } else if (text === ',') {
      if (this.#angles === 0) this.#endItem();
    } else if (kind !== 'operand') {
      this.#chain += kind === 'unary' || RIGHT_OPERATORS.has(text) ? RIGHT_LINK : LEFT_LINK;
      if (text === '@') this.#isDecorated = true;
      else if (text === '?') this.#conditions += 1;
      else if (text === ':' && this.#conditions > 0) this.#conditions -= 1;
      else if (text === '<' && isTyped) this.#angles += 1;
      else if (text === '>' && this.#angles > 0) this.#angles -= 1;
    }
  }

  #endStatement(goesOn: boolean): void {
    if (!goesOn) this.#clauses = 0;
    this.#angles = 0;
    this.#conditions = 0;
    this.#isDecorated = false;
    this.#endItem();
  }

  #endItem(): void {
    this.#finished = this.cost;
    this.#chain = this.#clauses;
    this.#deepest = 0;
  }
}

/** Whether parsing a text may overflow the native stack. */
export function nestsTooDeep(text: string, language: Language): boolean {
  return text.length * BRACKET > STACK_BUDGET && stackFor(text, language) > STACK_BUDGET;
}

function stackFor(text: string, language: Language): number {
  const isTyped = language === 'ts' || language === 'tsx';
  const scanner = new Scanner(text, language);
  const enclosing: Group[] = [];
  let group = new Group();
  const close = (): void => {
    const outer = enclosing.pop();
    outer?.enclose(group);
    group = outer ?? group;
  };
  for (let token = scanner.next(); token; token = scanner.next()) {
    if (token.kind === 'close') close();
    else group.add(token, isTyped);
    if (token.kind === 'open') {
      if (enclosing.push(group) * BRACKET > STACK_BUDGET) return Infinity;
      group = new Group();
    }
  }
  while (enclosing.length > 0) close();
  return group.cost + scanner.doubtfulTags * RIGHT_LINK;
}
