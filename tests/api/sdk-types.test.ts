// After an update of @anthropic-ai/sdk, a failure here shows what to add to src/api.
import { createRequire } from 'node:module';
import { VERSION } from '@anthropic-ai/sdk/version';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import {
  AGENT_KEYS,
  AGENT_MODEL,
  AGENT_SERVER,
  AGENT_TOOL,
  AGENT_TOOLSET_MEMBERS,
  TOOL_RESULT_EVENT_SHAPE,
} from '../../src/api/agents.ts';
import { FIELD_BETAS } from '../../src/api/betas.ts';
import { SDK_VERSION } from '../../src/api/evidence.ts';
import { MESSAGE_KEYS } from '../../src/api/messages.ts';
import { FIELD_FORMS, REQUEST_KEYS, RUNNER_KEYS, SKILL_FORM, SOURCE_FORMS } from '../../src/api/requests.ts';
import { findBuiltinTool } from '../../src/api/builtin-tools.ts';
import { CACHE_TTLS } from '../../src/api/limits.ts';
import { findModel } from '../../src/api/models.ts';
import { OUTPUT_FORMAT_KEYS } from '../../src/api/strict.ts';
import { ALLOWED_CALLERS, CUSTOM_TOOL_KEYS, TOOL_CHOICE_KEYS } from '../../src/api/tools.ts';

const { resolve } = createRequire(import.meta.url);
const declarationsOf = (path) => resolve(`@anthropic-ai/sdk/resources/${path}`).replace(/\.js$/, '.d.ts');
const files = ['messages/messages', 'beta/messages/messages', 'beta/beta', 'beta/agents/agents', 'beta/sessions/events']
  .map(declarationsOf)
  .concat(resolve('@anthropic-ai/sdk/lib/tools/BetaToolRunner').replace(/\.js$/, '.d.ts'));
const program = ts.createProgram(files, { strict: true, types: [], lib: ['lib.es2023.d.ts'] });
const checker = program.getTypeChecker();
const exported = files.flatMap((file) =>
  checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))),
);

const sdkType = (name) => checker.getDeclaredTypeOfSymbol(exported.find((symbol) => symbol.name === name));
const variantsOf = (type) => (type.isUnion() ? type.types : [type]);
const fieldOf = (type, name) => checker.getTypeOfSymbol(type.getProperty(name)).getNonNullableType();
const keysOf = (type) => type.getProperties().map((symbol) => symbol.name);
const isRequired = (type, name) => !(type.getProperty(name).flags & ts.SymbolFlags.Optional);
const stringsOf = (type) => variantsOf(type).flatMap((variant) => (variant.isStringLiteral() ? variant.value : []));

/** Each variant of a union, under each value of its `type` field. */
function byTag(union) {
  return variantsOf(sdkType(union)).flatMap((type) => stringsOf(fieldOf(type, 'type')).map((tag) => [tag, type]));
}

it.for(stringsOf(sdkType('Model')))('the model table holds %s as a live model', (id) => {
  expect(findModel(id)).toMatchObject({ spelling: 'api' });
  expect(findModel(id).model.retirement?.retired).not.toBe(true);
});

describe.each(['', 'Beta'])('the SDK’s %sMessages types', (prefix) => {
  const builtins = byTag(`${prefix}ToolUnion`).filter(([tag]) => tag !== 'custom');

  it('are found', () => {
    expect(stringsOf(sdkType('Model'))).toContain('claude-opus-5-5');
    expect(builtins.map(([tag]) => tag)).toContain('bash_20250124');
  });

  it.for(builtins)('agree on %s', ([tag, type]) => {
    const tool = findBuiltinTool(tag);
    const fields = keysOf(type).filter((key) => key !== 'type' && key !== 'name');
    expect(tool).toBeDefined();
    expect([tool.name]).toEqual(type.getProperty('name') ? stringsOf(fieldOf(type, 'name')) : [undefined]);
    expect(fields.filter((field) => !tool.fields.includes(field))).toEqual([]);
    expect(new Set(tool.requiredFields)).toEqual(new Set(fields.filter((field) => isRequired(type, field))));
    expect(stringsOf(sdkType('AnthropicBeta'))).toEqual(expect.arrayContaining([...(tool.betas ?? [])]));
    if (tool.toolset) expect(new Set(tool.toolset.members)).toEqual(new Set(keysOf(fieldOf(type, 'configs'))));
  });

  it('agree on custom tools', () => {
    const tool = sdkType(`${prefix}Tool`);
    const callers = fieldOf(tool, 'allowed_callers').getNumberIndexType();
    expect(new Set(CUSTOM_TOOL_KEYS.allowed)).toEqual(new Set(keysOf(tool)));
    expect(new Set(ALLOWED_CALLERS.allowed)).toEqual(new Set(stringsOf(callers)));
    expect(new Set(CACHE_TTLS.allowed)).toEqual(new Set(stringsOf(fieldOf(fieldOf(tool, 'cache_control'), 'ttl'))));
  });

  it('agree on tool_choice', () => {
    const ours = [...TOOL_CHOICE_KEYS].map(([tag, keys]) => [tag, new Set(keys.allowed)]);
    const theirs = byTag(`${prefix}ToolChoice`).map(([tag, type]) => [tag, new Set(keysOf(type))]);
    expect(Object.fromEntries(ours)).toEqual(Object.fromEntries(theirs));
  });

  it('agree on the output format', () => {
    expect(new Set(OUTPUT_FORMAT_KEYS.allowed)).toEqual(new Set(keysOf(sdkType(`${prefix}JSONOutputFormat`))));
  });
});

