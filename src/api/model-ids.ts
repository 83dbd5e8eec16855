// Ids that never existed, and the listed ones that they are slips for.
import { nearest } from '../util/nearest.ts';
import { MODELS, type Model } from './model-table.ts';

const FAMILIES = ['opus', 'sonnet', 'haiku', 'fable', 'mythos'];

/** `claude-<family>-<version>` or `claude-<version>-<family>`, with any separator, then a date or `latest`. */
const ID =
  /^claude-(?:(?<family>[a-z]+)-(?<version>\d(?:-\d)?)|(?<early>\d(?:-\d)?)-(?<late>[a-z]+))(?:-(?:\d{8}|latest))?$/;

export interface Slip {
  readonly model: Model;
  /** The listed id that is nearest to the one that was written. */
  readonly id: string;
}

/**
 * The model that an unlisted id is meant to name: one of the same family and version. Another version, or a suffix
 * that is no date, may be a model that is newer than the table.
 */
export function slipOf(id: string): Slip | undefined {
  if (MODELS.some(({ ids }) => ids.includes(id))) return undefined;
  const plain = id.trim().toLowerCase().replaceAll(/[._ ]/g, '-');
  const { family, version, early, late } = ID.exec(plain)?.groups ?? {};
  const name = `${nearest(family ?? late ?? '', FAMILIES, 1) ?? ''}-${version ?? early ?? ''}`;
  const model = MODELS.find((one) => one.name === name);
  return model && { model, id: model.ids.includes(plain) ? plain : model.ids[0] };
}
