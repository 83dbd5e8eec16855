/** The keys under which a home-made definition keeps its handler: `{ name, inputSchema, handler }`, a class's `execute`. */
export const HANDLER_KEYS = ['handler', 'execute', 'run', 'handle', 'call', 'invoke', 'callback'];

/** Whether a key beside a `description` holds the function whose result goes to Claude: `{ description, run() {} }`. */
export function isKeyOfRun(key: string): boolean {
  return /^(?:run|execute|handler|func)$/.test(key);
}

/** Whether a table of handlers keeps its fallback under a key: `{ search, default: refuse }`. */
export function isKeyOfFallback(key: string): boolean {
  return /^_*(?:default|fallback|unknown|\*)?_*$/i.test(key);
}
