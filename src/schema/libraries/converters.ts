import type { Zod3Options } from './zod/v3/options.ts';

export const DIALECTS = {
  'draft-2020-12': 'https://json-schema.org/draft/2020-12/schema',
  'draft-07': 'http://json-schema.org/draft-07/schema#',
};

export type Target = keyof typeof DIALECTS;

/** How one SDK turns a schema into JSON Schema. zod 3 knows neither `target` nor `io`. */
export interface Converter {
  /** As it stands in a sentence. */
  readonly sdk: string;
  readonly target: Target;
  /** Which side of a default, a pipe or a transform is described. */
  readonly io: 'input' | 'output';
  /** What it gives `zod-to-json-schema`. Missing if it throws on zod 3. */
  readonly zod3?: Partial<Zod3Options>;
  /** Moves a zod 4 schema that is used twice into `$defs`. */
  readonly refersToReused?: boolean;
  /** Takes a raw zod shape too. */
  readonly takesShapes?: boolean;
  /** For a zod schema that is not an object, it publishes no parameters, or no output schema. */
  readonly takesOnlyObjects?: boolean;
  /** Rewrites a zod 4 object to its strict input side first, and converts the output side of that. */
  readonly takesStrictInput?: boolean;
  /** What it asks of any other library, through `~standard.jsonSchema`. Missing if it takes only zod. */
  readonly standard?: StandardUse;
  /** Closes each object afterwards, except for zod 3. */
  readonly closesObjects?: boolean;
  /** May give a root that is no plain object a `type`, or for an older client an object around it. */
  readonly mayWrapRoot?: boolean;
}

interface StandardUse {
  /** Missing if it is the converter's own. */
  readonly target?: Target;
  /** The package and the major version from which it does so. */
  readonly since?: readonly [name: string, major: number];
  /** Whether it throws on a schema that has no `~standard.jsonSchema`. */
  readonly isRequired: boolean;
  /** Gives a bare Valibot schema to Valibot's converter. */
  readonly convertsValibot?: boolean;
  /** Takes the result of `valibotSchema()`, and sends that as it is. */
  readonly takesAiSdkSchemas?: boolean;
}

/** `server/zod-json-schema-compat.js`. The Claude Agent SDK bundles it. */
const MCP: Converter = {
  sdk: 'the MCP SDK',
  target: 'draft-07',
  io: 'input',
  zod3: { strictUnions: true, pipeStrategy: 'input' },
  takesShapes: true,
  takesOnlyObjects: true,
};

/** `standardSchemaToJsonSchema` of `@modelcontextprotocol/server`. */
const MCP_2: Converter = {
  sdk: 'version 2 of the MCP SDK',
  target: 'draft-2020-12',
  io: 'input',
  takesShapes: true,
  standard: { isRequired: true },
};

/** `toJsonSchema` of `@langchain/core`. `ChatAnthropic` calls it for a tool only if the schema is zod. */
const LANGCHAIN: Converter = {
  sdk: 'LangChain',
  target: 'draft-2020-12',
  io: 'input',
  zod3: {},
  takesStrictInput: true,
};

/** `xsschema` 0.4, through `~standard.jsonSchema` where a schema has that. */
const FAST_MCP: Converter = {
  sdk: 'FastMCP',
  target: 'draft-07',
  io: 'input',
  zod3: {},
  standard: { isRequired: false, convertsValibot: true },
};

const MCP_NEST: Converter = { sdk: 'MCP-Nest', target: 'draft-2020-12', io: 'input', standard: { isRequired: true } };

const XMCP: Converter = { sdk: 'xmcp', target: 'draft-2020-12', io: 'input', zod3: {}, takesShapes: true };

const TABLE = {
  /** `lib/internal/zod.js`: `betaZodTool`, and the output-format helpers before their clean-up. */
  anthropic: { sdk: 'the Anthropic SDK', target: 'draft-2020-12', io: 'output', refersToReused: true },
  /** `lib/standard-schema.js`: `betaStandardSchemaTool`. */
  'standard-schema': { sdk: 'the Anthropic SDK', target: 'draft-2020-12', io: 'input', standard: { isRequired: true } },
  mcp: MCP,
  'mcp-output': { ...MCP, io: 'output', zod3: { strictUnions: true, pipeStrategy: 'output' } },
  'mcp-2': MCP_2,
  'mcp-2-output': { ...MCP_2, io: 'output', mayWrapRoot: true },
  'agent-sdk': MCP,
  fastmcp: FAST_MCP,
  /** With an older `xsschema` or zod, the libraries' own defaults. */
  'fastmcp-3': { ...FAST_MCP, target: 'draft-2020-12', io: 'output' },
  'mcp-nest': MCP_NEST,
  'mcp-nest-output': { ...MCP_NEST, io: 'output' },
  'mcp-nest-1': { sdk: 'MCP-Nest', target: 'draft-07', io: 'input', zod3: {} },
  xmcp: XMCP,
  'xmcp-output': { ...XMCP, io: 'output' },
  /** `asSchema` of `@ai-sdk/provider-utils`. */
  'ai-sdk': {
    sdk: 'the AI SDK',
    target: 'draft-07',
    io: 'input',
    zod3: { $refStrategy: 'none' },
    standard: { since: ['ai', 6], isRequired: true, takesAiSdkSchemas: true },
    closesObjects: true,
  },
  langchain: LANGCHAIN,
  /** `withStructuredOutput`, which also converts the schemas of other libraries. */
  'langchain-output': { ...LANGCHAIN, standard: { target: 'draft-07', isRequired: false } },
} satisfies Record<string, Converter>;

export type ConverterName = keyof typeof TABLE;

export const CONVERTERS: Readonly<Record<ConverterName, Converter>> = TABLE;
