// The definitions that a sender may get, if its own tools cannot be traced.
import {
  anyInstanceOf,
  candidatesOf,
  creationsOf,
  evaluate,
  framesAt,
  Part,
  UnknownItem,
  type Evaluation,
} from '../evaluate/index.ts';
import { isCalledTool } from '../heuristics/tool-words.ts';
import type { ProjectView } from '../project/view.ts';
import { isSchemaLibrary } from '../schema/libraries/index.ts';
import { isRawShape } from '../schema/libraries/zod/index.ts';
import { looksLikeSchema } from '../sdks/shapes.ts';
import type { ToolHelpers } from '../sdks/types.ts';
import { declarationOf } from '../syntax/bindings.ts';
import { isCall } from '../syntax/calls.ts';
import { membersOf } from '../syntax/classes.ts';
import { importedAs } from '../syntax/imports.ts';
import type { Module, Node, Place } from '../syntax/module.ts';
import { functionAround, isClass, propertyNamed, staticKey, unwrap, withWrappers } from '../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../syntax/walk.ts';
import { escapeRegExp } from '../util/regexp.ts';

/** How many files are read for definitions. */
const MOST_FILES = 500;
/** How many classes may stand between a tool and the base class that has its fields. */
const MOST_ANCESTORS = 3;

function wordsOf(keys: readonly string[]): string {
  return `\\b(?:${keys.map(escapeRegExp).join('|')})\\b`;
}

function sitesIn(
  files: readonly string[],
  words: string,
  view: ProjectView,
  isSite: (place: Place) => boolean,
): Place[] {
  return files.slice(0, MOST_FILES).flatMap((file) => {
    const module = view.load(file);
    const sites: Place[] = [];
    if (!module) return sites;
    walkAt(module.ast, module, offsetsOf(new RegExp(words, 'g'), module), (node) => {
      const isFound = isSite({ node, module });
      if (isFound) sites.push({ node, module });
      // What stands inside a literal is its schema or its handler.
      return !isFound || isClass(node);
    });
    return sites;
  });
}

/** What a library's own helpers make, such as its `tool()`. */
export function madeWith({ packages, names }: ToolHelpers, evaluation: Evaluation): Part[] {
  const words = wordsOf(names);
  const view = evaluation.project;
  const isHelperCall = ({ node, module }: Place): boolean => {
    const imported = isCall(node) ? importedAs(node.callee, module) : undefined;
    return !!imported && names.includes(imported.name) && packages.test(imported.specifier);
  };
  return sitesIn(view.search(new RegExp(`${words}[(<]`)), words, view, isHelperCall).flatMap((site) =>
    valuesAt(site, evaluation).filter(({ isObject }) => isObject),
  );
}

/** The literals and classes that have a description, and a schema under one of some keys. */
export function sitesWithFields(keys: readonly string[], view: ProjectView): Place[] {
  const words = wordsOf(keys);
  const described = new Set(view.search(/\bdescription\b/));
  const files = view.search(new RegExp(`${words}["']?\\s*[:,=}()]`)).filter((file) => described.has(file));
  const sites = sitesIn(files, words, view, ({ node, module }) => {
    const own = keysWrittenIn(node, module);
    return own.includes('description') && keys.some((key) => own.includes(key));
  });
  // Commands, prompts and steps have these fields too. An author who calls some of them tools means only those.
  const called = sites.filter(isCalledTool);
  return called.length > 0 ? called : sites;
}

export function definitionsAt(site: Place, keys: readonly string[], evaluation: Evaluation): Part[] {
  // A tool may have a form of its own, such as a list of parameters, or a method that gives its schema.
  const isOwnForm = ({ value }: Part): boolean => ['object', 'array', 'function'].includes(value.kind);
  const hasOwnForm = (part: Part): boolean => keys.some((key) => part.field(key).present.some(isOwnForm));
  const isTool = isCalledTool(site);
  return valuesAt(site, evaluation).filter((part) => hasSchemaUnder(keys, part) || (isTool && hasOwnForm(part)));
}

function keysWrittenIn(node: Node, module: Module): (string | undefined)[] {
  if (node.type === 'ObjectExpression') return node.properties.map(staticKey);
  return node.type === 'ClassDeclaration' ? [...membersOf(node, module, false).keys()] : [];
}

/** The function of `(name, description, schema) => ({ name, description, schema })`, whose callers say what it makes. */
export function factoryOf({ node, module }: Place): Node | undefined {
  const value = node.type === 'ObjectExpression' ? propertyNamed(node, 'description')?.value : undefined;
  let root = value && unwrap(value);
  while (root?.type === 'MemberExpression') root = unwrap(root.object);
  const owner = functionAround(node);
  return root && declarationOf(root, module) === owner ? owner : undefined;
}

/** `defineTool({ … })` may change what it is given, so what it returns counts, if that is known. */
function valuesAt(site: Place, evaluation: Evaluation, ancestors = MOST_ANCESTORS): Part[] {
  const { node, module } = site;
  const { parent } = withWrappers(node);
  evaluation.refill();
  // A base class gets its fields from each subclass, or from each `new`.
  const makers = isClass(node) && ancestors > 0 ? creationsOf(node, { module, evaluation }) : [];
  const made = makers.flatMap((maker) => valuesAt(maker, evaluation, ancestors - 1));
  if (made.length > 0 || (isClass(node) && node.abstract)) return made;
  return framesAt(site, { anchor: evaluation.frameOf(module), callers: 1 }).flatMap((frame) => {
    const result = parent?.type === 'CallExpression' ? evaluate(parent, frame) : undefined;
    if (result?.kind === 'object' && result.entries.has('description')) return Part.of(result);
    return candidatesOf(evaluate(node, frame)).flatMap(({ value }) =>
      Part.of(value.kind === 'class' ? anyInstanceOf(value) : value),
    );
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
