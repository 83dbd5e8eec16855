import { defineConfig, type UserConfig } from 'tsdown';

/** Node decodes a file of plain ASCII faster, and keeps it in half the memory. */
const asciiOnly = {
  name: 'ascii-only',
  generateBundle(_: unknown, bundle: Record<string, { code?: string; fileName: string }>) {
    const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    for (const chunk of Object.values(bundle)) {
      if (chunk.code && chunk.fileName.endsWith('.js')) chunk.code = chunk.code.replaceAll(/[\u0080-\uffff]/g, escape);
    }
  },
};

const shared: UserConfig = {
  // The package is `"type": "module"`, so plain `.js` and `.d.ts` are ESM.
  fixedExtension: false,
  // Bundling a development dependency by accident would slow every start-up, so it fails the build.
  deps: { onlyBundle: [] },
  // Every run of ESLint pays for the plugin's size. Names stay, for the sake of stack traces.
  minify: { compress: true, mangle: { keepNames: true } },
  plugins: [asciiOnly],
};

// Two builds, so that the plugin is one file and shares no chunk with the command.
export default defineConfig([
  { ...shared, entry: 'src/index.ts', dts: true },
  { ...shared, entry: 'src/cli.ts', dts: false },
]);
