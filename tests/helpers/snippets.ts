// Short ways to write the parts of a fixture that a test is not about. Each gives one line of source.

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

/** Each report as `line: underlined text`. */
export function places(reports: { line: number; text: string }[]) {
  return reports.map(({ line, text }) => `${line}: ${text}`);
}
