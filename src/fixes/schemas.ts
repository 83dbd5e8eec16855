import { isBoolean, type Part } from '../evaluate/index.ts';
import { subschemasOf, type SchemaNode } from '../schema/tree.ts';
import type { Node } from '../syntax/module.ts';
import { unwrap } from '../syntax/nodes.ts';
import { insertAt, type Edit } from './edit.ts';
import type { Editor, Fix } from './editor.ts';
import { addString, combine, removeEntry, renameEntry } from './entries.ts';
import { isAlwaysIn, mayAdd, settledLiteral, variesByCall } from './ownership.ts';
import { isProvenSafe, type ValueEdit } from './proof/index.ts';
import { append, propertyOf, propertyText, removeProperty } from './properties.ts';
import { quoted, replaceString } from './strings.ts';

export function addType(schema: Part, type: string): Fix {
  return (editor) => (mayAdd(schema, 'type', type, editor) ? addString(schema, 'type', type)(editor) : undefined);
}

/** Corrects the letter case of a schema's `type`, or of an item in its list. */
export function lowerType(type: Part, schema: Part): Fix {
  return (editor) => {
    const { module } = editor;
    const name = type.string?.toLowerCase() ?? '';
    const wouldRepeat = type.holder?.items.some((other) => other !== type && other.string?.toLowerCase() === name);
    const edits = settledLiteral(schema, module) && !wouldRepeat ? replaceString(type, name, module) : undefined;
    return edits && isProvenSafe({ node: type.value.node, to: name }, editor) ? edits : undefined;
  };
}

/** Turns the tuple of draft-07 into that of 2020-12, where `items` has the meaning that `additionalItems` had. */
export function usePrefixItems(items: Part, schema: Part): Fix {
  const rest = schema.field('additionalItems').present.map((entry) => renameEntry(entry, 'items'));
  const fix = combine(renameEntry(items, 'prefixItems'), ...rest);
  return (editor) => (schema.has('prefixItems') ? undefined : fix(editor));
}

/** Turns `nullable: true` into a list of types. An `enum` or `const` would still rule null out, so that is left to a person. */
export function allowNull(flag: Part, schema: Part): Fix {
  return (editor) => {
    const { module } = editor;
    const type = schema.field('type').only;
    const isPlain = type?.string !== undefined && !type.is('null') && !schema.has('enum') && !schema.has('const');
    const written = isPlain ? propertyOf(type, module) : undefined;
    const removal = removeEntry(flag)(editor);
    if (!written || written.shorthand || !removal) return undefined;
    const [start, end] = written.value.range;
    return [...removal, insertAt(start, '['), insertAt(end, `, ${quoted('null', written, module)}]`)];
  };
}

interface Move {
  readonly flag: Part;
  readonly edits: Edit[];
  /** The name that has to join the parent's list. */
  readonly name: string | undefined;
}

/** Whether one of the changes may be made. */
export type Permit = (change: ValueEdit, editor: Editor) => boolean;

/** For each boolean `required` among a schema's properties that may be moved, the edits that move them all. */
export function moveRequiredFlags(parent: SchemaNode, editor: Editor, permit: Permit): Map<Node, Edit[]> {
  const listed = requiredNamesOf(parent.part);
  if (!listed) return new Map();
  const moves = subschemasOf(parent, 'properties')
    .flatMap((node) => moveOf(node, parent.part, listed, editor) ?? [])
    .filter(({ flag }) => permit({ node: flag.value.node, to: undefined }, editor));
  const joining = moves.flatMap(({ name }) => name ?? []);
  const addition = joining.length > 0 ? addRequired(parent.part, joining, editor, permit) : [];
  const possible = addition ? moves : moves.filter(({ name }) => name === undefined);
  const edits = [...possible.flatMap((move) => move.edits), ...(addition ?? [])];
  return new Map(possible.map(({ flag }) => [flag.value.node, edits]));
}

/** Undefined unless the list is fully known. A flag in its place has to go first, and the next pass finds the key free. */
function requiredNamesOf(schema: Part): Set<string | undefined> | undefined {
  if (!schema.isClosed) return undefined;
  if (!schema.has('required')) return new Set();
  const list = schema.field('required').only;
  const isKnown = list?.isList && list.items.every((item) => item.string !== undefined && item.when === schema.when);
  return isKnown ? new Set(list.items.map(({ string }) => string)) : undefined;
}

function moveOf(
  { part, key = '' }: SchemaNode,
  parent: Part,
  listed: ReadonlySet<string | undefined>,
  editor: Editor,
): Move | undefined {
  const { module } = editor;
  const flag = part.field('required').only;
  const property = flag && isBoolean(flag) ? propertyOf(flag, module) : undefined;
  if (!flag || !property || unwrap(property.value) !== flag.value.node) return undefined;
  if (editor.isDisabled(property.range[0]) || property.parent !== settledLiteral(part, module)) {
    return undefined;
  }
  const fits = flag.is(true) ? isAlwaysIn(part, parent, editor) : !listed.has(key);
  const edits = fits ? removeProperty(property, module) : undefined;
  return edits && { flag, edits, name: flag.is(true) && !listed.has(key) ? key : undefined };
}

function addRequired(schema: Part, names: readonly string[], editor: Editor, permit: Permit): Edit[] | undefined {
  const { module } = editor;
  const literal = settledLiteral(schema, module);
  if (!literal || variesByCall(schema)) return undefined;
  const texts = names.map((name) => quoted(name, literal, module));
  const list = schema.field('required').only;
  if (!list) {
    const text = propertyText(literal, 'required', `[${texts.join(', ')}]`, module);
    return permit({ node: literal, key: 'required', to: names }, editor) ? append(literal, [text], module) : undefined;
  }
  const { value } = list;
  const isOwn = value.kind === 'array' && !value.history && value.module === module && isAlwaysIn(list, schema, editor);
  const { node } = value;
  return isOwn && node.type === 'ArrayExpression' && permit({ node, to: names }, editor)
    ? append(node, texts, module)
    : undefined;
}
