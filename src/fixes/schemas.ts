import type { Part } from '../evaluate/part.ts';
import { unwrap } from '../project/syntax.ts';
import { subschemasOf, type SchemaNode } from '../schema/tree.ts';
import { insertAt, type Edit } from './edit.ts';
import type { Editor, Fix } from './editor.ts';
import { addString, removeEntry } from './entries.ts';
import { hasOneUse, ownedLiteral } from './ownership.ts';
import { append, propertyOf, propertyText, removeProperty } from './properties.ts';
import { quoted, replaceString } from './strings.ts';

export function addType(schema: Part, type: string): Fix {
  return (editor) => ownedLiteral(schema, 'type', editor.file) && addString(schema, 'type', type)(editor);
}

/** Corrects the letter case of a schema's `type`, or of an item in its list. */
export function lowerType(type: Part, schema: Part): Fix {
  return ({ file }) => {
    const isOwned = ownedLiteral(schema, 'type', file) && hasOneUse(type.value.node, file);
    return isOwned ? replaceString(type, type.string?.toLowerCase() ?? '', file.module) : undefined;
  };
}

/** Turns `nullable: true` into a list of types. An `enum` would still rule null out, so that is left to a person. */
export function allowNull(flag: Part, schema: Part): Fix {
  return (editor) => {
    const { module } = editor.file;
    const type = schema.field('type').only;
    const written = type?.string === undefined || schema.has('enum') ? undefined : propertyOf(type, module);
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

/** For each boolean `required` among a schema's properties that can be moved safely, the edits that move them all. */
export function moveRequiredFlags(parent: SchemaNode, editor: Editor): Map<object, Edit[]> {
  const { file, source } = editor;
  const list = parent.part.field('required');
  const listed =
    list.only?.isList && list.only.items.every((item) => item.string !== undefined && item.when === parent.part.when);
  // A flag of the parent's own has to go first, and the next pass then finds the key free.
  if (!listed && parent.part.has('required')) return new Map();
  if (!parent.part.isClosed) return new Map();
  const names = new Set(list.only?.items.map((item) => item.string));

  const moves = subschemasOf(parent, 'properties').flatMap(({ part, key = '' }): Move[] => {
    const flag = part.field('required').only;
    const property = flag && propertyOf(flag, file.module);
    if (!flag || !property || !(flag.is(true) || flag.is(false)) || unwrap(property.value) !== flag.value.node)
      return [];
    if (editor.isDisabled(property.range[0]) || property.parent !== ownedLiteral(part, 'required', file)) return [];
    const contradicts = flag.is(false) && names.has(key);
    const isConditional = flag.is(true) && part.when.length > parent.part.when.length;
    const edits = contradicts || isConditional ? undefined : removeProperty(property, source);
    return edits ? [{ flag, edits, name: flag.is(true) && !names.has(key) ? key : undefined }] : [];
  });
  const joining = moves.flatMap(({ name }) => name ?? []);
  const addition = joining.length > 0 ? addRequired(parent.part, joining, editor) : [];
  const possible = addition ? moves : moves.filter(({ name }) => name === undefined);
  const edits = [...possible.flatMap((move) => move.edits), ...(addition ?? [])];
  return new Map(possible.map(({ flag }) => [flag.value.node, edits]));
}

function addRequired(schema: Part, names: readonly string[], { file, source }: Editor): Edit[] | undefined {
  const literal = ownedLiteral(schema, 'required', file);
  if (!literal) return undefined;
  const texts = names.map((name) => quoted(name, literal, file.module));
  const list = schema.field('required').only?.value;
  if (!list) return append(literal, [propertyText(literal, 'required', `[${texts.join(', ')}]`, file.module)], source);
  const isOwned = list.kind === 'array' && !list.history && list.module === file.module && hasOneUse(list.node, file);
  return isOwned && list.node.type === 'ArrayExpression' ? append(list.node, texts, source) : undefined;
}
