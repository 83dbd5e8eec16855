import type { TSESTree } from '@typescript-eslint/utils';
import { scopeOf } from '../evaluate/index.ts';
import { insertAt, type Edit } from '../fixes/edit.ts';
import { hasOneUse } from '../fixes/ownership.ts';
import { propertyOf, propertyText } from '../fixes/properties.ts';
import { escapeFor, quoted } from '../fixes/strings.ts';
import type { Module, Node, Place } from '../syntax/module.ts';
import { staticKey, unwrap, withWrappers } from '../syntax/nodes.ts';
import type { Reference } from './references.ts';
import type { Definition } from './survey.ts';

/** Makes a reference spell a valid name, which needs no escapes in any string. */
export function respell({ range, place }: Reference, name: string): Edit {
  if (place?.node.type !== 'Identifier') return { range, text: name };
  const { node, module } = place;
  const { parent } = node;
  const isBare = /^[A-Za-z_]\w*$/.test(name);
  const key = isBare ? name : quoted(name, node, module);
  if (parent.type === 'MemberExpression' && !isBare) {
    const dot = module.text.lastIndexOf('.', range[0]);
    const kept = module.text.slice(parent.optional ? dot : dot + 1, range[0]);
    return { range: [dot, range[1]], text: `${kept}[${key}]` };
  }
  if (parent.type !== 'Property') return { range, text: key };
  if (parent.shorthand) return { range, text: `${key}: ${node.name}` };
  const becomesShorthand = module.text.startsWith(`: ${name}`, range[1]) && boundName(parent) === name;
  if (becomesShorthand && !spellsOutKeys(parent.parent)) return { range: [range[0], range[1] + 2], text: '' };
  return { range, text: key };
}

function boundName({ value }: TSESTree.Property): string | undefined {
  const target = value.type === 'AssignmentPattern' ? value.left : value;
  return target.type === 'Identifier' ? target.name : undefined;
}

/** Whether an object is written in the style `{ search: search }`. */
function spellsOutKeys({ properties }: TSESTree.ObjectExpression | TSESTree.ObjectPattern): boolean {
  return properties.some((one) => one.type === 'Property' && !one.shorthand && boundName(one) === staticKey(one));
}

/** An edit in the file of a module. */
export interface PlacedEdit extends Edit {
  readonly module: Module;
}

/** Puts a name at the start of its tool's description. Undefined for a description that is shared or unknown. */
export function describeAs(name: string, definition: Definition): PlacedEdit | undefined {
  const { tool, file } = definition;
  if (tool.description.isAbsent) return addDescription(name, definition);
  const description = tool.description.only;
  if (!description || description.value.generatedBy || !/^(?:primitive|text)$/.test(description.value.kind)) {
    return undefined;
  }
  const { node, module } = description.value;
  const isInPlace = description.link !== undefined && unwrap(description.link.slot.node) === node;
  if (!isInPlace && !hasOneUse(node, { file, module })) return undefined;
  if ((file.shared(readersOfDescriptions).get(node)?.size ?? 0) > 1) return undefined;
  const first = firstString(node);
  if (!first) return undefined;
  const [start] = first.range;
  return { ...insertAt(start + 1, escapeFor(module.text.charAt(start), `${name}: `)), module };
}

/** The names of the tools that each description serves. */
function readersOfDescriptions({ tools }: Definition['file']): Map<Node, Set<Node>> {
  const readers = new Map<Node, Set<Node>>();
  for (const { description, name } of tools) {
    for (const { value } of description.present) {
      const names = readers.get(value.node) ?? new Set();
      for (const one of name.present) names.add(one.value.node);
      readers.set(value.node, names);
    }
  }
  return readers;
}

function firstString(expression: Node): Node | undefined {
  const node = unwrap(expression);
  if (node.type === 'BinaryExpression' && node.operator === '+') return firstString(node.left);
  return node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string')
    ? node
    : undefined;
}

function addDescription(text: string, { tool, name }: Definition): PlacedEdit | undefined {
  const { module } = name.keyPlace;
  const property = propertyOf(name, module);
  const object = property?.parent;
  if (!property || object?.type !== 'ObjectExpression' || tool.part.has('description')) return undefined;
  if (staticKey(property) !== 'name' || isInFactory(name.value, property)) return undefined;
  const separator = /\r?\n[ \t]*$/.exec(module.text.slice(object.range[0], property.range[0]))?.[0] ?? ' ';
  const added = propertyText(object, 'description', quoted(text, object, module), module);
  return { ...insertAt(property.range[1], `,${separator}${added}`), module };
}

/** Whether a name comes from an argument or a list, so that the literal which takes it may build other tools too. */
function isInFactory({ node }: Place, property: TSESTree.Property): boolean {
  return withWrappers(node).parent !== property && scopeOf(property).type !== 'Program';
}
