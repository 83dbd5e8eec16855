import Anthropic from '@anthropic-ai/sdk';

export const client = new Anthropic();

export const MODELS = {
  agent: process.env.AGENT_MODEL ?? 'claude-opus-5-5',
  triage: 'claude-haiku-5-5',
};
