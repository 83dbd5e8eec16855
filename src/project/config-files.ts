// The configuration files of a project. One that is missing or broken says nothing.
import type * as Jsonc from 'jsonc-parser';
import type * as Yaml from 'yaml';
import { loadDependency } from '../util/load-dependency.ts';
import { readText } from './parse.ts';

export interface Config {
  readonly [field: string]: unknown;
}

export function readJson(file: string): Config | undefined {
  return read(file, JSON.parse);
}

/** JSON with comments and trailing commas, as in a `tsconfig.json`. */
export function readJsonc(file: string): Config | undefined {
  return read(file, (text) => (loadDependency('jsonc-parser') as typeof Jsonc).parse(text));
}

export function readYaml(file: string): Config | undefined {
  return read(file, (text) => (loadDependency('yaml') as typeof Yaml).parse(text, { logLevel: 'error' }));
}

function read(file: string, parse: (text: string) => unknown): Config | undefined {
  const text = readText(file);
  try {
    return text === undefined ? undefined : asConfig(parse(text));
  } catch {
    return undefined;
  }
}

function asConfig(value: unknown): Config | undefined {
  return typeof value === 'object' && value !== null ? (value as Config) : undefined;
}

/** What a configuration holds under a path of keys. */
export function fieldOf(config: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => asConfig(value)?.[key], config);
}

/** The strings of a field that holds one, or a list of them. */
export function stringsIn(field: unknown): string[] {
  return [field].flat().filter((one) => typeof one === 'string');
}
