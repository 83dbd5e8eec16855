// What MCP accepts as a tool's annotations and as its result.
// Source: the schemas of @modelcontextprotocol/sdk 1.32.3 and @modelcontextprotocol/server 2.6.0, checked on 2027-01-02.
// A test holds these tables against both.

/** The type of each annotation. Other keys are dropped. */
export const ANNOTATION_TYPES: Readonly<Record<string, 'boolean' | 'string'>> = {
  title: 'string',
  readOnlyHint: 'boolean',
  destructiveHint: 'boolean',
  idempotentHint: 'boolean',
  openWorldHint: 'boolean',
};

/** The strings that each type of content block must have. That of type `resource` has them in its `resource`. */
export const CONTENT_BLOCKS: ReadonlyMap<string, readonly string[]> = new Map([
  ['text', ['text']],
  ['image', ['data', 'mimeType']],
  ['audio', ['data', 'mimeType']],
  ['resource_link', ['uri', 'name']],
  ['resource', ['uri']],
]);

/** An embedded resource has one of these. */
export const RESOURCE_BODIES: readonly string[] = ['text', 'blob'];
