// ArkType drops each member of a union that another one covers, so a union is predicted only where none can be.
import { LIMITS } from '../../../evaluate/index.ts';
import type { ArkType } from './types.ts';

/** Whether each member is certain to stay as it is. Version 3 also merges objects that differ under one key only. */
export function staysApart(members: readonly ArkType[], merges: boolean): boolean {
  // `true | false` is a boolean.
  if (members.length > LIMITS.candidates || members.filter((one) => domainOf(one) === 'boolean').length > 1) {
    return false;
  }
  const areApart = (one: ArkType, other: ArkType): boolean =>
    isOutside(one, other) && !(merges && mayMerge(one, other));
  return members.every((one, index) => members.every((other, at) => at === index || areApart(one, other)));
}

function mayMerge(one: ArkType, other: ArkType): boolean {
  if (one.kind !== 'object' || other.kind !== 'object') return false;
  const differences = [...new Set([...one.fields.keys(), ...other.fields.keys()])].filter((key) => {
    const [first, second] = [one.fields.get(key), other.fields.get(key)];
    if (first && second) return areDisjoint(first.type, second.type);
    // `'key?': 'unknown'` says no more than having no such key.
    const only = first ?? second;
    return !(first ? other : one).open && (only?.isOptional === false || (only && domainOf(only.type) !== undefined));
  });
  return differences.length < 2;
}

/** Whether some value of one type is certain not to be of the other. */
function isOutside(one: ArkType, other: ArkType): boolean {
  if (one.kind !== 'object' || other.kind !== 'object') return areDisjoint(one, other);
  return [...other.fields].some(([key, { type, isOptional }]) => {
    const own = one.fields.get(key);
    return isOptional === false && (own ? own.isOptional === false && areDisjoint(own.type, type) : !one.open);
  });
}

function areDisjoint(one: ArkType, other: ArkType): boolean {
  const [domain, otherDomain] = [domainOf(one), domainOf(other)];
  if (domain === undefined || otherDomain === undefined) return false;
  return domain !== otherDomain || (one.kind === 'unit' && other.kind === 'unit' && one.value !== other.value);
}

/** A list is an object too, so it is told only from primitives. */
function domainOf(type: ArkType): string | undefined {
  if (type.kind === 'unit') return typeof type.value;
  if (type.kind === 'integer') return 'number';
  if (/^(?:array|tuple|record|object)$/.test(type.kind)) return 'object';
  return /^(?:string|number|boolean|null)$/.test(type.kind) ? type.kind : undefined;
}
