import { ZOD3_DEFAULTS, type Zod3Options } from './v3/options.ts';
import { ZOD4_DEFAULTS, type Zod4Options } from './v4/options.ts';

/** How one library turns zod into JSON Schema. */
export interface Converter {
  /** Missing if the library throws on zod 3. */
  readonly zod3?: Zod3Options;
  readonly zod4: Zod4Options;
  /** Takes a raw shape too. */
  readonly takesShapes?: boolean;
  /** Publishes no parameters for a schema that is not an object. */
  readonly takesOnlyObjects?: boolean;
  /** Rewrites a zod 4 object to its strict input side first. */
  readonly takesStrictInput?: boolean;
  /** Closes each object of a zod 4 schema afterwards. */
  readonly closesObjects?: boolean;
}

/** `server/zod-json-schema-compat.js`. The Claude Agent SDK bundles it. */
const MCP: Converter = {
  zod3: { ...ZOD3_DEFAULTS, strictUnions: true, pipeStrategy: 'input' },
  zod4: { ...ZOD4_DEFAULTS, target: 'draft-07', io: 'input' },
  takesShapes: true,
  takesOnlyObjects: true,
};

const TABLE = {
  /** `lib/internal/zod.js`: `betaZodTool`, and the output-format helpers before their clean-up. */
  anthropic: { zod4: { ...ZOD4_DEFAULTS, reused: 'ref' } },
  /** zod's `~standard.jsonSchema.input()`, as `betaStandardSchemaTool` calls it. */
  'standard-schema': { zod4: { ...ZOD4_DEFAULTS, io: 'input' } },
  mcp: MCP,
  /** `@modelcontextprotocol/server` calls the same. */
  'mcp-2': { zod4: { ...ZOD4_DEFAULTS, io: 'input' }, takesShapes: true },
  'agent-sdk': MCP,
  /** `zodSchema` of `@ai-sdk/provider-utils`. */
  'ai-sdk': {
    zod3: { ...ZOD3_DEFAULTS, $refStrategy: 'none' },
    zod4: { ...ZOD4_DEFAULTS, target: 'draft-07', io: 'input' },
    closesObjects: true,
  },
  /** `toJsonSchema` of `@langchain/core`. */
  langchain: { zod3: ZOD3_DEFAULTS, zod4: ZOD4_DEFAULTS, takesStrictInput: true },
} satisfies Record<string, Converter>;

export type ConverterName = keyof typeof TABLE;

export const CONVERTERS: Readonly<Record<ConverterName, Converter>> = TABLE;
