// Where a sender converts tools that cannot be traced, the definitions that have the fields which it reads stand in.
import {
  anyInstanceOf,
  arrayOf,
  evaluate,
  framesAt,
  hasKind,
  isString,
  ITEM,
  objectOf,
  Part,
  UnknownItem,
  type Evaluation,
  type Origin,
  type Value,
} from '../evaluate/index.ts';
import { isNamedForSchema } from '../heuristics/tool-words.ts';
import type { ProjectView } from '../project/view.ts';
import { isSchemaLibrary } from '../schema/libraries/index.ts';
import { isRawShape } from '../schema/libraries/zod/index.ts';
import { DECLARATIONS, isOnlyForOthers } from '../sdks/other-providers.ts';
import { looksLikeSchema } from '../sdks/shapes.ts';
import type { Tool, ToolList } from '../sdks/types.ts';
import type { Node, Place } from '../syntax/module.ts';
import { staticKey, withWrappers } from '../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../syntax/walk.ts';
import { escapeRegExp } from '../util/regexp.ts';
import { FileModel, type Untraced } from './file-model.ts';
import { isAmong, marksOf } from './lineage.ts';

/** How many files are read for such definitions. */
const MOST_FILES = 500;

/** How many untraced senders are read again with the definitions that they presumably get. */
const MOST_PRESUMPTIONS = 20;
/** How often the trail to one sender may be lost: a bridge lists what a daemon lists of its registry. */
const MOST_BREAKS = 2;

/** What a sender reads of each item: some keys, of the item itself or of what it holds, as in `group.tools[0].function`. */
interface Fields {
  readonly path: readonly string[];
  readonly keys: readonly string[];
}

function fieldsOf(item: Origin, { schemaKey }: ToolList): Fields {
  const holder = [...item.parts.values()].find(({ parts }) => parts.has('description')) ?? item;
  // `{ ...tool, name }` reads no schema, and sends that of the item.
  const keys = [...holder.parts.keys()].filter(isNamedForSchema);
  const { path } = holder;
  if (path.includes(DECLARATIONS.key)) return { path, keys: DECLARATIONS.schemaKeys };
  return { path, keys: keys.length > 0 || schemaKey === undefined ? keys : [schemaKey] };
}

/** The files of the untraced senders once more, with the definitions that are not known to go anywhere. */
export function presumedModelsOf(
  senders: readonly FileModel[],
  taken: ReadonlySet<string>,
  breaks = MOST_BREAKS,
): FileModel[] {
  const converting = new Map<Node, readonly [FileModel, Untraced]>();
  for (const model of breaks > 0 ? senders : []) {
    for (const one of model.untraced) {
      const mark = one.item?.root.mark;
      const isNew = mark instanceof UnknownItem && !model.evaluation.presumed?.has(mark.at.node);
      if (isNew && !one.isRewritten) converting.set(mark.at.node, [model, one]);
    }
  }
  return [...converting.values()].slice(0, MOST_PRESUMPTIONS).flatMap(([sender, one]) => {
    const model = presumedModelOf(sender, one, taken);
    if (!model) return [];
    // What fits the sender as it is needs no converter, and the one at hand may be for another provider.
    const fitting = new Set([...taken, ...presumedToolsOf(model).flatMap(marksOf)]);
    const further = presumedModelsOf([model], fitting, breaks - 1);
    return further.length > 0 ? further : model;
  });
}

