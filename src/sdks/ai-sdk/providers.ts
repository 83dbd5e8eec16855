// What each provider of the AI SDK does to a request, for each model. The rows are those of the last release for each
// major version of `ai`, and a test holds versions 6 and 7 against the packages.
import type { ModelName, Platform } from '../../api/models.ts';
import { ALL, allBut, NONE, only, type ModelSet } from '../model-sets.ts';

export interface Adjustments {
  readonly dropsSampling: ModelSet;
  /** It leaves `topP` out beside `temperature`. */
  readonly dropsTopP: boolean;
  /** It sends adaptive thinking in place of a budget. */
  readonly replacesBudget: ModelSet;
  /** It leaves out thinking of the type `disabled`, or sends another type. */
  readonly replacesDisabled: ModelSet;
  /** It lowers `maxOutputTokens` to the model's ceiling. */
  readonly capsTokens: ModelSet;
  /** It turns a forced choice into `auto`. */
  readonly relaxesChoice: ModelSet;
  /** It does so for every model while a thinking budget is set. */
  readonly relaxesWhileThinking: boolean;
  readonly sendsStrict: ModelSet;
  /** It may rewrite the schema of a strict tool, or send the tool without `strict` because of it. */
  readonly cleansStrict: ModelSet;
  /** It sends an output schema as it is written, as a tool. */
  readonly outputAsTool: ModelSet;
  /** It sends a system message from the middle of a conversation where it stands. */
  readonly keepsSystemMessages: boolean;
}

export interface Provider {
  readonly platform?: Platform;
  readonly servesOnlyClaude?: boolean;
  /** It sends built-in tools and Anthropic's options of a tool as `@ai-sdk/anthropic` writes them. */
  readonly sendsAnthropicFields?: boolean;
  /** It is a service that makes its own request of the settings, so only the messages and the tools are known. */
  readonly isService?: boolean;
  /** A middleware of the project gets at the settings or the prompt, so neither is known. */
  readonly isRewritten?: boolean;
  /** By the major version of `ai`. */
  readonly adjustments: Readonly<Record<4 | 5 | 6 | 7, Adjustments>>;
}

const MYTHOS: readonly ModelName[] = ['mythos-5-2', 'mythos-5-1', 'mythos-5', 'mythos-preview'];
const FABLE: readonly ModelName[] = ['fable-5-2', 'fable-5-1', 'fable-5'];
const V5_6: readonly ModelName[] = ['opus-5-6', 'sonnet-5-6'];
const V5_5: readonly ModelName[] = ['opus-5-5', 'sonnet-5-5'];
const V5: readonly ModelName[] = ['opus-5', 'sonnet-5'];
const LATE_4: readonly ModelName[] = ['opus-4-8', 'opus-4-7'];
// prettier-ignore
const BEFORE_STRICT: readonly ModelName[] = [
  'opus-4', 'sonnet-4', 'sonnet-3-7', 'haiku-3-5', 'sonnet-3-5', 'haiku-3', 'opus-3', 'sonnet-3', 'claude-2', 'claude-1', 'instant-1',
];
const UNFORCED: readonly ModelName[] = [...V5_5, 'fable-5-2', 'fable-5-1'];
const WITHOUT_SAMPLING: ModelSet = (model) => model?.sampling === 'none';

const V4_MESSAGES: Adjustments = {
  dropsSampling: NONE,
  dropsTopP: false,
  replacesBudget: NONE,
  replacesDisabled: ALL,
  capsTokens: NONE,
  relaxesChoice: NONE,
  relaxesWhileThinking: false,
  sendsStrict: NONE,
  cleansStrict: NONE,
  outputAsTool: ALL,
  keepsSystemMessages: false,
};
const V5_MESSAGES: Adjustments = {
  ...V4_MESSAGES,
  dropsSampling: WITHOUT_SAMPLING,
  replacesBudget: only(...V5_5, 'haiku-5-5', ...FABLE),
  capsTokens: allBut(...MYTHOS),
  relaxesChoice: only(...UNFORCED),
  relaxesWhileThinking: true,
  outputAsTool: allBut(...UNFORCED),
};
const V6_MESSAGES: Adjustments = {
  ...V5_MESSAGES,
  dropsTopP: true,
  replacesDisabled: only(...V5_5, ...FABLE),
  sendsStrict: allBut(...BEFORE_STRICT),
  outputAsTool: only(...BEFORE_STRICT),
  keepsSystemMessages: true,
};
const V7_MESSAGES: Adjustments = {
  ...V6_MESSAGES,
  replacesBudget: (model) => WITHOUT_SAMPLING(model) && allBut(...MYTHOS)(model),
  replacesDisabled: only(...V5_6, ...V5_5, ...FABLE),
  relaxesChoice: only(...V5_6, ...UNFORCED),
  cleansStrict: (model) => !model || only(...V5_6)(model),
};
const MESSAGES = { 4: V4_MESSAGES, 5: V5_MESSAGES, 6: V6_MESSAGES, 7: V7_MESSAGES };

