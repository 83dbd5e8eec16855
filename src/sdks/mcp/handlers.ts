// The handlers of `tools/list`, whose entries a server publishes as they are.
import { argumentsOf, resultOf } from '../../evaluate/calls.ts';
import { mapChoice } from '../../evaluate/choice.ts';
import { genericFrame } from '../../evaluate/contexts.ts';
import { Part } from '../../evaluate/part.ts';
import { unknown } from '../../evaluate/value.ts';
import { importedAs } from '../../project/imports.ts';
import type { Module, Node } from '../../project/module.ts';
import { literalText, nameOf } from '../../project/syntax.ts';
import type { Misuse, Reader, Tool } from '../model.ts';
import { listOf, misspeltKey, toolOf } from '../tools.ts';

function namesListing(request: Node, module: Module): boolean {
  const name = importedAs(request, module)?.name ?? nameOf(request);
  return name === 'ListToolsRequestSchema' || literalText(request) === 'tools/list';
}

const REFUSED = 'A client refuses a tool list in which a tool has no `inputSchema`.';

function misusesOfEntry(entry: Part): Misuse[] {
  const schema = entry.field('inputSchema');
  if (schema.isAbsent) {
    const misspelt = misspeltKey(entry, 'inputSchema', REFUSED);
    const problem = `${REFUSED} Without parameters, write \`{ type: "object" }\`.`;
    return misspelt.length > 0 ? misspelt : [{ at: entry.field('name').only ?? entry, kind: 'definition', problem }];
  }
  const problem = 'It only wraps one, and is published as it is. Publish its `jsonSchema` property.';
  return schema.present
    .filter((one) => one.has('jsonSchema') && one.field('type').isAbsent)
    .map((at) => ({ at, on: 'key', kind: 'root', problem }));
}

function entryOf(item: Part): Tool | undefined {
  return item.isObject
    ? Object.assign(toolOf(item, 'mcp', false, 'inputSchema'), { misuses: misusesOfEntry(item) })
    : undefined;
}

export const listHandlers: Reader = {
  on: ['CallExpression'],
  sites(node, module) {
    const request = node.type === 'CallExpression' && nameOf(node.callee) === 'setRequestHandler' && node.arguments[0];
    return request && namesListing(request, module) ? node : undefined;
  },
  read(at) {
    const handler = at.node.type === 'CallExpression' ? argumentsOf(at.node, at.frame)[1] : undefined;
    if (!handler) return [];
    const result = mapChoice(handler.value, (one) =>
      one.kind === 'function' ? resultOf(genericFrame(one.node, one.closure)) : unknown(one),
    );
    return Part.of(result, undefined, { key: handler, slot: handler })
      .flatMap((part) => part.field('tools').present)
      .map((list) => listOf(list, entryOf));
  },
};
