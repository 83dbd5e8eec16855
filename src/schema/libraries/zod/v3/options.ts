/** The options of `zod-to-json-schema`, and of the copies of it that the AI SDK and LangChain hold. */
export interface Zod3Options {
  readonly target: 'jsonSchema7' | 'jsonSchema2019-09' | 'openApi3';
  /** A schema's second use is a `$ref` to its first, a copy of it, or `{}`. */
  readonly $refStrategy: 'root' | 'none' | 'seen';
  readonly pipeStrategy: 'all' | 'input' | 'output';
  readonly effectStrategy: 'input' | 'any';
  readonly removeAdditionalStrategy: 'passthrough' | 'strict';
  /** Leaves `{}` out of a union. */
  readonly strictUnions: boolean;
  readonly name?: string | undefined;
  readonly nameStrategy: 'ref' | 'title';
  readonly definitionPath: string;
}

export const ZOD3_DEFAULTS: Zod3Options = {
  target: 'jsonSchema7',
  $refStrategy: 'root',
  pipeStrategy: 'all',
  effectStrategy: 'input',
  removeAdditionalStrategy: 'passthrough',
  strictUnions: false,
  nameStrategy: 'ref',
  definitionPath: 'definitions',
};

export function isOpenApi({ target }: Zod3Options): boolean {
  return target === 'openApi3';
}
