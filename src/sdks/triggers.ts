// Syntax that makes a file worth analysing although it defines no tool and sends no request.
import { requiredBy } from '../syntax/imports.ts';
import { literalText, literalUnder, nameOf } from '../syntax/nodes.ts';
import { isNamedLikeTools } from './shapes.ts';
import type { Reader, Sdk } from './types.ts';

export const resultBlocks: Reader = {
  on: ['ObjectExpression'],
  sites: (node) => (literalUnder(node, 'type') === 'tool_result' ? node : undefined),
  read: () => [],
};

/** A test for `tool_use`, which every loop that answers calls has. */
const callTests: Reader = {
  on: ['BinaryExpression'],
  sites: (node) => (node.type === 'BinaryExpression' && literalText(node.right) === 'tool_use' ? node : undefined),
  read: () => [],
};

const MAY_DISPATCH = /\bswitch\b|(?:name|tool)\s*(?:[!=]==?|\]|as keyof)|\.get\(\w*(?:name|tool)/i;

/** The names of imported lists of tools, in a file that may dispatch on them. Reading them would load their files. */
export const importedLists: Reader = {
  on: ['ImportDeclaration', 'VariableDeclarator'],
  sites(node, module) {
    const isImport =
      node.type === 'ImportDeclaration'
        ? node.importKind !== 'type'
        : node.type === 'VariableDeclarator' && requiredBy(node) !== undefined;
    if (!isImport) return undefined;
    const names = module.scopes.getDeclaredVariables(node).flatMap(({ identifiers }) => identifiers);
    const lists = names.filter((name) => isNamedLikeTools(name) && !SINGLE.test(nameOf(name) ?? ''));
    return lists.length > 0 && MAY_DISPATCH.test(module.text) ? lists : undefined;
  },
  read: () => [],
};

/** Names such as `runTool`, `Tool` and `ToolSchema` are those of functions and types. */
const SINGLE = /[Tt]ool$|^[A-Z][a-z]\w*(?<!s)$/;

export const triggers: Sdk = {
  definitionMarker: /["'`]tool_(?:result|use)["'`]/,
  readers: [resultBlocks, callTests, importedLists],
};
