import { createRequire } from 'node:module';

/**
 * Loads a dependency on first need. Rules are synchronous, so `import()` cannot keep it off the start-up path. For the
 * sake of Yarn Plug'n'Play, it must be CommonJS, or an ES module that imports only from Node.
 */
export const loadDependency: (name: string) => unknown = createRequire(import.meta.url);
