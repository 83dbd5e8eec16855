// OpenAI's client and those that copy it, which reach Claude through a base URL.
import {
  objectOf,
  partsUnder,
  primitive,
  unknown,
  type ExternalValue,
  type Part,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { receiverOf } from '../../syntax/calls.ts';
import { dottedPath } from '../../syntax/nodes.ts';
import { optionsOf } from '../anthropic/clients.ts';
import { isOwnMethod } from '../anthropic/receivers.ts';
import { argumentParts } from '../requests.ts';
import { mayUseClaude } from '../run-time-models.ts';
import { partsAt } from '../shapes.ts';
import { calleeNameOf, entryAt } from '../translate.ts';
import type { Reader, Sdk } from '../types.ts';
import { openAiRequestsOf } from './requests.ts';

const SENDING_METHOD = /^(?:create|stream|parse|runTools)$/;
const RESOURCE = /\b(?:chat\.completions|responses)$/;

function baseUrlsOf({ node, frame }: ProgramPoint): Part[] {
  const resource = receiverOf(node, SENDING_METHOD);
  const clients = resource ? partsAt(frame.at(resource)) : [];
  const options = clients.flatMap(({ value }) => (value.kind === 'external' ? optionsOf(value) : []));
  return options.flatMap((one) => partsUnder(one, 'baseURL'));
}

const calls: Reader = {
  on: ['CallExpression'],
  sites(node) {
    const resource = receiverOf(node, SENDING_METHOD);
    return resource && RESOURCE.test(dottedPath(resource)) ? node : undefined;
  },
  read(at) {
    if (!mayUseClaude(at) || isOwnMethod(at)) return [];
    const urls = baseUrlsOf(at);
    return argumentParts(at, 0).flatMap((payload) => openAiRequestsOf(payload, urls, at));
  },
};

/** `zodFunction({ name, parameters })` has a converter of its own, which is not followed. */
function helperResult(step: ExternalValue): Value | undefined {
  const options = step.args?.[0]?.value;
  if (!options || !/^zod(?:Responses)?Function$/.test(calleeNameOf(step) ?? '')) return undefined;
  const fields = {
    type: primitive(step, 'function'),
    name: entryAt(options, step, 'name'),
    description: entryAt(options, step, 'description'),
    parameters: unknown(step, "OpenAI's helper converts it"),
  };
  return objectOf(step, Object.entries(fields), { frame: step.frame });
}

const SENDING = /(?:completions|responses)[\s?!]*\.\s*(?:create|stream|parse|runTools)\b/;

export const openAi: Sdk = {
  hint: SENDING,
  marker: SENDING,
  packages: /^openai(?:\/|$)/,
  readers: [calls],
  resultOf: helperResult,
  onlyReads: ({ callee }) => /\bcompletions\.runTools$/.test(dottedPath(callee)),
};
