// Requests whose faults fail only under a condition, which their reports then name.
import { getOrCreate } from '../util/maps.ts';
import type { Request } from './requests.ts';
import type { Library } from './types.ts';

function failingWith(fails: string): (request: Request) => Request {
  const libraries = new Map<Library, Library>();
  return (request) => {
    for (const tool of request.lists.flatMap(({ tools }) => tools)) {
      const library = getOrCreate(libraries, tool.library, () => ({ ...tool.library, failure: fails }));
      Object.assign(tool, { library });
    }
    return { ...request, spelling: { ...request.spelling, fails } };
  };
}

const assumed = failingWith('the request fails when sent to Claude');
const repairable = failingWith('the request fails unless the gateway repairs it');

/** A request that is only assumed to go to Claude. */
export function whenSentToClaude(request: Request): Request {
  return { ...assumed(request), isAssumed: true };
}

/** A request that some gateway translates from OpenAI's format. LiteLLM, for one, mends names and can drop settings. */
export function throughGateway(request: Request): Request {
  return { ...repairable(request), adjusts: () => true };
}
