// Lints a folder once: with this plugin alone, or beside typescript-eslint's untyped `recommended` preset.
import { createLinter, totalsOf } from './setup.js';

const [folder, presets, files = '.'] = process.argv.slice(2);
const peer = presets === 'both' ? (await import('typescript-eslint')).default.configs.recommended : [];
console.log(JSON.stringify(totalsOf(await createLinter(folder, peer).lintFiles(files))));
