// The AWS SDK's Bedrock runtime client: Converse, which has a shape of its own, and InvokeModel, which has the API's.
import type { TSESTree } from '@typescript-eslint/utils';
import { Part, unknown, type Entry, type ProgramPoint } from '../../evaluate/index.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { nameOf, propertyNamed, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import { bindingsOf, bodyOf, mayConcernClaude, modelOf, namesClaude, type Target } from '../bindings.ts';
import { jsonIn, listedBetas, sentBody } from '../http/body.ts';
import { argumentParts, requestOf, type Request } from '../requests.ts';
import { looksLikeSchema, partsAt } from '../shapes.ts';
import { entryAt, mapEntry, partsOfEntry } from '../translate.ts';
import type { Misuse, Reader, Sdk } from '../types.ts';
import { BEDROCK, CHOICE_KEYS, converseChoiceOf, specOf, toolSpecOf } from './tools.ts';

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
  const operation = /^(converse|invokeModel)(?:Stream|WithResponseStream)?$/.exec(method || '')?.[1];
  // Projects give their own wrappers these names too.
  return operation && /\bnew\s+(?:\w+\.)?BedrockRuntime\s*\(|:\s*BedrockRuntime\b/.test(module.text)
    ? operation.toLowerCase()
    : undefined;
}

function sitesFor(operation: string, keys: readonly string[]): Pick<Reader, 'on' | 'sites'> {
  return {
    on: ['NewExpression', 'CallExpression'],
    sites: (node, module) =>
      'arguments' in node &&
      operationOf(node, module) === operation &&
      mayConcernClaude(node.arguments[0], keys, module)
        ? node
        : undefined,
  };
}

function targetsOf(input: Part, isClaudeBody = false): Target<true>[] {
  const ids = input.has('modelId') ? input.field('modelId').all : Part.of(unknown(input.value), input);
  return ids.map((id) => ({ route: namesClaude(id, isClaudeBody) || undefined, id }));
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
  return bindingsOf(targetsOf(input), at).flatMap((binding) =>
    bodyOf(binding, at, {
      tools: own('toolConfig', 'tools'),
      tool_choice: mapEntry(own('toolConfig', 'toolChoice'), at, (choice) => converseChoiceOf(choice, at)),
      thinking: own('additionalModelRequestFields', 'thinking'),
    }).map((body) => {
      const choice = own('toolConfig', 'toolChoice');
      return {
        ...requestOf(body, at, { library: BEDROCK, platform: () => 'converse', readTool: toolSpecOf }),
        // Built-in tools go there, in the API's own shape.
        mayGainTools: partsOfEntry(own('additionalModelRequestFields', 'tools'), at).some((one) => !one.is(undefined)),
        spelling: { choiceKey: 'toolChoice', autoChoice: '{ auto: {} }' },
        misuses: converseMisuses(body, choice ? Part.of(choice.slot.value, body, choice) : []),
      };
    }),
  );
}

const converse: Reader = {
  ...sitesFor('converse', ['toolConfig']),
  read: (at) => argumentParts(at, 0).flatMap((input) => converseRequests(input, at)),
};

function invokeRequests(input: Part, payload: Part, at: ProgramPoint): Request[] {
  // Every Claude body on Bedrock has this key, and no other model's does.
  const isClaudeBody = payload.has('anthropic_version');
  if (payload.isClosed && !payload.has('messages')) return [];
  const all = targetsOf(input, isClaudeBody);
  // Where several models are possible, a body without it is meant for one of the others.
  if (!isClaudeBody && !all.every(({ route }) => route)) return [];
  return bindingsOf(all, at).flatMap((binding) => {
    const fields = { model: modelOf(binding, at), betas: entryAt(payload.value, at, 'anthropic_beta') };
    return sentBody(payload, fields, binding, at).map((body) => ({
      ...requestOf(body, at, { platform: () => 'bedrock' }),
      betas: () => listedBetas(body),
      spelling: { betaPlace: '`anthropic_beta` in the body' },
    }));
  });
}

const invokeModel: Reader = {
  ...sitesFor('invokemodel', ['body']),
  read: (at) =>
    argumentParts(at, 0).flatMap((input) =>
      input
        .field('body')
        .present.flatMap(jsonIn)
        .flatMap((payload) => invokeRequests(input, payload, at)),
    ),
};

const OTHER_MODELS = /\b(?:amazon\.(?:nova|titan)|meta\.llama|mistral\.|cohere\.|ai21\.|deepseek\.|openai\.gpt|qwen\.)/;
const othersByModule = new WeakMap<Module, boolean>();

/** Whether a file names Bedrock's models, and none of them is Claude. */
function servesOnlyOthers(module: Module): boolean {
  const { text } = module;
  return getOrCreate(othersByModule, module, () => OTHER_MODELS.test(text) && !/claude|anthropic/i.test(text));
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
  readers: [converse, invokeModel, specs],
};
