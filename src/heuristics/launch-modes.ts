// Code that runs only when a program is launched in some way, which need not be as a server.
import { declarationOf, valuesOf } from '../syntax/bindings.ts';
import { callOf, type Call } from '../syntax/calls.ts';
import type { Node, Place } from '../syntax/module.ts';
import { dottedPath, isFunction, literalText, nameOf, staticKey } from '../syntax/nodes.ts';
import { walk } from '../syntax/walk.ts';

/** Each is held against a name or a string in snake case. */
const LAUNCH_WORDS = [
  // `isStdio`, `process.stdout.isTTY`, `outputs.includes('console')`, `options.quiet`
  /(?:^|_)(?:stdio|stdout|stderr|tty|console|silent|quiet|interactive|argv|help)(?:_|$)/,
  // `MCP_TRANSPORT`, `transportType`
  /(?:^|_)transport(?:_type|_mode)?$/,
  // `MCP_SERVER_MODE`, `httpEnabled`
  /(?:^|_)(?:http|sse|mcp|cli|server|remote)_(?:mode|enabled)$/,
  // `useHttp`, `isRunningAsMcp`, `isMainModule`
  /(?:^|_)(?:is|use|as|in|enable)_(?:http|sse|mcp|cli|main)(?:_|$)/,
  // `outputFormat === 'text'`, in code that a command shares with the server
  /(?:^|_)(?:output_(?:format|mode)|json_(?:output|mode))$/,
  // `if (logger) … else console.log(…)`, which is for callers that bring none
  /(?:^|_)(?:logger|mcp_log|log_(?:callback|fn|function))$/,
  // `'streamable-http'`, `'--version'`
  /^(?:_?(?:streamable_)?http(?:_stream)?|_?sse|mcp|cli|_version)$/,
];

/** How many variables and functions of its file a condition is followed through. */
const MOST_STEPS = 3;
/** A longer initialiser or function does more than decide one thing. */
const LONGEST_FOLLOWED = 1000;

function isLaunchWord(word: string | undefined): boolean {
  const snake = word?.replaceAll(/(?<=[a-z])(?=[A-Z])|\W+/g, '_').toLowerCase();
  return snake !== undefined && LAUNCH_WORDS.some((pattern) => pattern.test(snake));
}

/** Whether a condition asks about the transport, the terminal, the command line, or which file was started. */
export function asksAboutLaunch({ node: test, module }: Place, steps = MOST_STEPS): boolean {
  let asks = false as boolean;
  const sources = new Set<Node>();
  walk(test, module, (node) => {
    const { parent } = node;
    if (isFunction(node) || (node.type === 'MemberExpression' && nameOf(node.object) === 'console')) return false;
    if (node.type === 'MetaProperty') asks ||= parent === undefined || staticKey(parent) !== 'env';
    else if (node.type === 'Literal') asks ||= !/\s/.test(node.raw) && isLaunchWord(literalText(node));
    else if (node.type === 'Identifier' || node.type === 'PrivateIdentifier') asks ||= isLaunchWord(node.name);
    else asks ||= /^(?:require\.main|module\.parent)$/.test(dottedPath(node));
    // What `config` is made of says little of `config.debug`, but what `args` is made of decides `args.includes(…)`.
    const isOwner = parent?.type === 'MemberExpression' && (parent.object !== node || !callOf(parent));
    if (!isOwner && (node.type === 'Identifier' || node.type === 'MemberExpression')) {
      const declaration = declarationOf(node, module);
      if (declaration?.type === 'FunctionDeclaration' && callOf(node)) sources.add(declaration.body);
      for (const value of valuesOf(node, module)) sources.add(value);
    }
    return !asks;
  });
  const leadsToOne = (node: Node): boolean =>
    node.range[1] - node.range[0] <= LONGEST_FOLLOWED && asksAboutLaunch({ node, module }, steps - 1);
  return asks || (steps > 0 && [...sources].some(leadsToOne));
}

/** Whether a call defines a sub-command: `program.command('init').action(…)`, `defineCommand({ run })`. */
export function definesCommand({ callee }: Call): boolean {
  return /^(?:action|(?:add|define|create|build)?(?:sub)?command)$/i.test(nameOf(callee) ?? '');
}
