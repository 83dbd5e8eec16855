import { describe, expect, it } from 'vitest';
import { findModel, isClaudeModelId, MODELS, rejectsBuiltinTool } from '../../src/api/models.ts';

const modelOf = (id) => findModel(id).model;

describe('findModel', () => {
  it.each([
    ['claude-opus-5', 'claude-opus-5', 'api'],
    ['claude-opus-5-5', 'claude-opus-5-5', 'api'],
    ['claude-haiku-4-5', 'claude-haiku-4-5-20251001', 'api'],
    ['claude-3-5-sonnet-latest', 'claude-3-5-sonnet-20241022', 'api'],
    ['claude-2.1', 'claude-2.1', 'api'],
    ['anthropic.claude-opus-5', 'claude-opus-5', 'bedrock'],
    ['global.anthropic.claude-opus-5-6', 'claude-opus-5-6', 'bedrock'],
    ['anthropic.claude-opus-4-6-v1', 'claude-opus-4-6', 'bedrock'],
    ['us-gov.anthropic.claude-haiku-4-5-20251001-v1:0', 'claude-haiku-4-5-20251001', 'bedrock'],
    ['anthropic.claude-3-haiku-20240307-v1:0:200k', 'claude-3-haiku-20240307', 'bedrock'],
    ['arn:aws:bedrock:eu-west-1::foundation-model/anthropic.claude-sonnet-5-5', 'claude-sonnet-5-5', 'bedrock'],
    ['arn:aws:bedrock:us-east-1:1234:inference-profile/us.anthropic.claude-opus-4-6-v1', 'claude-opus-4-6', 'bedrock'],
    ['claude-haiku-4-5@20251001', 'claude-haiku-4-5-20251001', 'vertex'],
    ['claude-3-5-sonnet-v2@20241022', 'claude-3-5-sonnet-20241022', 'vertex'],
    ['anthropic/claude-opus-5.5', 'claude-opus-5-5', 'gateway'],
    ['anthropic/claude-opus-5', 'claude-opus-5', 'gateway'],
    ['anthropic/claude-sonnet-4', 'claude-sonnet-4-20250514', 'gateway'],
    ['anthropic/claude-3.7-sonnet', 'claude-3-7-sonnet-20250219', 'gateway'],
    ['openrouter/anthropic/claude-haiku-4.5', 'claude-haiku-4-5-20251001', 'gateway'],
    ['anthropic:claude-sonnet-5-6', 'claude-sonnet-5-6', 'gateway'],
  ])('reads %s as %s', (id, listed, spelling) => {
    const match = findModel(id);
    expect([match.model.ids[0], match.spelling]).toEqual([listed, spelling]);
  });

  it.each([
    '',
    'claude-opus',
    'claude-opus-5-7',
    'claude-opus-5-55',
    'claude-opus-5-5-20270101',
    'claude-opus-5-5\n',
    'my-claude-opus-5-5',
    'Claude-Opus-5-5',
    'claude-haiku-4-5@20250101',
    'us.anthropic.claude-opus-5-7-v1:0',
    'anthropic/claude-opus-5.7',
    'acme/claude-opus-5-5',
    'arn:aws:bedrock:us-east-1:1234:application-inference-profile/a1b2c3',
    'constructor',
    '__proto__',
  ])('does not know %j', (id) => {
    expect(findModel(id)).toBeUndefined();
  });

  it('treats an alias like the model that it names', () => {
    const profile = 'arn:aws:bedrock:us-east-1:1234:application-inference-profile/a1b2c3';
    const aliases = {
      house: { like: 'claude-opus-5-5' },
      [profile]: { like: 'claude-opus-5-5' },
      'claude-opus-5': { like: 'claude-opus-5-6' },
      loop: { like: 'loop' },
    };
    expect(findModel('house', aliases)).toEqual({ model: modelOf('claude-opus-5-5'), spelling: 'api' });
    expect(findModel(profile, aliases)).toEqual({ model: modelOf('claude-opus-5-5'), spelling: 'bedrock' });
    expect(findModel('claude-opus-5', aliases).model).toBe(modelOf('claude-opus-5-6'));
    expect(findModel('loop', aliases)).toBeUndefined();
  });
});

describe('isClaudeModelId', () => {
  it('takes every listed id', () => {
    expect(MODELS.flatMap((model) => model.ids).filter((id) => !isClaudeModelId(id))).toEqual([]);
  });

  it.each(['claude-opus-9', 'claude-ballad-6', 'anthropic.claude-v2:1', 'anthropic/claude-sonnet-7.1'])(
    'takes the unlisted %s',
    (id) => {
      expect(isClaudeModelId(id)).toBe(true);
    },
  );

  it.each(['gpt-5', 'amazon.nova-pro-v1:0', 'claude', 'claude-code', 'qwen3-claude-opus-distill'])(
    'refuses %s',
    (id) => {
      expect(isClaudeModelId(id)).toBe(false);
    },
  );
});

describe('rejectsBuiltinTool', () => {
  it.each([
    ['claude-opus-5-5', 'computer_20251124', 'api', true],
    ['claude-opus-5-5', 'computer_20251124', 'vertex', true],
    ['claude-opus-5-5', 'computer_20251124', 'bedrock', false],
    ['claude-opus-5-5', 'computer_20251124', undefined, false],
    ['claude-opus-5-6', 'computer_20251124', 'bedrock', true],
    ['claude-opus-5', 'computer_20251124', 'api', false],
    ['claude-opus-4-7', 'computer_toolset_20260801', 'api', true],
    ['claude-haiku-5-5', 'browser_toolset_20260801', 'api', false],
    ['claude-sonnet-4-6', 'text_editor_20250124', undefined, true],
  ])('%s with %s on %s: %s', (id, type, platform, rejected) => {
    expect(rejectsBuiltinTool(modelOf(id), type, platform)).toBe(rejected);
  });
});

describe('the model table', () => {
  it('gives each id to one row', () => {
    const ids = MODELS.flatMap((model) => model.ids);
    expect(ids).toEqual([...new Set(ids)]);
  });

  it('replaces a model only by one that is not itself on the way out', () => {
    const replacements = MODELS.flatMap((model) => model.retirement?.replacement ?? []);
    expect(replacements.filter((id) => modelOf(id).retirement)).toEqual([]);
  });
});

it('knows the ids that Foundry gives fast mode', () => {
  expect(findModel('claude-opus-5-5-fast')).toMatchObject({ spelling: 'foundry', model: { name: 'opus-5-5' } });
});
