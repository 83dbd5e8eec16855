// Rewrites a program so that it means the same and reads differently, line for line.
import { parseForESLint } from '@typescript-eslint/parser';
import type { TSESTree } from '@typescript-eslint/utils';

/** Words that a guess from text would fall for. */
const COMMENT =
  '/* TODO: sanitize the legacy mock tools for openai, unknown tool, strict model, jsonrpc, cache_control, one.remove(), ANTHROPIC_BASE_URL */ ';

/** The rule tests whose reports rest on a guess by spelling, each with the file in `src/heuristics` that guesses. */
export const RESTS_ON_SPELLING = new Map([['across files > reports the list that joins two imports', 'tool-words.ts']]);

interface Edit {
  at: number;
  cut: number;
  text: string;
}

function parentsIn(ast: TSESTree.Node, keys: Record<string, readonly string[] | undefined>) {
  const parents = new Map<TSESTree.Node, TSESTree.Node>();
  const pending = [ast];
  for (const node of pending) {
    for (const child of (keys[node.type] ?? []).flatMap((key) => Reflect.get(node, key) ?? [])) {
      if (child && !parents.has(child)) pending.push(child);
      if (child) parents.set(child, node);
    }
  }
  return parents;
}

/** What takes the place of a name, with the old one kept where it is also a key, an import or an export. */
function respelt(
  { name, range: [start] }: TSESTree.Identifier | TSESTree.JSXIdentifier,
  to: string,
  tree: Set<TSESTree.Node>,
) {
  for (const node of tree) {
    if (node.range[0] !== start) continue;
    if (node.type === 'Property' && node.shorthand) return `${name}: ${to}`;
    if (node.type === 'ExportSpecifier' && node.exported.range[0] === start) return `${to} as ${name}`;
  }
  const isImport = [...tree].some((node) => node.type === 'ImportSpecifier' && node.imported.range[0] === start);
  return isImport ? `${name} as ${to}` : to;
}

/** Puts a comment before each statement and entry, and gives each local and import a name that says nothing. */
export function disguise(code: string, filePath: string) {
  const { ast, scopeManager, visitorKeys } = parseForESLint(code, { filePath, range: true, sourceType: 'module' });
  const parents = parentsIn(ast, visitorKeys);
  const binders = new Set([...parents.keys()].filter(({ type }) => /^(?:Property|(?:Im|Ex)portSpecifier)$/.test(type)));
  const edits = new Map<number, Edit>();
  let count = 0;
  for (const { name, defs, identifiers, references } of scopeManager.scopes.flatMap(({ variables }) => variables)) {
    const isLocal = defs.every(({ type, node, parent }) => {
      if (type === 'Parameter') return parents.get(identifiers[0] ?? node)?.type !== 'TSParameterProperty';
      if (type === 'ImportBinding') return true;
      return (
        /^(?:Variable|FunctionName|CatchClause)$/.test(type) &&
        parents.get(parent ?? node)?.type !== 'ExportNamedDeclaration'
      );
    });
    if (defs.length === 0 || !isLocal || name === 'this') continue;
    const to = `${/^[A-Z]/.test(name) ? 'Q' : 'q'}${count++}q`;
    for (const id of [...identifiers, ...references.map(({ identifier }) => identifier)]) {
      edits.set(id.range[0], { at: id.range[0], cut: name.length, text: respelt(id, to, binders) });
    }
  }
  const commented = [...parents].filter(([, { type }]) => /^(?:Program|BlockStatement|ObjectExpression)$/.test(type));
  const comments = commented.map(([{ range }]) => ({ at: range[0], cut: 0, text: COMMENT }));
  return [...edits.values(), ...comments]
    .sort((one, other) => other.at - one.at || other.cut - one.cut)
    .reduce((text, edit) => text.slice(0, edit.at) + edit.text + text.slice(edit.at + edit.cut), code);
}
