// Reads one function of a clean-up for all that it does to its arguments.
import type { TSESTree } from '@typescript-eslint/utils';
import { keyNameOf } from '../../../syntax/accesses.ts';
import { branchesOf, isEmptyLiteral, resultsOf, spreadPartsOf } from '../../../syntax/alternatives.ts';
import { bindingOf, declarationOf, valuesOf } from '../../../syntax/bindings.ts';
import { isRecursive } from '../../../syntax/callers.ts';
import { receiverOf } from '../../../syntax/calls.ts';
import { iterationOf } from '../../../syntax/iterations.ts';
import type { Node } from '../../../syntax/module.ts';
import { contains, dottedPath, isFunction, staticKey, unwrap, type FunctionNode } from '../../../syntax/nodes.ts';
import { someNode, walk } from '../../../syntax/walk.ts';
import { appendTo } from '../../../util/maps.ts';
import type { Frame } from '../../frame.ts';
import type { Origin } from '../../values/origin.ts';
import { valueOf } from '../flow-calls.ts';
import { possibleKeysOf } from '../loose-writes.ts';
import { changedMemberOf } from '../uses.ts';
import { Changes } from './changes.ts';
import { Parts, type Family, type Omission, type Write } from './parts.ts';
import type { Summary } from './summary.ts';

export class Reading implements Family {
  /** The index of the argument that the function gives back. Its own calls are read on the assumption that it does. */
  returned: number | undefined;
  /** On some path it gives something else in place of its argument. */
  hasReplacements = false;
  isIdentity = false;
  readonly #parts: Parts;
  readonly #changes: Changes;
  readonly #writes: Write[] = [];
  readonly #omissions: Omission[] = [];

  constructor(
    private readonly owner: FunctionNode,
    private readonly outer: Frame,
    private readonly summary: Summary,
  ) {
    this.#parts = new Parts(owner, outer.module, this);
    this.#changes = new Changes(this.#parts, outer);
  }

