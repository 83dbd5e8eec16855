// The Anthropic SDK's calls that send a request. They are known by their spelling and their keys, since the client
// usually comes from another file.
import type { TSESTree } from '@typescript-eslint/utils';
import {
  Entries,
  evaluate,
  frameAround,
  guard,
  objectOf,
  Part,
  unknown,
  usesOf,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import { bindingOf, initialiserOf } from '../../syntax/bindings.ts';
import { receiverOf } from '../../syntax/calls.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { dottedPath, nameOf, staticKey, unwrap } from '../../syntax/nodes.ts';
import {
  argumentParts,
  bodiesIn,
  divertedLists,
  requestOf,
  type CallFault,
  type Feature,
  type Operation,
  type Request,
} from '../requests.ts';
import { keysTo } from '../translate.ts';
import type { Entity, Reader, Sdk } from '../types.ts';
import { apiVersionOf, clientsOf, hostsOfCall, platformOf } from './clients.ts';
import { callFaultsOf } from './misuses.ts';
import { isForOtherVendor, isIntercepted, isOwnMethod, isRow } from './receivers.ts';

const SENDING_METHOD = /^(?:create|stream|parse|countTokens|toolRunner|thread)$/;
/** OpenAI has `threads.messages` and `thread.messages`. */
const MESSAGES = /(?<!\bthreads?\.)\bmessages(?:\.batches)?$/;

function isMessagesResource(expression: Node, module: Module): boolean {
  const spelled = (node: Node): boolean => {
    const inner = unwrap(node);
    return inner.type === 'ConditionalExpression' ? spelled(inner.consequent) : MESSAGES.test(dottedPath(inner));
  };
  if (spelled(expression)) return true;
  // `const { messages: api } = client.beta`
  const entry = bindingOf(unwrap(expression), module)?.parent;
  if (entry?.type === 'Property') return staticKey(entry) === 'messages';
  const initialiser = initialiserOf(unwrap(expression), module);
  return initialiser !== undefined && spelled(initialiser);
}

/** Twilio, Mailgun and ORMs have a `messages.create` too, but none takes these keys. */
function hasRequestKeys(body: Part): boolean {
  const sized = body.has('messages') || body.has('max_tokens');
  if (body.has('model') && sized) return true;
  return !body.isClosed && (body.has('tool_choice') || (body.has('tools') && (sized || body.has('model'))));
}

const OPERATIONS = new Map<string, Operation>([
  ['countTokens', 'count'],
  ['thread', 'thread'],
]);

/** `client` is the call that is made on the client, where that is not the one that sends. */
function sentBy(at: ProgramPoint, body: Part, operation: Operation, client = at): Request {
  return Object.assign(requestOf(body, at, { platform: () => platformOf(client) }), {
    operation,
    hosts: () => hostsOfCall(client),
    apiVersion: () => apiVersionOf(client),
    adjusts: (_: Feature, __: unknown, part: Part) => isIntercepted(client, keysTo(part)),
  });
}

const calls: Reader = {
  on: ['CallExpression'],
  sites(node, module) {
    const receiver = receiverOf(node, SENDING_METHOD);
    return receiver && isMessagesResource(receiver, module) ? node : undefined;
  },
  read(at) {
    if (at.node.type !== 'CallExpression' || isOwnMethod(at)) return [];
    const method = nameOf(at.node.callee) ?? '';
    return argumentParts(at, 0).flatMap((payload) => {
      const bodies = bodiesIn(payload);
      for (const { value } of bodies) at.frame.evaluation.want(value);
      return bodies
        .filter((body) => !body.isStale && (hasRequestKeys(body) || (body.isOpaque && clientsOf(at).length > 0)))
        .filter((body) => !isRow(body, at))
        .flatMap((body): Entity | Entity[] => {
          const request = sentBy(at, body, body === payload ? (OPERATIONS.get(method) ?? 'message') : 'batch');
          if (isForOtherVendor(body)) return divertedLists(request, 'elsewhere');
          if (request.lists.length > 0 && isIntercepted(at, ['tools'])) return divertedLists(request, 'rewritten');
          if (request.operation === 'thread') return { ...request, mayGainTools: true };
          const callFaults = (): CallFault[] => callFaultsOf(body, method, at);
          return Object.assign(request, body === payload ? { callFaults } : { written: payload });
        });
    });
  },
};

/** Which argument of a thread's method holds parameters. */
const THREAD_METHODS: Readonly<Record<string, number>> = { send: 1, parse: 1, stream: 1, update: 0, toolRunner: 0 };
const THREAD_METHOD = new RegExp(`^(?:${Object.keys(THREAD_METHODS).join('|')})$`);

function threadCreationOf(node: Node, module: Module): TSESTree.CallExpression | undefined {
  const receiver = receiverOf(node, THREAD_METHOD);
  const creation = receiver && unwrap(initialiserOf(unwrap(receiver), module) ?? receiver);
  const resource = creation && receiverOf(creation, /^thread$/);
  return resource && creation.type === 'CallExpression' && isMessagesResource(resource, module) ? creation : undefined;
}

/** A thread's later calls override the parameters that it was created with. */
const threadCalls: Reader = {
  on: ['CallExpression'],
  sites: (node, module) => (threadCreationOf(node, module) ? node : undefined),
  read(at): Request[] {
    const { node, module } = at;
    const creation = threadCreationOf(node, module);
    const overrides =
      node.type === 'CallExpression' ? node.arguments[THREAD_METHODS[nameOf(node.callee) ?? ''] ?? 0] : undefined;
    if (!creation?.arguments[0] || !overrides) return [];
    const created = frameAround(creation, at.frame);
    const entries = new Entries();
    entries.spread(evaluate(creation.arguments[0], created), created.at(creation));
    entries.map.delete('messages');
    if (usesOf(creation, created).some((use) => use.kind === 'part' && use.key === 'update')) {
      entries.blur(unknown(at, 'the thread may have been updated'), () => guard('stale'));
    }
    entries.spread(evaluate(overrides, at.frame), at);
    const body = objectOf(at.frame.at(overrides), entries.map, { open: entries.open });
    return Part.of(body, undefined, undefined, at).map((part) => sentBy(at, part, 'thread', created.at(creation)));
  },
};

export const anthropic: Sdk = {
  hint: /messages[\s?!]*\.\s*(?:create|stream|parse|countTokens|batches|thread)|max_tokens/,
  marker: /messages[\s?!]*\.\s*(?:create|stream|parse|countTokens|batches|thread|toolRunner)\b|\bmax_tokens\b/,
  readers: [calls, threadCalls],
  onlyReads: ({ callee }) => /\.(?:stream|parse|countTokens|toolRunner|thread|addTools)$/.test(dottedPath(callee)),
};