/** The same for one unknown item. */
function presumedModelOf(
  sender: FileModel,
  { item, list }: Untraced,
  taken: ReadonlySet<string>,
): FileModel | undefined {
  const mark = item?.root.mark;
  if (!item || !(mark instanceof UnknownItem)) return undefined;
  const { path, keys } = fieldsOf(item, list);
  const { view, evaluation } = sender;
  const definitionsAtSite = (site: Place, one: Evaluation): Part[] =>
    definitionsAt(site, one).filter((part) => hasSchemaUnder(keys, part) && !isAmong(taken, part));
  const sites = (keys.length > 0 ? definitionSitesWith(keys, view) : []).filter(
    (site) => definitionsAtSite(site, evaluation).length > 0,
  );
  if (sites.length === 0) return undefined;
  const wrapped = (inner: Value, key: string): Value =>
    key === ITEM ? arrayOf(inner, [inner]) : objectOf(inner, [[key, inner]]);
  const itemsIn = (one: Evaluation): Value[] =>
    sites.flatMap((site) => definitionsAtSite(site, one)).map(({ value }) => path.reduceRight<Value>(wrapped, value));
  return new FileModel(sender.module, view, sender.sites, {
    opened: evaluation.opened,
    // The sender was found, so its model counts.
    hasTargets: sender.requests.some(({ isAssumed }) => isAssumed),
    presumed: new Map([...(evaluation.presumed ?? []), [mark.at.node, itemsIn]]),
  });
}

/** The tools of such a model that come from those definitions. */
export function presumedToolsOf(model: FileModel): Tool[] {
  const isWhole = ({ name, schema, part }: Tool): boolean =>
    hasKind(part.when, 'maybe') && name.present.some(isString) && !schema.isAbsent && !schema.all.some(isOfUnknownItem);
  // A key that the API would refuse is a fault only in a tool that is seen to be sent.
  return model.sent.filter(isWhole).map((tool) => Object.create(tool, { isSentAsIs: { value: false } }) as Tool);
}

/** The literals and classes that have a description and one of some keys. */
function definitionSitesWith(keys: readonly string[], view: ProjectView): Place[] {
  const words = `\\b(?:${keys.map(escapeRegExp).join('|')})\\b`;
  const described = new Set(view.search(/\bdescription\b/));
  const files = view.search(new RegExp(`${words}["']?\\s*[:,=}]`)).filter((file) => described.has(file));
  return files.slice(0, MOST_FILES).flatMap((file) => {
    const module = view.load(file);
    const sites: Place[] = [];
    if (!module) return sites;
    walkAt(module.ast, module, offsetsOf(new RegExp(words, 'g'), module), (node) => {
      const own = keysWrittenIn(node);
      const isDefinition = own.includes('description') && keys.some((key) => own.includes(key));
      if (isDefinition && !isOnlyForOthers({ node, module })) sites.push({ node, module });
      // What stands inside a definition is its schema or its handler.
      return !isDefinition;
    });
    return sites;
  });
}

function keysWrittenIn(node: Node): (string | undefined)[] {
  if (node.type === 'ObjectExpression') return node.properties.map(staticKey);
  return node.type === 'ClassDeclaration' && !node.abstract ? node.body.body.map(staticKey) : [];
}

/** `defineTool({ … })` may change what it is given, so what it returns counts, if that is known. */
function definitionsAt(site: Place, evaluation: Evaluation): Part[] {
  const { parent } = withWrappers(site.node);
  evaluation.refill();
  return framesAt(site, { anchor: evaluation.frameOf(site.module), callers: 1 }).flatMap((frame) => {
    const own = evaluate(site.node, frame);
    const result = parent?.type === 'CallExpression' ? evaluate(parent, frame) : undefined;
    if (result?.kind === 'object' && result.entries.has('description')) return Part.of(result);
    return Part.of(own.kind === 'class' ? anyInstanceOf(own) : own);
  });
}

/** An OpenAPI parameter has a name, a description and a `schema` too, but that is seldom an object's. */
function hasSchemaUnder(keys: readonly string[], definition: Part): boolean {
  const isOfValue = (schema: Part): boolean =>
    schema
      .field('type')
      .present.some(({ string = 'object' }) => string.toLowerCase() !== 'object' && !schema.has('properties'));
  const isSchema = (one: Part): boolean =>
    (one.value.kind === 'external' && isSchemaLibrary(one.value.source)) ||
    isRawShape(one.value) ||
    isOfUnknownItem(one) ||
    (looksLikeSchema(one) && !isOfValue(one));
  return keys.some((key) => definition.field(key).present.some(isSchema));
}

/** `one.schema` in a converter whose own items cannot be traced either. */
function isOfUnknownItem({ value }: Part): boolean {
  return value.kind === 'unknown' && value.origin?.root.mark instanceof UnknownItem;
}
