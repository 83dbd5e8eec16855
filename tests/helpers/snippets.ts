// Short ways to write the parts of a fixture that a test is not about. Most give one line of source.

/** A valid tool, with further fields if any. */
export function tool(name: string, fields = '') {
  return `{ name: '${name}', description: 'Does it.', input_schema: { type: 'object' }${fields && `, ${fields}`} }`;
}

/** An exported tool named `book`. */
export function withSchema(schema: string) {
  return `export const book = { name: 'book', description: 'Books it.', input_schema: ${schema} };`;
}

export function withProperties(properties: string, keywords = '') {
  return withSchema(`{ type: 'object', properties: { ${properties} }${keywords && `, ${keywords}`} }`);
}

/** The body of a request. The default model accepts a forced choice. */
export function body(fields: string, model = `'claude-opus-5'`) {
  return `{ model: ${model}, max_tokens: 256, messages, ${fields} }`;
}

export function send(fields: string, model?: string) {
  return `client.messages.create(${body(fields, model)});`;
}

export function lines(...all: string[]) {
  return all.join('\n');
}

/** A whole file that sends one request through the SDK. `fields` is on line 4, and `before` on line 2. */
export function sendWithSdk(
  fields: string,
  { model = "'claude-opus-5-5'", client = 'new Anthropic()', before = '' } = {},
) {
  return `import Anthropic from '@anthropic-ai/sdk';
${before}
${client}.beta.messages.create({ model: ${model}, max_tokens: 100, messages: [],
  ${fields}
});`;
}

export function times(count: number, write: (index: number) => string) {
  return Array.from({ length: count }, (_, index) => write(index)).join(', ');
}
