import { conjoin, guard, isUndefined, slotOf, type Item, type Value } from '../../../../evaluate/index.ts';
import type { Member, ZodType } from '../types.ts';
import type { Zod3Options } from './options.ts';

/** Where a schema lands. Directly in `properties`, being optional is said by `required` alone. */
export interface Position {
  readonly path: string;
  readonly isProperty?: boolean;
}

export function below({ path }: Position, suffix: string): Position {
  return { path: `${path}/${suffix}` };
}

export interface Context {
  readonly options: Zod3Options;
  /** An absent value stands for a schema that the converter leaves out. */
  convert(type: ZodType, at: Position): Value;
  /** Converts what is there only under a condition in the source, so that nothing outside it refers to it. */
  conditionally(convert: () => Value): Value;
  /** Whether nothing is converted after the schema at this position. */
  isLast(at: Position): boolean;
}

export function itemsFor(members: readonly Member[], at: Position, keyword: string, context: Context): Item[] {
  let isIndexCertain = true;
  const items = members.map(({ type, when }, index): Item => {
    isIndexCertain &&= when.length === 0;
    const convert = (): Value => context.convert(type(), below(at, `${keyword}/${String(index)}`));
    const schema = isIndexCertain ? convert() : context.conditionally(convert);
    // An unknown schema may be one that the converter leaves out.
    return { slot: slotOf(schema), when: schema.kind === 'unknown' ? conjoin(when, [guard('maybe')]) : when };
  });
  return items.filter(({ slot }) => !isUndefined(slot.value));
}

export function orElse(schema: Value, fallback: Value): Value {
  return isUndefined(schema) ? fallback : schema;
}
