// The client that a call of the Anthropic SDK is made on: where it sends requests, and what it adds to them.
import type { Platform } from '../../api/models.ts';
import { NEW_API_VERSION, OLD_API_VERSION } from '../../api/requests.ts';
import {
  argumentsOf,
  asItems,
  candidatesOf,
  evaluate,
  framesAt,
  Part,
  pathOf,
  type Evaluation,
  type ExternalValue,
  type ProgramPoint,
  type Slot,
  type Value,
} from '../../evaluate/index.ts';
import { isStringInProject } from '../../project/strings.ts';
import { isCall, receiverOf } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { collectAt, offsetsOf } from '../../syntax/walk.ts';
import { getOrCreate } from '../../util/maps.ts';
import { isAnthropicUrl } from '../model-ids.ts';
import type { Host, Request } from '../requests.ts';

export const SDK_PACKAGE = '@anthropic-ai/sdk';
const CLIENT_PACKAGE = /^@anthropic-ai\/(?:(aws|bedrock|vertex|foundry)-)?sdk(?=\/|$)/;
const CLIENT_IMPORT = /@anthropic-ai\/(?:(?:aws|bedrock|vertex|foundry)-)?sdk/;
const PARTNER_IMPORT = /@anthropic-ai\/(?:bedrock|vertex)-sdk/;

function clientsIn(value: Value): ExternalValue[] {
  const values = candidatesOf(value).flatMap((one) => (one.value.kind === 'primitive' ? [] : one.value));
  const clients = values.filter((one) => one.kind === 'external').filter(({ source }) => CLIENT_PACKAGE.test(source));
  return clients.length === values.length ? clients : [];
}

/** The candidates of the client or resource that a call is made on, if they all come from an Anthropic package. */
export function clientsOf({ node, frame }: ProgramPoint): ExternalValue[] {
  const receiver = receiverOf(node, /./);
  return receiver ? clientsIn(evaluate(receiver, frame)) : [];
}

function creationsIn(module: Module): Node[] {
  return collectAt(module.ast, module, offsetsOf(/\bnew\s/g, module), (node) => {
    const imported = node.type === 'NewExpression' ? importedAs(node.callee, module) : undefined;
    return (
      imported && CLIENT_PACKAGE.test(imported.specifier) && /^default$|Anthropic(?!Error)/.test(imported.name) && node
    );
  });
}

/** How many files are read for the clients of a project. */
const MOST_FILES = 40;
const createdByEvaluation = new WeakMap<Evaluation, ExternalValue[]>();

/** Those of a call, or where they cannot be followed, all that the project creates. This reads files, so it waits for a fault. */
function likelyClientsOf(at: ProgramPoint): ExternalValue[] {
  const own = clientsOf(at);
  if (own.length > 0) return own;
  const { evaluation } = at.frame;
  return getOrCreate(createdByEvaluation, evaluation, () => {
    const { project } = evaluation;
    const others = project.search(CLIENT_IMPORT).slice(0, MOST_FILES);
    return [...new Set([at.module, ...others.flatMap((file) => project.load(file) ?? [])])].flatMap((module) =>
      creationsIn(module)
        .flatMap((node) =>
          framesAt({ node, module }, { anchor: evaluation.frameOf(module) }).map((one) => one.at(node)),
        )
        .flatMap(({ node, frame }) => clientsIn(evaluate(node, frame))),
    );
  });
}

/** The arguments of `new Anthropic()`, and of each call after it, such as `withOptions()`. */
export function optionsOf(client: ExternalValue): Part[] {
  const slots: Slot[] = [];
  for (let step: ExternalValue | undefined = client; step; step = step.parent) slots.push(...(step.args ?? []));
  return slots.flatMap(({ value }) => Part.of(value));
}

/** What a call and its clients are given. The call's own options follow its parameters. */
export function givenTo(at: ProgramPoint, clients: readonly ExternalValue[], firstArgument = 1): Part[] {
  const own = isCall(at.node) ? argumentsOf(at.node, at.frame).slice(firstArgument) : [];
  return [...own.flatMap(({ value }) => Part.of(value, undefined, undefined, at)), ...clients.flatMap(optionsOf)];
}

