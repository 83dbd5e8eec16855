// What a model's id or a URL says of the provider, also where only pieces of it are known.
import { isClaudeModelId, isOtherVendorId } from '../api/models.ts';
import { Part, piecesOf, primitive, type Value } from '../evaluate/index.ts';

/** Whether an id names Claude. For a provider that serves nothing else, an unknown id does too. */
export function namesClaude({ value, string, isOpaque }: Part, servesOnlyClaude = false): boolean {
  if (string !== undefined) return isClaudeModelId(string) || (servesOnlyClaude && string.startsWith('claude'));
  if (value.kind !== 'text') return isOpaque && servesOnlyClaude;
  return servesOnlyClaude || value.pieces.some((piece) => /claude-|anthropic[./]/.test(piece));
}

const OTHER_PREFIX = /^(?!anthropic)[\w-]+[/:]/;

/** Whether an id is chosen at run time. An application's inference profile on Bedrock hides its model too. */
export function isUnknownId(id: Part): boolean {
  if (id.string !== undefined) return id.string.includes(':application-inference-profile/');
  return (
    id.isOpaque || (id.value.kind === 'text' && !isOtherVendorId(piecesOf(id).join(' ')) && !mentions(id, OTHER_PREFIX))
  );
}

/** Splits `provider:id`, or `provider/id`. */
export function splitProvider(name: Part, separator: ':' | '/' = ':'): { provider: string; id: Part } | undefined {
  const { value, string } = name;
  const provider = new RegExp(`^([\\w-]+)${separator}`).exec(piecesOf(name)[0] ?? '')?.[1];
  if (provider === undefined) return undefined;
  const start = provider.length + 1;
  const rest: Value =
    value.kind === 'text'
      ? { ...value, pieces: value.pieces.map((piece, index) => (index === 0 ? piece.slice(start) : piece)) }
      : primitive(value, string?.slice(start));
  return { provider, id: Part.of(rest, name)[0] ?? name };
}

export function isAnthropicUrl(url: Part): boolean {
  return mentions(url, /^(?:https:\/\/)?api\.anthropic\.com\b/);
}

export function isOpenRouterUrl(url: Part): boolean {
  return mentions(url, /\bopenrouter\.ai\b/);
}

/** Whether a string, or a known stretch of one, matches. */
export function mentions(text: Part, pattern: RegExp): boolean {
  return pattern.test(piecesOf(text).join(' '));
}
