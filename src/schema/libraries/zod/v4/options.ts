/** The options of `z.toJSONSchema`. */
export interface Zod4Options {
  readonly target: 'draft-2020-12' | 'draft-07' | 'draft-04' | 'openapi-3.0';
  /** Which side of a default, a pipe or a transform is described. */
  readonly io: 'input' | 'output';
  readonly unrepresentable: 'throw' | 'any';
  readonly reused: 'inline' | 'ref';
  readonly cycles: 'ref' | 'throw';
}

export const ZOD4_DEFAULTS: Zod4Options = {
  target: 'draft-2020-12',
  io: 'output',
  unrepresentable: 'throw',
  reused: 'inline',
  cycles: 'ref',
};

/** The dialects with a boolean `exclusiveMinimum`, and without `const` and `propertyNames`. */
export function isLegacy({ target }: Zod4Options): boolean {
  return target === 'draft-04' || target === 'openapi-3.0';
}
