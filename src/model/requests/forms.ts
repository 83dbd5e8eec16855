// Holds a part of a request against the form that the API gives it.
import type { Form, Shape, Variants } from '../../api/requests.ts';
import { coOccur, isData, type Part } from '../../evaluate/index.ts';
import { nearest } from '../../util/nearest.ts';
import type { Fault } from '../locate.ts';
import { isSent } from './demands.ts';

export interface FormFault extends Fault {
  readonly kind: 'unknownKey' | 'missingKey' | 'wrongValue' | 'notObject';
  readonly at: Part;
  /** The keys that lead to the object or the value, as `thinking.type`. */
  readonly path: string;
  readonly key?: string;
  /** The `type` that decides which keys the object has. */
  readonly type?: string | undefined;
  /** The keys or the values that are allowed there. */
  readonly allowed: readonly string[];
  /** The one among them that was most likely meant. */
  readonly right?: string | undefined;
}

function pathWith(path: string, key: string): string {
  return path === '' ? key : `${path}.${key}`;
}

function valueFaultsOf(at: Part, allowed: readonly string[], path: string): FormFault[] {
  const { string } = at;
  const isWrong = string === undefined ? at.value.kind !== 'text' : !allowed.includes(string);
  return isWrong ? [{ kind: 'wrongValue', at, path, allowed, right: nearest(string ?? '', allowed) }] : [];
}

/** The keys of an object that are sent and not allowed. An unknown value counts only in place of a key that has to be there. */
export function unknownKeysOf(
  object: Part,
  allowed: readonly string[],
  path: string,
  required: readonly string[] = [],
): FormFault[] {
  const unused = (): string[] => allowed.filter((key) => object.field(key).isAbsent);
  return object.keys.flatMap((key): FormFault[] => {
    const { present } = allowed.includes(key) ? { present: [] } : object.field(key);
    const right = present.length > 0 ? nearest(key, unused()) : undefined;
    const at = present.find((one) => isSent(one) || required.includes(right ?? ''));
    return at ? [{ kind: 'unknownKey', at, on: 'key', path, key, allowed, right }] : [];
  });
}

function shapeFaultsOf(object: Part, { keys, required = [] }: Shape, path: string, type?: Part): FormFault[] {
  const allowed = [...(type ? ['type'] : []), ...Object.keys(keys)];
  const isBesideType = ({ at }: FormFault): boolean => !type || coOccur(type.when, at.when);
  const unknown = unknownKeysOf(object, allowed, path, required).filter(isBesideType);
  const missing = required.filter((key) => object.field(key).isAbsent && !unknown.some(({ right }) => right === key));
  const inner = Object.entries(keys).flatMap(([key, form]) =>
    form === 'any' ? [] : object.field(key).present.flatMap((one) => formFaultsOf(one, form, pathWith(path, key))),
  );
  return [
    ...unknown.map((fault) => ({ ...fault, type: type?.string })),
    ...missing.map((key): FormFault => ({
      kind: 'missingKey',
      at: type ?? object,
      path,
      key,
      allowed,
      type: type?.string,
    })),
    ...inner.filter(isBesideType),
  ];
}

function variantFaultsOf(object: Part, { types }: Variants, path: string): FormFault[] {
  const allowed = Object.keys(types);
  if (object.field('type').isAbsent) return [{ kind: 'missingKey', at: object, path, key: 'type', allowed }];
  return object
    .field('type')
    .present.filter(isData)
    .flatMap((type) => {
      const shape = allowed.includes(type.string ?? '') ? types[type.string ?? ''] : undefined;
      return shape ? shapeFaultsOf(object, shape, path, type) : valueFaultsOf(type, allowed, pathWith(path, 'type'));
    });
}

/** `null` stands for a field that is left out. */
export function formFaultsOf(part: Part, form: Form, path: string): FormFault[] {
  if (form === 'any' || !isData(part) || part.is(null)) return [];
  if ('length' in form) return valueFaultsOf(part, form, path);
  const isVariant = 'types' in form;
  if (!part.isObject) {
    return [{ kind: 'notObject', at: part, on: 'use', path, allowed: isVariant ? Object.keys(form.types) : [] }];
  }
  return isVariant ? variantFaultsOf(part, form, path) : shapeFaultsOf(part, form, path);
}
