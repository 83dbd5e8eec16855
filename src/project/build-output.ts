// Where the source of a built file is: `dist/esm/tools.js` comes from `src/tools.ts`.
import fs from 'node:fs';
import path from 'node:path';
import { fieldOf, readJsonc, stringsIn } from './config-files.ts';
import { cachedByPath } from './disk-cache.ts';
import { packagesAround } from './local-packages.ts';
import { isWithin } from './paths.ts';

/** A bundler's configuration is code, so its folders are taken to be the usual ones. */
const OUTPUT_FOLDERS = ['dist'];
/** These may also hold handwritten code, so they count only for what a package offers under its name. */
const PUBLISHED_FOLDERS = ['build', 'lib', 'out', 'es', 'esm', 'cjs'];
const FORMAT_FOLDER = /^(?:cjs|commonjs|es|esm|lib|mjs|node|types)[/\\]/;
const BUILT_EXTENSION = /(?:\.(?:cjs|es|esm))?\.(?:[cm]?js|jsx|d\.[cm]?ts)$/;

interface Layout {
  readonly outputs: readonly string[];
  readonly sources: readonly string[];
}

/** What the `tsconfig*.json` files of a package say. One often has the `rootDir` for another's `outDir`. */
const layoutOf = cachedByPath((folder): Layout => {
  const configs = namesIn(folder)
    .filter((name) => /^tsconfig.*\.json$/.test(name))
    .map((name) => readJsonc(path.join(folder, name)));
  const folders = (...keys: string[]): string[] =>
    configs
      .flatMap((config) => stringsIn(fieldOf(config, ...keys)))
      .map((one) => path.resolve(folder, one.replace('${configDir}', '.').replace(/\*.*/, '')));
  return {
    outputs: [...folders('compilerOptions', 'outDir'), ...folders('compilerOptions', 'declarationDir')],
    sources: [
      ...folders('compilerOptions', 'rootDir'),
      path.join(folder, 'src'),
      ...folders('include'),
      ...(configs.length > 0 ? [folder] : []),
    ],
  };
});

function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}

/**
 * The paths, without an extension, that a file may be built from, likeliest first. Undefined if it is no build
 * output, or if `importer` is of the same build. The file need not exist. `publisher` is the folder of the package
 * that the import names.
 */
export function sourcesOf(file: string, importer: string, publisher?: string): string[] | undefined {
  // The nearest `package.json` may be one that only sets the `type` of an output folder.
  for (const { folder } of packagesAround(path.dirname(file))) {
    const { outputs, sources } = layoutOf(folder);
    const usual = folder === publisher ? [...OUTPUT_FOLDERS, ...PUBLISHED_FOLDERS] : OUTPUT_FOLDERS;
    const names = [...outputs, ...usual.map((name) => path.join(folder, name))]
      .filter((output) => isWithin(file, output) && !isWithin(importer, output))
      .map((output) => path.relative(output, file).replace(BUILT_EXTENSION, '') || 'index')
      .flatMap((name) => [name, name.replace(FORMAT_FOLDER, '')]);
    if (names.length > 0) return [...new Set(names.flatMap((name) => sources.map((root) => path.join(root, name))))];
  }
  return undefined;
}
