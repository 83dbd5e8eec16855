// Whether a string is written for a reader, human or model, or for a machine.
import { isShowing } from '../../analysis/dispatch/name-flows.ts';
import { textOf, type Node, type Place } from '../../project/module.ts';
import { nameOf, withWrappers } from '../../project/syntax.ts';
import { holderName } from './naming.ts';

const PROMPT_HOLDER = /prompt|system|instruction|descri(?:be|ption)|^(?:content|text)$/i;
const MACHINE_HOLDER = /^(?:exec|spawn|eval|query|execute|raw|prepare)(?:Sync|File)?$|sql|command$|cmd$|selector/i;
const TEXT_TAG = /dedent|outdent|indent|oneLine|^raw$|^md$|markdown|prompt/i;
const SENTENCE = /(?:(?<![\p{L}_.-])\p{L}+[,.:]?\s+\S*\s*){2}\p{L}|[^\P{L}\p{sc=Latin}]{2}/u;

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
export function isShown(piece: Node): boolean {
  const { parent } = wholeText(piece);
  return (parent?.type === 'CallExpression' || parent?.type === 'NewExpression') && isShowing(parent);
}

/**
 * - `prompt`: it is held as a prompt or a description.
 * - `prose`: it is logged, thrown, or reads like a sentence.
 */
export function audienceOf({ node, module }: Place): 'prompt' | 'prose' | 'machine' {
  const whole = wholeText(node);
  const holder = holderName(whole) ?? '';
  if (whole.parent?.type === 'TaggedTemplateExpression' || MACHINE_HOLDER.test(holder)) return 'machine';
  if (PROMPT_HOLDER.test(holder)) return 'prompt';
  const text = textOf({ node: node.type === 'TemplateElement' ? node.parent : node, module }).slice(1, 2000);
  const isListItem = /^\s*[-*•] /.test(text);
  return isListItem || isShown(node) || (SENTENCE.test(text) && !/^\s*(?:\{|\[\s*["{])/.test(text))
    ? 'prose'
    : 'machine';
}
