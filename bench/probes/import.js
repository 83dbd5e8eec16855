// Imports a module into a process that has loaded ESLint and the parser.
import { setTimeout } from 'node:timers/promises';
import '@typescript-eslint/parser';
import 'eslint';

// Loading the parser leaves a garbage collection pending, which would be charged to the import.
globalThis.gc();
await setTimeout(50);

const start = performance.now();
await import(process.argv[2]);
console.log(JSON.stringify({ time: performance.now() - start }));