function platformOfClient({ source }: ExternalValue): Platform {
  return (CLIENT_PACKAGE.exec(source)?.[1] as Platform | undefined) ?? 'api';
}

export function platformOf(at: ProgramPoint): Platform | undefined {
  const platforms = new Set(clientsOf(at).map(platformOfClient));
  return platforms.size === 1 ? [...platforms][0] : undefined;
}

/** The SDK reads that variable by itself, so naming it changes nothing. */
function isOwnAddress(url: Part): boolean {
  const { value } = url;
  const isDefault = value.kind === 'external' && pathOf(value) === 'process.env.ANTHROPIC_BASE_URL';
  return !isDefault && !url.is(null) && !isAnthropicUrl(url);
}

/** Where a call may send its request. */
export function hostsOfCall(at: ProgramPoint): Host[] {
  const clients = likelyClientsOf(at);
  if (clients.length === 0) {
    return [isStringInProject(PARTNER_IMPORT, at.module, at.frame.evaluation.project) ? 'proxy' : 'api'];
  }
  return clients.map((client) => {
    const platform = platformOfClient(client);
    // Each resource on Foundry has an address of its own.
    const urls = platform === 'foundry' ? [] : optionsOf(client).flatMap((one) => one.field('baseURL').present);
    return urls.some(isOwnAddress) ? 'proxy' : platform;
  });
}

/** The candidates of a header in some objects of headers. */
function headerIn(headers: readonly Part[], name: RegExp): Part[] {
  return headers.flatMap((part) => part.keys.flatMap((key) => (name.test(key) ? part.field(key).all : [])));
}

function headersIn(options: readonly Part[]): Part[] {
  return options.flatMap((one) => [...one.field('headers').all, ...one.field('defaultHeaders').all]);
}

/** The version that the options of a client or a call ask for in place of the library's own. */
export function versionGiven(options: readonly Part[], own: () => string | undefined): string | undefined {
  const headers = headersIn(options).filter(({ value }) => value.kind !== 'primitive');
  const [version, ...others] = headerIn(headers, /^anthropic-version$/i);
  if (version) return others.length === 0 ? version.string : undefined;
  return headers.every(({ isObject }) => isObject) ? own() : undefined;
}

/** Version 1 of each of Anthropic's client packages is the first to send the new version of the API. */
export function apiVersionOf(at: ProgramPoint): string | undefined {
  const clients = likelyClientsOf(at);
  const { project } = at.frame.evaluation;
  const majors = clients.map(({ source, module }) =>
    project.majorVersion(CLIENT_PACKAGE.exec(source)?.[0] ?? '', module),
  );
  const [major, ...others] = new Set(clients.length > 0 ? majors : [project.majorVersion(SDK_PACKAGE, at.module)]);
  if (major === undefined || others.length > 0) return undefined;
  return versionGiven(givenTo(at, clients), () => (major >= 1 ? NEW_API_VERSION : OLD_API_VERSION));
}

/** With any of these, other code sees the request on its way and may add headers. */
const INTERCEPTORS = ['fetch', 'fetchOptions', 'middleware', 'baseURL'];

/** Whether all the keys of some options are known. */
export function isFullyKnown(options: Part): boolean {
  return options.isClosed || options.value.kind === 'primitive';
}

/** Every beta header that a request may have. Undefined if it may have others, as with an unknown client or a framework. */
export function betasOf({ library, at, betas }: Request): Set<string> | undefined {
  if (betas) return betas();
  const clients = library.sendsAsWritten === true ? clientsOf(at) : [];
  if (clients.length === 0) return undefined;
  const sources = givenTo(at, clients, 0);
  const all = [...sources, ...headersIn(sources)];
  if (!all.every(isFullyKnown) || sources.some((one) => INTERCEPTORS.some((key) => one.has(key)))) return undefined;
  const values = headerIn(all, /^(?:betas|anthropic[-_]beta)$/i).flatMap(asItems);
  if (values.some(({ value }) => value.kind !== 'primitive')) return undefined;
  return new Set(values.flatMap(({ string }) => string?.split(',').map((beta) => beta.trim()) ?? []));
}
