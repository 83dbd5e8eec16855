/** The options of `zod-to-json-schema`, and of the copies of it that the AI SDK and LangChain hold. */
export interface Zod3Options {
  readonly target: 'jsonSchema7' | 'jsonSchema2019-09' | 'openApi3';
  /** A schema's second use is a `$ref` to its first, or a copy of it. */
  readonly $refStrategy: 'root' | 'none';
  readonly pipeStrategy: 'all' | 'input' | 'output';
  /** Leaves `{}` out of a union. */
  readonly strictUnions: boolean;
  readonly name?: string | undefined;
}

export const ZOD3_DEFAULTS: Zod3Options = {
  target: 'jsonSchema7',
  $refStrategy: 'root',
  pipeStrategy: 'all',
  strictUnions: false,
};

export function isOpenApi({ target }: Zod3Options): boolean {
  return target === 'openApi3';
}
