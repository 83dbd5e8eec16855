// The AWS SDK's Bedrock runtime client: Converse, which has a shape of its own, and InvokeModel, which has the API's.
import type { TSESTree } from '@typescript-eslint/utils';
import type { Entry, Part, ProgramPoint } from '../../evaluate/index.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { nameOf, propertyNamed, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { stringsWith } from '../../syntax/strings.ts';
import { modelOf, requestsFor, requestsWith, type Target } from '../bindings.ts';
import { jsonIn, listedBetas, sentBody } from '../http/body.ts';
import { isUnknownId, namesClaude } from '../model-ids.ts';
import { argumentParts, requestOf, type Request } from '../requests.ts';
import { mayUseClaude, offersClaude } from '../run-time-models.ts';
import { looksLikeSchema, partsAt } from '../shapes.ts';
import {
  calleeValuesAt,
  candidatesUnder,
  entryAt,
  mapEntry,
  partsHeldBy,
  partsOfEntry,
  type Fields,
} from '../translate.ts';
import { textContentOf, translateTurns } from '../turns.ts';
import type { Misuse, Reader, Sdk } from '../types.ts';
import { BEDROCK, CHOICE_KEYS, converseChoiceOf, modelFieldsOf, specOf, toolSpecOf } from './tools.ts';

const PACKAGE = '@aws-sdk/client-bedrock-runtime';

/** The operation that a command or a method of the client stands for, without `Command` or a streaming suffix. */
function operationOf(node: Node, module: Module): string | undefined {
  if (node.type === 'NewExpression') {
    const imported = importedAs(node.callee, module);
    const command = imported?.specifier === PACKAGE ? imported.name : '';
    return /^(Converse|InvokeModel)(?:Stream|WithResponseStream)?Command$/.exec(command)?.[1]?.toLowerCase();
  }
  const method =
    node.type === 'CallExpression' && unwrap(node.callee).type === 'MemberExpression' && nameOf(node.callee);
  return /^(converse|invokeModel)(?:Stream|WithResponseStream)?$/.exec(method || '')?.[1]?.toLowerCase();
}

/** Projects give their own wrappers the names of the client's methods too. */
function isOfClient(at: ProgramPoint): boolean {
  if (at.node.type !== 'CallExpression') return true;
  return calleeValuesAt(at).some(
    (value) => value.kind === 'external' && /^(?:@aws-sdk\/|aws-sdk\b)/.test(value.source),
  );
}

function readerFor(operation: string, read: (input: Part, at: ProgramPoint) => Request[]): Reader {
  return {
    on: ['NewExpression', 'CallExpression'],
    sites: (node, module) => (operationOf(node, module) === operation ? node : undefined),
    read: (at) => (mayUseClaude(at) && isOfClient(at) ? argumentParts(at, 0).flatMap((input) => read(input, at)) : []),
  };
}

function targetsOf(input: Part, at: ProgramPoint, isClaudeBody = false): Target<true>[] {
  const assumedRoute = (): true | undefined => offersClaude(at) || undefined;
  return candidatesUnder(input, 'modelId', at).map((id) => ({
    route: namesClaude(id, isClaudeBody) || undefined,
    assumedRoute: isUnknownId(id) ? assumedRoute : undefined,
    id,
  }));
}

function converseMisuses(body: Part, choices: readonly Part[]): Misuse[] {
  const list = body.field('tools').only;
  const isCertainlyEmpty = list?.isList === true && list.items.length === 0 && !list.isStale;
  const isWrong = (choice: Part): boolean =>
    choice.string !== undefined || (choice.isClosed && !CHOICE_KEYS.some((key) => choice.has(key)));
  const emptyList = "Bedrock's Converse API rejects an empty list of tools. Leave `toolConfig` out.";
  const wrongChoice =
    "Bedrock's Converse API takes `{ auto: {} }`, `{ any: {} }` or `{ tool: { name } }` as its `toolChoice`, and nothing else.";
  return [
    ...(isCertainlyEmpty ? [{ at: list, kind: 'definition', problem: emptyList } as const] : []),
    ...choices.filter(isWrong).map((at) => ({ at, kind: 'choice', problem: wrongChoice }) as const),
  ];
}

