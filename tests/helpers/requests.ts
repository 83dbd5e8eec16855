// Short ways to write a request whose tools do not matter.

export const USER = "{ role: 'user', content: 'Hi' }";

export function dependingOn(dependencies: Record<string, string>) {
  return { files: { 'package.json': JSON.stringify({ dependencies }) } };
}

/** A file with one request, whose `fields` are on line 3 and override the others. */
export function ask(fields: string, { model = 'claude-haiku-4-5', call = 'client.messages.create', before = '' } = {}) {
  return `import Anthropic from '@anthropic-ai/sdk'; const client = new Anthropic(); ${before}
${call}({ model: '${model}', max_tokens: 4000, messages: [${USER}],
${fields}
});`;
}
