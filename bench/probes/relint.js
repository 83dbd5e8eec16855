// Lints src/tools.ts again and again, with a small change each time, as an editor does.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { createLinter, totalsOf } from './setup.js';

const WARM_UP = 10;
const MEASURED = 20;

const [folder] = process.argv.slice(2);
const eslint = createLinter(folder);
const filePath = path.join(folder, 'src/tools.ts');
const text = readFileSync(filePath, 'utf8');
const rounds = [];
for (let round = 0; round < WARM_UP + MEASURED; round++) {
  rounds.push(totalsOf(await eslint.lintText(text.replace('Looks up', `Looks up ${round}`), { filePath })));
}
console.log(JSON.stringify(rounds.slice(WARM_UP)));
