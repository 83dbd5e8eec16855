import { defineConfig } from 'tsdown';

export default defineConfig({
  entry: 'src/{index,cli}.ts',
  dts: true,
  // The package is `"type": "module"`, so plain `.js` and `.d.ts` are ESM.
  fixedExtension: false,
  // Bundling a development dependency by accident would slow every start-up, so it fails the build.
  deps: { onlyBundle: [] },
});
