// The variables of a file, as its scope manager has them.
import type { TSESLint, TSESTree } from '@typescript-eslint/utils';
import { getOrCreate } from '../util/maps.ts';
import type { Node } from './module.ts';

type Manager = TSESLint.Scope.ScopeManager;
type Name = TSESTree.Identifier | TSESTree.JSXIdentifier;
export type Variable = Pick<TSESLint.Scope.Variable, 'name' | 'defs' | 'identifiers' | 'references' | 'scope'>;

export class Scopes {
  readonly #resolved = new Map<Name, Variable | null>();
  readonly #classes = new Map<Node, Variable>();
  #manager: Manager | undefined;

  /** oxlint works out a file's scopes only when it is asked for them. */
  constructor(private readonly managerOf: () => Manager) {}

  get manager(): Manager {
    return (this.#manager ??= this.managerOf());
  }

  /** Undefined for a global. */
  variableOf(identifier: Name): Variable | undefined {
    let variable = this.#resolved.get(identifier);
    if (variable === undefined) this.#resolved.set(identifier, (variable = this.#resolve(identifier)));
    return variable ?? undefined;
  }

  #resolve(identifier: Name): Variable | null {
    const { manager } = this;
    let node: Node = identifier.parent;
    // In `function run(run) {}`, the parameter does not hide the function's own name.
    if (node.type === 'FunctionDeclaration' && node.id === identifier) node = node.parent;
    let scope = manager.acquire(node, true);
    while (!scope && node.parent) scope = manager.acquire((node = node.parent), true);
    for (; scope; scope = scope.upper) {
      const variable = scope.set.get(identifier.name);
      if (variable) return variable.defs.length > 0 ? this.#joined(variable) : null;
    }
    return null;
  }

  /** A declared class has one variable for its own body and another for the code around it. Here they are one. */
  #joined(variable: Variable): Variable {
    const [definition] = variable.defs;
    if (definition?.node.type !== 'ClassDeclaration') return variable;
    const { node } = definition;
    return getOrCreate(this.#classes, node, () => {
      const both = this.manager.getDeclaredVariables(node).filter(({ name }) => name === variable.name);
      const { name, defs, identifiers, scope } = both.find((one) => one.scope.block !== node) ?? variable;
      const references = both.flatMap((one) => one.references);
      references.sort((a, b) => a.identifier.range[0] - b.identifier.range[0]);
      return { name, defs, identifiers, scope, references };
    });
  }

  /** What an import, a declaration or a part of one declares. A function's parameters are not among them. */
  getDeclaredVariables(declaration: Node): Variable[] {
    const isParameter = ({ defs }: Variable): boolean => defs.every(({ type }) => (type as string) === 'Parameter');
    const variables = this.manager.getDeclaredVariables(declaration).filter((one) => !isParameter(one));
    return [...new Set(variables.map((one) => this.#joined(one)))];
  }

  /** Whether a function reads its `arguments`. An arrow function has none of its own. */
  readsArguments(owner: Node): boolean {
    return Boolean(this.manager.acquire(owner, true)?.set.get('arguments')?.references.length);
  }

  /** Whether any scope of the file declares a name. */
  declares(name: string): boolean {
    return this.manager.scopes.some(({ set }) => set.get(name)?.defs.length);
  }

  /** Whether the file uses a name that it does not declare. */
  usesGlobal(name: string): boolean {
    const { through = [], set } = this.manager.globalScope ?? {};
    const builtIn = set?.get(name);
    return (
      through.some(({ identifier }) => identifier.name === name) ||
      (builtIn?.defs.length === 0 && builtIn.references.length > 0)
    );
  }
}
