import { getOrCreate } from '../../util/maps.ts';

/** The key under which an origin has the items of a list. */
export const ITEM = '[]';

/**
 * Where an unknown value comes from: a marked value, and the keys that lead from there to this one. There is one
 * object for each path, so `call.input` in two places has one origin, and `parts` tells what the program has read.
 */
export class Origin {
  readonly parts = new Map<string, Origin>();

  /** A root has a `mark`, which says what it stands for. Any other has a `parent` and a `key`. */
  constructor(
    readonly mark: unknown,
    readonly parent?: Origin,
    readonly key?: string,
  ) {}

  get root(): Origin {
    return this.parent?.root ?? this;
  }

  get path(): string[] {
    return this.parent && this.key !== undefined ? [...this.parent.path, this.key] : [];
  }

  part(written: string): Origin {
    const key = isIndex(written) ? ITEM : written;
    return getOrCreate(this.parts, key, () => new Origin(undefined, this, key));
  }
}

export function isIndex(key: string): boolean {
  return /^\d+$/.test(key);
}
