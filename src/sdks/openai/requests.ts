// A request in OpenAI's format that names Claude. A service translates it, so only its tools, its choice and a prefill are known.
import { unknown, type Entry, type Part, type ProgramPoint, type Value } from '../../evaluate/index.ts';
import { requestsFor, requestsWith, type Target } from '../bindings.ts';
import { isAnthropicUrl, isOpenRouterUrl, isUnknownId, mentions, namesClaude } from '../model-ids.ts';
import type { Request } from '../requests.ts';
import { mayUseClaude, offersClaude } from '../run-time-models.ts';
import { toolOf } from '../tools.ts';
import { candidatesUnder, CHOICE_TYPES, entryAt, mapEntry, toolChoiceOf } from '../translate.ts';
import { translateTurns } from '../turns.ts';
import type { Library, Tool } from '../types.ts';

/** Who translates the request. `gateway` is any other address, or one that is not known. */
type Service = 'anthropic' | 'openrouter' | 'gateway';

const OPENAI: Library = { name: 'openai', needsDispatcher: true, callFormat: 'openai' };

const SPELLING = { anyChoice: 'required', autoChoice: '"auto"' };

function serviceAt(urls: readonly Part[]): Service | undefined {
  // Of `process.env.URL ?? 'https://…'`, the default counts.
  const known = urls.filter(({ isOpaque }) => !isOpaque);
  if (known.length === 0) return 'gateway';
  if (known.every((url) => mentions(url, /\bapi\.openai\.com\b/))) return undefined;
  if (known.every(isOpenRouterUrl)) return 'openrouter';
  return known.every(isAnthropicUrl) ? 'anthropic' : 'gateway';
}

/** A model that is chosen at run time counts only at a service that is known to have Claude. */
function targetOf(id: Part, service: Service, at: ProgramPoint): Target<Service> {
  if (namesClaude(id, service === 'anthropic')) return { route: service, id, isGateway: service === 'gateway' };
  const mayBeClaude = service === 'openrouter' && isUnknownId(id);
  return mayBeClaude ? { id, assumedRoute: () => (offersClaude(at) ? service : undefined) } : { id };
}

/** Chat Completions has a definition under `function`, and Responses has it in the item itself. */
function functionOf(item: Part): Tool | undefined {
  const isFlat = !item.has('function') && item.field('type').only?.is('function');
  const definition = isFlat ? item : item.field('function').likely;
  return definition?.isObject ? toolOf(definition, OPENAI, false, 'parameters') : undefined;
}

function choiceOf(choice: Part, at: ProgramPoint): Value {
  const { value, string = '' } = choice;
  const type = CHOICE_TYPES.get(string);
  if (type !== undefined) return toolChoiceOf(value, type);
  if (choice.literalUnder('type') !== 'function') return unknown(value);
  const name = choice.has('function') ? entryAt(value, at, 'function', 'name') : entryAt(value, at, 'name');
  return name ? toolChoiceOf(value, 'tool', name) : unknown(value);
}

/** `urls` are the candidates for its address, or for the start of that. */
export function openAiRequestsOf(payload: Part, urls: readonly Part[], at: ProgramPoint): Request[] {
  const service = mayUseClaude(at) && !payload.isStale ? serviceAt(urls) : undefined;
  if (!service) return [];
  const own = (key: string): Entry | undefined => entryAt(payload.value, at, key);
  const sender = {
    library: OPENAI,
    platform: () => (service === 'anthropic' ? ('api' as const) : undefined),
    readTool: functionOf,
  };
  const targets = candidatesUnder(payload, 'model', at).map((id) => targetOf(id, service, at));
  // With no address in sight, a setting that may be Claude's id is as a rule for another of the program's providers.
  if (urls.length === 0 && !targets.every(({ route }) => route)) return [];
  return requestsFor(targets, at, (binding) => {
    const fields = {
      tools: own('tools'),
      tool_choice: mapEntry(own('tool_choice'), at, (choice) => choiceOf(choice, at)),
      messages: translateTurns(own('messages'), at),
    };
    return requestsWith(binding, at, fields, sender).map((request) => ({
      ...request,
      // Each service moves the system messages.
      adjusts: (feature) => feature !== 'forcedChoice' && feature !== 'other',
      spelling: SPELLING,
    }));
  });
}
