/** The keys under which a home-made definition keeps its handler: `{ name, inputSchema, handler }`, a class's `execute`. */
export const HANDLER_KEYS = ['handler', 'execute', 'run', 'handle', 'call', 'invoke', 'callback'];
