// The tools that the project makes from a definition, and whether they still have its fault.
import { TOOL_NAME } from '../../api/tools.ts';
import { isString, piecesOf, type Part } from '../../evaluate/index.ts';
import { schemaNodesOf } from '../../schema/tree.ts';
import { toolsIn } from '../../sdks/entities.ts';
import type { Tool } from '../../sdks/types.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { contains } from '../../syntax/nodes.ts';
import { appendTo } from '../../util/maps.ts';
import type { FileAnalysis } from '../file.ts';
import { readingsOf } from '../findings.ts';
import { importersOf } from '../importers.ts';

/** For each literal or class of the linted file, the tools that have a part of it. */
type Copies = ReadonlyMap<Node, readonly Tool[]>;

/** The literal or the class body in which a definition is written. */
function bodyOf({ part, name }: Tool): Node | undefined {
  return part.value.node.type === 'ObjectExpression' ? part.value.node : name.all[0]?.keyPlace.node.parent?.parent;
}

function indexed(tools: readonly Tool[], file: FileAnalysis): Copies {
  const bodies = new Set(file.tools.map(bodyOf));
  const copies = new Map<Node, Tool[]>();
  for (const tool of tools.filter(({ part }) => !part.isStale)) {
    file.evaluation.refill();
    const schemas = tool.schema.all.flatMap((schema) => [schema, ...schema.field('properties').all]);
    const around = new Set<Node>();
    for (const { value } of [tool.part, ...tool.name.all, ...tool.description.all, ...schemas]) {
      let node: Node | undefined = value.module === file.module ? value.node : undefined;
      for (; node; node = node.parent) if (bodies.has(node)) around.add(node);
    }
    for (const body of around) appendTo(copies, body, tool);
  }
  return copies;
}

function sentHere(file: FileAnalysis): Copies {
  return indexed(file.requests.flatMap(toolsIn), file);
}

function writtenHere(file: FileAnalysis): Copies {
  return indexed(file.tools, file);
}

function sentByImporters(file: FileAnalysis): Copies {
  const modules = new Set(file.shared(importersOf).map(({ module }) => module));
  const entities = [...modules].flatMap((module) => readingsOf(module, file.evaluation).flatMap((one) => one.entities));
  return indexed(entities.filter(({ kind }) => kind === 'request').flatMap(toolsIn), file);
}

/** What is sent in a definition's place, itself included, and the newer versions of it in its own file. */
export function copiesOf(tool: Tool, file: FileAnalysis, asksImporters: boolean): Tool[] {
  const body = bodyOf(tool);
  if (!body) return [];
  const isInside = ({ node, module }: Place): boolean => module === file.module && contains(body, node);
  // A tool that only borrows a name or a schema is another tool.
  const isVersion = ({ part, name, schema }: Tool): boolean =>
    part.value.node !== tool.part.value.node &&
    (isInside(part.value) ||
      (name.all.some(({ value }) => isInside(value)) &&
        schema.all.some((one) => one.keys.some((key) => one.field(key).all.some(({ value }) => isInside(value))))));
  return [
    ...(file.shared(sentHere).get(body) ?? []),
    ...(file.shared(writtenHere).get(body) ?? []).filter(isVersion),
    ...((asksImporters ? file.shared(sentByImporters).get(body) : undefined) ?? []),
  ];
}

/** Whether a name is as bad as the one that it was made from. */
export function keepsBadName(name: Part, bad: Part): boolean {
  if (name.isStale || !isString(name)) return false;
  const known = piecesOf(name).join('');
  return name.string === bad.string || (known !== '' && !TOOL_NAME.pattern.test(known));
}

/** An object is known by its first key, which a spread keeps. Anything else is known by its own node. */
function markOf(part: Part): Node {
  const [key] = part.keys;
  return (key === undefined ? undefined : part.field(key).all[0]?.keyPlace.node) ?? part.value.node;
}

const contents = new WeakMap<Part, Map<Node, Part[]>>();

/** The subschemas of a schema, their keywords' values and the items of those, by their marks. */
function contentsOf(schema: Part): Map<Node, Part[]> {
  let byMark = contents.get(schema);
  if (!byMark) {
    contents.set(schema, (byMark = new Map<Node, Part[]>()));
    for (const { part } of schemaNodesOf(schema)) {
      const values = part.keys.flatMap((key) => part.field(key).all);
      for (const one of [part, ...values, ...values.flatMap(({ items }) => items)]) {
        if (!one.isStale) appendTo(byMark, markOf(one), one);
      }
    }
  }
  return byMark;
}

/** Whether a schema still holds a faulty part of another. A copy of an object may have gained the key that it lacked. */
export function keepsFault(schema: Part, fault: Part): boolean {
  const isUnchanged = (part: Part): boolean =>
    !part.isObject || ((part.isClosed || !fault.isClosed) && part.keys.every((key) => fault.has(key)));
  return contentsOf(schema).get(markOf(fault))?.some(isUnchanged) ?? false;
}
