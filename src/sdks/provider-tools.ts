// Built-in tools as the AI SDK and LangChain create them: `tools.webSearch_20250305({ maxUses: 3 })`.
import { findBuiltinTool } from '../api/builtin-tools.ts';
import { primitive, type Part, type ProgramPoint } from '../evaluate/index.ts';
import { toolOf } from './tools.ts';
import { calleeNameOf, derivedFrom, entryAt } from './translate.ts';
import type { Library, Tool } from './types.ts';

/** The options that both libraries pass on unchanged, by the API's names. */
const OPTIONS: Readonly<Record<string, string>> = {
  allowed_domains: 'allowedDomains',
  blocked_domains: 'blockedDomains',
  citations: 'citations',
  display_height_px: 'displayHeightPx',
  display_number: 'displayNumber',
  display_width_px: 'displayWidthPx',
  enable_zoom: 'enableZoom',
  max_characters: 'maxCharacters',
  max_content_tokens: 'maxContentTokens',
  max_uses: 'maxUses',
  model: 'model',
  user_location: 'userLocation',
};

/** Whether a value is a tool that some provider runs or defines, so that no schema of the user's is sent for it. */
export function isProviderTool({ value }: Part): boolean {
  return (
    value.kind === 'external' &&
    value.args !== undefined &&
    /^(?:anthropicT|t)ools$/.test(value.parent?.parent?.key ?? '')
  );
}

/** `more` has the options that only this library passes on. */
export function providerToolOf(
  item: Part,
  library: Library,
  at: ProgramPoint,
  more: typeof OPTIONS = {},
): Tool | undefined {
  const { value } = item;
  if (value.kind !== 'external') return undefined;
  const factory = calleeNameOf(value) ?? '';
  const type = factory
    .replace(/^toolSearch/, 'toolSearchTool')
    .replaceAll(/(?<=[a-z])(?=[A-Z])/g, '_')
    .toLowerCase();
  const builtin = findBuiltinTool(type);
  if (!builtin) return undefined;
  const generatedBy = { library: library.name, call: `${factory}()` };
  const options = Object.entries({ ...OPTIONS, ...more })
    .filter(([field]) => builtin.fields.includes(field))
    .map(([field, option]) => [field, entryAt(value.args?.[0]?.value, at, option)] as const);
  const part = derivedFrom(item, {
    type: primitive(value, type, generatedBy),
    name: builtin.name === undefined ? undefined : primitive(value, builtin.name, generatedBy),
    ...Object.fromEntries(options),
  });
  return toolOf(part, library, false);
}
