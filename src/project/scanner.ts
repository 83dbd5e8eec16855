// Splits a text into tokens without recursion, as far as it takes to tell code from strings, comments, regular
// expressions and JSX text, and to tell where a statement starts.

export type Language = 'js' | 'jsx' | 'ts' | 'tsx';

export interface Token {
  /** A template and a JSX element open and close as brackets do. */
  readonly kind: 'operand' | 'keyword' | 'unary' | 'operator' | 'open' | 'close';
  readonly text: string;
  /** Whether a statement or a member starts here. `likely` is wrong only between the `?` and `:` of a conditional. */
  readonly starts?: 'surely' | 'likely' | undefined;
}

/** What the last token says of the next. */
type Previous =
  | 'operator'
  | 'operand'
  | 'dot'
  | 'semicolon'
  | 'brace'
  /** The parenthesis after `if` ends no operand. */
  | 'header'
  /** `keyof` may also be a variable. */
  | 'typeOperator'
  /** An operator that may also end a line of code: `A<B>`, `as const`, `return`. */
  | 'possibleEnd';

/** What is open: code in brackets, `if (…`, a template, `<a …`, `<a>…`, or the type arguments of `<a<…`. */
type Mode = 'code' | 'header' | 'template' | 'tag' | 'children' | 'typeArguments';

const leaving = (previous: Previous, texts: string): [string, Previous][] =>
  texts.split(' ').map((text) => [text, previous]);

const KEYWORDS = new Map([
  ...leaving(
    'operator',
    'await case class default delete do else export extends function implements new throw typeof yield',
  ),
  ...leaving('header', 'for if while with'),
  ...leaving('typeOperator', 'asserts infer keyof readonly unique'),
  ...leaving('possibleEnd', 'const return void'),
]);
/** These are keywords only after an operand. */
const INFIX_WORDS = new Set(['as', 'extends', 'implements', 'in', 'instanceof', 'is', 'of', 'satisfies']);
const PUNCTUATORS = new Map([...leaving('dot', '. ?.'), ...leaving('semicolon', ';'), ...leaving('possibleEnd', '>')]);

