import { tooLarge, unknown, type Value } from '../../../../evaluate/index.ts';
import { listOf, refused, schemaOf } from '../../builders.ts';
import { eachBranch } from '../conversion.ts';
import type { TypeOfKind, ZodType } from '../types.ts';
import { allOfOrObject, anyOfOrTypes } from './combinators.ts';
import { arraySchema, itemsFor, objectSchema, recordSchema, tupleSchema, type Context } from './containers.ts';
import type { Zod4Options } from './options.ts';
import { cannotRepresent, isUnrepresentable } from './refusals.ts';
import { numberSchema, stringSchema, valuesSchema } from './scalars.ts';

/** What a wrapper adds to the keywords of the schema in it. */
export function wrapperKeywords(type: ZodType, options: Zod4Options): Value {
  const { cause } = type;
  switch (type.kind) {
    case 'readonly':
      return schemaOf(cause, { readOnly: true });
    case 'catch':
      // zod calls the function without the context that it asks for, and that may throw.
      return 'params' in type.fallback.node && type.fallback.node.params.length > 0
        ? unknown(cause)
        : schemaOf(cause, { default: type.fallback });
    case 'default':
      return refusedFallback(type, options) ?? schemaOf(cause, { default: type.fallback });
    case 'prefault':
      return (options.io === 'input' ? refusedFallback(type, options) : undefined) ?? schemaOf(cause);
    default:
      return schemaOf(cause);
  }
}

/** Looks only at a default that is written in place, so that no other file is loaded for it. */
function refusedFallback({ cause, fallback }: TypeOfKind<'default'>, options: Zod4Options): Value | undefined {
  const { node } = fallback;
  const isInPlace = node.type === 'Literal' || (node.type === 'Identifier' && node.name === 'undefined');
  const value = isInPlace ? fallback.value : undefined;
  if (value?.kind !== 'primitive') return undefined;
  if (typeof value.value === 'bigint') return cannotRepresent('bigint', cause, options);
  if (value.value !== undefined) return undefined;
  return refused(cause, 'A default of `undefined` is not JSON, so zod 4 throws on it. Use `.optional()` alone.');
}

export function ownKeywords(type: ZodType, context: Context): Value {
  const { cause } = type;
  const { options } = context;
  switch (type.kind) {
    case 'string':
      return stringSchema(type);
    case 'number':
      return numberSchema(type);
    case 'boolean':
      return schemaOf(cause, { type: 'boolean' });
    case 'null':
      return schemaOf(cause, { type: 'null' });
    case 'any':
    case 'unknown':
      return schemaOf(cause);
    case 'never':
      return schemaOf(cause, { not: schemaOf(cause) });
    case 'file':
      return schemaOf(cause, { type: 'string', format: 'binary', contentEncoding: 'binary' });
    case 'literal':
    case 'enum':
    case 'nativeEnum':
      return valuesSchema(type, options);
    case 'object':
      return objectSchema(type, context);
    case 'array':
      return arraySchema(type, context);
    case 'tuple':
      return tupleSchema(type, context);
    case 'record':
      return recordSchema(type, context);
    case 'nullable': {
      const members = listOf(cause, [context.use(type.inner()), schemaOf(cause, { type: 'null' })]);
      return anyOfOrTypes(cause, members.items);
    }
    case 'union': {
      const members = itemsFor(type.members, type, context);
      return type.isExclusive ? schemaOf(cause, { oneOf: listOf(cause, members) }) : anyOfOrTypes(cause, members);
    }
    case 'intersection':
      return context.evaluation.spend() ? allOfOrObject(cause, intersected(type, context)) : tooLarge(cause);
    case 'choice':
      return eachBranch(type, (branch) => context.use(branch));
    case 'opaque':
      return type.value;
    default:
      return isUnrepresentable(type.kind) ? cannotRepresent(type.kind, cause, options) : unknown(cause);
  }
}

/** The members of an intersection, with those of the plain intersections in it. */
function intersected(type: TypeOfKind<'intersection'>, context: Context): Value[] {
  const members: Value[] = [];
  const pending = [type.right(), type.left()];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const isPlain = !next.meta && !next.id && context.evaluation.spend();
    if (next.kind === 'intersection' && isPlain) pending.push(next.right(), next.left());
    else members.push(context.use(next));
  }
  return members;
}
