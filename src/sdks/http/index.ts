// A body sent to the Messages API, or to a service in OpenAI's format, with `fetch`, axios or the like.
import {
  arrayOf,
  GLOBALS,
  isData,
  piecesOf,
  primitive,
  scopeOf,
  unknown,
  usesOf,
  withSmallBudget,
  type Entry,
  type Part,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { SENDER_TEXT, senderNameOf } from '../../heuristics/http-senders.ts';
import { callOf, isCall, type Call } from '../../syntax/calls.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { dottedPath, isFunction, literalText, nameOf, unwrap } from '../../syntax/nodes.ts';
import { collectAt, offsetsOf } from '../../syntax/walk.ts';
import { requestsFor, type Target } from '../bindings.ts';
import { isAnthropicUrl, namesClaude } from '../model-ids.ts';
import { openAiRequestsOf } from '../openai/requests.ts';
import {
  argumentParts,
  bodiesIn,
  divertedLists,
  requestOf,
  type Feature,
  type Operation,
  type Request,
} from '../requests.ts';
import { partsAt } from '../shapes.ts';
import { argumentOf, calleeNameOf, derivedFrom, entryAt, keysTo, mapEntry, partsOfEntry } from '../translate.ts';
import type { Entity, Reader, Sdk } from '../types.ts';
import { jsonIn, listedBetas, sentBody } from './body.ts';
import { isIntercepted } from './hooks.ts';

/** A gap in a URL. */
const GAP = '\0';
const ENDPOINT = /(?:^\/?|\0\/|(?:^|[/\0])v1\/)messages(?:\/count_tokens|\/batches)?\/?(?:\?.*)?$/;
const OPENAI_ENDPOINT = /(?:^|[/\0])(?:chat\/completions|v1\/responses)\/?(?:\?.*)?$/;
const BASE_KEYS = ['baseURL', 'prefixUrl', 'hostname', 'host'];

/** One candidate for what a call is given, whichever client's signature it has. */
interface Sending {
  readonly urls: readonly Part[];
  readonly payloads: readonly Part[];
  /** What holds `headers` or a base URL: the call's options, then those of its client. */
  readonly configs: readonly Part[];
}

function payloadsIn(options: Part): Part[] {
  const given = ['body', 'json', 'data', 'payload'].flatMap((key) => options.field(key).present);
  return given.flatMap(payloadsOf);
}

/** Most clients other than `fetch` take an object, and serialise it themselves. */
function payloadsOf(body: Part): Part[] {
  return body.isObject ? [body] : jsonIn(body);
}

/** `new URL(path, base)` and `new Headers({ … })` stand for their arguments. */
function isMadeBy(name: string, { value }: Part): boolean {
  return value.kind === 'external' && value.source === GLOBALS && calleeNameOf(value) === name;
}

function sendingsOf(at: ProgramPoint, call: Call): Sending[] {
  // Most such calls go elsewhere, and their addresses are not worth following far.
  const given = withSmallBudget(() => argumentParts(at, 0)) ?? [];
  const first = given.flatMap((one) => (isMadeBy('URL', one) ? argumentOf(one, 0) : one));
  const direct = nameOf(call.callee) === 'request' ? first.filter((one) => one.field('path').all.some(isEndpoint)) : [];
  if (direct.length > 0) {
    return direct.map((options) => ({ urls: options.field('path').all, payloads: writtenTo(at), configs: [options] }));
  }
  if (call.arguments.length === 1) {
    const isForClaude = (options: Part): boolean => options.field('url').all.some(isEndpoint);
    return first.filter(isForClaude).map((options) => ({
      urls: options.field('url').all,
      payloads: payloadsIn(options),
      configs: [options],
    }));
  }
  if (!first.some(isEndpoint)) return [];
  const callee = unwrap(call.callee);
  const bases = given.flatMap((one) => (isMadeBy('URL', one) ? argumentOf(one, 1) : []));
  const client = [
    ...(callee.type === 'MemberExpression' ? clientConfigs(callee.object, at) : []),
    ...bases.map((base) => derivedFrom(base, { baseURL: base.value })),
  ];
  return argumentParts(at, 1).map((second) => {
    const inner = payloadsIn(second);
    // As in axios, `post` may take the data, then the options.
    return inner.length > 0 || nameOf(callee) !== 'post'
      ? { urls: first, payloads: inner, configs: [second, ...client] }
      : { urls: first, payloads: payloadsOf(second), configs: [...argumentParts(at, 2), ...client] };
  });
}

/** What is written to the request that Node's `https.request()` gives. */
function writtenTo({ node, frame }: ProgramPoint): Part[] {
  return usesOf(node, frame).flatMap((use) => {
    const write = use.kind === 'part' && /^(?:write|end)$/.test(use.key ?? '') ? callOf(use.node) : undefined;
    return write && scopeOf(write) === scopeOf(node) ? argumentParts(frame.at(write), 0).flatMap(jsonIn) : [];
  });
}

/** The options of `axios.create()`, `ky.extend()` and the like. Any other client is an unknown part. */
function clientConfigs(receiver: Node, at: ProgramPoint): Part[] {
  return partsAt(at.frame.at(receiver)).flatMap((client) => {
    const { value } = client;
    const isCreated = value.kind === 'external' && /^(?:create|extend)$/.test(calleeNameOf(value) ?? '');
    return isCreated ? [...argumentOf(client, 0), client] : client;
  });
}

function urlOf(url: Part): string {
  return piecesOf(url).join(GAP);
}

function isEndpoint(url: Part): boolean {
  return isMessagesEndpoint(url) || isOpenAiEndpoint(url);
}

function isOpenAiEndpoint(url: Part): boolean {
  return OPENAI_ENDPOINT.test(urlOf(url));
}

function basesOf({ configs }: Sending): Part[] {
  return configs.flatMap((one) => BASE_KEYS.flatMap((key) => one.field(key).present));
}

function isMessagesEndpoint(url: Part): boolean {
  return ENDPOINT.test(urlOf(url)) && !/\/threads\//.test(urlOf(url));
}

function headerOf({ configs }: Sending, name: string, at: ProgramPoint): Entry | undefined {
  const given = configs.flatMap((config) => config.field('headers').present);
  for (const headers of given.flatMap((one) => (isMadeBy('Headers', one) ? argumentOf(one, 0) : one))) {
    const key = headers.keys.find((one) => one.toLowerCase() === name);
    if (key !== undefined) return entryAt(headers.value, at, key);
  }
  return undefined;
}

/** The `anthropic-beta` header as a list. */
function betasOf(sending: Sending, at: ProgramPoint): Value | Entry {
  const { configs } = sending;
  const [config] = configs;
  const headers = configs.length === 1 ? config?.field('headers').only : undefined;
  if (!headers?.isClosed) return unknown(at);
  const split = ({ value, string }: Part): Value =>
    string === undefined
      ? unknown(value)
      : arrayOf(
          value,
          string.split(',').map((beta) => primitive(value, beta.trim())),
        );
  return mapEntry(headerOf(sending, 'anthropic-beta', at), at, split) ?? primitive(at, undefined);
}

/** Apps have a `/v1/messages` of their own, and other vendors copy the API, so another host needs more evidence. */
function routeOf(url: Part, payload: Part, sending: Sending, at: ProgramPoint): 'api' | 'proxy' | undefined {
  if (!isMessagesEndpoint(url)) return undefined;
  if ([url, ...basesOf(sending)].some(isAnthropicUrl)) return 'api';
  const models = payload.field('model').present;
  const hasUnknownHost = urlOf(url).startsWith(GAP);
  const isClaude = models.some((model) => namesClaude(model));
  const isAccepted = headerOf(sending, 'anthropic-version', at)
    ? isClaude || (hasUnknownHost && models.every((model) => model.isOpaque))
    : isClaude && hasUnknownHost && payload.has('max_tokens') && headerOf(sending, 'x-api-key', at) !== undefined;
  return isAccepted ? 'proxy' : undefined;
}

function operationOf(url: Part, isInBatch: boolean): Operation {
  if (isInBatch) return 'batch';
  return urlOf(url).includes('/count_tokens') ? 'count' : 'message';
}

function requestsOf(sending: Sending, written: Part, at: ProgramPoint): Request[] {
  const { urls } = sending;
  // Where a call serves both formats, a Claude id is meant for the API's.
  if (!urls.some(isMessagesEndpoint)) {
    const bases = basesOf(sending);
    return openAiRequestsOf(written, bases.length > 0 ? bases : urls, at);
  }
  return bodiesIn(written).flatMap((payload) => {
    const targets = sending.urls.map((url): Target<'api' | 'proxy'> => ({
      route: routeOf(url, payload, sending, at),
      id: url,
    }));
    return requestsFor(targets, at, (binding) => {
      const isDirect = binding.route === 'api';
      const [operation = 'message'] = binding.targets.map(({ id }) => operationOf(id, payload !== written));
      const version = partsOfEntry(headerOf(sending, 'anthropic-version', at), at);
      const betas = (): Part[] => (isDirect ? payload.field('betas').present.filter(isData) : []);
      return sentBody(payload, { betas: betasOf(sending, at) }, binding, at).map((body) => ({
        ...requestOf(body, at, { platform: () => (isDirect ? 'api' : undefined) }),
        operation,
        ...(payload !== written && { written }),
        isRedirected: !isDirect,
        // A proxy may add headers.
        betas: () => (isDirect ? listedBetas(body) : undefined),
        apiVersion: () => (version.length === 1 ? version[0]?.string : undefined),
        callFaults: () => betas().map((one) => ({ kind: 'betasInBody', at: one, on: 'key' })),
        adjusts: (_: Feature, __: unknown, part: Part) => isIntercepted(sending.configs, keysTo(part), at),
        spelling: { betaPlace: 'the `anthropic-beta` header' },
      }));
    });
  });
}

function maySend(call: Call, module: Module): boolean {
  const [first, second] = call.arguments.map(unwrap);
  const name = senderNameOf(call, module);
  if (!first || name === undefined) return false;
  if (/^https\.request$/.test(dottedPath(call.callee))) return true;
  if (!second) {
    return first.type === 'ObjectExpression' || /^(?:axios|request(?:Url)?)$/.test(name);
  }
  const tail =
    first.type === 'TemplateLiteral' ? first.quasis.map(({ value }) => value.raw).join(GAP) : literalText(first);
  return (
    !isFunction(second) && (tail === undefined || tail.endsWith(GAP) || /messages|completions|responses/.test(tail))
  );
}

/** The URL, the headers and the body are often all declared elsewhere, so a call itself may hold no hint. */
function callsIn(module: Module): Node[] {
  if (!/\/messages\b|chat\/completions|anthropic|claude|openrouter/i.test(module.text)) return [];
  return collectAt(
    module.ast,
    module,
    offsetsOf(SENDER_TEXT, module),
    (node) => isCall(node) && maySend(node, module) && node,
  );
}

const calls: Reader = {
  on: ['Program'],
  sites: (_, module) => callsIn(module),
  read(at) {
    const { node } = at;
    const sendings = isCall(node) ? sendingsOf(at, node) : [];
    return sendings.flatMap((sending): Entity[] => {
      const requests = sending.payloads.flatMap((payload) => requestsOf(sending, payload, at));
      const isRewritten =
        requests.some(({ lists }) => lists.length > 0) && isIntercepted(sending.configs, ['tools'], at);
      return isRewritten ? requests.flatMap((request) => divertedLists(request, 'rewritten')) : requests;
    });
  },
};

export const http: Sdk = {
  hint: /v1\/messages|api\.anthropic\.com|anthropic-version|claude-|chat\/completions|openrouter\.ai/,
  marker: /v1\/messages|api\.anthropic\.com|anthropic-version|chat\/completions|openrouter\.ai/,
  packages: /^(?:axios|got|ky|ofetch|undici|(?:node|cross)-fetch)$/,
  readers: [calls],
};
