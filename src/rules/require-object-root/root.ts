// What keeps a tool's schema from describing one object.
import { isData, type Part } from '../../evaluate/index.ts';
import { COMBINATORS } from '../../schema/keywords.ts';
import { isRawShape, isZodSchema } from '../../schema/libraries/zod/index.ts';
import type { Tool } from '../../sdks/types.ts';

export interface Root {
  readonly combinators: readonly { readonly at: Part; readonly keyword: string }[];
  readonly wrongTypes: readonly Part[];
  readonly lacksType: boolean;
}

/** Whether zod stands where its JSON Schema is due. */
export function isUnconverted(schema: Part): boolean {
  return isZodSchema(schema.value) || (isRawShape(schema.value) && !schema.has('properties'));
}

export function rootOf(schema: Part, { library }: Tool): Root {
  const keywords = library.flattensRoot || library.hasOwnSchemaLimits ? [] : COMBINATORS;
  const type = schema.field('type');
  return {
    combinators: keywords.flatMap((keyword) => schema.field(keyword).present.map((at) => ({ at, keyword }))),
    wrongTypes: type.present.filter((one) => isData(one) && !one.is('object') && one.value.kind !== 'text'),
    lacksType: type.isAbsent,
  };
}
