// What a client of the Anthropic SDK adds to the requests that it sends.
import { argumentsOf, Part, type ExternalValue, type Slot } from '../../evaluate/index.ts';
import { textOf } from '../../syntax/module.ts';
import type { Request } from '../requests.ts';
import { clientsOf } from './index.ts';

/** With any of these, other code sees the request on its way and may add headers. */
const INTERCEPTORS = ['fetch', 'fetchOptions', 'middleware', 'baseURL'];

/** The arguments of `new Anthropic()`, and of each call after it, such as `withOptions()`. */
export function optionsOf(client: ExternalValue): Slot[] {
  const slots: Slot[] = [];
  for (let step: ExternalValue | undefined = client; step; step = step.parent) slots.push(...(step.args ?? []));
  return slots;
}

/** Every beta header that a request may have. Nothing if it may have others, as with an unknown client or a framework. */
export function betasOf({ library, at, betas }: Request): Set<string> | undefined {
  if (betas) return betas();
  const clients = library.sendsAsWritten === true ? clientsOf(at) : [];
  if (clients.length === 0 || at.node.type !== 'CallExpression') return undefined;
  const slots = [...argumentsOf(at.node, at.frame), ...clients.flatMap(optionsOf)];
  const sources = slots.flatMap(({ value }) => Part.of(value, undefined, undefined, at));
  const headers = sources.flatMap((source) => [...source.field('headers').all, ...source.field('defaultHeaders').all]);
  const isKnown = (part: Part): boolean => part.isClosed || part.value.kind === 'primitive';
  if (![...sources, ...headers].every(isKnown) || sources.some((one) => INTERCEPTORS.some((key) => one.has(key)))) {
    return undefined;
  }
  const values = [...sources, ...headers]
    .flatMap((part) =>
      part.keys.flatMap((key) => (/^(?:betas|anthropic[-_]beta)$/i.test(key) ? part.field(key).all : [])),
    )
    .flatMap((value) => (value.isList ? value.items : value));
  if (values.some(({ value }) => value.kind !== 'primitive')) return undefined;
  return new Set(values.flatMap(({ string }) => string?.split(',').map((beta) => beta.trim()) ?? []));
}

/** Whether a request may go to a cloud platform or a gateway, and not to the Claude API itself. */
export function mayLeaveClaudeApi({ at, platform, isRedirected }: Request): boolean {
  if (isRedirected) return true;
  const clients = clientsOf(at);
  const known = platform();
  // A client that cannot be followed is still likely to be of the class that its file names.
  const isOther = clients.length > 0 || /\bAnthropic(?:Bedrock|Vertex|Foundry)/.test(at.module.text);
  if (known === undefined ? isOther : known !== 'api') return true;
  const addresses = clients
    .flatMap(optionsOf)
    .flatMap(({ value }) => Part.of(value).flatMap((one) => one.field('baseURL').present));
  // The SDK reads that variable by itself, so naming it changes nothing.
  return addresses.some(
    (url) => !/\bapi\.anthropic\.com\b|ANTHROPIC_BASE_URL/.test(url.string ?? textOf(url.link?.slot ?? url.value)),
  );
}
