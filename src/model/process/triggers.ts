// What makes a function or a file run. A function is followed by syntax through variables, objects, classes and exports
// to its calls, and a file is parsed only when the search gets to it.
import type { TSESTree } from '@typescript-eslint/utils';
import { definesCommand } from '../../heuristics/launch-modes.ts';
import type { ProjectView } from '../../project/view.ts';
import { declarationOf, readersOf } from '../../syntax/bindings.ts';
import { callOf, type Call } from '../../syntax/calls.ts';
import { thisExpressionsOf, thisHolderOf } from '../../syntax/classes.ts';
import { exportedName, isExports } from '../../syntax/imports.ts';
import { variableOf, type Module, type Node, type Place } from '../../syntax/module.ts';
import { functionAround, isClass, isFunction, staticKey, withWrappers, type ClassNode } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import { isErased, linksTo } from './links.ts';

export interface Trigger extends Place {
  /**
   * - `runs`: it is called or imported here.
   * - `handed`: it is given to code that is not followed, or picked by an unknown key.
   * - `held`: something that holds it is given away, such as the instance of a method.
   */
  readonly kind: 'runs' | 'handed' | 'held';
}

export interface Surroundings {
  readonly view: ProjectView;
  importersOf(file: string, exported: string | undefined): readonly string[];
  /** Takes a step from the budget, and tells whether there was one. */
  spend(): boolean;
}

/** The steps from a value to the run of the function that is followed. From a class to its method: `()`, `start`, `()`. */
type Route = readonly string[];
type Triggers = Generator<Trigger, void, undefined>;

const CALL = '()';
/** Any step: to an item of a list, or into what a wrapper gives. */
const ITEM = '[]';
const LONGEST_ROUTE = 8;
/** Variables, members and exports that are followed inside each other. */
const MOST_DEPTH = 40;

/** `body` is a function, a class's field or a program. */
export function* triggersOf({ node: body, module }: Place, around: Surroundings): Triggers {
  const search = new Search(around);
  if (body.type === 'PropertyDefinition') yield* search.value(body.parent.parent, module, [CALL]);
  else if (body.type !== 'Program') yield* search.value(body, module, [CALL]);
  else for (const link of search.links(module)) if (!isErased(link.node, link.module)) yield { ...link, kind: 'runs' };
}

class Search {
  readonly #seen = new Map<object, Set<string>>();
  #depth = 0;

  constructor(private readonly around: Surroundings) {}

  *links({ path }: Module, exported?: string): Generator<Place, void> {
    const { view } = this.around;
    for (const file of this.around.importersOf(path, exported)) {
      const module = view.load(file);
      if (module) for (const node of linksTo(path, module, view)) yield { node, module };
    }
  }

  /** Follows what an expression or a declaration gives. */
  *value(node: Node, module: Module, route: Route): Triggers {
    if (route.length > LONGEST_ROUTE || !this.around.spend()) return;
    if (route.length === 0) return yield { node, module, kind: 'runs' };
    const outer = withWrappers(node);
    const { parent } = outer;
    const given: Trigger = { node: outer, module, kind: route.length === 1 ? 'handed' : 'held' };
    if (isClass(node) && node.decorators.length > 0) yield given;
    if ((isFunction(node) || isClass(node)) && node.id) yield* this.#binding(node.id, module, route);
    switch (parent?.type) {
      case 'CallExpression':
      case 'NewExpression':
        if (parent.callee === outer) {
          if (route[0] === CALL) yield* this.value(parent, module, route.slice(1));
          else if (route[0] === ITEM) yield { ...given, kind: route.length > 2 ? 'held' : 'handed' };
        } else if (isWrapping(parent, module)) {
          yield* this.value(parent, module, route[0] === ITEM ? route : [ITEM, ...route]);
        } else yield given;
        return;
      case 'MemberExpression':
        if (parent.object === outer) yield* this.#member(parent, module, route);
        return;
      case 'VariableDeclarator':
        return yield* this.#binding(parent.id, module, route);
      case 'AssignmentExpression':
        if (parent.right === outer) yield* this.#assigned(parent, given, route);
        return;
      case 'Property':
      case 'MethodDefinition':
      case 'PropertyDefinition':
        if (parent.value === outer) yield* this.#entry(parent, given, route);
        return;
      case 'ArrayExpression':
        return yield* this.value(parent, module, route[0] === ITEM ? route : [ITEM, ...route]);
      case 'SpreadElement':
        return yield* this.value(parent.parent.type.endsWith('CallExpression') ? parent : parent.parent, module, route);
      case 'ConditionalExpression':
      case 'LogicalExpression':
        if (!('test' in parent) || parent.test !== outer) yield* this.value(parent, module, route);
        return;
      case 'ReturnStatement':
      case 'ArrowFunctionExpression': {
        const owner = functionAround(outer);
        if (owner) yield* this.#once(owner, route, () => this.value(owner, module, [CALL, ...route]));
        return;
      }
      case 'ClassDeclaration':
      case 'ClassExpression':
        // A subclass has the methods of its base.
        if (route[0] === CALL) yield* this.#ofClass(parent, false, module, route.slice(1));
        else yield* this.#ofClass(parent, true, module, route);
        return;
      case 'ExportDefaultDeclaration':
        return yield* this.#exported(module, ['default', ...route]);
      case 'ExportSpecifier':
        return yield* this.#exported(module, [exportedName(parent.exported), ...route]);
      case 'AssignmentPattern':
      case 'ForOfStatement':
      case 'Decorator':
        return yield given;
      default:
    }
  }

