import { isBuiltin } from 'node:module';
import path from 'node:path';
import type * as Oxc from 'oxc-resolver';
import { loadDependency } from '../util/load-dependency.ts';

const OPTIONS: Oxc.NapiResolveOptions = {
  extensions: ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json'],
  extensionAlias: {
    '.js': ['.ts', '.tsx', '.js', '.jsx'],
    '.jsx': ['.tsx', '.jsx'],
    '.mjs': ['.mts', '.mjs'],
    '.cjs': ['.cts', '.cjs'],
  },
  conditionNames: ['node', 'import', 'require'],
  mainFields: ['module', 'main'],
};

let plain: Oxc.ResolverFactory | undefined;
let withTsconfig: Oxc.ResolverFactory | undefined;

/** Makes the next look-ups see files that were created, moved or deleted since the last. */
export function forgetResolutions(): void {
  plain?.clearCache();
  withTsconfig?.clearCache();
}

/** The real path of an import, unless it is missing or installed in `node_modules`. */
export function resolveImport(specifier: string, from: string): string | undefined {
  if (isBuiltin(specifier)) return undefined;
  const { ResolverFactory } = loadDependency('oxc-resolver') as typeof Oxc;
  const file = path.resolve(from);
  let found: string | undefined;
  if (!specifier.startsWith('.')) {
    withTsconfig ??= new ResolverFactory({ ...OPTIONS, tsconfig: 'auto' });
    found = withTsconfig.resolveFileSync(file, specifier).path;
  }
  // A broken tsconfig fails every look-up, also those that do not need it.
  plain ??= new ResolverFactory(OPTIONS);
  found ??= plain.sync(path.dirname(file), specifier).path;
  return found?.split(path.sep).includes('node_modules') ? undefined : found;
}
