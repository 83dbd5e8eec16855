// Which part of a function's arguments an expression stands for, be it that part itself or a cleaned copy of it.
import type { TSESTree } from '@typescript-eslint/utils';
import { keyNameOf } from '../../../syntax/accesses.ts';
import { isEmptyLiteral } from '../../../syntax/alternatives.ts';
import { bindingOf } from '../../../syntax/bindings.ts';
import { enumerationBinding, enumerationOf, type Enumeration } from '../../../syntax/enumerations.ts';
import { variableOf, type Module, type Node, type Variable } from '../../../syntax/module.ts';
import { contains, staticKey, unwrap, withWrappers, type FunctionNode } from '../../../syntax/nodes.ts';
import { scopeOf } from '../../interpret/contexts.ts';
import { descend } from '../../limits.ts';
import { Origin } from '../../values/origin.ts';
import { copyOf } from './copies.ts';

/** What the reading of one function needs from, and tells to, the summary that it belongs to. */
export interface Family {
  /** The argument that a function of the project gives back. */
  returnedBy(callee: Node, argument: (index: number) => Origin | undefined): Origin | undefined;
  /** Takes note of a key that a copy is given. */
  write(write: Write): void;
  /** Takes note of the keys that a copy leaves out. */
  omit(omission: Omission): void;
  /** Takes note that where a node runs, something else takes the place of an argument. */
  replace(node: Node, root: Origin): void;
}

export interface Write {
  /** The object that is written to, if it is a part. */
  readonly holder: Origin | undefined;
  /** A member, a property, or the name that holds the key. */
  readonly key: Node;
  /** Undefined for a `delete` or an update. */
  readonly value: Node | undefined;
  readonly node: Node;
  /** It leaves alone a value that is there, as `||=` does. */
  readonly isDefault?: boolean;
}

export type Omission =
  /** `const { $schema, ...rest } = schema` */
  | { readonly kind: 'rest'; readonly holder: Origin; readonly property: Node }
  /** A loop that copies key by key, with the assignments that do so. */
  | { readonly kind: 'loop'; readonly enumeration: Enumeration; readonly copying: readonly Node[] }
  | { readonly kind: 'filter'; readonly enumeration: Enumeration };

export class Parts {
  /** Those of the function's parameters. */
  readonly roots: readonly Origin[];
  /** The assignments that fill a copy, which are accounted for with it. */
  readonly filling = new Set<Node>();
  readonly #known = new Map<Node | Variable, Origin | undefined>();

  constructor(
    readonly owner: FunctionNode,
    readonly module: Module,
    readonly family: Family,
  ) {
    this.roots = owner.params.map((parameter) => new Origin(parameter));
  }

  of(expression: Node): Origin | undefined {
    const node = unwrap(expression);
    if (!this.#known.has(node)) {
      this.#known.set(node, undefined);
      this.#known.set(
        node,
        descend(() => this.#find(node)),
      );
    }
    return this.#known.get(node);
  }

  /** What an enumeration's value is in each round. */
  itemOf({ source, scope }: Enumeration): Origin | undefined {
    return this.of(source)?.part(`[${scope.range[0]}]`);
  }

  /** What a holder has under the key of a member or a property. */
  under(holder: Origin | undefined, access: Node): Origin | undefined {
    const key = staticKey(access);
    if (key !== undefined) return holder?.part(key);
    const name = keyNameOf(access);
    const declared = name && (this.enumerationOfKey(name)?.scope ?? bindingOf(name, this.module));
    return holder?.part(`[${(declared ?? access).range[0]}]`);
  }

  enumerationOfKey(name: Node): Enumeration | undefined {
    const enumeration = enumerationBinding(name, this.module);
    return enumeration?.key === bindingOf(name, this.module) ? enumeration : undefined;
  }

  #find(node: Node): Origin | undefined {
    switch (node.type) {
      case 'Identifier':
        return this.#ofName(node);
      case 'MemberExpression':
        return this.under(this.of(node.object), node);
      case 'LogicalExpression':
        // `schema.properties ?? {}` and `schema.items && clean(schema.items)`
        if (node.operator === '&&') return this.#common([node.left, node.right]);
        return isEmptyLiteral(node.right) ? this.of(node.left) : undefined;
      case 'ConditionalExpression':
        return this.#common([node.consequent, node.alternate]) ?? copyOf(node, this);
      default:
        return copyOf(node, this);
    }
  }

  #common(nodes: readonly Node[]): Origin | undefined {
    const [first, ...others] = nodes.map((node) => this.of(node));
    return others.every((other) => other === first) ? first : undefined;
  }

  #ofName(name: TSESTree.Identifier): Origin | undefined {
    const variable = variableOf(this.module, name);
    const [declared] = variable?.identifiers ?? [];
    if (!variable || !declared || !contains(this.owner, declared)) return undefined;
    if (this.#known.has(variable)) return this.#known.get(variable);
    const assigned = variable.references.flatMap(({ identifier, writeExpr }) => {
      if (!writeExpr || identifier === declared) return [];
      return withWrappers(identifier).parent?.type === 'AssignmentExpression' ? writeExpr : identifier.parent;
    });
    const isBare = declared.parent.type === 'VariableDeclarator' && !declared.parent.init && assigned.length > 0;
    this.#known.set(variable, undefined);
    const part = isBare ? this.#common(assigned) : this.#bound(declared);
    // `schema = { ...schema }` is read with the name standing for what it stood for before.
    this.#known.set(variable, part);
    const others = assigned.filter((value) => this.of(value) !== part);
    if (part && !part.parent) for (const other of others) this.family.replace(other, part);
    else if (others.length > 0) this.#known.set(variable, undefined);
    return this.#known.get(variable);
  }

  /** What a name or a pattern is declared with. */
  #bound(pattern: Node): Origin | undefined {
    const { parent } = pattern;
    if (!parent) return undefined;
    if (parent === this.owner) return this.roots.find(({ mark }) => mark === pattern);
    if (parent.type === 'VariableDeclarator' && parent.init) return this.of(parent.init);
    if (parent.type === 'AssignmentPattern') return isEmptyLiteral(parent.right) ? this.#bound(parent) : undefined;
    if (parent.type === 'Property') return this.under(this.#bound(parent.parent), parent);
    if (parent.type === 'RestElement' && parent.parent.type === 'ObjectPattern') {
      const holder = this.#bound(parent.parent);
      for (const property of parent.parent.properties) {
        if (holder && property !== parent) this.family.omit({ kind: 'rest', holder, property });
      }
      return holder;
    }
    const enumeration = enumerationOf(scopeOf(pattern), this.module);
    return enumeration?.value === pattern ? this.itemOf(enumeration) : undefined;
  }
}
