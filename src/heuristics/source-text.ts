// Guesses from a file's raw text, in which a comment counts too.
import type { Module } from '../syntax/module.ts';

/** `const handle = server.tool(…); handle.remove();` */
export function mayUseHandles({ text }: Module): boolean {
  return /\.(?:remove|update)\(/.test(text);
}

/** FastMCP's `server.removeTool('search')` */
export function mayRemoveTools({ text }: Module): boolean {
  return /\.removeTools?\(/.test(text);
}

/** `{ type: 'text', text, cache_control }` */
export function mayCache({ text }: Module): boolean {
  return text.includes('cache_control');
}

/** `server.instance.tool(…)` registers more tools on a server of the Agent SDK. */
export function mayUseInstance({ text }: Module): boolean {
  return /\binstance\b[\s?!]*[.,)}]/.test(text);
}

/** `console.log(JSON.stringify({ jsonrpc: '2.0', id, result }))` */
export function maySpeakJsonRpc({ text }: Module): boolean {
  return text.includes('jsonrpc');
}

/** `allOf: [{ $ref: '#/$defs/base' }, more]` */
export function mayMergeSchemas({ text }: Module): boolean {
  return text.includes('allOf');
}

const SERVER_NAME = /Server\w*\(\s*\{\s*name:\s*["'`]([^"'`\n]+)/g;

/** A client nearly always takes a server's key from the name that the server gives itself: `shop` for `new Server({ name: 'shop-mcp' })`. */
export function createsServerLike(key: string, text: string): boolean {
  const gist = (name: string): string => name.toLowerCase().replaceAll(/^@.*\/|mcp|server|[^a-z0-9]/g, '');
  return Array.from(text.matchAll(SERVER_NAME)).some(([, own = '']) => gist(own) === gist(key));
}