function converseRequests(input: Part, at: ProgramPoint): Request[] {
  const own = (...path: [string, ...string[]]): Entry | undefined => entryAt(input.value, at, ...path);
  const choice = own('toolConfig', 'toolChoice');
  const fieldsOf = (): Fields => ({
    ...modelFieldsOf((key) => own('additionalModelRequestFields', key)),
    max_tokens: own('inferenceConfig', 'maxTokens'),
    temperature: own('inferenceConfig', 'temperature'),
    top_p: own('inferenceConfig', 'topP'),
    stop_sequences: own('inferenceConfig', 'stopSequences'),
    system: textContentOf(own('system'), at),
    messages: translateTurns(own('messages'), at),
    tools: own('toolConfig', 'tools'),
    tool_choice: mapEntry(choice, at, (one) => converseChoiceOf(one, at)),
  });
  const sender = { library: BEDROCK, platform: () => 'converse' as const, readTool: toolSpecOf };
  return requestsFor(targetsOf(input, at), at, (binding) =>
    requestsWith(binding, at, fieldsOf(), sender).map((request) => ({
      ...request,
      // Built-in tools go there, in the API's own shape.
      mayGainTools: partsOfEntry(own('additionalModelRequestFields', 'tools'), at).some((one) => !one.is(undefined)),
      spelling: { choiceKey: 'toolChoice', autoChoice: '{ auto: {} }', betaPlace: '`anthropic_beta`' },
      misuses: converseMisuses(request.body, partsHeldBy(request.body, choice)),
    })),
  );
}

const converse = readerFor('converse', converseRequests);

function invokeRequests(input: Part, payload: Part, at: ProgramPoint): Request[] {
  // Every Claude body on Bedrock has this key, and no other model's does.
  const isClaudeBody = payload.has('anthropic_version');
  if (payload.isClosed && !payload.has('messages')) return [];
  const all = targetsOf(input, at, isClaudeBody);
  // Where several models are possible, a body without it is meant for one of the others.
  if (!isClaudeBody && !all.every(({ route }) => route)) return [];
  return requestsFor(all, at, (binding) => {
    const fields = { model: modelOf(binding, at), betas: entryAt(payload.value, at, 'anthropic_beta') };
    return sentBody(payload, fields, binding, at).map((body) => ({
      ...requestOf(body, at, { platform: () => 'bedrock' }),
      betas: () => listedBetas(body),
      apiVersion: () => payload.field('anthropic_version').only?.string?.replace(/^bedrock-/, ''),
      spelling: { betaPlace: '`anthropic_beta` in the body' },
    }));
  });
}

const invokeModel = readerFor('invokemodel', (input, at) =>
  input
    .field('body')
    .present.flatMap(jsonIn)
    .flatMap((payload) => invokeRequests(input, payload, at)),
);

const OTHER_MODELS = /\b(?:amazon\.(?:nova|titan)|meta\.llama|mistral\.|cohere\.|ai21\.|deepseek\.|openai\.gpt|qwen\.)/;

const CLAUDE = /claude|anthropic/;

/** Whether a file names Bedrock's models, and none of them is Claude. */
function servesOnlyOthers(module: Module): boolean {
  return stringsWith(OTHER_MODELS, module).length > 0 && stringsWith(CLAUDE, module).length === 0;
}

function isSpecLiteral(node: TSESTree.ObjectExpression): boolean {
  const { parent } = withWrappers(node);
  if (parent && staticKey(parent) === 'toolSpec') return true;
  const wrapper = propertyNamed(node, 'inputSchema');
  const value = wrapper && unwrap(wrapper.value);
  return value?.type === 'ObjectExpression' && !!propertyNamed(value, 'json') && !!propertyNamed(node, 'name');
}

/** A `toolSpec` where it is written. Nova Sonic's, whose schema is JSON text, is none. */
const specs: Reader = {
  on: ['ObjectExpression'],
  sites: (node, module) =>
    node.type === 'ObjectExpression' && isSpecLiteral(node) && !servesOnlyOthers(module) ? node : undefined,
  read: (at) =>
    partsAt(at)
      .filter((spec) => spec.isObject && spec.has('name'))
      .map(specOf)
      .filter(({ part, schema }) => [...schema.all, ...part.field('inputSchema').all].some(looksLikeSchema)),
};

export const bedrock: Sdk = {
  hint: /Converse(?:Stream)?Command|InvokeModel|\.(?:converse(?:Stream)?|invokeModel\w*)\(/,
  marker: /@aws-sdk\/client-bedrock-runtime/,
  definitionMarker: /toolSpec/,
  packages: /^@aws-sdk\/client-bedrock-runtime$/,
  classes: ['BedrockRuntime'],
  readers: [converse, invokeModel, specs],
};
