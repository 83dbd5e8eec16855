// The keys of a request, and the fields that are checked by their form alone.
import { AGENT_KEYS, AGENT_MODEL, TOOL_RESULT_EVENT, TOOL_RESULT_EVENT_SHAPE } from '../../api/agents.ts';
import { BETAS, hasFeature } from '../../api/betas.ts';
import { SDK_VERSION } from '../../api/evidence.ts';
import {
  CALL_OPTIONS,
  FIELD_FORMS,
  FOREIGN_KEYS,
  MISPLACED_KEYS,
  REQUEST_KEYS,
  RUNNER_KEYS,
  SKILL_FORM,
} from '../../api/requests.ts';
import { asItems, isData, itemsUnder, partsUnder, type Part } from '../../evaluate/index.ts';
import { formFaultsOf, unknownKeysOf, type FormFault } from '../../model/requests/forms.ts';
import { isAtLeast } from '../../project/releases.ts';
import { SDK_PACKAGE } from '../../sdks/anthropic/clients.ts';
import { hostsOf, isOfAgents, type Request } from '../../sdks/requests.ts';
import type { RequestFault } from './faults.ts';

/** `valid-tool-choice` reports these. */
const CHOICE_KEYS = ['toolChoice', 'parallel_tool_calls', 'disable_parallel_tool_use'];
const NEXT_SDK = SDK_VERSION.replace(/\.(\d+)\.\d+$/, (_, minor: string) => `.${Number(minor) + 1}.0`);

/** Whether a request may use what the tables lack: its SDK is newer than they are, or it has a beta that they do not know. */
function mayBeNewer({ body, at: { module, frame } }: Request): boolean {
  const betas = body.field('betas').present.flatMap(asItems);
  const isUnlisted = ({ string }: Part): boolean => string !== undefined && !hasFeature(BETAS.allowed, string);
  return betas.some(isUnlisted) || isAtLeast(SDK_PACKAGE, NEXT_SDK, module, frame.evaluation.project) === true;
}

/** A gateway takes keys of its own. And what looks like a word of the API, and like no slip, may be newer than this plugin. */
export function isCertain({ kind, at, key, right }: FormFault, request: Request): boolean {
  if (kind === 'missingKey' || kind === 'notObject' || (right !== undefined && kind === 'wrongValue')) return true;
  if (right === undefined && hostsOf(request).includes('proxy')) return false;
  const isWordOfApi =
    /^[a-z][a-z\d_]*$/.test(key ?? at.string ?? '') &&
    !MISPLACED_KEYS.has(key ?? '') &&
    !FOREIGN_KEYS.includes(key ?? '');
  return right !== undefined || !isWordOfApi || !mayBeNewer(request);
}

/** Another library's name for a field, or a field that stands at the wrong level. */
function placed(fault: FormFault, { body }: Request): FormFault | RequestFault {
  const { at, key = '' } = fault;
  if (CALL_OPTIONS.allowed.includes(key)) return { kind: 'callOption', at, on: 'key', data: { key } };
  const right = MISPLACED_KEYS.get(key);
  if (right === undefined) return fault;
  return right.includes('.') || body.has(right)
    ? { kind: 'misplaced', at, on: 'key', data: { key, right } }
    : { ...fault, right };
}

function bodyKeyFaultsOf(request: Request): (FormFault | RequestFault)[] {
  const { body, operation } = request;
  const required = operation === 'message' || operation === 'batch' ? ['max_tokens'] : [];
  const unknown = unknownKeysOf(body, [...REQUEST_KEYS.allowed, ...RUNNER_KEYS.allowed], '', required)
    // `seed` is no slip for `speed`.
    .map((fault) => (FOREIGN_KEYS.includes(fault.key ?? '') ? { ...fault, right: undefined } : fault))
    .filter((fault) => !CHOICE_KEYS.includes(fault.key ?? '') && isCertain(fault, request))
    .map((fault) => placed(fault, request));
  // Another name for a key is the one fault, whatever its value is.
  const isRenamed = (key: string): boolean =>
    unknown.some((fault) => 'right' in fault && fault.right === key) ||
    body.keys.some((one) => MISPLACED_KEYS.get(one) === key && body.field(one).present.some(isData));
  const missing = required.filter(
    (key) => body.field(key).isAbsent && !isRenamed(key) && !hostsOf(request).includes('proxy'),
  );

  return [
    ...unknown,
    ...missing.map((key): FormFault => ({ kind: 'missingKey', at: body, path: '', key, allowed: [] })),
  ];
}

function resultEventsIn(params: Part): Part[] {
  return itemsUnder(params, 'events').filter((event) => event.field('type').only?.is(TOOL_RESULT_EVENT));
}

function agentFaultsOf({ written, operation }: Request): FormFault[] {
  if (!written) return [];
  const models = written.field('model').present.filter(({ isObject }) => isObject);
  return [
    ...(operation === 'agent' ? unknownKeysOf(written, AGENT_KEYS.allowed, '') : []),
    ...models.flatMap((model) => formFaultsOf(model, AGENT_MODEL, 'model')),
    ...resultEventsIn(written).flatMap((event) => formFaultsOf(event, TOOL_RESULT_EVENT_SHAPE, TOOL_RESULT_EVENT)),
  ];
}

function eventFaultsOf({ written }: Request): RequestFault[] {
  return (written ? resultEventsIn(written) : [])
    .flatMap((event) => event.field('content').present.filter((content) => isData(content) && !content.isList))
    .map((at) => ({ kind: 'eventContent', at, on: 'use' }));
}

export function keyFaultsOf(request: Request): (FormFault | RequestFault)[] {
  const { body, library } = request;
  if (isOfAgents(request)) {
    return [...agentFaultsOf(request).filter((fault) => isCertain(fault, request)), ...eventFaultsOf(request)];
  }
  const forms = [
    ...Object.entries(FIELD_FORMS).flatMap(([key, form]) =>
      body.field(key).present.flatMap((one) => formFaultsOf(one, form, key)),
    ),
    ...partsUnder(body, 'container', 'skills').flatMap(({ items }) =>
      items.flatMap((one) => formFaultsOf(one, SKILL_FORM, 'container.skills[]')),
    ),
  ];
  return [
    ...(library.sendsAsWritten ? bodyKeyFaultsOf(request) : []),
    ...forms.filter((fault) => isCertain(fault, request)),
  ];
}
