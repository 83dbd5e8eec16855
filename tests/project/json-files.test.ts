import { expect, test } from 'vitest';
import { describeValue, evaluateExport } from '../helpers/evaluate.ts';

const IMPORTS = `
import fs, { readFileSync, promises } from 'node:fs';
import { readFile, writeFile, writeFile as put } from 'fs/promises';
import * as path from 'path';
import { fileURLToPath as toPath } from 'node:url';
`;
const files = {
  'package.json': '{}',
  'data/tools.json': '\uFEFF{ "names": ["a"] }\r\n',
  'twice.json': '1',
  'src/twice.json': '2',
  'src/broken.json': '{ "a": ',
  'src/lib/paths.js': "const { join } = require('path');\nexports.DATA = join(__dirname, '../../data');",
};
const valueOf = (code) => describeValue(evaluateExport(IMPORTS + code, { files, file: 'src/main.ts' }));
const parsed = (text, before = '') => valueOf(`${before}\nexport const result = JSON.parse(${text});`);

test.each([
  ["readFileSync(path.join(__dirname, '..', 'data', 'tools.json'), 'utf8')"],
  ["fs.readFileSync(path.resolve(import.meta.dirname, '../data/tools.json')).toString()"],
  ["require('fs').readFileSync(__dirname + '/../data/tools.json')"],
  ["await readFile(new URL('../data/tools.json', import.meta.url), 'utf8')"],
  ["await promises.readFile(toPath(new URL('../data/tools.json', import.meta.url)))"],
  ["await Deno.readTextFile('./data/tools.json')"],
  ["readFileSync(path.join(process.cwd(), 'data/tools.json'))"],
  ["readFileSync(path.resolve('data', 'tools.json'))"],
  ['readFileSync(`${__dirname}/../data/tools.json`)', 'const __dirname = path.dirname(toPath(import.meta.url));'],
  ['text', 'const here = import.meta.dirname, file = `${here}/../data/tools.json`, text = readFileSync(file);'],
  ["load('tools')", 'const load = (name) => readFileSync(path.join(__dirname, `../data/${name}.json`));'],
  ["readFileSync(path.join(DATA, 'tools.json'))", "import { DATA } from './lib/paths.js';"],
  ["readFileSync('data/tools.json')", "export const save = (name) => writeFile(name, ''); writeFile('log.json', '');"],
])('JSON is read from %s', (text, before) => {
  expect(parsed(text, before)).toEqual({ names: ['a'] });
});

test.each([
  ["readFileSync(path.join(folder, 'tools.json'))"],
  ["readFileSync(process.env.FILE ?? 'data/tools.json')"],
  ["readFileSync('data/absent.json')"],
  ["readFileSync('twice.json')"],
  ["readFileSync(__dirname + '/broken.json')"],
  ["readFileSync(new URL('data/tools.json'))"],
  ["readFileSync('data/tools.json'), revive"],
  ["readFileSync('data/tools.json').toString().replace('a', b)"],
  ["store.readFileSync('data/tools.json')"],
  ['readFileSync(file)', "let file = __dirname + '/twice.json'; file = other;"],
  ['readFileSync(a)', 'const a = b + "/x.json", b = a + a;'],
  ["readFileSync('data/tools.json')", "export const save = (x) => fs.writeFileSync('./data/tools.json', x);"],
  ["readFileSync('data/tools.json')", "const store = (file) => put(file, ''); store('data/tools.json');"],
])('JSON from %s is unknown', (text, before) => {
  expect(parsed(text, before)).toBe('?');
});

test('each reading is a copy of its own, which later writes change', () => {
  const code = `
    const load = () => JSON.parse(readFileSync('data/tools.json', 'utf8'));
    const first = load(), second = load();
    first.names.push('b');
    export const result = [first, second];`;
  expect(valueOf(code)).toEqual([{ names: ['a', 'b'] }, { names: ['a'] }]);
});
