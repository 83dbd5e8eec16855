import { createRequire } from 'node:module';

/** Loads a dependency on first need. Rules are synchronous, so `import()` cannot keep it off the start-up path. */
export const loadDependency: (name: string) => unknown = createRequire(import.meta.url);
