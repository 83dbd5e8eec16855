// A user's monorepo. Linting it and renaming in it needs every runtime dependency.

const SCHEMA = "{ type: 'object', properties: { zone: { type: 'string' } } }";

/** `manifest` adds to the root's `package.json`. */
export const consumerFiles = (manifest: object) => ({
  'package.json': JSON.stringify({ private: true, type: 'module', workspaces: ['packages/*'], ...manifest }),
  'pnpm-workspace.yaml': 'packages:\n  - packages/*\n',
  '.gitignore': '.pnp.*\n.yarn\n',
  'eslint.config.js': `import claudeTools from 'eslint-plugin-claude-tools';
export default [{ ignores: ['.pnp.*', '.yarn'] }, claudeTools.configs.recommended];`,

  // A dependency with a peer, which Yarn reaches through a virtual path.
  'packages/linked/package.json': JSON.stringify({
    name: 'linked',
    version: '1.0.0',
    main: 'index.cjs',
    peerDependencies: { eslint: '*' },
    peerDependenciesMeta: { eslint: { optional: true } },
  }),
  'packages/linked/index.cjs': "if (process.env.OFF) return;\nexports.choice = { type: 'tool', name: 'get_tim' };",

  // A package that is neither built nor a dependency.
  'packages/unbuilt/package.json': JSON.stringify({ name: 'unbuilt', version: '1.0.0', exports: './js/index.js' }),
  'packages/unbuilt/tsconfig.json': '{ /* Layout */ "compilerOptions": { "outDir": "js", "rootDir": "ts" } }',
  'packages/unbuilt/ts/index.ts': `await ready;
export const tools = [{ name: 'get_time', description: 'Tells the time.', input_schema: ${SCHEMA} }] as const;`,

  'ask.js': `import { choice } from 'linked';
import { tools } from 'unbuilt';
export const ask = (client, messages) =>
  client.messages.create({ model: 'claude-sonnet-5', max_tokens: 100, messages, tools, tool_choice: choice });`,
  'tools.js': `export const tools = [
  { name: 'get_date', description: 'Tells the date.', input_schema: ${SCHEMA}, input_examples: [{ zone: 1 }] },
];`,

  'typed-config.ts': `import claudeTools from 'eslint-plugin-claude-tools';
import { defineConfig } from 'eslint/config';
export default defineConfig(claudeTools.configs.recommended, {
  plugins: { 'claude-tools': claudeTools },
  extends: [claudeTools.configs.strict],
});
// @ts-expect-error The presets are typed by name.
claudeTools.configs.absent;`,
});
