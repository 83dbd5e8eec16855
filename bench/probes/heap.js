// Edits and lints an assistant's files in turn, saving each edit, and samples the heap on the way.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { createLinter } from './setup.js';

const [folder, count] = process.argv.slice(2);
const eslint = createLinter(folder);
const assistant = path.join(folder, 'src/assistants/a0');
const files = readdirSync(assistant).map((name) => path.join(assistant, name));
const texts = files.map((file) => readFileSync(file, 'utf8'));
const samples = [];
for (let round = 1; round <= Number(count); round++) {
  const filePath = files[round % files.length];
  const text = `${texts[round % files.length].replace('Looks up', `Looks up ${round}`)}// Edit ${round}\n`;
  writeFileSync(filePath, text);
  await eslint.lintText(text, { filePath });
  if (round % Math.ceil(count / 10) > 0) continue;
  // A weak reference holds its target until the next turn of the event loop.
  await setImmediate();
  globalThis.gc();
  samples.push(process.memoryUsage().heapUsed / 2 ** 20);
}
console.log(JSON.stringify(samples));
