// A body that the user's code serialises itself.
import {
  asItems,
  contradict,
  GLOBALS,
  objectOf,
  Part,
  pathOf,
  within,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import { boundBody, type Binding } from '../bindings.ts';
import { argumentOf, type Fields } from '../translate.ts';

const ENCODING = /^(?:Buffer\.from|TextEncoder\(\)\.encode)\(\)$/;

/** The objects that a body is the JSON of, as text or as bytes. */
export function jsonIn(body: Part): Part[] {
  const { value } = body;
  if (value.kind === 'external') {
    const isEncoded = (value.source === GLOBALS || /buffer$|util$/.test(value.source)) && ENCODING.test(pathOf(value));
    return isEncoded ? argumentOf(body, 0).flatMap(jsonIn) : [];
  }
  const slot = value.kind === 'text' ? value.json : undefined;
  return slot ? Part.of(slot.value, body, { key: slot, slot }).filter((one) => one.isObject && !one.isStale) : [];
}

/** A payload on a binding's paths, with the keys that travel beside it, in the URL or a header. */
export function sentBody(payload: Part, fields: Fields, binding: Binding<unknown>, at: ProgramPoint): Part[] {
  const { value } = payload;
  if (value.kind !== 'object' || contradict(payload.when, binding.when)) return [];
  const body = objectOf(value, [...value.entries, ...Object.entries(fields)], { open: value.open });
  return boundBody(body, { ...binding, when: within(binding.when, payload.when) }, at);
}

/** The entries of a body's `betas`, if all are known. */
export function listedBetas(body: Part): Set<string> | undefined {
  const lists = body.field('betas');
  const betas = lists.present.flatMap(asItems);
  return lists.isKnown && betas.every(({ string }) => string !== undefined)
    ? new Set(betas.flatMap(({ string }) => string ?? []))
    : undefined;
}
