// Where a program gives its standard output to the protocol.
import { evaluate, framesAt, Part, pathOf, type Evaluation } from '../../evaluate/index.ts';
import { mentionsIn } from '../../project/far-mentions.ts';
import { callOf, isCall, type Call } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { literalText, nameOf, propertyNamed, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../../syntax/walk.ts';
import { argumentParts } from '../requests.ts';
import type { Sdk } from '../types.ts';
import { MCP_PACKAGES } from './releases.ts';

export interface StdioStart {
  readonly node: Node;
  /** The program writes the protocol's messages itself. */
  readonly isHandWritten: boolean;
}

const FAST_MCP = /["']fastmcp["']|transportType\W{1,6}stdio/;
const MAY_START = new RegExp(`StdioServerTransport|serveStdio|${FAST_MCP.source}`);

/** It reads nothing, and only makes a file that starts a server worth analysing. */
export const stdio: Sdk = {
  hint: MAY_START,
  marker: MAY_START,
  readers: [{ on: ['Program'], sites: (node, { text }) => (MAY_START.test(text) ? node : undefined), read: () => [] }],
};

export function stdioStartsIn(module: Module, evaluation: Evaluation): StdioStart[] {
  const calls = [
    ...callsOf('StdioServerTransport', module).filter((call) => isOnOwnStdout(call, module)),
    ...callsOf('serveStdio', module).filter((call) => servesOwnStdio(call, module)),
    ...(FAST_MCP.test(module.text) ? callsOf('start', module) : []).filter((call) =>
      startsFastMcp(call, module, evaluation),
    ),
  ];
  if (calls.length > 0) return calls.map((node) => ({ node, isHandWritten: false }));
  return handWrittenStartsIn(module).map((node) => ({ node, isHandWritten: true }));
}

/** The calls of an import or a member, with or without `new`. */
function callsOf(name: string, module: Module): Call[] {
  return (module.text.includes(name) ? mentionsIn(module, name, () => false) : []).flatMap(({ node }) => {
    const callee = withWrappers(node);
    return isCall(callee.parent) && callee.parent.callee === callee ? callee.parent : [];
  });
}

/** `new StdioServerTransport(socket, socket)` leaves stdout alone. */
function isOnOwnStdout({ arguments: [input, output] }: Call, module: Module): boolean {
  if (!output) return input?.type !== 'SpreadElement';
  return ['process.stdout', 'undefined'].includes(globalPathOf(output, module) ?? '');
}

/** A transport in the options is a start of its own, if it is one for stdio. */
function servesOwnStdio({ callee, arguments: [, given] }: Call, module: Module): boolean {
  const options = given && unwrap(given);
  const hasTransport = options?.type === 'ObjectExpression' && propertyNamed(options, 'transport') !== undefined;
  return !hasTransport && MCP_PACKAGES.test(importedAs(callee, module)?.specifier ?? '');
}

/** FastMCP's `start()` uses stdio unless it is told otherwise. */
function startsFastMcp(call: Call, module: Module, evaluation: Evaluation): boolean {
  const [frame] = framesAt({ node: call, module }, { anchor: evaluation.frameOf(module), callers: 0, folded: true });
  if (!frame) return false;
  const given = argumentParts(frame.at(call), 0);
  if (given.some((options) => options.field('transportType').present.some((type) => type.is('stdio')))) return true;
  const leavesItOpen = (options: Part): boolean =>
    options.isClosed &&
    !options.has('httpStream') &&
    options.field('transportType').present.every((one) => one.isOpaque);
  const isFastMcp = ({ value }: Part): boolean =>
    value.kind === 'external' && value.source === 'fastmcp' && pathOf(value) === 'FastMCP().start';
  return given.every(leavesItOpen) && Part.of(evaluate(call.callee, frame)).some(isFastMcp);
}

/** Where a file that answers `initialize` and `tools/list` itself starts to read its standard input. */
function handWrittenStartsIn(module: Module): Node[] {
  if (!module.text.includes('tools/list') || !module.text.includes('stdin')) return [];
  const answered = new Set<string | undefined>();
  const inputs: Node[] = [];
  walkAt(module.ast, module, offsetsOf(/tools\/list|\binitialize\b|\bstdin\b/g, module), (node) => {
    if (node.parent?.type === 'SwitchCase' || node.parent?.type === 'BinaryExpression') answered.add(literalText(node));
    if (globalPathOf(node, module) === 'process.stdin' && isReadFrom(withWrappers(node))) inputs.push(node);
  });
  return answered.has('initialize') && answered.has('tools/list') ? inputs : [];
}

/** `stdin.on('data', …)`, `createInterface({ input: stdin })` and `for await (… of stdin)`. */
function isReadFrom({ parent }: Node): boolean {
  if (parent?.type !== 'MemberExpression') return parent?.type === 'ForOfStatement' || parent?.type === 'Property';
  const [event] = callOf(parent)?.arguments ?? [];
  return nameOf(parent) === 'pipe' || (event !== undefined && /^(?:data|readable)$/.test(literalText(event) ?? ''));
}

const TAKES_HANDLER =
  /^(?:(?:register|add)(?:Tool|Prompt|Resource)\w*|tool|prompt|resource|set(?:Request|Notification)Handler)$/;

/** Whether a call is spelled like one that gives a server something to run. */
export function givesServerHandler({ callee }: Call): boolean {
  return TAKES_HANDLER.test(nameOf(callee) ?? '');
}

/** These modules exist only inside the process of an editor. */
const EDITORS = ['vscode', 'obsidian'];

export function isEditorExtension({ ast }: Module): boolean {
  return ast.body.some((one) => one.type === 'ImportDeclaration' && EDITORS.includes(one.source.value));
}
