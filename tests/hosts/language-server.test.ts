import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../helpers/project.ts';
import { startEditor } from './editor.ts';
import { createInstalledProject } from './installed.ts';

function agent(name: string, schema = "properties: { city: { type: 'string' } }") {
  return `const tools = [{ description: '天気 🌦', name: '${name}', input_schema: { type: 'object', ${schema} } }];
const reply = await client.messages.create({ model: 'claude-opus-5-5', max_tokens: 99, tools, messages });
for (const block of reply.content) {
  if (block.type === 'tool_use' && block.name === '${name}') forecast(block.input);
}
`;
}

test('a file as it is typed and saved', async () => {
  const root = createInstalledProject({ 'agent.ts': agent('get_weather') });
  const file = await (await startEditor(root))('agent.ts');
  expect(await file.squiggles()).toEqual([]);

  // Fixes, a rename with its use among them.
  await file.type(agent('get weather', "properties: { city: { type: 'string', required: true } }"));
  expect(await file.squiggles()).toMatchObject([
    { rule: 'claude-tools/valid-tool-name', text: "'get weather'" },
    { rule: 'claude-tools/no-boolean-required', text: 'required: true' },
  ]);
  expect(await file.fixedOnSave()).toBe(
    agent('get_weather', "properties: { city: { type: 'string' } }, required: ['city']"),
  );

  // A suggestion is offered, and never applied on save.
  const withInt = agent('get_weather', "properties: { days: { type: 'int' } }");
  await file.type(withInt);
  expect(await file.squiggles()).toMatchObject([{ rule: 'claude-tools/valid-input-schema', text: "'int'" }]);
  expect(Object.values(await file.quickFixes())).toEqual([withInt.replace("'int'", "'integer'")]);
  expect(await file.fixedOnSave()).toBe(withInt);

  // Half-typed code.
  const halfTyped = [
    ...['', 'get ', 'weather.'].map((name) => agent(name)),
    ...['', 'str', 'obj'].map((type) => agent('get_weather', `properties: { city: { type: '${type}' } }`)),
    agent('get_weather', 'properties: { city: {} }'),
    agent('get_weather', "properties: { city: { type: 'string', required } }"),
    agent('get_weather', "properties: { city: { type: 'string', required: tr } }"),
    agent('get_weather', "properties: { city: { type: 'string' } }, required: ['ci']"),
    agent('get weather', "properties: { city: { type: 'string', required: true }"),
  ];
  for (const text of halfTyped) {
    await file.type(text);
    expect(await file.fixedOnSave()).toBe(text);
  }

  // A use in another file blocks the rename for as long as it exists.
  await file.type(agent('get weather'));
  writeFiles(root, { 'prompts/system.md': 'Call `get weather` first.' });
  expect(await file.squiggles()).toMatchObject([{ message: expect.stringContaining('used in prompts/system.md:1') }]);
  expect(await file.fixedOnSave()).toBe(agent('get weather'));
  expect(Object.values(await file.quickFixes())).toEqual([agent('get_weather')]);
  writeFiles(root, { 'prompts/system.md': 'Look at the sky at first.' });
  expect(await file.fixedOnSave()).toBe(agent('get_weather'));
});

test('changes to other files show in the next result', async () => {
  const toolsNamed = (name: string) =>
    `export const tools = [{ name: '${name}', description: 'Looks.', input_schema: { type: 'object' } }];`;
  const aliasTo = (folder: string) => JSON.stringify({ compilerOptions: { paths: { '@/*': [`./${folder}/*`] } } });
  const root = createInstalledProject({
    'tsconfig.json': aliasTo('first'),
    'second/tools.ts': toolsNamed('look_at'),
    'ask.ts': `import { tools } from '@/tools';
client.messages.create({ model, max_tokens: 99, messages, tools, tool_choice: { type: 'tool', name: 'look_up' } });`,
  });
  const open = await startEditor(root);
  const file = await open('ask.ts');
  const absent = (nearest: string) => [
    { rule: 'claude-tools/valid-tool-choice', text: "'look_up'", message: expect.stringContaining(`"${nearest}"`) },
  ];
  expect(await file.squiggles(), 'before the file exists').toEqual([]);

  writeFiles(root, { 'first/tools.ts': toolsNamed('look_in') });
  expect(await file.squiggles(), 'created').toEqual(absent('look_in'));

  await (await open('first/tools.ts')).type(toolsNamed('look_up'));
  expect(await file.squiggles(), 'edited, but not saved').toEqual(absent('look_in'));

  writeFiles(root, { 'first/tools.ts': toolsNamed('look_up') });
  expect(await file.squiggles(), 'saved').toEqual([]);

  writeFiles(root, { 'tsconfig.json': aliasTo('second') });
  expect(await file.squiggles(), 'the alias is moved').toEqual(absent('look_at'));

  writeFiles(root, { 'second/tools.ts': toolsNamed('look_at').slice(0, -2) });
  expect(await file.squiggles(), 'saved with a syntax error').toEqual([]);

  writeFiles(root, { 'second/tools.ts': toolsNamed('look_on') });
  expect(await file.squiggles(), 'mended').toEqual(absent('look_on'));

  fs.rmSync(path.join(root, 'second/tools.ts'));
  expect(await file.squiggles(), 'deleted').toEqual([]);
});