/** The keys and the values that a type of the SDK has, and a form of the tables lacks. */
function lacking(type, form, path) {
  if (form === 'any') return [];
  if (Array.isArray(form)) return stringsOf(type).flatMap((value) => (form.includes(value) ? [] : `${path}: ${value}`));
  return variantsOf(type).flatMap((variant) => {
    const tags = form.types ? stringsOf(fieldOf(variant, 'type')) : [undefined];
    return tags.flatMap((tag) => {
      const keys = tag === undefined ? form.keys : form.types[tag] && { type: 'any', ...form.types[tag].keys };
      if (!keys) return `${path}: ${tag}`;
      return keysOf(variant).flatMap((key) =>
        key in keys ? lacking(fieldOf(variant, key), keys[key], `${path}.${key}`) : `${path}.${key}`,
      );
    });
  });
}

describe('the tables have every field of the SDK', () => {
  const anyUnder = (keys) => Object.fromEntries(keys.map((key) => [key, 'any']));
  const REQUEST = { keys: { ...anyUnder(REQUEST_KEYS.allowed), ...FIELD_FORMS } };

  it.for([
    ['MessageCreateParamsBase', REQUEST],
    ['MessageCountTokensParams', REQUEST],
    ['BetaToolRunnerParams', { keys: { ...REQUEST.keys, ...anyUnder(RUNNER_KEYS.allowed) } }],
    ['BetaMessageParam', { keys: anyUnder(MESSAGE_KEYS.allowed) }],
    ['BetaSkillParams', SKILL_FORM],
    ['AgentCreateParams', { keys: anyUnder(AGENT_KEYS.allowed) }],
    ['AgentUpdateParams', { keys: anyUnder(AGENT_KEYS.allowed) }],
    ['BetaManagedAgentsModelConfigParams', AGENT_MODEL],
    ['BetaManagedAgentsURLMCPServerParams', AGENT_SERVER],
    ['BetaManagedAgentsUserCustomToolResultEventParams', TOOL_RESULT_EVENT_SHAPE],
  ])('in %s', ([name, form]) => {
    // The plain and the beta methods have types of one name.
    const types = exported.filter((symbol) => symbol.name === name).map((one) => checker.getDeclaredTypeOfSymbol(one));
    expect(types).not.toEqual([]);
    expect(types.flatMap((type) => lacking(type, form, name))).toEqual([]);
  });

  it('in sources and in the tools of an agent', () => {
    const tools = fieldOf(sdkType('AgentCreateParams'), 'tools').getNumberIndexType();
    const configs = fieldOf(sdkType('BetaManagedAgentsAgentToolset20260401Params'), 'configs').getNumberIndexType();
    expect([
      ...lacking(fieldOf(sdkType('BetaImageBlockParam'), 'source'), SOURCE_FORMS.image, 'image'),
      ...lacking(fieldOf(sdkType('BetaRequestDocumentBlock'), 'source'), SOURCE_FORMS.document, 'document'),
      ...lacking(tools, AGENT_TOOL, 'tools'),
      ...variantsOf(configs).flatMap((one) => lacking(fieldOf(one, 'name'), AGENT_TOOLSET_MEMBERS.allowed, 'name')),
    ]).toEqual([]);
  });

  it('and the check notices one that they lack', () => {
    const form = { keys: anyUnder(REQUEST_KEYS.allowed.filter((key) => key !== 'speed')) };
    expect(lacking(sdkType('MessageCreateParamsBase'), form, 'request')).toEqual(['request.speed']);
  });

  it('of the release that they name, which has each header that a field needs', () => {
    expect(SDK_VERSION).toBe(VERSION);
    expect(stringsOf(sdkType('AnthropicBeta'))).toEqual(expect.arrayContaining(Object.values(FIELD_BETAS)));
  });
});
