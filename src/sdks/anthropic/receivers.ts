// Whether a call that is spelled like a request is one, and whether the API gets its body as it is.
import { isOtherVendorId } from '../../api/models.ts';
import { REQUEST_KEYS } from '../../api/requests.ts';
import {
  candidatesOf,
  evaluate,
  GLOBALS,
  itemsUnder,
  Part,
  pathOf,
  type Candidate,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import { receiverOf } from '../../syntax/calls.ts';
import { dottedPath, staticKey } from '../../syntax/nodes.ts';
import { nearest } from '../../util/nearest.ts';
import { hooksName, type Installation } from '../interceptors.ts';
import { calleeValuesAt } from '../translate.ts';
import { clientsOf, optionsOf } from './clients.ts';

/** Whether the method is a function of the project, whose own request is then followed back to this call. */
export function isOwnMethod(at: ProgramPoint): boolean {
  const kinds = calleeValuesAt(at).map(({ kind }) => kind);
  return kinds.includes('function') && !kinds.includes('external');
}

/** A table of messages may have columns named like a request's keys. Every request but a count has `max_tokens`. */
export function isRow(body: Part, at: ProgramPoint): boolean {
  const receiver = receiverOf(at.node, /^create$/);
  if (!receiver || !body.field('max_tokens').isAbsent || clientsOf(at).length > 0) return false;
  const isForeign = ({ value }: Candidate): boolean =>
    value.kind === 'external' && !/anthropic|claude|^globalThis$/i.test(value.source);
  const hasColumns = body.keys.some(
    (key) => !REQUEST_KEYS.allowed.includes(key) && nearest(key, REQUEST_KEYS.allowed) === undefined,
  );
  return hasColumns || candidatesOf(evaluate(receiver, at.frame)).every(isForeign);
}

/** Other vendors copy the API, and the SDK reaches them through `baseURL`. */
export function isForOtherVendor(body: Part): boolean {
  const models = body.field('model').all.filter((model) => !model.isOpaque);
  return models.length > 0 && models.every(({ string }) => string !== undefined && isOtherVendorId(string));
}

/** The SDK calls these methods of its client with each request. */
const CLIENT_HOOK = /^(?:prepareOptions|prepareRequest|buildRequest)$/;

/** `client.messages.create = …`, or a subclass of the client that overrides a hook. */
const PATCH: Installation = {
  marker: /messages\.(?:create|stream)\s*=(?![=>])|\b(?:prepareOptions|prepareRequest|buildRequest)\(/,
  codeIn(node) {
    if (node.type === 'MethodDefinition') {
      return node.parent.parent.superClass && CLIENT_HOOK.test(staticKey(node) ?? '') ? node.value : undefined;
    }
    const isPatch = node.type === 'AssignmentExpression' && /messages\.(?:create|stream)$/.test(dottedPath(node.left));
    return isPatch ? node.right : undefined;
  },
};

/** The traps of each `new Proxy()` that a value is taken from. */
function trapsAbove({ value }: Candidate): Part[] {
  let step = value.kind === 'external' && value.source === GLOBALS ? value : undefined;
  while (step && pathOf(step) !== 'Proxy()') step = step.parent;
  const handler = step?.args?.[1];
  return handler ? Part.of(handler.value).flatMap((one) => one.field('get').present) : [];
}

/** Whether the project's own code gets at some keys of the body after the call: in a `fetch` or a middleware of the client, a proxy or a patch. */
export function isIntercepted(at: ProgramPoint, keys: readonly string[]): boolean {
  const options = clientsOf(at).flatMap(optionsOf);
  const receiver = receiverOf(at.node, /./);
  const hooks = [
    ...options.flatMap((one) => [...one.field('fetch').present, ...itemsUnder(one, 'middleware')]),
    ...(receiver ? candidatesOf(evaluate(receiver, at.frame)).flatMap(trapsAbove) : []),
  ];
  return hooksName(
    keys,
    hooks.map(({ value }) => value),
    PATCH,
    at,
  );
}