// Bedrock's packages bring a copy of `@ai-sdk/anthropic` that is some releases behind.
const NO_STRICT_ON_BEDROCK_6 = [...V5_6, ...V5_5, ...FABLE, ...V5, ...LATE_4];
const NO_STRICT_ON_BEDROCK_7 = [...V5_6, ...FABLE, ...MYTHOS, ...LATE_4];
const TOOL_ON_BEDROCK: readonly ModelName[] = [
  ...V5_6,
  'fable-5',
  ...LATE_4,
  'sonnet-4-6',
  'haiku-4-5',
  ...BEFORE_STRICT,
];
const listed =
  (set: ModelSet): ModelSet =>
  (model) =>
    model !== undefined && set(model);

const V6_INVOKE: Adjustments = {
  ...V6_MESSAGES,
  replacesBudget: only(...V5_5, ...FABLE),
  capsTokens: allBut(...MYTHOS, 'haiku-5-5'),
  relaxesChoice: only(...V5_5, 'fable-5-1'),
  relaxesWhileThinking: false,
  sendsStrict: listed(allBut(...NO_STRICT_ON_BEDROCK_6, ...BEFORE_STRICT)),
  outputAsTool: only(...TOOL_ON_BEDROCK, ...NO_STRICT_ON_BEDROCK_6),
};
const V7_INVOKE: Adjustments = {
  ...V7_MESSAGES,
  replacesDisabled: V6_MESSAGES.replacesDisabled,
  relaxesChoice: only(...UNFORCED),
  sendsStrict: listed(allBut(...NO_STRICT_ON_BEDROCK_7, ...BEFORE_STRICT)),
  cleansStrict: NONE,
  outputAsTool: only(...TOOL_ON_BEDROCK, ...MYTHOS),
};

const V5_CONVERSE: Adjustments = { ...V4_MESSAGES, outputAsTool: allBut(...UNFORCED) };
const V6_CONVERSE: Adjustments = {
  ...V4_MESSAGES,
  sendsStrict: listed(allBut(...NO_STRICT_ON_BEDROCK_6)),
  outputAsTool: only(...TOOL_ON_BEDROCK, ...V5, 'fable-5-2'),
};
const V7_CONVERSE: Adjustments = {
  ...V6_CONVERSE,
  dropsSampling: WITHOUT_SAMPLING,
  replacesDisabled: V6_MESSAGES.replacesDisabled,
  relaxesChoice: only(...UNFORCED),
  sendsStrict: listed(allBut(...NO_STRICT_ON_BEDROCK_7)),
  outputAsTool: only(...TOOL_ON_BEDROCK),
};

function inEveryVersion(adjustments: Adjustments): Provider['adjustments'] {
  return { 4: adjustments, 5: adjustments, 6: adjustments, 7: adjustments };
}

function withoutStrict(adjustments: Adjustments): Adjustments {
  return { ...adjustments, sendsStrict: NONE, outputAsTool: NONE };
}

export const DIRECT: Provider = {
  platform: 'api',
  servesOnlyClaude: true,
  sendsAnthropicFields: true,
  adjustments: MESSAGES,
};
/** With a `baseURL`, the other end may be a proxy or another vendor. */
export const REDIRECTED: Provider = { sendsAnthropicFields: true, adjustments: MESSAGES };
export const VERTEX: Provider = {
  ...DIRECT,
  platform: 'vertex',
  adjustments: { ...MESSAGES, 6: withoutStrict(V6_MESSAGES), 7: withoutStrict(V7_MESSAGES) },
};
export const INVOKE: Provider = {
  platform: 'bedrock',
  servesOnlyClaude: true,
  adjustments: { ...MESSAGES, 6: V6_INVOKE, 7: V7_INVOKE },
};
export const CONVERSE: Provider = {
  platform: 'converse',
  adjustments: { 4: V4_MESSAGES, 5: V5_CONVERSE, 6: V6_CONVERSE, 7: V7_CONVERSE },
};
/** It runs the latest providers on Vercel's servers. */
export const GATEWAY: Provider = {
  sendsAnthropicFields: true,
  isService: true,
  adjustments: inEveryVersion({ ...withoutStrict(V4_MESSAGES), relaxesChoice: ALL }),
};
export const OPEN_ROUTER: Provider = { isService: true, adjustments: inEveryVersion(withoutStrict(V4_MESSAGES)) };

/** A version that is not known is taken for the latest, which mends the most. */
export function adjustmentsOf({ adjustments }: Provider, version = Infinity): Adjustments {
  return adjustments[version <= 4 ? 4 : (Math.min(version, 7) as 5 | 6 | 7)];
}
