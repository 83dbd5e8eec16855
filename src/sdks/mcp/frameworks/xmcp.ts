// xmcp, in which each file of one folder is a tool.
import path from 'node:path';
import {
  exportsAt,
  isString,
  objectOf,
  Part,
  partsUnder,
  primitive,
  unknown,
  type Entry,
  type ProgramPoint,
  type Value,
} from '../../../evaluate/index.ts';
import { foldersAbove } from '../../../project/packages.ts';
import { convertSchema, schemaLibraryOf } from '../../../schema/libraries/index.ts';
import { isZodSchema } from '../../../schema/libraries/zod/index.ts';
import { callbackOf } from '../../tools.ts';
import { entryAt } from '../../translate.ts';
import type { Library, Misuse, Reader, Returned, Sdk, Tool } from '../../types.ts';
import { MCP } from '../library.ts';
import { outputOf, type SchemaReader } from '../output.ts';
import { outlineOf, isOpaqueShape, servedTool } from '../schemas.ts';
import { hasContent, hasOutputSchema, hasRelease } from './definition.ts';

const PACKAGE = 'xmcp';
const IMPORT = /["']xmcp["']/;
const HINT = new RegExp(`${IMPORT.source}|export const schema\\b`);

const XMCP: Library = { ...MCP, name: PACKAGE };

/** The folder of tools of the package that a file is in. Undefined if it has none, or that is not known. */
function toolFolderOf({ module, frame: { evaluation } }: ProgramPoint): string | undefined {
  const { project } = evaluation;
  const root = foldersAbove(path.dirname(module.path)).find((folder) =>
    project.load(path.join(folder, 'package.json')),
  );
  if (root === undefined) return undefined;
  const config = project.load(path.join(root, 'xmcp.config.json')) ?? project.load(path.join(root, 'xmcp.config.ts'));
  const at = config && evaluation.frameOf(config).at(config.ast);
  const given = at && entryAt(exportsAt(at), at, 'default', 'paths', 'tools');
  const [folder, other] = given ? Part.of(given.slot.value) : [];
  const name = !folder || folder.is(true) ? 'src/tools' : folder.string;
  return name === undefined || other ? undefined : path.join(root, name, path.sep);
}

function readerFor(io: 'input' | 'output', at: ProgramPoint): SchemaReader {
  const effect = io === 'input' ? 'lists the tool without parameters' : 'throws';

  const misusesOf = (given: Part): Misuse[] => {
    const isForeign = (one: Part): boolean =>
      one.string !== undefined ||
      (one.isClosed && !one.has('parse')) ||
      (!!schemaLibraryOf(one.value) && !isZodSchema(one.value));
    const isWrong = schemaLibraryOf(given.value) || given.keys.some((key) => given.field(key).all.every(isForeign));
    const remedy = isZodSchema(given.value) ? 'Export its `.shape`' : 'Write `{ id: z.string() }`';
    const problem = `xmcp takes a plain object of zod schemas, and given anything else it ${effect}. ${remedy}.`;
    return isWrong ? [{ at: given, on: 'key', kind: 'definition', problem }] : [];
  };

  const convert = (given: Part): Value => {
    if (!hasRelease(PACKAGE, '0.6.0', at) || isOpaqueShape(given)) return outlineOf(given);
    const name = hasRelease(PACKAGE, '1.0.0', at) ? 'xmcp' : 'mcp';
    return convertSchema(given.value, io === 'input' ? name : `${name}-output`);
  };

  return { misusesOf, convert };
}

const RESULT_KEYS = ['structuredContent', '_meta', 'isError', 'resultType'];

function kindOf(returned: Part, definition: Part): Returned | undefined {
  const { value } = returned;
  // A text may stand for the one key of an output schema.
  const isText = isString(returned) || (value.kind === 'primitive' && typeof value.value === 'number');
  if (isText || returned.isOpaque) return undefined;
  if (!returned.isObject) return 'refused';
  const isResult = hasContent(returned);
  if (isResult) return 'result';
  if (isResult === undefined || !returned.isClosed) return undefined;
  if (RESULT_KEYS.some((key) => returned.has(key))) {
    return returned.has('content') || returned.has('_meta') ? undefined : 'result';
  }
  const hasSchema = hasOutputSchema(definition);
  if (hasSchema === undefined) return undefined;
  return hasSchema ? 'data' : 'refused';
}

function toolAt(at: ProgramPoint, server: string): Tool | undefined {
  const exported = exportsAt(at);
  const [file] = Part.of(exported);
  if (!file?.has('default')) return undefined;
  const described = (key: string): Entry | undefined => entryAt(exported, at, 'metadata', key);
  const handler = callbackOf(file, 'default', 'schema');
  const place = partsUnder(file, 'metadata')[0]?.value ?? handler?.function ?? at;
  const generatedBy = { library: PACKAGE, call: "the file's name" };
  const mayBeIgnored = file.has('outputSchema') && !hasRelease(PACKAGE, '0.6.11', at);
  const fields = {
    name: described('name') ?? primitive(place, path.parse(at.module.path).name, generatedBy),
    description: described('description'),
    annotations: described('annotations'),
    inputSchema: entryAt(exported, at, 'schema'),
    outputSchema: mayBeIgnored ? unknown(place) : entryAt(exported, at, 'outputSchema'),
  };
  const [part] = Part.of(objectOf(place, Object.entries(fields), { frame: at.frame }));
  if (!part) return undefined;
  // The default export of a `.tsx` file is a component, which the client renders.
  const isWidget = at.module.path.endsWith('.tsx') || entryAt(exported, at, 'metadata', '_meta', 'ui') !== undefined;
  const needsObjects = at.frame.evaluation.project.majorVersion(PACKAGE, at.module) === 0;
  return servedTool(part, XMCP, readerFor('input', at), {
    destination: 'claude',
    callback: handler,
    output: outputOf(part, readerFor('output', at), {
      kindOf: (returned) => (isWidget ? undefined : kindOf(returned, part)),
      needsObjects,
    }),
    registration: { server, at, when: [] },
  });
}

const files: Reader = {
  on: ['Program'],
  sites: (node, { path: file, text }) => (/\.tsx?$/.test(file) && HINT.test(text) ? node : undefined),
  read(at) {
    const { module, frame } = at;
    const folder = frame.evaluation.project.dependsOn(PACKAGE, module) ? toolFolderOf(at) : undefined;
    const tool = folder !== undefined && module.path.startsWith(folder) ? toolAt(at, folder) : undefined;
    return tool ? [tool] : [];
  },
};

export const xmcp: Sdk = { hint: HINT, marker: IMPORT, readers: [files] };
