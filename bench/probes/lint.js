// Lints a folder once.
import { createLinter, liveHeap, totalsOf } from './setup.js';

const [folder, preset] = process.argv.slice(2);
const eslint = await createLinter(folder, preset);
const totals = totalsOf(await eslint.lintFiles('.'));
console.log(JSON.stringify({ ...totals, heap: liveHeap(), peak: process.resourceUsage().maxRSS / 2 ** 10 }));
