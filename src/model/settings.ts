import { findModel } from '../api/models.ts';
import { getOrCreate } from '../util/maps.ts';

export interface Settings {
  /** Models that every request is also checked against. */
  readonly targetModels: readonly string[];
  /** New or private model ids, each with the listed id that it behaves like. */
  readonly models: Readonly<Record<string, { readonly like: string }>>;
  /** Report the faults of imported definitions at the import too. */
  readonly reportImported: boolean;
  /** Check tools in the shape of MCP, and those of MCP servers. */
  readonly mcp: boolean;
  /** Report in tests, fixtures, mocks and stories too. */
  readonly checkTests: boolean;
}

export const DEFAULT_SETTINGS: Settings = {
  targetModels: [],
  models: {},
  reportImported: false,
  mcp: true,
  checkTests: false,
};

function refuse(path: string, expected: string, given: unknown): never {
  throw new Error(`settings['claude-tools']${path} must be ${expected}, but is ${JSON.stringify(given)}.`);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const checked = new WeakMap<object, Settings>();

/** Validates `settings['claude-tools']`, with a message that names what is wrong. */
export function readSettings(given: unknown): Settings {
  if (given === undefined) return DEFAULT_SETTINGS;
  if (!isRecord(given)) refuse('', 'an object', given);
  return getOrCreate(checked, given, () => validate(given));
}

function validate(given: Record<string, unknown>): Settings {
  const keys = Object.keys(DEFAULT_SETTINGS);
  const foreign = Object.keys(given).find((key) => !keys.includes(key));
  if (foreign !== undefined) {
    throw new Error(
      `settings['claude-tools'] has the unknown key ${JSON.stringify(foreign)}. Its keys are ${keys.join(', ')}.`,
    );
  }
  const { targetModels = [], models = {}, reportImported = false, mcp = true, checkTests = false } = given;
  if (typeof reportImported !== 'boolean') refuse('.reportImported', 'true or false', reportImported);
  if (typeof mcp !== 'boolean') refuse('.mcp', 'true or false', mcp);
  if (typeof checkTests !== 'boolean') refuse('.checkTests', 'true or false', checkTests);
  if (!isRecord(models)) refuse('.models', 'an object such as { "my-model": { "like": "claude-opus-5-5" } }', models);
  for (const [id, alias] of Object.entries(models)) {
    const path = `.models[${JSON.stringify(id)}]`;
    if (!isRecord(alias) || Object.keys(alias).join() !== 'like') {
      refuse(path, 'an object with the one key "like"', alias);
    }
    if (typeof alias.like !== 'string' || !findModel(alias.like)) {
      refuse(`${path}.like`, 'the id of a model that this plugin lists', alias.like);
    }
  }
  const aliases = models as Settings['models'];
  if (!Array.isArray(targetModels)) refuse('.targetModels', 'a list of model ids', targetModels);
  for (const [index, id] of (targetModels as unknown[]).entries()) {
    if (typeof id !== 'string' || !findModel(id, aliases)) {
      refuse(`.targetModels[${index}]`, 'the id of a model that this plugin lists, or a key of "models"', id);
    }
  }
  return { targetModels: targetModels as string[], models: aliases, reportImported, mcp, checkTests };
}
