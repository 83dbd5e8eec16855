// Calls to other providers. All that matters of them is which definitions they take.
import type { Part } from '../evaluate/index.ts';
import { readersOf } from '../syntax/bindings.ts';
import type { Node, Place } from '../syntax/module.ts';
import { dottedPath, literalUnder, propertyNamed, withWrappers } from '../syntax/nodes.ts';
import { ANTHROPIC } from './anthropic/library.ts';
import { argumentParts } from './requests.ts';
import { partsAt } from './shapes.ts';
import { listOf, toolOf } from './tools.ts';
import type { Reader, Sdk, Tool, ToolList } from './types.ts';

const SENDING_PATH = /(?:completions|responses|assistants)\.(?:create|stream|parse)$|\.chat(?:\.\w+)?$/;

const GEMINI_PATH = /(?:models\.generateContent(?:Stream)?|getGenerativeModel|startChat|chats\.create)$/;
const HOLDERS = /^(?:Property|ObjectExpression|ArrayExpression|SpreadElement)$/;
const MOST_VARIABLES = 3;
const PACKAGES = /^(?:@google\/gen|openai|ollama|cohere-ai|@mistralai|groq-sdk)/;

/** Gemini's list of definitions, each of which has its schema under one of two keys. */
export const DECLARATIONS = {
  key: 'functionDeclarations',
  schemaKeys: ['parameters', 'parametersJsonSchema'],
} as const;

/** Whether a literal is written in a call of another provider's SDK, or in a local variable that only such calls get. */
export function isOnlyForOthers({ node, module }: Place): boolean {
  const isSending = (path: string): boolean => SENDING_PATH.test(path) || GEMINI_PATH.test(path);
  const isConfined = (start: Node, variables: number): boolean => {
    let { parent } = withWrappers(start);
    while (parent && HOLDERS.test(parent.type)) ({ parent } = withWrappers(parent));
    if (parent?.type === 'CallExpression') return isSending(dottedPath(parent.callee));
    if (parent?.type !== 'VariableDeclarator' || parent.parent.parent.type === 'ExportNamedDeclaration') return false;
    const readers = variables > 0 ? readersOf(parent.id, module) : [];
    return readers.length > 0 && readers.every((reader) => isConfined(reader, variables - 1));
  };
  return (
    module.ast.body.some((one) => one.type === 'ImportDeclaration' && PACKAGES.test(one.source.value)) &&
    isConfined(node, MOST_VARIABLES)
  );
}

/** OpenAI wraps a definition in `function`, and Gemini lists several under `functionDeclarations`. */
function divertedBy(list: Part): ToolList {
  const toolIn = (item: Part): Tool | undefined => {
    const definition = item.field('function').likely ?? item;
    return definition.isObject ? toolOf(definition, ANTHROPIC, false, 'parameters') : undefined;
  };
  return { ...listOf(list, toolIn), destination: 'elsewhere' };
}

const calls: Reader = {
  on: ['CallExpression'],
  sites: (node) => (node.type === 'CallExpression' && SENDING_PATH.test(dottedPath(node.callee)) ? node : undefined),
  read: (at) => argumentParts(at, 0).flatMap((body) => body.field('tools').all.map(divertedBy)),
};

const declarations: Reader = {
  on: ['ObjectExpression'],
  sites: (node) => (node.type === 'ObjectExpression' && propertyNamed(node, 'functionDeclarations') ? node : undefined),
  read: (at) => partsAt(at).flatMap((part) => part.field('functionDeclarations').all.map(divertedBy)),
};

/** A function in OpenAI's form, wherever it is sent from. */
const functions: Reader = {
  on: ['ObjectExpression'],
  sites: (node) => (literalUnder(node, 'type') === 'function' ? node : undefined),
  read: (at) =>
    partsAt(at).map((part): Tool =>
      Object.assign(toolOf(part.field('function').likely ?? part, ANTHROPIC, false, 'parameters'), {
        destination: 'elsewhere',
      } as const),
    ),
};

export const otherProviders = {
  marker:
    /functionDeclarations|(?:completions|responses|assistants)\s*\.\s*(?:create|stream|parse)|\bollama\b|type["']?: ["']function["']/,
  hint: /functionDeclarations|\.(?:create|stream|parse|chat|complete)\b|["']function["']/,
  defines: PACKAGES,
  readers: [calls, declarations, functions],
} satisfies Sdk;
