// The cells of the tables that say for which models a library does something.
import type { Model, ModelName } from '../api/models.ts';

/** It is asked about `undefined` for a model that is unknown or not listed. */
export type ModelSet = (model: Model | undefined) => boolean;

export function only(...names: readonly ModelName[]): ModelSet {
  return (model) => model !== undefined && names.includes(model.name);
}

export function allBut(...names: readonly ModelName[]): ModelSet {
  const isLeftOut = only(...names);
  return (model) => !isLeftOut(model);
}

export const ALL = allBut();
export const NONE = only();
