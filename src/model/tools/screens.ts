// Whether the program keeps a faulty name or schema from being sent, by a test that cannot be evaluated.
import {
  candidatesOf,
  evaluate,
  GLOBALS,
  pathOf,
  pathTo,
  readsValue,
  type Frame,
  type Guard,
  type Part,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import type { Tool } from '../../sdks/types.ts';
import { receiverOf, type Call } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Node } from '../../syntax/module.ts';
import { literalText, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import type { FileAnalysis } from '../file.ts';
import { isPart, type Fault } from '../locate.ts';

const SCREENS = { 'tests text': testsText, 'tests kind': testsKind, 'is key': isKey };
type Screen = keyof typeof SCREENS;

/** The one answer to "is it dealt with?" for a fault in a tool. Most repairs need none: the copy that is sent lacks the fault. */
export function isExcused({ at }: Fault, tool: Tool, file: FileAnalysis): boolean {
  const part = isPart(at) ? at : tool.schema.all.find(({ link }) => link?.slot === at);
  const name = tool.name.all.find((one) => one === part || (part?.holder === one.holder && !part?.link));
  const isKeptOut = name
    ? isScreened(name, 'tests text', conditionsOf(tool)) || isUnaliased(name)
    : part && isOneRow(part);
  if (isKeptOut) return true;
  let root = part;
  while (root && !tool.schema.all.includes(root)) root = root.holder;
  return (root !== undefined && isScreened(root, 'tests kind', [])) || file.goesElsewhere(tool);
}

/** `TYPES[node.type]` may never give this entry here, though the table has it for other places. */
function isOneRow({ value, when, holder }: Part): boolean {
  return value.kind === 'primitive' && when.some((one) => one.isLookup && !holder?.when.includes(one));
}

/** In `aliases.get(name) ?? name`, the name is sent only if a table that is not known lacks it. */
function isUnaliased({ value, when }: Part): boolean {
  return when.some(({ kind, test }) => kind === 'default' && test && valuesTestedBy(test, 'is key').has(value.node));
}

function isKey({ node }: ProgramPoint): boolean {
  const outer = withWrappers(node);
  const { parent } = outer;
  return parent?.type === 'MemberExpression' ? parent.property === outer : parent?.type === 'CallExpression';
}

/** The conditions on the way to where a tool is sent or built. */
function conditionsOf({ part }: Tool): readonly Guard[] {
  return (part.point && pathTo(part.point)) ?? [];
}

/** Whether a condition of a part applies some kind of test to that very value. */
function isScreened(part: Part, screen: Screen, path: readonly Guard[]): boolean {
  return [...part.when, ...path].some(({ test }) => test && valuesTestedBy(test, screen).has(part.value.node));
}

/** One condition often stands before hundreds of tools. */
function valuesTestedBy(test: ProgramPoint, screen: Screen): ReadonlySet<Node> {
  return test.frame.once(screen, test.node, () => {
    const values = new Set<Node>();
    readsValue(test, (reader, { node }) => {
      if (!values.has(node) && SCREENS[screen](reader)) values.add(node);
      return false;
    });
    return values;
  });
}

/** `PATTERN.test(name)`, `name.match(…)`, or a package's `isValidName(name)`. */
function testsText({ node, frame }: ProgramPoint): boolean {
  const { parent } = withWrappers(node);
  if (parent?.type === 'MemberExpression') return staticKey(parent) === 'match';
  if (parent?.type !== 'CallExpression') return false;
  const pattern = receiverOf(parent, /^(?:test|exec|safeParse)$/);
  return pattern ? !isConfigured(evaluate(pattern, frame)) : callsUnreadImport(parent, frame);
}

/** `new RegExp(process.env.DENIED_TOOLS)` is for the operator to choose tools, and knows nothing of valid names. */
function isConfigured(pattern: Value): boolean {
  return candidatesOf(pattern).some(({ value }) => {
    const source = value.kind === 'external' && pathOf(value) === 'RegExp()' ? value.args?.[0]?.value : undefined;
    return !!source && candidatesOf(source).some((one) => isFromOutside(one.value));
  });
}

function isFromOutside(value: Value): boolean {
  return value.kind === 'unknown' || (value.kind === 'external' && value.source === GLOBALS);
}

/** A function of the project is no test in itself: what it does with its argument is looked at. */
function callsUnreadImport({ callee }: Call, frame: Frame): boolean {
  const isImported = unwrap(callee).type === 'Identifier' && importedAs(callee, frame.module) !== undefined;
  return isImported && evaluate(callee, frame).kind !== 'function';
}

/** The keys that tell a library's schema from JSON Schema. */
const LIBRARY_KEY = /^(?:_def|_zod|def|shape|safeParse|parse|~standard)$/;

/** `schema instanceof ZodType`, `'_def' in schema`, `schema.safeParse`, or a package's `isZodSchema(schema)`. */
function testsKind({ node, frame }: ProgramPoint): boolean {
  const { parent } = withWrappers(node);
  if (parent?.type === 'BinaryExpression' && parent.operator === 'in') {
    const key = literalText(parent.left);
    return key === undefined || LIBRARY_KEY.test(key);
  }
  if (parent?.type === 'BinaryExpression') return parent.operator === 'instanceof';
  if (parent?.type === 'MemberExpression') return LIBRARY_KEY.test(staticKey(parent) ?? '');
  return parent?.type === 'CallExpression' && callsUnreadImport(parent, frame);
}
