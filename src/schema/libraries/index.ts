// Converts a schema of any library.
import {
  candidatesOf,
  choiceOf,
  guard,
  mapChoice,
  stringOf,
  unknown,
  unknownFrom,
  type ExternalValue,
  type SingleValue,
  type Value,
} from '../../evaluate/index.ts';
import { keywordOf } from './builders.ts';
import { CONVERTERS, type ConverterName } from './converters.ts';
import type { SchemaLibrary } from './library.ts';
import { LIBRARY_SOURCES, libraryOf } from './registry.ts';
import { settingAt, T3_ENV } from './settings.ts';
import { convertRawShape } from './zod/index.ts';

/** Whether an import is a schema library, one of their converters, or t3-env. */
export function isSchemaLibrary(specifier: string): boolean {
  return LIBRARY_SOURCES.test(specifier) || T3_ENV.test(specifier);
}

/** The plain value that a step stands for: a converter's JSON Schema, a TypeBox type, a zod `shape`, a setting. */
export function schemaLibraryResult(step: ExternalValue): Value | undefined {
  return (step.args ? undefined : settingAt(step)) ?? libraryOf(step)?.resultOf(step);
}

/**
 * The library of which a value is certainly a schema that has yet to be converted. A choice has one if all its
 * candidates do. A TypeBox type has none, as it is JSON Schema.
 */
export function schemaLibraryOf(value: Value): SchemaLibrary | undefined {
  const [first, ...others] = candidatesOf(value).map(({ value: one }) => {
    const library = one.kind === 'external' ? libraryOf(one) : undefined;
    return one.kind === 'external' && library?.schemas?.isSchema(one) ? library : undefined;
  });
  return others.every((other) => other === first) ? first : undefined;
}

/**
 * The JSON Schema that an SDK makes of a schema of any library, or of a raw zod shape. A part on which it throws is an
 * unknown value with `throws`. What the SDK does not convert is unknown.
 *
 * A keyword such as `required` or `$defs` may hold `undefined`, which like in any object means that it is not sent.
 */
export function convertSchema(schema: Value, name: ConverterName): Value {
  const converter = CONVERTERS[name];
  return mapChoice(schema, (single) => {
    if (single.kind === 'object' && converter.takesShapes) return convertRawShape(single, converter);
    const converted = single.kind === 'external' ? libraryOf(single)?.schemas?.convert(single, converter) : undefined;
    if (!converted) return unknownFrom(single, single);
    return converter.mayWrapRoot ? mapChoice(converted, orWrapped) : converted;
  });
}

function orWrapped(root: SingleValue): Value {
  if (root.kind !== 'object' || stringOf(keywordOf(root, 'type')) === 'object') return root;
  return choiceOf(
    root,
    [root, unknown(root)].map((value) => ({ value, when: [guard('maybe')] })),
  );
}
