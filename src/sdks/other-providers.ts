// Calls to other providers. All that matters of them is which definitions they take.
import type { Part } from '../evaluate/index.ts';
import { dottedPath, literalUnder, propertyNamed } from '../syntax/nodes.ts';
import { ANTHROPIC } from './anthropic/library.ts';
import { argumentParts } from './requests.ts';
import { partsAt } from './shapes.ts';
import { listOf, toolOf } from './tools.ts';
import type { Reader, Sdk, Tool, ToolList } from './types.ts';

const SENDING_PATH = /(?:completions|responses|assistants)\.(?:create|stream|parse)$|\.chat(?:\.\w+)?$/;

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
  defines: /^(?:@google\/gen|openai|ollama|cohere-ai|@mistralai|groq-sdk)/,
  readers: [calls, declarations, functions],
} satisfies Sdk;
