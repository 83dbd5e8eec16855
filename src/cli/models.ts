import { findModel, MODELS } from '../api/models.ts';
import { DEFAULT_SETTINGS, type Settings } from '../model/settings.ts';
import { unknownChoice } from './command.ts';

/** The settings for the ids that are given with `--model`. */
export function settingsFor(targetModels: readonly string[] = []): Settings {
  const foreign = targetModels.find((id) => !findModel(id));
  if (foreign !== undefined) {
    const ids = MODELS.flatMap((model) => model.ids);
    throw unknownChoice('model', foreign, ids, `Give an id such as ${ids[0] ?? ''}.`);
  }
  return { ...DEFAULT_SETTINGS, targetModels };
}
