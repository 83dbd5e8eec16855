import { LIMITS, type Entry, type Slot, type UnknownValue } from '../../../evaluate/index.ts';
import type { Place } from '../../../syntax/module.ts';
import type { Cause, Keywords } from '../builders.ts';
import type { Verdict } from '../required.ts';

export type ArkDefinition =
  /** `isKeyword` marks one such as `string.email`, whose keywords are not predicted. */
  | {
      readonly kind: 'string' | 'number' | 'integer';
      readonly bounds?: Keywords | undefined;
      readonly isKeyword?: boolean;
    }
  | { readonly kind: 'boolean' | 'null' | 'unknown' }
  | { readonly kind: 'unit'; readonly value: string | number | boolean }
  | { readonly kind: 'array'; readonly element: ArkType; readonly bounds?: Keywords | undefined }
  | { readonly kind: 'tuple' | 'union'; readonly members: readonly ArkType[] }
  | { readonly kind: 'record'; readonly value: ArkType }
  | ArkObject
  /** What JSON has no form for. */
  | { readonly kind: 'foreign'; readonly name: string }
  /** A function of the user's transforms the value, or checks it. */
  | { readonly kind: 'morph' | 'narrow'; readonly inner: ArkType }
  /** Stands only for a key: `'string?'`, `'number = 1'`. */
  | { readonly kind: 'optional'; readonly inner: ArkType; readonly default?: Slot | undefined }
  | { readonly kind: 'opaque' };

export interface ArkObject {
  readonly kind: 'object';
  readonly fields: ReadonlyMap<string, ArkField>;
  readonly open: UnknownValue | undefined;
  /** What becomes of a key that is not declared. */
  readonly undeclared: 'ignore' | 'reject' | 'delete';
}

export interface ArkField {
  readonly entry: Entry;
  readonly type: ArkType;
  readonly isOptional: Verdict;
  readonly default?: Slot | undefined;
}

export type ArkType = ArkDefinition & { readonly cause: Cause; readonly description?: Slot | undefined };

export function arkCause({ node, module }: Place, call: string): Cause {
  return { node, module, generatedBy: { library: 'ArkType', call } };
}

export function unionOf(members: readonly ArkType[], cause: Cause): ArkType {
  const flat = members.flatMap((one) => (one.kind === 'union' && !one.description ? one.members : one));
  if (flat.length > LIMITS.items) return { kind: 'opaque', cause };
  return flat.length === 1 && flat[0] ? flat[0] : { kind: 'union', members: flat, cause };
}
