// MCP-Nest's `@Tool()`, and the `registerTool()` of its registry.
import type { TSESTree } from '@typescript-eslint/utils';
import { evaluate, itemsUnder, Part, primitive, Slot, type ProgramPoint, type Value } from '../../../evaluate/index.ts';
import { convertSchema, schemaLibraryOf } from '../../../schema/libraries/index.ts';
import { isZodSchema, nonObjectCauseOf, zodVersionOf } from '../../../schema/libraries/zod/index.ts';
import { receiverOf } from '../../../syntax/calls.ts';
import { importedAs } from '../../../syntax/imports.ts';
import type { Module, Node } from '../../../syntax/module.ts';
import { staticKey } from '../../../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../../../syntax/walk.ts';
import { escapeRegExp } from '../../../util/regexp.ts';
import { argumentParts } from '../../requests.ts';
import { callbackOf, misspeltKey } from '../../tools.ts';
import type { Library, Misuse, Reader, Returned, Sdk, Tool } from '../../types.ts';
import { MCP } from '../library.ts';
import { outputOf, type SchemaReader } from '../output.ts';
import { noParameters, outlineOf, servedTool } from '../schemas.ts';
import {
  hasContent,
  hasOutputSchema,
  hasRelease,
  isJsonSchema,
  rawShapeMisuses,
  withProtocolKeys,
} from './definition.ts';

const PACKAGE = '@rekog/mcp-nest';

const MCP_NEST: Library = { ...MCP, name: 'mcp-nest', onDuplicate: 'only one of them can be called' };

/** Version 1 takes zod 3 up to 1.8, and zod 4 from 1.9 on. */
function readerFor(io: 'input' | 'output', at: ProgramPoint): SchemaReader {
  const major = at.frame.evaluation.project.majorVersion(PACKAGE, at.module);
  const isFirst = major === 1;
  const readsZod4 = major !== undefined && hasRelease(PACKAGE, '1.9.0', at) !== false;

  const misusesOf = (given: Part): Misuse[] => {
    const { value } = given;
    const misuse = (problem: string): Misuse[] => [{ at: given, on: 'key', kind: 'definition', problem }];
    if (isFirst && (isJsonSchema(given) || (schemaLibraryOf(value) && !isZodSchema(value)))) {
      return misuse('Version 1 of MCP-Nest takes only zod, and fails on this. Write it in zod, or move to version 2.');
    }
    const cause = io === 'input' && readsZod4 && zodVersionOf(value) === 4 && nonObjectCauseOf(value);
    if (!cause) return rawShapeMisuses(given, 'MCP-Nest');
    return misuse(
      `Because of \`${cause.generatedBy.call}\`, MCP-Nest lists no schema, and a client refuses the whole list. Pass one plain \`z.object()\`.`,
    );
  };

  const convert = (given: Part): Value => {
    const { value } = given;
    if (given.is(undefined)) return noParameters(value);
    if (isJsonSchema(given)) return value;
    if (major === undefined || (!readsZod4 && zodVersionOf(value) !== 3)) return outlineOf(given);
    if (isFirst) return convertSchema(value, 'mcp-nest-1');
    return convertSchema(value, io === 'input' ? 'mcp-nest' : 'mcp-nest-output');
  };

  return { misusesOf, convert };
}

function kindOf(returned: Part, definition: Part): Returned | undefined {
  const isResult = hasContent(returned);
  if (isResult !== false || returned.isOpaque) return isResult ? 'result' : undefined;
  return hasOutputSchema(definition) ? 'data' : undefined;
}

function toolOf(given: Part, at: ProgramPoint, extra: Partial<Tool>, name?: Value): Tool {
  const part = withProtocolKeys(given, at, name && given.field('name').isAbsent ? { name } : {});
  const needsObjects = at.frame.evaluation.project.majorVersion(PACKAGE, at.module) === 1;
  const traits = { kindOf: (returned: Part) => kindOf(returned, part), needsObjects, parses: true };
  return servedTool(part, MCP_NEST, readerFor('input', at), {
    destination: 'claude',
    output: outputOf(part, readerFor('output', at), traits),
    misuses: misspeltKey(given, 'parameters', 'MCP-Nest ignores this key, so the tool has no parameters.'),
    ...extra,
  });
}

function isCallOf(node: Node, name: string, specifier: string, module: Module): boolean {
  const callee = node.type === 'CallExpression' ? importedAs(node.callee, module) : undefined;
  return callee?.name === name && callee.specifier === specifier;
}

function decoratedBy({ parent }: Node): TSESTree.MethodDefinition | undefined {
  return parent?.type === 'Decorator' && parent.parent.type === 'MethodDefinition' ? parent.parent : undefined;
}

/** The classes of one `@Module()` share a server. Those of two may not, and nor may one that names its own. */
function serverOf(owner: TSESTree.ClassBody['parent'], { frame: { evaluation } }: ProgramPoint): Node {
  const namesServer = owner.decorators.some(({ expression: one }) => one.type === 'CallExpression' && one.arguments[0]);
  if (!owner.id || namesServer) return owner;
  const mentions = new Set(evaluation.project.search(new RegExp(`\\b${escapeRegExp(owner.id.name)}\\b`)));
  const found: Node[] = [];
  for (const file of evaluation.project.search(/@Module\(/).filter((one) => mentions.has(one))) {
    const module = evaluation.project.load(file);
    if (!module) continue;
    walkAt(module.ast, module, offsetsOf(/\bModule\(/g, module), (node) => {
      if (!isCallOf(node, 'Module', '@nestjs/common', module)) return;
      const classes = argumentParts(evaluation.frameOf(module).at(node), 0).flatMap((options) =>
        ['providers', 'controllers'].flatMap((key) => itemsUnder(options, key)),
      );
      if (classes.some(({ value, when }) => value.node === owner && when.length === 0)) found.push(node);
    });
  }
  return found[0] ?? owner;
}

const decorators: Reader = {
  on: ['CallExpression'],
  sites: (node, module) => (decoratedBy(node) && isCallOf(node, 'Tool', PACKAGE, module) ? node : undefined),
  read(at) {
    const { module, frame } = at;
    const method = decoratedBy(at.node);
    if (!method) return [];
    const key = staticKey(method);
    // It stands at the decorator, since a rename of the method would miss its callers.
    const generatedBy = { library: 'MCP-Nest', call: "the method's name" };
    const name = key === undefined ? undefined : primitive(at, key, generatedBy);
    const handler = new Slot({ node: method.value, module }, () => evaluate(method.value, frame));
    const registration = {
      at,
      when: [],
      get server() {
        return frame.once('nest module', method.parent, () => serverOf(method.parent.parent, at));
      },
    };
    return argumentParts(at, 0)
      .filter(({ isObject }) => isObject)
      .map((given) => {
        const callback = { function: handler, parser: callbackOf(given, 'parameters')?.function };
        return toolOf(given, at, { callback, registration }, name);
      });
  },
};

/** The registry is injected, so the keys tell it. */
const registrations: Reader = {
  on: ['CallExpression'],
  sites: (node, { text }) => (receiverOf(node, /^registerTool$/) && text.includes(PACKAGE) ? node : undefined),
  read: (at) =>
    argumentParts(at, 0)
      .filter((given) => given.has('name') && given.has('handler') && !given.has('inputSchema'))
      .map((given) => toolOf(given, at, { callback: callbackOf(given, 'handler', 'parameters') })),
};

export const mcpNest: Sdk = {
  marker: /["']@rekog\/mcp-nest["']/,
  packages: /^@rekog\/mcp-nest$/,
  readers: [decorators, registrations],
};
