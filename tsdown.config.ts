import { defineConfig } from 'tsdown';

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

// The code stays readable, for the sake of stack traces and patches. The plugin and the command share one chunk.
export default defineConfig({
  entry: ['src/index.ts', 'src/cli.ts'],
  dts: { entry: 'src/index.ts' },
  hash: false,
  // The package is `"type": "module"`, so plain `.js` and `.d.ts` are ESM.
  fixedExtension: false,
  // Bundling a development dependency by accident would slow every start-up, so it fails the build.
  deps: { onlyBundle: [] },
  plugins: [asciiOnly],
});
