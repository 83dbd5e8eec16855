// Whether the receiver of a `.tool()` or `.registerTool()` call is the MCP SDK's `McpServer`.
import {
  candidatesOf,
  evaluate,
  identityOf,
  isUndefined,
  pathOf,
  subjectOf,
  supplierAround,
  unknown,
  type ProgramPoint,
  type SingleValue,
  type UnknownValue,
} from '../../evaluate/index.ts';
import { isNamedForWrapping } from '../../heuristics/call-purposes.ts';
import { isNamedLikeServer } from '../../heuristics/tool-words.ts';
import { annotationOf } from '../../syntax/annotations.ts';
import { bindingOf } from '../../syntax/bindings.ts';
import { isCall } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import { textOf, type Module, type Node } from '../../syntax/module.ts';
import { unwrap } from '../../syntax/nodes.ts';
import type { ServerIdentity } from '../types.ts';
import { AGENT_PACKAGES, MCP_PACKAGES, releaseOf, SERVER_PACKAGES, type Release } from './releases.ts';

export interface Receiver {
  readonly server: ServerIdentity;
  /** Missing if the generation of the SDK is not known. */
  readonly release: Release | undefined;
  /**
   * `certain`: its value, its type or its file shows it. `likely`: it is named like a server, in a project that uses
   * the SDK. `possible`: it is only named like one.
   */
  readonly evidence: 'certain' | 'likely' | 'possible';
}

/** What the receiver of a method may be. */
export function receiversAt(at: ProgramPoint): SingleValue[] {
  return candidatesOf(evaluate(at.node, at.frame))
    .map((one) => one.value)
    .filter((one) => !isUndefined(one) && !(one.kind === 'primitive' && one.value === null));
}

export function identify(at: ProgramPoint, candidates: readonly SingleValue[]): ServerIdentity {
  const [only, other] = candidates;
  const isCreation = only?.kind === 'external' && only.node.type === 'NewExpression' && !other;
  return {
    server: identityAt(at, candidates),
    unknownServer: asParameter(only),
    creation: isCreation ? only : undefined,
  };
}

/** Undefined for a receiver that is something else, or that nothing marks as a server. */
export function serverAt(at: ProgramPoint, method: string): Receiver | undefined {
  const candidates = receiversAt(at);
  const known = candidates.filter((one) => !mayBeServer(one, method));
  const sources = known.map(sdkOf);
  if (sources.includes(undefined)) return undefined;
  const server = identify(at, candidates);
  const source = sources[0] ?? inheritedFrom(candidates, at);
  if (source !== undefined) return { server, release: releaseOf(source, at), evidence: 'certain' };
  if (hasOtherType(at.node, at.module)) return undefined;
  for (const one of candidates) at.frame.evaluation.want(one);
  if (!isNamedLikeServer(at.node)) return undefined;

  const { project } = at.frame.evaluation;
  const named = at.frame.evaluation.frameOf(at.module).once('mcp import', at.module, () => serverImportOf(at.module));
  if (named !== undefined) return { server, release: releaseOf(named, at), evidence: 'certain' };
  // The second generation has no `tool()`.
  const possible = SERVER_PACKAGES.slice(0, method === 'tool' ? 1 : undefined);
  const used = possible.filter((name) => project.dependsOn(name, at.module));
  const sole = [used, possible].find((names) => names.length === 1)?.[0];
  return {
    server,
    release: sole === undefined ? undefined : releaseOf(sole, at),
    evidence: used.length > 0 ? 'likely' : 'possible',
  };
}

/** A parameter that is declared as `McpServer` is known to be some server, and its callers know which. */
function asParameter(value: SingleValue | undefined): UnknownValue | undefined {
  if (value?.kind !== 'external') return value?.kind === 'unknown' ? value : undefined;
  const supplier = isCall(value.node) ? undefined : supplierAround(value);
  return supplier && { ...unknown(value), supplier };
}

/** A known value is itself. An unknown one is the same under the same name, but each call may give another. */
function identityAt(at: ProgramPoint, [only, other]: readonly SingleValue[]): unknown {
  if (only && !other && only.kind !== 'unknown') return identityOf(only);
  return textOf(at).includes('(') ? {} : subjectOf(at);
}

/** An unknown value, or an instance whose class does not define the method and so may inherit it. */
function mayBeServer(value: SingleValue, method: string): boolean {
  return (
    value.kind === 'unknown' || (value.kind === 'object' && value.open !== undefined && !value.entries.has(method))
  );
}

function sdkOf(value: SingleValue): string | undefined {
  if (value.kind !== 'external') return undefined;
  const path = pathOf(value);
  if (MCP_PACKAGES.test(value.source)) return /(?:^|\.)McpServer\(\)$/.test(path) ? value.source : undefined;
  if (AGENT_PACKAGES.test(value.source)) return path.endsWith('().instance') ? value.source : undefined;
  const wrapped = isNamedForWrapping(value.parent?.key) ? value.args?.[0]?.value : undefined;
  return wrapped?.kind === 'external' ? sdkOf(wrapped) : undefined;
}

/** For `this` in a class that extends `McpServer`, the import of that. */
function inheritedFrom(candidates: readonly SingleValue[], { node, module }: ProgramPoint): string | undefined {
  if (unwrap(node).type !== 'ThisExpression' || candidates.length === 0) return undefined;
  let owner: Node | undefined = node;
  while (owner && owner.type !== 'ClassDeclaration' && owner.type !== 'ClassExpression') owner = owner.parent;
  const base = owner?.superClass ? importedAs(owner.superClass, module) : undefined;
  return base?.name === 'McpServer' && MCP_PACKAGES.test(base.specifier) ? base.specifier : undefined;
}

/** Whether a name is declared with a type that does not speak of an MCP server. */
function hasOtherType(receiver: Node, module: Module): boolean {
  const declared = bindingOf(unwrap(receiver), module);
  const type = declared && annotationOf(declared);
  if (type?.type !== 'TSTypeReference') return false;
  const specifier = importedAs(type.typeName, module)?.specifier;
  const isForeign = specifier !== undefined && /^@?\w/.test(specifier) && !MCP_PACKAGES.test(specifier);
  return isForeign || !textOf({ node: type, module }).includes('McpServer');
}

/** The package from which a file imports `McpServer`, also as a type or in a JSDoc comment. */
function serverImportOf({ text }: Module): string | undefined {
  return text.includes('McpServer')
    ? /@modelcontextprotocol\/(?:sdk\/server\/mcp|server(?=['"]))/.exec(text)?.[0]
    : undefined;
}
