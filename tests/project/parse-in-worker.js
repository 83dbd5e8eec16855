// Parses the texts on standard input in a worker thread, whose stack is smaller than the main thread's. It prints each
// text's name first, so the last line names the one that ended the process.
import fs from 'node:fs';
import { json } from 'node:stream/consumers';
import { isMainThread, Worker, workerData } from 'node:worker_threads';

if (isMainThread) {
  // A quarter less than the default, to leave room for the callers and for other platforms.
  new Worker(import.meta.filename, { workerData: await json(process.stdin), resourceLimits: { stackSizeMb: 3 } });
} else {
  const { parseSync } = await import('oxc-parser');
  for (const { name, language, text } of workerData) {
    fs.writeSync(1, `${name}\n`);
    parseSync('file', text, { lang: language, astType: 'ts', range: true, preserveParens: false });
  }
}