  *#once(subject: object, route: Route, follow: () => Triggers): Triggers {
    const routes = getOrCreate(this.#seen, subject, () => new Set());
    const key = route.join('\0');
    if (routes.has(key) || this.#depth >= MOST_DEPTH) return;
    routes.add(key);
    this.#depth += 1;
    yield* follow();
    this.#depth -= 1;
  }

  *#member(access: TSESTree.MemberExpression, module: Module, route: Route): Triggers {
    const key = staticKey(access);
    const call = callOf(access);
    const [next, ...rest] = route;
    const [callback] = key === 'then' ? (call?.arguments ?? []) : [];
    const parameter = callback && isFunction(callback) ? callback.params[0] : undefined;
    if (key === next) yield* this.value(access, module, rest);
    else if (parameter) yield* this.#binding(parameter, module, route);
    else if (key === undefined || next === ITEM) {
      yield { node: access, module, kind: rest.length > 1 && next === ITEM ? 'held' : 'handed' };
    } else if (call && next === CALL && key === 'bind') yield* this.value(call, module, route);
    else if (call && next === CALL && (key === 'call' || key === 'apply')) yield* this.value(call, module, rest);
  }

  *#binding(target: Node, module: Module, route: Route): Triggers {
    if (target.type === 'AssignmentPattern') return yield* this.#binding(target.left, module, route);
    if (target.type === 'ArrayPattern') return yield { node: target, module, kind: 'held' };
    for (const property of target.type === 'ObjectPattern' ? target.properties : []) {
      if (property.type === 'RestElement') yield* this.#binding(property.argument, module, route);
      else if (staticKey(property) === route[0]) yield* this.#binding(property.value, module, route.slice(1));
    }
    const variable = target.type === 'Identifier' ? variableOf(module, target) : undefined;
    if (variable) yield* this.#once(variable, route, () => this.#readers(target, module, route));
  }

  *#readers(name: Node, module: Module, route: Route): Triggers {
    if (name.type !== 'Identifier') return;
    for (const reader of readersOf(name, module)) yield* this.value(reader, module, route);
    const declaration = declarationOf(name, module);
    const statement = declaration?.type === 'VariableDeclarator' ? declaration.parent : declaration;
    if (statement?.parent?.type === 'ExportNamedDeclaration') yield* this.#exported(module, [name.name, ...route]);
  }

  *#assigned({ left, right }: TSESTree.AssignmentExpression, given: Trigger, route: Route): Triggers {
    const { module } = given;
    const key = staticKey(left);
    const owner = left.type === 'MemberExpression' ? left.object : undefined;
    const holder = owner?.type === 'ThisExpression' ? thisHolderOf(right) : undefined;
    if (isExports(left) || (owner && key && isExports(owner))) {
      const exported = isExports(left) || !key ? route : [key, ...route];
      yield* this.#exported(module, exported);
      yield* this.#exported(module, ['default', ...exported]);
    } else if (holder && holder.type !== 'Property' && key) {
      yield* this.#ofClass(holder.parent.parent, holder.static, module, [key, ...route]);
    } else if (owner) yield given;
    else yield* this.#binding(left, module, route);
  }

  *#entry(
    entry: TSESTree.Property | TSESTree.MethodDefinition | TSESTree.PropertyDefinition,
    given: Trigger,
    route: Route,
  ): Triggers {
    const { module } = given;
    const kind = 'kind' in entry ? entry.kind : undefined;
    const inner = [staticKey(entry) ?? ITEM, ...(kind === 'get' || kind === 'set' ? route.slice(1) : route)];
    if (entry.type === 'Property') {
      for (const self of thisExpressionsOf(entry.parent, module)) {
        yield* this.#once(self, inner, () => this.value(self, module, inner));
      }
      return yield* this.value(entry.parent, module, inner);
    }
    const owner = entry.parent.parent;
    if (kind === 'constructor') return yield* this.value(owner, module, route);
    // A decorator gives the method to a framework.
    if (entry.decorators.length > 0) yield { node: owner, module, kind: 'handed' };
    yield* this.#ofClass(owner, entry.static, module, inner);
  }

  /** Follows a class, or its instances. */
  #ofClass(owner: ClassNode, isStatic: boolean, module: Module, route: Route): Triggers {
    const whole = isStatic ? route : [CALL, ...route];
    return this.#once(owner, whole, () => this.#selves(owner, isStatic, module, route));
  }

  *#selves(owner: ClassNode, isStatic: boolean, module: Module, route: Route): Triggers {
    const selves = route.length > 0 ? thisExpressionsOf(owner, module, isStatic) : [];
    for (const self of selves) if (staticKey(self.parent) === route[0]) yield* this.value(self, module, route);
    yield* this.value(owner, module, isStatic ? route : [CALL, ...route]);
    // `use(this)` and `this[key]` tell least, so they come last.
    for (const self of selves) {
      if (staticKey(self.parent) === undefined || self.parent.type === 'Property') {
        yield* this.value(self, module, route);
      }
    }
    // The base class may call a method that this one overrides.
    if (owner.superClass && !isStatic && route.length > 0) {
      for (const creation of new Search(this.around).value(owner, module, [CALL])) yield { ...creation, kind: 'held' };
    }
  }

  /** Follows a file's exports, taken as one object. */
  #exported(module: Module, route: Route): Triggers {
    return this.#once(module, route, () => this.#imported(module, route));
  }

  *#imported(home: Module, route: Route): Triggers {
    const [name = '', ...rest] = route;
    for (const { node: link, module } of this.links(home, name === CALL || name === ITEM ? undefined : name)) {
      if (link.type === 'ImportDeclaration') {
        for (const one of link.specifiers) {
          const imported = one.type === 'ImportSpecifier' ? exportedName(one.imported) : 'default';
          if (one.type === 'ImportNamespaceSpecifier') yield* this.#binding(one.local, module, route);
          else if (imported === name) yield* this.#binding(one.local, module, rest);
        }
      } else if (link.type === 'ExportNamedDeclaration') {
        for (const { local, exported } of link.specifiers) {
          if (exportedName(local) === name) yield* this.#exported(module, [exportedName(exported), ...rest]);
        }
      } else if (link.type !== 'ExportAllDeclaration') yield* this.value(link, module, route);
      else if (link.exported) yield* this.#exported(module, [exportedName(link.exported), ...route]);
      else if (name !== 'default') yield* this.#exported(module, route);
    }
  }
}

/** `const seed = withRetries(() => …)` at the top of a file runs only once `seed` is used. */
function isWrapping(call: Call, module: Module): boolean {
  const { callee, parent } = call;
  const isKept = call.type === 'CallExpression' && parent.type === 'VariableDeclarator' && !functionAround(call);
  return isKept && callee.type === 'Identifier' && !!variableOf(module, callee) && !definesCommand(call);
}
