import { MODELS, type Model } from './model-table.ts';

export { MODELS, type Model, type ModelName } from './model-table.ts';

/** Where a request goes. `bedrock` is InvokeModel, `converse` is Bedrock's Converse API, and `aws` is Claude Platform on AWS. */
export type Platform = 'api' | 'aws' | 'bedrock' | 'converse' | 'vertex' | 'foundry';

/** Foundry has a spelling of its own only for fast mode, and Vertex only for models with a date. */
export type IdSpelling = 'api' | 'bedrock' | 'vertex' | 'foundry' | 'gateway';

export interface ModelMatch {
  readonly model: Model;
  readonly spelling: IdSpelling;
}

/** `[ARN/][routing.]anthropic.<id>[-v1[:0]]` */
const BEDROCK_ID = /^(?:arn:aws[\w-]*:bedrock:[^/]*\/)?(?:[a-z-]+\.)?anthropic\.(claude-.+?)(?:-v\d+(?::\w+)*)?$/;
/** `<id without its date>[-v2]@<date>` */
const VERTEX_ID = /^(claude-.+?)(?:-v\d+)?@(\d{8})$/;
/** `[[gateway/]anthropic/]<id>`, where the version may have a dot and the date may be missing. */
const GATEWAY_ID = /^(?:(?:[\w-]+\/)?anthropic[/:])?(claude-.+)$/;
const CLAUDE_ID = /(?:^|[/:.])claude-(?:v?\d|instant|opus|sonnet|haiku|fable|mythos|[a-z]+-\d)/;

const BY_ID = new Map(MODELS.flatMap((model) => model.ids.map((id) => [id, model] as const)));

/**
 * Finds the model that an id names. Family and version must match in full, because `claude-opus-5` accepts what
 * `claude-opus-5-5` refuses. `aliases` maps a user's own ids to listed ones, and wins over the table.
 */
export function findModel(
  id: string,
  aliases: Readonly<Record<string, { readonly like: string }>> = {},
): ModelMatch | undefined {
  const like = Object.hasOwn(aliases, id) ? aliases[id]?.like : undefined;
  const match = findListed(like ?? id);
  return match && (BEDROCK_ID.test(id) || id.startsWith('arn:')) ? { ...match, spelling: 'bedrock' } : match;
}

/** Whether a platform retires its models on the dates of the Claude API. */
export function followsApiDates(platform: Platform): boolean {
  return platform === 'api' || platform === 'aws' || platform === 'foundry';
}

/** Whether an id plainly names a Claude model, listed or not. */
export function isClaudeModelId(id: string): boolean {
  return CLAUDE_ID.test(id);
}

/** Whether the model is known to refuse a built-in tool version. Leave `platform` out where it is unknown. */
export function rejectsBuiltinTool(model: Model, type: string, platform?: Platform): boolean {
  const mayBeBedrock = platform === undefined || platform === 'bedrock' || platform === 'converse';
  const rejected: readonly string[] = [
    ...(model.rejectedTools ?? []),
    ...(mayBeBedrock ? [] : (model.bedrockOnlyTools ?? [])),
  ];
  return rejected.includes(type);
}

function findListed(id: string): ModelMatch | undefined {
  const listed = BY_ID.get(id);
  if (listed) return spelled('api', listed);
  const fast = BY_ID.get(id.replace(/-fast$/, ''));
  if (fast) return spelled('foundry', fast);
  const bedrock = BEDROCK_ID.exec(id)?.[1];
  if (bedrock) return spelled('bedrock', BY_ID.get(bedrock));
  if (VERTEX_ID.test(id)) return spelled('vertex', BY_ID.get(id.replace(VERTEX_ID, '$1-$2')));
  const name = GATEWAY_ID.exec(id)?.[1];
  if (name === undefined) return undefined;
  const dashed = name.replaceAll('.', '-');
  return spelled('gateway', BY_ID.get(name) ?? BY_ID.get(dashed) ?? findUndated(dashed));
}

function findUndated(name: string): Model | undefined {
  return MODELS.find((model) => model.ids[0].replace(/-\d{8}$/, '') === name);
}

function spelled(spelling: IdSpelling, model: Model | undefined): ModelMatch | undefined {
  return model && { model, spelling };
}

const OTHER_VENDOR_ID =
  /(?:^|[/:.])(?:gpt|o\d\b|gemini|gemma|llama|mistral|mixtral|codestral|devstral|qwen|deepseek|glm|kimi|moonshot|minimax|grok|nova|titan|command-|phi\d?\b|mimo)/i;

/** Whether an id plainly names another vendor's model. */
export function isOtherVendorId(id: string): boolean {
  return OTHER_VENDOR_ID.test(id) && !/claude/i.test(id);
}
