import type { ExternalValue, Slot, Value } from '../../evaluate/index.ts';
import type { Place } from '../../syntax/module.ts';
import type { Converter } from './converters.ts';
import type { Verdict } from './required.ts';

/** All that is known of one schema library. */
export interface SchemaLibrary {
  /** As users name it: `zod`, `Valibot`. */
  readonly name: string;
  /** The import specifiers of the library and of its converters. */
  readonly sources: readonly string[];
  /** The plain value that a step of a chain stands for, such as the JSON Schema that a converter returns. */
  resultOf(step: ExternalValue): Value | undefined;
  /** Missing for TypeBox, whose types are JSON Schema already. */
  readonly schemas?: Schemas;
}

/** A library's own schemas, which stay chains until something converts them. */
export interface Schemas {
  /** Whether a chain is certain to end in a schema. */
  isSchema(step: ExternalValue): boolean;
  /** What an SDK makes of a schema, before the steps that it takes for every library. */
  convert(schema: ExternalValue, converter: Converter): Value;
  parseOf(step: ExternalValue): Parse | undefined;
  parsedShapeOf(schema: ExternalValue): ParsedShape | undefined;
  /** What a schema does as the value of an object's key. */
  parsedValueOf(schema: ExternalValue): ParsedValue;
}

/** A call that parses a value: `Input.parse(args)`, `v.safeParse(Input, args)`. */
export interface Parse {
  readonly schema: Value;
  readonly argument: Slot;
  /** The key of the result that holds the parsed value, if the result is not that value itself. */
  readonly wrapper?: 'data' | 'output' | 'value' | undefined;
}

/** What a parse does to one key of an object. Each answer is undefined where it is not known. */
export interface ParsedValue {
  readonly mayBeUndefined?: Verdict;
  /** The parsed value where the key is missing. Also undefined if there is no default. */
  readonly default?: Value | undefined;
  /** Whether the schema makes use of the value: it is a literal, or it or its object is refined or transformed. */
  readonly isActedOn?: Verdict;
}

export interface ParsedKey extends ParsedValue {
  readonly key: Place;
}

/** What a parse does to an object. */
export interface ParsedShape {
  readonly keys: ReadonlyMap<string, ParsedKey>;
  /** Whether the schema names no other keys than these. */
  readonly isComplete: boolean;
  /** What becomes of a key that the schema does not name. */
  readonly otherKeys: 'stripped' | 'kept' | 'refused' | undefined;
  /** A transform of the whole object follows, so the rest describes what that is given, and not the result. */
  readonly isTransformed: boolean;
}
