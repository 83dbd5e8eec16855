import path from 'node:path';
import type { Module } from '../syntax/module.ts';
import { getOrCreate } from '../util/maps.ts';
import { declaredRange, isPackageNamed, majorVersionOf, minorVersionsOf, type MinorVersions } from './packages.ts';
import { readModule } from './parse.ts';
import { forgetResolutions, resolveImport } from './resolve.ts';

/** The other files as they are during one lint. Each is looked up anew for the next, so edits show at once. */
export class Project {
  readonly #modules = new Map<string, Module | undefined>();
  readonly #imports = new Map<string, string | undefined>();
  readonly #direct = new Set<string | undefined>();
  readonly #packages = new Map<string, unknown>();

  /** An import of `linted` means its live text, not the disk. */
  constructor(readonly linted: Module) {
    this.#modules.set(linted.path, linted);
  }

  /** The project file that an import names. Nothing for a missing file, and for one in `node_modules`. */
  resolve(specifier: string, from: Module): string | undefined {
    const key = `${from.path}\0${specifier}`;
    if (!this.#imports.has(key)) {
      if (this.#imports.size === 0) forgetResolutions();
      const file = resolveImport(specifier, from.path);
      this.#imports.set(key, file);
      if (from === this.linted) this.#direct.add(file);
    }
    return this.#imports.get(key);
  }

  /** Whether a value has been followed from the linted file straight into this one. */
  isImported(module: Module): boolean {
    return this.#direct.has(module.path);
  }

  /** Nothing for a file that is unreadable, too large or does not parse. */
  load(file: string): Module | undefined {
    return getOrCreate(this.#modules, file, () => readModule(file));
  }

  /** The major version of a package as installed for a file, else as its `package.json` asks for. */
  majorVersion(name: string, from: Module): number | undefined {
    return this.#lookUp(majorVersionOf, name, from);
  }

  minorVersions(name: string, from: Module): MinorVersions | undefined {
    return this.#lookUp(minorVersionsOf, name, from);
  }

  /** Whether a `package.json` above a file asks for a package. */
  dependsOn(name: string, from: Module): boolean {
    return this.#lookUp(declaredRange, name, from) !== undefined;
  }

  /** Whether the name of a package around a file holds a word. */
  isNamed(word: string, from: Module): boolean {
    return this.#lookUp(isPackageNamed, word, from);
  }

  #lookUp<T>(find: (name: string, folder: string) => T, name: string, from: Module): T {
    const folder = path.dirname(from.path);
    const key = `${find.name}\0${folder}\0${name}`;
    return getOrCreate(this.#packages, key, () => find(name, folder)) as T;
  }
}