// Each closing delimiter is optional, so that no pattern backtracks.
const BLANK = /\s+|\/\/.*|\/\*[^]*?(?:\*\/|$)|^#!.*/y;
const WORD = /\d\w*\.?\w*|[^\s!"%-/:-@[\]^`{-~]+/y;
const STRING = /"[^"\\\n]*(?:\\\r?[^][^"\\\n]*)*"?|'[^'\\\n]*(?:\\\r?[^][^'\\\n]*)*'?/y;
const REGEXP = /\/(?:[^/\\[\n]+|\\.|\[(?:[^\]\\\n]+|\\.)*\]?)*\/?\w*/y;
const TWO_SLASHES = /\/[^/\n]*\//y;
const PUNCTUATOR = /\.\.\.|[=!]==?|=>|<=|<<(?=\s*\d)|\?[?:]|\?\.(?!\d)|\*\*|&&|\|\||\+\+|--|[^]/y;
const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[^]?|\$(?!\{))*/y;
const JSX_TEXT = /[^<{]*/y;
const JSX_WORD = /"[^"]*"?|'[^']*'?|[^\s"'<>{/.=]+/y;
const JSX_CLOSING_TAG = /<\s*\/(?![/*])[^>]*>?/y;
const LINE_BREAK = /[\n\r\u2028\u2029]/;
/** After `<` in a `.tsx` file: `<T,>() => …`. A `<T>(` may also be an element whose text starts with a parenthesis. */
const TYPE_PARAMETERS = /\s*(?:const\s+)?([\w$]+)\s*(?:[,=]|extends\s|(>)\s*\()/y;
const DECLARATION = /(?:const|export|if|interface|let|readonly|type) +[\w$({[]|(?:[\w$]+|"[^"\n]*"|'[^'\n]*')\??:/y;

export class Scanner {
  /** How often `<T>(` was taken for type parameters, because no `</T>` closes it. */
  doubtfulTags = 0;
  readonly #modes: Mode[] = [];
  #offset = 0;
  #previous: Previous = 'operator';
  #closedTags: ReadonlySet<string | undefined> | undefined;

  constructor(
    readonly text: string,
    readonly language: Language,
  ) {}

  /** Undefined at the end of the text. */
  next(): Token | undefined {
    const mode = this.#modes.at(-1);
    let isOnNewLine = false;
    if (mode === 'template') this.#take(TEMPLATE_TEXT);
    else if (mode === 'children') this.#take(JSX_TEXT);
    else for (let blank; (blank = this.#take(BLANK));) isOnNewLine ||= LINE_BREAK.test(blank);
    if (this.#offset >= this.text.length) return undefined;
    if (mode === 'template') return this.#take(/\$\{|`/y) === '`' ? this.#close() : this.#open('code');
    if (mode === 'children') return this.#child();
    return mode === 'tag' ? this.#partOfTag() : this.#code(isOnNewLine);
  }

  #code(isOnNewLine: boolean): Token {
    const previous = this.#previous;
    const start = this.#offset;
    // A brace may end an object or a block.
    const followsOperand =
      previous === 'brace'
        ? !(isOnNewLine && this.#match(TWO_SLASHES, start))
        : previous === 'operand' || previous === 'typeOperator';
    const text = this.#take(WORD) || this.#take(STRING);
    if (!text) {
      const token = this.#punctuator(followsOperand, isOnNewLine);
      return previous === 'semicolon' ? { ...token, starts: 'surely' } : token;
    }
    this.#previous = 'operand';
    if (previous === 'dot') return { kind: 'operand', text: '' };
    if (followsOperand && INFIX_WORDS.has(text)) {
      this.#previous = 'operator';
      return { kind: 'keyword', text };
    }
    const keyword = KEYWORDS.get(text);
    if (keyword) this.#previous = previous === 'header' ? previous : keyword;
    let starts: Token['starts'];
    if (previous === 'semicolon' || previous === 'brace' || text === 'case') starts = 'surely';
    else if (isOnNewLine && previous === 'operand') starts = 'surely';
    else if (isOnNewLine && previous === 'possibleEnd' && this.#match(DECLARATION, start)) starts = 'likely';
    // Of two words in a row, one is a keyword: `async a`, `namespace A`.
    const isKeyword = keyword !== undefined || (previous === 'operand' && !starts);
    return { kind: isKeyword ? 'keyword' : 'operand', text, starts };
  }

  #punctuator(followsOperand: boolean, isOnNewLine: boolean): Token {
    if (!followsOperand && this.#take(REGEXP)) {
      this.#previous = 'operand';
      return { kind: 'operand', text: '' };
    }
    const text = this.#take(PUNCTUATOR);
    const isInTypeArguments = this.#modes.at(-1) === 'typeArguments';
    if (text === '(' && this.#previous === 'header') return this.#open('header');
    if (text === '(' || text === '[' || text === '{') return this.#open('code');
    if (text === '`') return this.#open('template');
    if (text === '<' && isInTypeArguments) return this.#open('typeArguments');
    if (text === '<' && !followsOperand && this.#isTag()) return this.#open('tag');
    if (text === '}') return this.#close('brace');
    if (text === ')' || text === ']' || (text === '>' && isInTypeArguments)) return this.#close();
    const mayBePostfix = text === '!' || text === '++' || text === '--';
    this.#previous = mayBePostfix && followsOperand && !isOnNewLine ? 'operand' : (PUNCTUATORS.get(text) ?? 'operator');
    const isUnary = mayBePostfix || text === '~' || (!followsOperand && (text === '+' || text === '-'));
    return { kind: isUnary ? 'unary' : 'operator', text };
  }

  #isTag(): boolean {
    if (this.text[this.#offset - 2] === '<') return false;
    if (this.language !== 'tsx') return this.language === 'jsx';
    const [parameters, name, mayBeTag] = this.#match(TYPE_PARAMETERS, this.#offset) ?? [];
    if (!mayBeTag) return parameters === undefined;
    this.#closedTags ??= new Set(Array.from(this.text.matchAll(/<\/\s*([\w$]+)/g), ([, tag]) => tag));
    if (this.#closedTags.has(name)) return true;
    this.doubtfulTags += 1;
    return false;
  }

  #partOfTag(): Token {
    if (this.#take(JSX_WORD)) return { kind: 'operand', text: '' };
    const text = this.#take(/\/\s*>|=\s*<|[^]/y);
    if (text === '{') return this.#open('code');
    if (text.endsWith('<')) return this.#open(text === '<' ? 'typeArguments' : 'tag');
    if (text === '>') this.#modes.splice(-1, 1, 'children');
    else if (text.endsWith('>')) return this.#close();
    return { kind: text === '.' ? 'operator' : 'operand', text };
  }

  #child(): Token {
    if (this.#take(JSX_CLOSING_TAG)) return this.#close();
    return this.#open(this.#take(/[<{]/y) === '<' ? 'tag' : 'code');
  }

  #open(mode: Mode): Token {
    const outer = this.#modes.at(-1);
    this.#modes.push(mode);
    this.#previous = 'operator';
    // The holes of a template and the children of an element stand side by side.
    const isSibling = outer === 'template' || outer === 'children' || outer === 'tag';
    return { kind: 'open', text: '', starts: isSibling && mode !== 'typeArguments' ? 'surely' : undefined };
  }

  #close(previous: Previous = 'operand'): Token {
    this.#previous = this.#modes.pop() === 'header' ? 'operator' : previous;
    return { kind: 'close', text: '' };
  }

  #match(pattern: RegExp, offset: number): RegExpExecArray | null {
    pattern.lastIndex = offset;
    return pattern.exec(this.text);
  }

  /** Moves past a match of a sticky pattern. Empty if there is none. */
  #take(pattern: RegExp): string {
    pattern.lastIndex = this.#offset;
    return pattern.test(this.text) ? this.text.slice(this.#offset, (this.#offset = pattern.lastIndex)) : '';
  }
}
