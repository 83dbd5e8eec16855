// The strings that stand beside one another as alternatives. What most of them are says what each one is.
import { labelsOf, labelText, testOn, type NameTest } from '../calls/dispatch/name-tests.ts';
import { textOf, type Module, type Node } from '../syntax/module.ts';
import { literalText, ownerOf, staticKey, unwrap } from '../syntax/nodes.ts';
import { walk } from '../syntax/walk.ts';
import { appendTo, getOrCreate } from '../util/maps.ts';

const known = new WeakMap<Node, readonly string[]>();

function remembered(owner: Node, find: () => readonly (string | undefined)[]): readonly string[] {
  return getOrCreate(known, owner, () => [...new Set(find())].filter((text) => text !== undefined));
}

/** The labels of a test. For a comparison, those of all comparisons of its subject in the same function. */
export function labelsBeside(test: NameTest, module: Module): readonly string[] {
  if (test.kind !== 'equality') return remembered(test.node, () => labelsOf(test, module).map(labelText));
  const owner = ownerOf(test.node);
  const chains = getOrCreate(chainsByFunction, owner, () => comparisonsIn(owner, module));
  return chains.get(textOf({ node: test.subject, module })) ?? [];
}

const chainsByFunction = new WeakMap<Node, Map<string, string[]>>();

function comparisonsIn(owner: Node, module: Module): Map<string, string[]> {
  const chains = new Map<string, string[]>();
  walk(owner, module, (node) => {
    const text = literalText(node);
    const test = text === undefined ? undefined : testOn(node);
    if (text === undefined || test?.kind !== 'equality') return;
    for (const other of labelsOf(test, module)) appendTo(chains, textOf({ node: other, module }), text);
  });
  return chains;
}

/** The keys of an object or an interface, the strings of a list, or the members of a union. */
export function membersOf(group: Node): readonly string[] {
  return remembered(group, () => {
    switch (group.type) {
      case 'ObjectExpression':
        return group.properties.map(staticKey);
      case 'TSTypeLiteral':
        return group.members.map(staticKey);
      case 'TSInterfaceBody':
        return group.body.map(staticKey);
      case 'TSUnionType':
        return group.types.map((type) => (type.type === 'TSLiteralType' ? literalText(type.literal) : undefined));
      case 'ArrayExpression':
        return group.elements.map((element) => {
          const label = element?.type === 'ArrayExpression' ? element.elements[0] : element;
          return label ? literalText(unwrap(label)) : undefined;
        });
      default:
        return [];
    }
  });
}
