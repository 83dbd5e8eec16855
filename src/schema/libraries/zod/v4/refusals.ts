import type { Value } from '../../../../evaluate/index.ts';
import { refused, schemaOf, type Cause } from '../../builders.ts';
import type { Zod4Options } from './options.ts';

const LEAVE_OUT = 'Leave it out, or use `.optional()` for a value that may be missing';

/** What JSON Schema has no form for, and what to write instead. */
const UNREPRESENTABLE = {
  date: ['A date', 'Use `z.iso.datetime()` or `z.iso.date()`, and convert in the handler'],
  bigint: ['A bigint', 'Use a number, or a string of digits'],
  symbol: ['A symbol', 'Use a string'],
  undefined: ['`undefined`', LEAVE_OUT],
  void: ['`void`', LEAVE_OUT],
  nan: ['`NaN`', 'Use `z.number()` or `z.null()`'],
  function: ['A function', 'Leave it out'],
  custom: ['A custom type', 'Describe the JSON value with a built-in schema, and add `.refine()` to check it'],
  transform: ['The result of a transform', 'Transform the value in the handler'],
  map: ['A `Map`', 'Use `z.record()`'],
  set: ['A `Set`', 'Use `z.array()`'],
} as const;

export type Unrepresentable = keyof typeof UNREPRESENTABLE;

export function isUnrepresentable(kind: string): kind is Unrepresentable {
  return Object.hasOwn(UNREPRESENTABLE, kind);
}

export function cannotRepresent(what: Unrepresentable, cause: Cause, { unrepresentable }: Zod4Options): Value {
  if (unrepresentable === 'any') return schemaOf(cause);
  const [subject, remedy] = UNREPRESENTABLE[what];
  return refused(
    cause,
    `${subject} cannot be represented in JSON Schema, so zod 4 throws on \`${cause.generatedBy.call}\`. ${remedy}.`,
  );
}
