// The variables of a file. Most of a file is never asked about, so each scope and each list of references is worked out
// when it is first needed.
import type { TSESTree } from '@typescript-eslint/utils';
import { getOrCreate } from '../util/maps.ts';
import { firstNotBefore } from '../util/ranges.ts';
import { definitionsBy, definitionsIn, isScopeOf, type Definition } from './definitions.ts';
import type { Module, Node } from './module.ts';
import { referencesAt, type Name, type Reference } from './references.ts';
import { linkNames } from './walk.ts';

export class Variable {
  /** Several for overloads, for a repeated `var`, and for a type and a value of one name. */
  readonly defs: Definition[] = [];
  readonly identifiers: TSESTree.Identifier[] = [];
  #references: readonly Reference[] | undefined;

  constructor(
    readonly name: string,
    readonly scope: { readonly block: Node },
    private readonly scopes: Scopes,
  ) {}

  /** In the order of the source. A declaration with a value is among them, as a write. */
  get references(): readonly Reference[] {
    return (this.#references ??= this.scopes
      .namesIn(this.scope.block, this.name)
      .flatMap((one) => (this.scopes.variableOf(one) === this ? referencesAt(one) : [])));
  }
}

export class Scopes {
  readonly #tables = new Map<Node, ReadonlyMap<string, Variable>>();
  readonly #resolved = new Map<Name, Variable | null>();
  readonly #sorted = new Set<readonly Name[]>();
  #readingArguments: ReadonlySet<Node | undefined> | undefined;
  #names: ReadonlyMap<string, Name[]> | undefined;

  constructor(
    private readonly ast: TSESTree.Program,
    private readonly visitorKeys: Module['visitorKeys'],
  ) {
    // Only a host's tree comes with parents.
    if (!ast.body[0]?.parent) this.#names = linkNames(ast, visitorKeys);
  }

  /** Undefined for a global. */
  variableOf(identifier: Name): Variable | undefined {
    let variable = this.#resolved.get(identifier);
    if (variable === undefined) this.#resolved.set(identifier, (variable = this.#resolve(identifier)));
    return variable ?? undefined;
  }

  #resolve(identifier: Name): Variable | null {
    let child: Node = identifier;
    for (let block: Node | undefined = child.parent; block; child = block, block = block.parent) {
      const variable = isScopeOf(block, child) ? this.#tableOf(block).get(identifier.name) : undefined;
      if (variable) return variable;
    }
    return null;
  }

  /** What an import, a declaration or a part of one declares. A function's parameters are not among them. */
  getDeclaredVariables(declaration: Node): Variable[] {
    return [...new Set(definitionsBy(declaration).flatMap(({ name }) => this.variableOf(name) ?? []))];
  }

  /** The identifiers of one spelling inside a node, whatever they stand for, in the order of the source. */
  namesIn(within: Node, name: string): readonly Name[] {
    const all = (this.#names ??= linkNames(this.ast, this.visitorKeys)).get(name);
    if (!all) return [];
    if (!this.#sorted.has(all)) this.#sorted.add(all.sort((a, b) => a.range[0] - b.range[0]));
    if (within === this.ast) return all;
    const indexAt = (offset: number): number => firstNotBefore(all, ({ range }) => range[0] < offset);
    return all.slice(indexAt(within.range[0]), indexAt(within.range[1]));
  }

  /** The uses of a global's name inside a node. */
  freeIn(within: Node, name: string): Name[] {
    return this.namesIn(within, name).filter((one) => referencesAt(one).length > 0 && !this.variableOf(one));
  }

  /** Whether a function reads its `arguments`. An arrow function has none of its own. */
  readsArguments(owner: Node): boolean {
    this.#readingArguments ??= new Set(this.freeIn(this.ast, 'arguments').map(ownerOfArguments));
    return this.#readingArguments.has(owner);
  }

  #tableOf(block: Node): ReadonlyMap<string, Variable> {
    let table = this.#tables.get(block);
    if (!table) this.#tables.set(block, (table = this.#declare(block)));
    return table;
  }

  #declare(block: Node): Map<string, Variable> {
    const table = new Map<string, Variable>();
    const scope = { block };
    for (const definition of definitionsIn(block)) {
      const { name } = definition;
      const variable = getOrCreate(table, name.name, () => new Variable(name.name, scope, this));
      variable.defs.push(definition);
      variable.identifiers.push(name);
    }
    return table;
  }
}

function ownerOfArguments(name: Node): Node | undefined {
  let around = name.parent;
  while (around && around.type !== 'FunctionDeclaration' && around.type !== 'FunctionExpression') {
    around = around.parent;
  }
  return around;
}
