import { externalRoot, type Libraries } from '../evaluate/index.ts';
import { isInspecting, isLoggingCall } from '../heuristics/reading-calls.ts';
import { isRewritingCall } from '../heuristics/rewriting-calls.ts';
import { isSettingsStore } from '../heuristics/settings-stores.ts';
import { speaksOfDefinitions } from '../heuristics/tool-words.ts';
import { isSchemaLibrary, schemaLibraryResult } from '../schema/libraries/index.ts';
import { annotationOf } from '../syntax/annotations.ts';
import { importedAs } from '../syntax/imports.ts';
import { nameOf } from '../syntax/nodes.ts';
import { agentQueries } from './agent-queries.ts';
import { agentSdk } from './agent-sdk.ts';
import { aiSdk } from './ai-sdk/index.ts';
import { anthropicAnnotations } from './anthropic/annotations.ts';
import { anthropicFormats } from './anthropic/formats.ts';
import { anthropicHelpers } from './anthropic/helpers.ts';
import { anthropic } from './anthropic/index.ts';
import { bedrock } from './bedrock/index.ts';
import { http } from './http/index.ts';
import { langchain } from './langchain/index.ts';
import { listedParameters } from './listed-parameters.ts';
import { managedAgents } from './managed-agents.ts';
import { originsIn } from './marks.ts';
import { mastra } from './mastra/index.ts';
import { fastMcp } from './mcp/frameworks/fastmcp.ts';
import { mcpNest } from './mcp/frameworks/nest.ts';
import { xmcp } from './mcp/frameworks/xmcp.ts';
import { mcp } from './mcp/index.ts';
import { stdio } from './mcp/stdio.ts';
import { openAi } from './openai/index.ts';
import { pi } from './pi.ts';
import { shapes } from './shapes.ts';
import { triggers } from './triggers.ts';
import type { Sdk } from './types.ts';

export const SDKS: readonly Sdk[] = [
  shapes,
  anthropic,
  anthropicHelpers,
  anthropicAnnotations,
  mcp,
  fastMcp,
  mcpNest,
  xmcp,
  stdio,
  agentSdk,
  agentQueries,
  anthropicFormats,
  aiSdk,
  langchain,
  mastra,
  pi,
  bedrock,
  openAi,
  http,
  managedAgents,
  listedParameters,
  triggers,
];

/** How any provider's request is sent, and a row stored. Neither changes what it is given. */
const SENDING = /^(?:create|generateContent|generateContentStream|getGenerativeModel)$/;

export const LIBRARIES: Libraries = {
  isKnown: (specifier) => isSchemaLibrary(specifier) || SDKS.some(({ packages }) => packages?.test(specifier)),
  onlyReads: (call) =>
    (call.callee.type === 'MemberExpression' && SENDING.test(nameOf(call.callee) ?? '')) ||
    SDKS.some((sdk) => sdk.onlyReads?.(call)),
  matters: speaksOfDefinitions,
  isLoggingCall,
  isInspecting,
  isSettingsStore,
  isRewritingCall,
  originsIn,
  instanceAt(parameter) {
    const type = annotationOf(parameter.node);
    const { name = '', specifier = '' } =
      (type?.type === 'TSTypeReference' && importedAs(type.typeName, parameter.module)) || {};
    if (!SDKS.some(({ classes, packages }) => classes?.includes(name) && packages?.test(specifier))) return undefined;
    const root = externalRoot(specifier, parameter);
    return { ...root, parent: { ...root, parent: root, key: name }, args: [] };
  },
  resultOf(step) {
    if (isSchemaLibrary(step.source)) return schemaLibraryResult(step);
    for (const sdk of SDKS) {
      const result = sdk.resultOf && sdk.packages?.test(step.source) ? sdk.resultOf(step) : undefined;
      if (result) return result;
    }
    return undefined;
  },
};
