// Calls to other providers. All that matters of them is which definitions they take.
import { itemsUnder, partsIn, partsUnder, type Part } from '../evaluate/index.ts';
import { dottedPath, literalUnder, nameOf, propertyNamed } from '../syntax/nodes.ts';
import { ANTHROPIC } from './anthropic/library.ts';
import { argumentParts } from './requests.ts';
import { partsAt } from './shapes.ts';
import { listOf, toolOf } from './tools.ts';
import type { Reader, Sdk, Tool, ToolList } from './types.ts';

/** OpenAI's calls and Gemini's. */
const SDK_CALL =
  /(?:(?:completions|responses|assistants)\.(?:create|stream|parse)|models\.generateContent(?:Stream)?|getGenerativeModel|startChat|chats\.create)$/;
const FRAMEWORK_CALL = /^(?:generateText|streamText|bindTools)$/;
/** Ollama, Mistral and Cohere have such a method, and so have many projects' own providers. */
const CHAT_CALL = /\.chat(?:\.\w+)?$/;

/** Gemini's list of definitions, each of which has its schema under one of two keys. */
export const DECLARATIONS = {
  key: 'functionDeclarations',
  schemaKeys: ['parameters', 'parametersJsonSchema'],
} as const;

/** OpenAI wraps a definition in `function`, and Gemini lists several under `functionDeclarations`. */
function divertedBy(list: Part): ToolList {
  const toolIn = (item: Part): Tool | undefined => {
    const definition = item.field('function').likely ?? item;
    return definition.isObject ? toolOf(definition, ANTHROPIC, false, 'parameters') : undefined;
  };
  return { ...listOf(list, toolIn), destination: 'elsewhere' };
}

function listsIn(body: Part): Part[] {
  return [body, ...partsUnder(body, 'config')].flatMap((holder) => [
    ...holder.field('tools').all,
    ...itemsUnder(holder, 'tools').flatMap((group) => partsUnder(group, DECLARATIONS.key)),
  ]);
}

function calls(pattern: RegExp, extra?: Partial<ToolList>): Reader {
  return {
    on: ['CallExpression'],
    sites: (node) => (node.type === 'CallExpression' && pattern.test(dottedPath(node.callee)) ? node : undefined),
    read: (at) =>
      argumentParts(at, 0).flatMap((body) => listsIn(body).map((list) => ({ ...divertedBy(list), ...extra }))),
  };
}

/** Where such a call's model is Claude, its tools count as sent, and nobody asks whether they go elsewhere. */
const frameworkCalls: Reader = {
  on: ['CallExpression'],
  sites: (node) =>
    node.type === 'CallExpression' && FRAMEWORK_CALL.test(nameOf(node.callee) ?? '') ? node : undefined,
  read: (at) =>
    argumentParts(at, 0)
      .flatMap((given) => [...given.items, ...partsUnder(given, 'tools').flatMap(partsIn)])
      .filter(({ isObject }) => isObject)
      .map((tool) => ({ ...divertedBy(tool), tools: [toolOf(tool, ANTHROPIC, false)], isSeenSent: true })),
};

const declarations: Reader = {
  on: ['ObjectExpression'],
  sites: (node) => (node.type === 'ObjectExpression' && propertyNamed(node, DECLARATIONS.key) ? node : undefined),
  read: (at) => partsAt(at).flatMap((part) => part.field(DECLARATIONS.key).all.map(divertedBy)),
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
    /functionDeclarations|generateText|streamText|bindTools|(?:completions|responses|assistants)\s*\.\s*(?:create|stream|parse)|\bollama\b|type["']?: ["']function["']/,
  hint: /functionDeclarations|generateText|streamText|bindTools|generateContent|getGenerativeModel|startChat|\.(?:create|stream|parse|chat|complete)\b|["']function["']/,
  defines: /^(?:@google\/gen|openai|ollama|cohere-ai|@mistralai|groq-sdk)/,
  readers: [calls(SDK_CALL, { isSeenSent: true }), calls(CHAT_CALL), frameworkCalls, declarations, functions],
} satisfies Sdk;
