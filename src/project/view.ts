// A project as one evaluation sees it.
import { isDeepStrictEqual } from 'node:util';
import { matchInCode } from '../syntax/comments.ts';
import type { Module } from '../syntax/module.ts';
import { importedRange } from '../syntax/specifiers.ts';
import { getOrCreate } from '../util/maps.ts';
import { declaredRange, isPackageNamed, rangeOf } from './packages.ts';
import type { Project } from './project.ts';
import { majorOf } from './releases.ts';

/** Keeps every answer that it gives, and so can tell whether what was worked out from them still holds. */
export class ProjectView {
  readonly #modules = new Map<string, Module | undefined>();
  readonly #answers = new Map<string, { readonly ask: () => unknown; readonly answer: unknown }>();
  #version: number;

  /** An import of `own` means that tree, which the host has parsed. */
  constructor(
    readonly project: Project,
    own?: Module,
  ) {
    this.#version = project.version;
    if (own) this.#modules.set(own.path, own);
  }

  get isCurrent(): boolean {
    if (this.#version === this.project.version) return true;
    for (const { ask, answer } of this.#answers.values()) if (!isDeepStrictEqual(ask(), answer)) return false;
    this.#version = this.project.version;
    return true;
  }

  /** Puts a question to the project, once. The answer must be plain data. */
  ask<T>(question: string, ask: (project: Project) => T): T {
    const create = (): { ask: () => T; answer: T } => ({ ask: () => ask(this.project), answer: ask(this.project) });
    return getOrCreate(this.#answers, question, create).answer as T;
  }

  /** The project file that an import names. Undefined for a missing file, and for one in `node_modules`. */
  resolve(specifier: string, { path }: Module): string | undefined {
    return this.ask(`resolve ${path}\0${specifier}`, ({ imports }) => imports.resolve(specifier, path));
  }

  /** Undefined for a file that is unreadable, too large or does not parse. */
  load(file: string): Module | undefined {
    return getOrCreate(this.#modules, file, () => {
      this.ask(`text ${file}`, (project) => project.textOf(file));
      return this.project.load(file);
    });
  }

  /** The sources whose text matches a pattern without flags. */
  search(pattern: RegExp): readonly string[] {
    return this.ask(`search ${pattern.source}`, (project) => project.search(pattern));
  }

  /** Whether some source matches outside its comments, or matches and does not parse. */
  hasCode(pattern: RegExp): boolean {
    return this.search(pattern).some((file) => {
      const module = this.load(file);
      return !module || matchInCode(pattern, module) !== undefined;
    });
  }

  /** A package's version as installed for a file, else as asked for. Deno's `npm:zod@4` names one for its own file. */
  rangeOf(name: string, from: Module): string | undefined {
    const imported = this.ask(`imported ${from.path}\0${name}`, () => importedRange(name, from));
    return imported ?? this.#lookUp('version', rangeOf, name, from);
  }

  majorVersion(name: string, from: Module): number | undefined {
    const range = this.rangeOf(name, from);
    return range === undefined ? undefined : this.ask(`major ${range}`, () => majorOf(range));
  }

  /** Whether a `package.json` above a file asks for a package. */
  dependsOn(name: string, from: Module): boolean {
    return this.#lookUp('range', declaredRange, name, from) !== undefined;
  }

  /** Whether the name of a package around a file holds a word. */
  isNamed(word: string, from: Module): boolean {
    return this.#lookUp('named', isPackageNamed, word, from);
  }

  #lookUp<T>(topic: string, find: (name: string, folder: string) => T, name: string, { path }: Module): T {
    return this.ask(`${topic} ${path}\0${name}`, (project) => project.lookUp(find, name, path));
  }
}
