// LangChain. Its tools count once they are bound to a Claude model, or given to an agent that has one.
import { argumentsOf, deferred, type Entry } from '../../evaluate/index.ts';
import { isCall, type Call } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { nameOf, propertyNamed, unwrap } from '../../syntax/nodes.ts';
import { stringsWith } from '../../syntax/strings.ts';
import { requestsFor } from '../bindings.ts';
import { argumentParts } from '../requests.ts';
import { mayUseClaude } from '../run-time-models.ts';
import { partsAt } from '../shapes.ts';
import { candidatesUnder, entryAt, partsOfEntry } from '../translate.ts';
import { textContentOf } from '../turns.ts';
import type { Reader, Sdk } from '../types.ts';
import { LANGCHAIN_PACKAGES, targetsOf } from './models.ts';
import { chatRequestsOf, OPTIONS_INDEX, withOptions, withStructuredOutput, withTools } from './requests.ts';
import { factoryResult } from './tools.ts';

function methodOf({ callee }: Call): string | undefined {
  return unwrap(callee).type === 'MemberExpression' ? nameOf(callee) : undefined;
}

function isBindingCall(call: Call): boolean {
  const method = methodOf(call);
  return method === 'bindTools' || method === 'withStructuredOutput';
}

function passesTools(call: Call): boolean {
  const argument = call.arguments[OPTIONS_INDEX.get(methodOf(call) ?? '') ?? -1];
  const options = argument && unwrap(argument);
  return options?.type === 'ObjectExpression' && !!propertyNamed(options, 'tools');
}

/** `invoke` and `stream` are common names, so the file has to import LangChain unless the messages are written there. */
function mayCallModel(call: Call, module: Module): boolean {
  const index = OPTIONS_INDEX.get(methodOf(call) ?? '');
  const first = call.arguments[0] && unwrap(call.arguments[0]);
  if (index === undefined || !first) return false;
  if (index === 1 && first.type === 'ArrayExpression') return true;
  return (
    (passesTools(call) || (index === 1 && first.type !== 'ObjectExpression')) && stringsWith(IMPORT, module).length > 0
  );
}

const IMPORT = /langchain/;

const methods: Reader = {
  on: ['CallExpression'],
  sites: (node, module) =>
    node.type === 'CallExpression' && (isBindingCall(node) || mayCallModel(node, module)) ? node : undefined,
  read(at) {
    const { node, frame } = at;
    const callee = node.type === 'CallExpression' ? unwrap(node.callee) : undefined;
    if (node.type !== 'CallExpression' || callee?.type !== 'MemberExpression' || !mayUseClaude(at)) return [];
    const receiver = deferred(callee.object, frame);
    const args = argumentsOf(node, frame);
    const [first, second] = args;
    if (!first) return [];
    const method = methodOf(node) ?? '';
    // Without tools, an `invoke` on something unknown may as well be that of a chain.
    const isOfModel = isBindingCall(node) || passesTools(node);
    const models = partsOfEntry({ key: receiver, slot: receiver }, at).filter(
      ({ value }) => isOfModel || value.kind === 'external',
    );
    const targets = models.flatMap((model) => targetsOf(model, at));
    return requestsFor(targets, at, (binding) => {
      const given = { key: first, slot: first };
      if (method === 'bindTools') return withTools(binding, at, given, second?.value);
      if (method === 'withStructuredOutput') return withStructuredOutput(binding, at, given, second?.value);
      return withOptions(binding, at, method, args);
    });
  },
};

const MODEL_FACTORY = /^(?:ChatAnthropic(?:Messages)?|ChatBedrockConverse|initChatModel)$/;

/** A model is mostly called through a chain or a graph, so its settings are checked where it is created. */
const creations: Reader = {
  on: ['NewExpression', 'CallExpression'],
  sites(node, module) {
    const imported = isCall(node) ? importedAs(node.callee, module) : undefined;
    return imported && MODEL_FACTORY.test(imported.name) && LANGCHAIN_PACKAGES.test(imported.specifier)
      ? node
      : undefined;
  },
  read(at) {
    const targets = (mayUseClaude(at) ? partsAt(at) : []).flatMap((model) => targetsOf(model, at));
    return requestsFor(targets, at, (binding) =>
      chatRequestsOf(binding, at, {}).map((request) => ({ ...request, mayGainTools: true })),
    );
  },
};

function createsAgent(callee: Node, module: Module): boolean {
  const imported = importedAs(callee, module);
  // The `createReactAgent` of `langchain/agents` describes its tools in the prompt.
  if (imported?.name === 'createReactAgent') return imported.specifier.startsWith('@langchain/langgraph');
  return (
    /^create(?:ToolCalling)?Agent$/.test(imported?.name ?? '') && LANGCHAIN_PACKAGES.test(imported?.specifier ?? '')
  );
}

const agents: Reader = {
  on: ['CallExpression'],
  sites: (node, module) =>
    node.type === 'CallExpression' && node.arguments.length === 1 && createsAgent(node.callee, module)
      ? node
      : undefined,
  read: (at) =>
    (mayUseClaude(at) ? argumentParts(at, 0) : []).flatMap((options) => {
      const models = candidatesUnder(options, options.has('llm') ? 'llm' : 'model', at);
      const own = (key: string): Entry | undefined => entryAt(options.value, at, key);
      const fields = { system: textContentOf(own(options.has('prompt') ? 'prompt' : 'systemPrompt'), at) };
      const targets = models.flatMap((model) => targetsOf(model, at));
      // Middleware and `responseFormat` bring tools of their own.
      return requestsFor(targets, at, (binding) =>
        withTools(binding, at, own('tools'), undefined, fields).map((request) => ({ ...request, mayGainTools: true })),
      );
    }),
};

export const langchain: Sdk = {
  hint: /withStructuredOutput|create(?:React)?Agent\b|ChatAnthropic|ChatBedrockConverse|initChatModel|\.(?:invoke|stream)\(/,
  marker:
    /bindTools|withStructuredOutput|\bcreate(?:React|ToolCalling)Agent\b|["']langchain["']|ChatAnthropic|ChatBedrockConverse|initChatModel/,
  packages: LANGCHAIN_PACKAGES,
  classes: ['ChatAnthropic'],
  readers: [methods, agents, creations],
  onlyReads: isBindingCall,
  resultOf: factoryResult,
};
