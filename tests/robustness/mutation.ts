import parser from '@typescript-eslint/parser';
import type { TSESTree } from '@typescript-eslint/utils';
import type { Linter } from 'eslint';
import { walk } from '../../src/syntax/walk.ts';

/** Gives a whole number below a bound. */
export type Draw = (bound: number) => number;

const VALUES = [
  ...['null', 'undefined', 'true', 'false', '0', '-1', '1.5', 'NaN', '1e400', '10n', '/[a-z]/u', 'this'],
  ...["''", "'a b'", "'天気'", "'__proto__'", "'$&\\n{{tool}}\\''", '`a ${unknown}`', '`a.b`', "'#/$defs/%'", "'('"],
  ...["'object'", "'Object'", "'array'", "'int'", "'tool'", "'any'", "'user'", "'tool_use'", "'tool_result'"],
  ...["'claude-opus-5-5'", "'claude-2.1'", "'web_search_20250305'", "'mcp__shop__nothing'"],
  ...['[]', '[,]', '[null]', '[[]]', "['a', 'a']", '[...unknown]', '{}', '{ ...unknown }', '{ [unknown]: 1 }'],
  ...["{ type: 'string', required: true }", '{ properties: { a: {} } }', "{ $ref: '#' }", '{ anyOf: [{}, 1] }'],
  ...['unknown', 'unknown()', 'unknown?.a', '() => {}', 'function* () {}', 'class {}', 'new Map()', 'Symbol()'],
  ...['z.string()', 'z.object()', 'z.date()', 'z.union([])', 'z.lazy(() => z)', 'Type.Object()', 'Object.assign()'],
];

const KEYS = [
  ...['name', 'description', 'input_schema', 'inputSchema', 'parameters', 'function', 'strict', 'input_examples'],
  ...['type', 'properties', 'required', 'items', 'enum', 'const', 'default', 'nullable', 'additionalProperties'],
  ...['anyOf', 'allOf', '$ref', '$defs', 'pattern', 'format', 'minimum', 'requried'],
  ...['tools', 'tool_choice', 'model', 'content', 'role', 'cache_control', 'constructor', '__proto__'],
];

const METHODS = [
  ...['optional', 'nullable', 'array', 'extend', 'pick', 'merge', 'pipe', 'default', 'meta', 'regex', 'min', 'or'],
  ...['map', 'filter', 'find', 'flatMap', 'concat', 'push', 'slice', 'join', 'replace', 'get', 'bind', 'toString'],
];

const WRAPPERS: ((text: string, other: string) => string)[] = [
  (text) => `(${text})`,
  (text) => `(${text} as const)`,
  (text) => `[${text}]`,
  (text) => `{ ...${text} }`,
  (text) => `(() => (${text}))()`,
  (text) => `Object.freeze(${text})`,
  (text, other) => `(flag ? ${text} : ${other})`,
  (text, other) => `(${other} ?? ${text})`,
  (text, other) => `(${other}, ${text})`,
];

const EXPRESSION = /^(?:Literal|TemplateLiteral|Identifier|\w+Expression)$/;

/** Nothing for text with a syntax error. */
export function parse(code: string, filePath: string) {
  try {
    return parser.parseForESLint(code, { filePath, sourceType: 'module', lib: [] });
  } catch {
    return undefined;
  }
}

function isValue(node: TSESTree.Node, parent: TSESTree.Node | undefined) {
  const names = parent as Partial<Record<string, unknown>> | undefined;
  return EXPRESSION.test(node.type) && !['key', 'property', 'id', 'source'].some((key) => names?.[key] === node);
}

/** The changes that can be made to a program. Each is a function of a source of numbers, and may not parse. */
export function mutationsOf(code: string, filePath: string) {
  const parsed = parse(code, filePath);
  if (!parsed) throw new Error(`This does not parse:\n${code}`);
  const { tokens } = parsed.ast;
  const values: TSESTree.Node[] = [];
  const properties: TSESTree.Property[] = [];
  const members: TSESTree.MemberExpression[] = [];
  const entries: TSESTree.Node[] = [];
  for (const statement of parsed.ast.body.filter(({ type }) => type !== 'ImportDeclaration')) {
    walk(statement, parsed, (node) => {
      const children = parsed.visitorKeys[node.type]?.flatMap((key) => node[key] ?? []) ?? [];
      values.push(...children.filter((child) => isValue(child, node)));
      if (node.type === 'Property') properties.push(node);
      if (node.type === 'MemberExpression') members.push(node);
      for (const key of ['properties', 'elements', 'arguments', 'params', 'cases', 'body']) {
        if (Array.isArray(node[key])) entries.push(...node[key].filter(Boolean));
      }
    });
  }
  const textOf = ({ range }: { range: TSESTree.Range }) => code.slice(...range);

  return (draw: Draw) => {
    const pick = <T>(list: readonly T[]) => list[draw(list.length)];
    const change = <T extends { range: TSESTree.Range }>(list: readonly T[], edit: (text: string) => string) => {
      const target = pick(list);
      return target ? [{ range: target.range, text: edit(textOf(target)) }] : [];
    };
    const withComma = entries.map(({ range: [start, end] }) => ({
      range: [start, code[end] === ',' ? end + 1 : end] as TSESTree.Range,
    }));
    const keys = properties.map(({ key }) => key);
    const methods = members.map(({ property }) => property);
    const kinds = [
      () => change(tokens, () => ''),
      () => change(tokens, (text) => text + pick([' /* note */ ', ' // note\n'])),
      () => change(withComma, () => ''),
      () => change(withComma, (text) => `${text.replace(/,$/, '')}, ${text}`),
      () => change(values, () => pick(VALUES)),
      () => change(values, () => pick(VALUES)),
      () => change(values, () => textOf(pick(values))),
      () => change(values, (text) => pick(WRAPPERS)(text, pick(VALUES))),
      () => change(values, (text) => `${text}.${pick(METHODS)}(${pick(['', pick(VALUES)])})`),
      () => change(keys, () => pick(KEYS)),
      () => change(methods, () => pick(METHODS)),
      () => change(properties, (text) => `${pick(KEYS)}: ${pick(VALUES)}, ${text}`),
    ];
    const edits = Array.from({ length: 1 + draw(3) }, () => pick(kinds)()).flat();
    let mutant = code;
    let limit = Infinity;
    for (const { range, text } of edits.sort((a, b) => b.range[0] - a.range[0])) {
      if (range[1] > limit) continue;
      mutant = mutant.slice(0, range[0]) + text + mutant.slice(range[1]);
      limit = range[0];
    }
    return mutant;
  };
}

/** Each different fix and suggestion of some reports. */
export function editsOf(messages: readonly Linter.LintMessage[]) {
  const edits = messages.flatMap(({ fix, suggestions = [] }) => [fix ?? [], suggestions.map((one) => one.fix)].flat());
  return [...new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values()];
}
