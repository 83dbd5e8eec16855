// Imports a module into a process that has loaded ESLint and the parser.
import './setup.js';

const start = performance.now();
await import(process.argv[2]);
console.log(JSON.stringify({ time: performance.now() - start }));
