// Whether a call that is spelled like a request is one, and whether the API gets its body as it is.
import { isOtherVendorId } from '../../api/models.ts';
import { REQUEST_KEYS } from '../../api/requests.ts';
import {
  candidatesOf,
  evaluate,
  itemsUnder,
  type Candidate,
  type Part,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import { receiverOf } from '../../syntax/calls.ts';
import type { Module, Place } from '../../syntax/module.ts';
import { dottedPath, isFunction, unwrap } from '../../syntax/nodes.ts';
import { collectAt, namesKey, offsetsOf } from '../../syntax/walk.ts';
import { getOrCreate } from '../../util/maps.ts';
import { nearest } from '../../util/nearest.ts';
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

const PATCH = /messages\.(?:create|stream)\s*=(?![=>])/;

/** Whether the project's own code gets at some keys of the body after the call: in a `fetch` or a middleware of the client, or in a patch of the method. */
export function isIntercepted(at: ProgramPoint, keys: readonly string[]): boolean {
  const { project } = at.frame.evaluation;
  const options = clientsOf(at).flatMap(optionsOf);
  const hooks = options.flatMap((one) => [...one.field('fetch').present, ...itemsUnder(one, 'middleware')]);
  const patched = new Set([at.module, ...project.search(PATCH).flatMap((file) => project.load(file) ?? [])]);
  return [...hooks.map(({ value }) => value), ...[...patched].flatMap(patchesIn)].some(
    (code) => isFunction(unwrap(code.node)) && namesKey(code, keys),
  );
}

const patchesByModule = new WeakMap<Module, Place[]>();

function patchesIn(module: Module): Place[] {
  return getOrCreate(patchesByModule, module, () =>
    collectAt(module.ast, module, offsetsOf(new RegExp(PATCH, 'g'), module), (node) => {
      const isPatch =
        node.type === 'AssignmentExpression' && /messages\.(?:create|stream)$/.test(dottedPath(node.left));
      return isPatch && { node: node.right, module };
    }),
  );
}
