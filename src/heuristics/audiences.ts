// Whether a string is written for a reader, human or model, or for a machine.

import type { TSESTree } from '@typescript-eslint/utils';
import { isCall } from '../syntax/calls.ts';
import { textOf, type Module, type Node, type Place } from '../syntax/module.ts';
import { literalText, nameOf, withWrappers } from '../syntax/nodes.ts';
import { holderName } from './holder-names.ts';
import { isShowing } from './logging-calls.ts';

const MACHINE_HOLDER =
  /^(?:exec|spawn|eval|Function|RegExp|query|execute|raw|prepare|select|order)(?:Sync|File)?$|sql|command$|cmd$|selector/i;
const TEXT_TAG = /dedent|outdent|indent|oneLine|^raw$|^md$|markdown|prompt/i;
/** Two words with only a space between, which a list of columns lacks, or a script that has no spaces. */
const SENTENCE = /(?<![\p{L}_.-])\p{L}+:?\s+(?:\S+\s+)?\p{L}+(?![\p{L}_])|[^\P{L}\p{sc=Latin}]{2}/u;
const COLUMNS = /^[\w.*()]+(?:,\s*[\w.*()]+)+["'`]?$/;
const STATEMENT = /^\s*(?:--|(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|DROP|WITH|DO)\s)/;

export function isNamedForPrompts(identifier: string): boolean {
  return /prompt|system|instruction|descri(?:be|ption)|^(?:content|text)$/i.test(identifier);
}

/** Whether the words before a name are those of an SQL statement. */
export function isSql(before: string): boolean {
  return /\b(?:FROM|INTO|JOIN|UPDATE|TABLE|FUNCTION|EXISTS|SELECT)\s+["`]?$|^\s*select\b.*\bfrom\s+$/.test(before);
}

/** The whole text that a string is a piece of, through templates, `+` and `[…].join()`. */
function wholeText(piece: Node): Node {
  const outer = withWrappers(piece);
  const { parent } = outer;
  switch (parent?.type) {
    case 'TemplateLiteral':
    case 'ArrayExpression':
    case 'ConditionalExpression':
      return wholeText(parent);
    case 'BinaryExpression':
      return parent.operator === '+' ? wholeText(parent) : outer;
    case 'TaggedTemplateExpression':
      return TEXT_TAG.test(nameOf(parent.tag) ?? '') ? wholeText(parent) : outer;
    case 'MemberExpression':
      return /^(?:join|trim)$/.test(nameOf(parent) ?? '') ? wholeText(parent.parent) : outer;
    default:
      return outer;
  }
}

/** Whether a string goes straight into a log or an error. */
export function isShown(piece: Node, module: Module): boolean {
  const { parent } = wholeText(piece);
  return isCall(parent) && isShowing(parent, module);
}

/** Text that ends a sentence, or runs to eight words. */
const FULL_SENTENCE = /[.!?]\W?(?:\s|\\n|$)|(?:\S+\s+){7}|[。！？]/;

const JSON_START = /^\s*(?:\{|\[\s*["{])/;

const SAMPLED_CHARACTERS = 2000;

/**
 * - `prompt`: it is held as a prompt or a description.
 * - `prose`: it is logged, thrown, or reads like a sentence.
 * - `phrase`: it is a few words, which may be a command line as well.
 */
export function audienceOf({ node, module }: Place): 'prompt' | 'prose' | 'phrase' | 'machine' {
  const whole = wholeText(node);
  const holder = holderName(whole) ?? '';
  if (whole.parent?.type === 'TaggedTemplateExpression' || MACHINE_HOLDER.test(holder)) return 'machine';
  if (isNamedForPrompts(holder)) return 'prompt';
  if (isShown(node, module)) return 'prose';
  const text = textOf({ node: node.type === 'TemplateElement' ? node.parent : node, module }).slice(
    1,
    SAMPLED_CHARACTERS,
  );
  if (COLUMNS.test(text) || STATEMENT.test(text) || JSON_START.test(text)) return 'machine';
  if (SENTENCE.test(text) && FULL_SENTENCE.test(text)) return 'prose';
  return SENTENCE.test(text) || /^\s*[-*•] /.test(text) ? 'phrase' : 'machine';
}

/** A path, a key or a URL has neither. */
const SPACE_OR_SCRIPT = /\s|[^\0-\x7f]/;

/** `` `Unknown tool ${name}` ``, unlike `` `/tools/${name}` `` or `` exec(`npm run ${name}`) ``. */
export function isSentence(node: TSESTree.TemplateLiteral | TSESTree.BinaryExpression): boolean {
  const pieces =
    node.type === 'TemplateLiteral'
      ? node.quasis.map(({ value }) => value.raw)
      : [node.left, node.right].map((side) => literalText(side) ?? '');
  const text = pieces.join('').slice(0, SAMPLED_CHARACTERS);
  return SPACE_OR_SCRIPT.test(text) && !QUERY.test(text) && !MACHINE_HOLDER.test(holderName(wholeText(node)) ?? '');
}

const QUERY =
  /\b(?:SELECT\b[^]*\bFROM|INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|CREATE\s+(?:TABLE|VIEW|FUNCTION))\b|^\W*(?:query|mutation)\b[^{]{0,200}\{/;

/** Whether the source of a string is a token, a list of columns or a query, and so no prose: `'id, user_name'`. */
export function isCodeString(source: string): boolean {
  return !/[^,\s] |[^\0-\x7f]|\n/.test(source) || QUERY.test(source.slice(0, SAMPLED_CHARACTERS));
}
