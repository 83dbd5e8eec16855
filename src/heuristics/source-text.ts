// Guesses from the words in a file's code.
import { matchInCode } from '../syntax/comments.ts';
import type { Module } from '../syntax/module.ts';

/** `const handle = server.tool(…); handle.remove();` */
export function mayUseHandles(module: Module): boolean {
  return matchInCode(/\.(?:remove|update)\(/, module) !== undefined;
}

/** FastMCP's `server.removeTool('search')` */
export function mayRemoveTools(module: Module): boolean {
  return matchInCode(/\.removeTools?\(/, module) !== undefined;
}

/** `{ type: 'text', text, cache_control }` */
export function mayCache(module: Module): boolean {
  return matchInCode(/cache_control/, module) !== undefined;
}

/** `server.instance.tool(…)` registers more tools on a server of the Agent SDK. */
export function mayUseInstance(module: Module): boolean {
  return matchInCode(/\binstance\b[\s?!]*[.,)}]/, module) !== undefined;
}

/** `console.log(JSON.stringify({ jsonrpc: '2.0', id, result }))` */
export function maySpeakJsonRpc(module: Module): boolean {
  return matchInCode(/jsonrpc/, module) !== undefined;
}

/** `allOf: [{ $ref: '#/$defs/base' }, more]` */
export function mayMergeSchemas(module: Module): boolean {
  return matchInCode(/allOf/, module) !== undefined;
}

const SERVER_NAME = /Server\w*\(\s*\{\s*name:\s*["'`]([^"'`\n]+)/g;

/** A client nearly always takes a server's key from the name that the server gives itself: `shop` for `new Server({ name: 'shop-mcp' })`. */
export function createsServerLike(key: string, text: string): boolean {
  const gist = (name: string): string => name.toLowerCase().replaceAll(/^@.*\/|mcp|server|[^a-z0-9]/g, '');
  return Array.from(text.matchAll(SERVER_NAME)).some(([, own = '']) => gist(own) === gist(key));
}
