import { conjoin, coOccur, holds, isPossible, pathTo, type Guard, type Part } from '../../evaluate/index.ts';
import type { Request } from '../../sdks/requests.ts';
import { textOf } from '../../syntax/module.ts';

/** Whether two parts of a request are certain to be sent together on some path. */
export function areSentTogether(first: Part, second: Part, { at }: Request): boolean {
  const own = conjoin(first.when, second.when);
  if (!coOccur(first.when, second.when) || !isPossible(own, at)) return false;
  // `mode === 'a'` and `mode === 'b'` are two conditions, of which one may well rule the other out.
  const names = new Set(own.flatMap(namesIn));
  return !pathTo(at)?.some((one) => !holds(own, one) && namesIn(one).some((name) => names.has(name)));
}

/** The names and chains of members in a condition's text. */
function namesIn({ kind, test }: Guard): string[] {
  return (kind === 'test' && test ? textOf(test).match(/[\p{L}_$][\p{L}\d_$.]*/gu) : null) ?? [];
}

const PROVIDER = /provider|vendor|open_?ai|anthropic|claude|gemini|gpt/i;

/**
 * Whether a part of a request is one of the forms that a program keeps for several providers. The one for another
 * provider rarely reaches this request, even where the test that keeps it away cannot be followed.
 */
export function dependsOnProvider(part: Part, body: Part): boolean {
  const namesProvider = ({ branch, test }: Guard): boolean => {
    const choosing = test?.node.parent?.type === 'SwitchStatement' ? test.node.parent.cases.map((one) => one.test) : [];
    const words = test ? [test.node, ...choosing].flatMap((node) => (node ? textOf({ ...test, node }) : [])) : [];
    return PROVIDER.test([branch, ...words].join());
  };
  return part.when.some((one) => one.kind === 'test' && !holds(body.when, one) && namesProvider(one));
}
