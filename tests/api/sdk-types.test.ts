// After an update of @anthropic-ai/sdk, a failure here shows what to add to src/api.
import { createRequire } from 'node:module';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { findBuiltinTool } from '../../src/api/builtin-tools.ts';
import { CACHE_TTLS } from '../../src/api/limits.ts';
import { findModel } from '../../src/api/models.ts';
import { OUTPUT_FORMAT_KEYS } from '../../src/api/strict.ts';
import { ALLOWED_CALLERS, CUSTOM_TOOL_KEYS, TOOL_CHOICE_KEYS } from '../../src/api/tools.ts';

const { resolve } = createRequire(import.meta.url);
const declarationsOf = (path) => resolve(`@anthropic-ai/sdk/resources/${path}`).replace(/\.js$/, '.d.ts');
const files = ['messages/messages', 'beta/messages/messages', 'beta/beta'].map(declarationsOf);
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