  run(): void {
    const { owner, summary } = this;
    const { module } = this.outer;
    this.#readResults();
    const assignments: TSESTree.Node[] = [];
    walk(owner.body, module, (node) => {
      if (node.type === 'CallExpression') this.#readCall(node);
      else if (node.type === 'Identifier') this.#parts.of(node);
      else if (changedMemberOf(node) !== node) assignments.push(node);
    });
    for (const node of assignments) if (!this.#parts.filling.has(node)) this.#readAssignment(node);
    for (const write of this.#writes) this.#addWrite(write);
    for (const omission of this.#omissions) {
      const key = omission.kind === 'rest' ? staticKey(omission.property) : undefined;
      appendTo(summary.tests, key, this.#changes.ofOmission(omission, this.#writes));
    }
  }

  write(write: Write): void {
    this.#writes.push(write);
  }

  omit(omission: Omission): void {
    this.#omissions.push(omission);
  }

  replace(node: Node, root: Origin): void {
    this.hasReplacements = true;
    if (isRecursive(this.owner, this.outer.module)) {
      this.summary.replacements.push((value) => this.#changes.reaches(node, root, value));
    }
  }

  returnedBy(callee: Node, argument: (index: number) => Origin | undefined): Origin | undefined {
    const target = valueOf(callee, this.outer);
    const reading = target?.kind === 'function' ? this.summary.read(target) : undefined;
    if (reading?.returned === undefined) return undefined;
    if (reading.hasReplacements && !isRecursive(reading.owner, reading.outer.module)) return undefined;
    const part = argument(reading.returned);
    if (part?.key !== undefined && !part.key.startsWith('[')) this.summary.visited.add(part.key);
    else if (part?.parent && !part.parent.parent) this.summary.visited.add(undefined);
    return part;
  }

  #readResults(): void {
    const parts = this.#parts;
    const results = resultsOf(this.owner, parts.module);
    const names = results.map((one) => bindingOf(one, parts.module));
    const named = this.owner.params.findIndex((parameter) => names.includes(parameter));
    this.isIdentity =
      named >= 0 && new Set(names).size === 1 && results.every((one) => valuesOf(one, parts.module).length === 0);
    this.returned = Math.max(named, 0);
    const root = parts.roots[this.returned];
    const others = results.filter((result) => parts.of(result) !== root);
    if (!root || others.length === results.length) {
      this.returned = undefined;
      // Its callers may do anything with a part that it hands out.
      if (results.some((result) => this.#mentionsPart(result))) this.summary.isWhole = false;
      return;
    }
    // `if (depth > 10) return {}` has nothing to do with the argument, which gets through on the other path.
    for (const other of others) if (this.#mentionsPart(guardedPartOf(other))) this.replace(other, root);
  }

  #mentionsPart(root: Node): boolean {
    return someNode([root], this.#parts.module, (node) => node.type === 'Identifier' && !!this.#parts.of(node));
  }

  #readAssignment(node: Node): void {
    const member = changedMemberOf(node);
    if (member.type !== 'MemberExpression' || (node.type === 'UnaryExpression' && node.operator !== 'delete')) return;
    const assignment = node.type === 'AssignmentExpression' ? node : undefined;
    const isDefault = assignment?.operator === '||=' || assignment?.operator === '??=';
    const value = assignment?.operator === '=' ? assignment.right : undefined;
    this.#writeTo(member.object, { key: member, value, node, isDefault });
  }

  #writeTo(object: Node, write: Omit<Write, 'holder'>): void {
    const holder = this.#parts.of(object);
    const isOwn = this.#isMadeHere(object);
    if (!holder && isOwn) return;
    // An object that is no known part may still be one, so a write to it counts.
    this.summary.isInPlace ||= !isOwn;
    this.write({ ...write, holder });
  }

  /** Whether a name stands only for objects and lists that the function creates. */
  #isMadeHere(expression: Node): boolean {
    const { module } = this.#parts;
    const declaration = declarationOf(unwrap(expression), module);
    if (!declaration || !contains(this.owner, declaration)) return false;
    if (bindingOf(unwrap(expression), module)?.parent?.type === 'RestElement') return true;
    const values = declaration.type === 'VariableDeclarator' ? valuesOf(expression, module).flatMap(branchesOf) : [];
    return (
      values.length > 0 &&
      values.every((one) => isEmptyLiteral(one) || /^(?:Object|Array|New)Expression$/.test(one.type))
    );
  }

  #readCall(call: TSESTree.CallExpression): void {
    const { summary, outer } = this;
    const { libraries } = outer.evaluation;
    const [first, ...others] = call.arguments;
    const changed = receiverOf(call, /^(?:push|unshift|splice|fill|pop|shift|sort|reverse)$/);
    if (changed) {
      this.#changeList(changed, call);
      return;
    }
    if (first && dottedPath(call.callee) === 'Object.assign') {
      for (const piece of unwrap(first).type === 'ObjectExpression' ? [] : others.flatMap(spreadPartsOf)) {
        if (piece.type === 'Property') this.#writeTo(first, { key: piece, value: piece.value, node: piece });
        else if (this.#parts.of(first) || !this.#isMadeHere(first)) summary.isWhole = false;
      }
      return;
    }
    const callback = iterationOf(call, outer.module)?.callback;
    const callee = unwrap(callback ?? call.callee);
    const isGivenNothing = !callback && call.arguments.every(({ type }) => type === 'Literal');
    if (isFunction(callee) || isGivenNothing || libraries.isLoggingCall?.(call, outer.module)) return;
    const target = valueOf(callee, outer);
    if (target?.kind === 'function') {
      if (!contains(this.owner, target.node) || target.node === this.owner || target.module !== outer.module) {
        summary.read(target);
      } else summary.isWhole = false;
    } else if (target?.kind === 'external') summary.isWhole &&= !libraries.isRewritingCall(call, outer.module);
    else if (declarationOf(callee, outer.module) === this.owner) summary.callsParameter = true;
    else if (callee.type !== 'MemberExpression' || callee.object.type === 'ThisExpression') summary.isWhole = false;
  }

  /** `schema.required.push(name)` changes what is under `required`. */
  #changeList(list: Node, call: TSESTree.CallExpression): void {
    const member = unwrap(list);
    const part = this.#parts.of(member);
    if (part && member.type === 'MemberExpression') {
      this.#writeTo(member.object, { key: member, value: undefined, node: call });
    } else if (part || !this.#isMadeHere(member)) this.summary.isWhole = false;
  }

  #addWrite(write: Write): void {
    const { summary } = this;
    const keys = possibleKeysOf(write.key, this.outer);
    const name = keyNameOf(write.key);
    const source = name && this.#parts.enumerationOfKey(name)?.source;
    const isDeletion = write.node.type === 'UnaryExpression';
    // Any other key may be a new one, or that of another entry.
    const isExisting = !!source && !!write.holder && this.#parts.of(source) === write.holder;
    const test = this.#changes.ofWrite(write);
    if (!keys && test && !isDeletion && !isExisting) summary.isWhole = false;
    for (const key of keys ?? [undefined]) {
      if (test) appendTo(summary.tests, key, test);
      if (key !== undefined && !isDeletion) summary.additions.push([key, () => this.#changes.mayAdd(write, key)]);
    }
  }
}

/** A result with the `if` or `?:` that it stands under. */
function guardedPartOf(result: Node): Node {
  let node = result;
  while (node.parent && !isFunction(node.parent) && !/^(?:If|Conditional|Switch)/.test(node.type)) node = node.parent;
  return node;
}
