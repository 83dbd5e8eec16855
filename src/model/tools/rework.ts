// A definition may be only the raw material of what is sent. This is asked once a fault has been found in one.
import type { TSESTree } from '@typescript-eslint/utils';
import { changedMemberOf, evaluate, framesAt, isRepairingCall, Part, usesOf, type Use } from '../../evaluate/index.ts';
import type { Tool } from '../../sdks/types.ts';
import { textOf, type Module, type Node } from '../../syntax/module.ts';
import { contains, isFunction, nameOf, staticKey } from '../../syntax/nodes.ts';
import { walk } from '../../syntax/walk.ts';
import type { FileAnalysis } from '../file.ts';
import { importersAgree, usesWithin, type Importer } from '../importers.ts';
import { isPart, type Fault } from '../locate.ts';
import { copiesOf, keepsBadName, keepsFault } from './copies.ts';
import { isAlwaysRenamed } from './unsent.ts';

interface Aspect {
  /** The keys that hold it. */
  readonly keys: RegExp;
  /** A condition that tells the faulty values from the others. */
  readonly screen: RegExp;
}

const NAME: Aspect = {
  keys: /^name$/,
  screen: /(?:\.test|\bis\w*(?:Valid|Safe|Legal)\w*)\([\w.]*name\)|name\.match\(/,
};
const SCHEMA: Aspect = { keys: /^input_?schema$/i, screen: /instanceof|\b_(?:def|zod)\b|safeParse|~standard|\bisZod/ };

interface Suspect {
  readonly at: Part;
  /** The tool's name or schema, which is or holds the fault. */
  readonly root: Part;
  readonly aspect: Aspect;
}

/** How far an export is searched for tools: a namespace, a table of lists, a list and a tool. */
const EXPORT_DEPTH = 4;

/** Whether the program repairs a fault in a tool's name or schema, or keeps that tool from being sent. */
export function isReworked({ at }: Fault, tool: Tool, file: FileAnalysis, asksImporters: boolean): boolean {
  const part = isPart(at) ? at : tool.schema.all.find(({ link }) => link?.slot === at);
  const suspect = part && suspectOf(part, tool);
  if (!suspect) return false;
  if (isScreened(suspect.root, suspect.aspect)) return true;
  const { node, module, generatedBy } = tool.part.value;
  if (generatedBy || tool.registration || module !== file.module || file.sends(tool)) return false;
  const copies = copiesOf(tool, file, asksImporters);
  if (copies.length > 0) {
    const results = copies.flatMap((copy) => (suspect.aspect === NAME ? copy.name.all : copy.schema.all));
    return !results.some((result) => survives(result, suspect));
  }
  if (node.type !== 'ObjectExpression') return false;
  if (suspect.aspect === NAME && isAlwaysRenamed(node, module)) return true;
  const repairs = (use: Use): boolean => isRepair(use, suspect, file);
  file.evaluation.refill();
  if (usesOf(node, file).some(repairs)) return true;
  return asksImporters && importersAgree(file, (importer) => usesOfTools(importer).some(repairs));
}

const usesByImporter = new WeakMap<Importer, Use[]>();

function usesOfTools(importer: Importer): Use[] {
  let uses = usesByImporter.get(importer);
  if (!uses) {
    // Text inside a tool may be cleaned for other ends, so unknown code counts only where it gets a whole export.
    const reads = usesWithin(importer.uses, EXPORT_DEPTH).filter(({ kind }) => kind === 'part');
    usesByImporter.set(importer, (uses = [...reads, ...importer.uses.filter(({ kind }) => kind === 'escape')]));
  }
  return uses;
}

function suspectOf(at: Part, tool: Tool): Suspect | undefined {
  if (tool.name.all.includes(at)) return { at, root: at, aspect: NAME };
  for (let root: Part | undefined = at; root; root = root.holder) {
    if (tool.schema.all.includes(root)) return { at, root, aspect: SCHEMA };
  }
  return undefined;
}

/** Whether a use reads the faulty name or schema, and gives a tool one that lacks the fault. */
function isRepair(use: Use, suspect: Suspect, file: FileAnalysis): boolean {
  if (use.kind === 'escape') return isRepairingCall(use.node) || hasRewritingCallback(use, suspect.aspect);
  if (use.kind !== 'part' || !suspect.aspect.keys.test(use.key ?? '')) return false;
  const isForeign = suspect.aspect === SCHEMA && use.module !== file.module;
  if (isForeign && usesWithin(use.next(), EXPORT_DEPTH).some((inner) => writesTo(inner, suspect.at))) return true;
  const { node, module } = use;
  const starts = node.type === 'Property' ? mentionsOf(node.value, module) : [node];
  return starts
    .flatMap((start) => replacementsFrom(start, module, suspect, false, VARIABLES))
    .some((replacement) => !survivesIn(replacement, use, suspect, file));
}

/** Whether unknown code, such as lodash's `map`, gets a function that gives tools a new name or schema. */
function hasRewritingCallback({ node, module }: Use, { keys }: Aspect): boolean {
  let rewrites = false;
  for (const callback of node.type === 'CallExpression' ? node.arguments.filter(isFunction) : []) {
    walk(callback, module, (inner) => {
      const entry = inner.type === 'Property' && inner.parent.type === 'ObjectExpression' ? inner : undefined;
      const [target, value] = inner.type === 'AssignmentExpression' ? [inner.left, inner.right] : [entry, entry?.value];
      rewrites ||=
        !!target && keys.test(staticKey(target) ?? '') && value?.type === 'CallExpression' && givesTool(inner);
      return !rewrites;
    });
  }
  return rewrites;
}

/** Whether a use sets or deletes the faulty key, or adds one that a faulty object lacks. */
function writesTo({ kind, node }: Use, at: Part): boolean {
  const key = kind === 'write' ? staticKey(changedMemberOf(node)) : undefined;
  if (key === undefined) return false;
  return at.isObject
    ? node.type === 'AssignmentExpression' && !at.has(key)
    : at.holder?.field(key).all.includes(at) === true;
}

/** How many variables a value is followed through on its way into the new tool. */
const VARIABLES = 3;
const KEEPS_FAULTS = /^(?:to(?:Lower|Upper)Case|trim|String|structuredClone|parse|stringify|freeze)$/;

/** The expressions that compute a tool's name or schema from a value, other than by copying it. */
function replacementsFrom(start: Node, module: Module, suspect: Suspect, wasChanged: boolean, left: number): Node[] {
  const { at, root, aspect } = suspect;
  let isChanged = wasChanged;
  for (let node = start, { parent } = start; parent && !isFunction(parent); node = parent, { parent } = parent) {
    const target = parent.type === 'AssignmentExpression' && parent.right === node ? parent.left : parent;
    if ((target !== parent || parent.type === 'Property') && aspect.keys.test(staticKey(target) ?? '')) {
      return isChanged && givesTool(parent) ? [node] : [];
    }
    if (parent.type === 'VariableDeclarator' && left > 0) {
      const next = mentionsOf(parent.id, module);
      return next.flatMap((mention) => replacementsFrom(mention, module, suspect, isChanged, left - 1));
    }
    if (parent.type.endsWith('Statement')) break;
    isChanged ||=
      (parent.type === 'CallExpression' && !KEEPS_FAULTS.test(nameOf(parent.callee) ?? '')) ||
      (parent.type === 'MemberExpression' && parent.property === node) ||
      // A new root mends what the old one lacked, and nothing below it.
      (parent.type === 'ObjectExpression' && at === root && aspect === SCHEMA && addsKey(parent, at));
  }
  return [];
}

function addsKey({ properties }: TSESTree.ObjectExpression, object: Part): boolean {
  return properties.some((one) => one.type === 'Property' && !object.has(staticKey(one) ?? ''));
}

/** A name that is computed for a menu or another provider goes into an object without these keys. */
function givesTool(entry: Node): boolean {
  const object = entry.type === 'Property' ? entry.parent : undefined;
  const isToolKey = (one: Node): boolean => one.type === 'SpreadElement' || SCHEMA.keys.test(staticKey(one) ?? '');
  return !object || object.properties.some(isToolKey);
}

function mentionsOf(binding: Node, module: Module): Node[] {
  let declaration: Node | undefined = binding;
  while (declaration && declaration.type !== 'VariableDeclarator' && !isFunction(declaration)) {
    declaration = declaration.parent;
  }
  return (declaration ? module.scopes.getDeclaredVariables(declaration) : [])
    .filter(({ identifiers }) => identifiers.some((one) => contains(binding, one)))
    .flatMap(({ references }) => references.flatMap((one) => (one.isRead() ? one.identifier : [])));
}

/** Whether the new name or schema is known to have the very same fault. */
function survivesIn(replacement: Node, { module, via = [] }: Use, suspect: Suspect, file: FileAnalysis): boolean {
  const { evaluation } = file;
  const anchor = evaluation.frameOf(via[0]?.module ?? module);
  const results = framesAt({ node: replacement, module }, { anchor, via }).flatMap((frame) =>
    Part.of(evaluate(replacement, frame)),
  );
  return results.some((result) => survives(result, suspect));
}

function survives(result: Part, { at, root, aspect }: Suspect): boolean {
  if (isScreened(result, aspect)) return false;
  return aspect === NAME ? keepsBadName(result, root) : keepsFault(result, at);
}

function isScreened({ when, holder }: Part, { screen }: Aspect): boolean {
  return when.some((one) => {
    const text = one.test ? textOf(one.test) : '';
    // A pattern that chooses this very value is about it, whatever it is called there.
    return screen.test(text) || (text.includes('.test(') && !holder?.when.includes(one));
  });
}
