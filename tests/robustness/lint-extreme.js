// Lints each extreme source with the built plugin, and prints a line of JSON for it.
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Linter } from 'eslint';
import { EXTREME_SOURCES, PLAIN_FAULT } from './extreme-sources.js';

const [pluginUrl, folder, ...chosen] = process.argv.slice(2);
const { default: plugin } = await import(pluginUrl);

for (const name of chosen.length > 0 ? chosen : Object.keys(EXTREME_SOURCES)) {
  const source = EXTREME_SOURCES[name];
  const files = typeof source === 'string' ? { 'main.js': source } : source;
  const root = path.join(folder, name);
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  const code = files['main.js'] + PLAIN_FAULT;
  const messages = new Linter({ cwd: root }).verify(code, plugin.configs.strict, path.join(root, 'main.js'));
  const plain = messages.find(
    ({ ruleId, line }) => ruleId?.endsWith('object-root') && line === code.split('\n').length - 1,
  );
  console.log(JSON.stringify([name, plain?.message]));
  // What a weak reference was made to stays alive until the code yields, as a host does between files.
  await setImmediate();
}
