import { isBuiltin } from 'node:module';
import path from 'node:path';
import type * as Oxc from 'oxc-resolver';
import { loadDependency } from '../util/load-dependency.ts';
import { sourcesOf } from './build-output.ts';
import { clearDiskCaches } from './disk-cache.ts';
import { localPackage, packagesAround, targetsIn } from './local-packages.ts';
import { isInstalled } from './paths.ts';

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

/** `@acme/tools` and `/weather` of `@acme/tools/weather`. */
const PACKAGE_IMPORT = /^((?:@[\w.-]+\/)?\w[\w.-]*)(\/.*)?$/;
const TYPESCRIPT = /\.(?:[cm]?ts|tsx)$/;
const DECLARATIONS = /\.d\.[cm]?ts$/;

let shared: Readonly<Record<'plain' | 'withTsconfig', Oxc.ResolverFactory>> | undefined;

function resolvers(): NonNullable<typeof shared> {
  if (!shared) {
    const { ResolverFactory } = loadDependency('oxc-resolver') as typeof Oxc;
    shared = {
      plain: new ResolverFactory(OPTIONS),
      withTsconfig: new ResolverFactory({ ...OPTIONS, tsconfig: 'auto' }),
    };
  }
  return shared;
}

/** Makes the next look-ups see files that were created, changed, moved or deleted since the last. */
export function forgetResolutions(): void {
  shared?.plain.clearCache();
  shared?.withTsconfig.clearCache();
  clearDiskCaches();
}

/**
 * The real path of the project's file that an import names. For build output, which may be stale or missing, that is
 * its source. Undefined for a file that is missing or installed in `node_modules`.
 */
export function resolveImport(specifier: string, from: string): string | undefined {
  if (isBuiltin(specifier)) return undefined;
  const importer = path.resolve(from);
  const found = asNodeResolves(specifier, importer);
  const own = found === undefined || isInstalled(found) ? undefined : found;
  if (own && TYPESCRIPT.test(own) && !DECLARATIONS.test(own)) return own;
  const { targets, publisher } = namedBy(specifier, importer, found !== own);
  const all = own ? [own, ...targets] : targets;
  const sources = all.flatMap((target) => sourcesOf(target, importer, publisher) ?? target);
  return firstFile(sources, importer, own) ?? own ?? firstFile(targets, importer);
}

function asNodeResolves(specifier: string, importer: string): string | undefined {
  const { plain, withTsconfig } = resolvers();
  const mapped = specifier.startsWith('.') ? undefined : withTsconfig.resolveFileSync(importer, specifier).path;
  // A broken tsconfig fails every look-up, also those that do not need it.
  const found = mapped ?? plain.sync(path.dirname(importer), specifier).path;
  return found && process.versions.pnp ? withoutVirtualFolder(found) : found;
}

/** Yarn Plug'n'Play gives a package that has peer dependencies a second path, under `.yarn/__virtual__`. */
function withoutVirtualFolder(file: string): string {
  const pnp = loadDependency('pnpapi') as { resolveVirtual(file: string): string | null };
  return pnp.resolveVirtual(file) ?? file;
}

/** The paths that an import names, whether or not they exist, and the folder of the package if it names one. */
function namedBy(specifier: string, importer: string, isCopied: boolean): { targets: string[]; publisher?: string } {
  const folder = path.dirname(importer);
  if (specifier.startsWith('.')) return { targets: [path.resolve(folder, specifier)] };
  const [, name, subpath = ''] = PACKAGE_IMPORT.exec(specifier) ?? [];
  const [nearest] = specifier.startsWith('#') && !isCopied ? packagesAround(folder) : [];
  const owner = name ? localPackage(name, folder, isCopied) : nearest;
  if (!owner) return { targets: [] };
  const conditions = customConditionsOf(importer);
  return name
    ? { targets: targetsIn(owner, `.${subpath}`, conditions), publisher: owner.folder }
    : { targets: targetsIn(owner, specifier, conditions) };
}

function customConditionsOf(importer: string): string[] {
  try {
    return resolvers().withTsconfig.findTsconfigSync(importer)?.tsconfig.compilerOptions.customConditions ?? [];
  } catch {
    // The tsconfig is broken.
    return [];
  }
}

/** The first of the paths to be a file of code, with or without an extension or `/index`. */
function firstFile(paths: readonly string[], importer: string, known?: string): string | undefined {
  for (const one of paths) {
    const file = one === known ? one : resolvers().plain.sync(path.dirname(one), `./${path.basename(one)}`).path;
    // An `index.js` that passes on `./dist/index.js` is not the source of that.
    if (file && (file !== importer || file === known) && !DECLARATIONS.test(file) && !isInstalled(file)) return file;
  }
  return undefined;
}
