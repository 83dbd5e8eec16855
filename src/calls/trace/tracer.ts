// Follows a value forwards through variables, containers and the project's functions, in the code that a scenario reaches.
// Whatever is not understood loses the value, so a value that is not lost has been seen in every use.
import type { TSESTree } from '@typescript-eslint/utils';
import { descend, evaluate, frameAround, isIndex, ITEM, type Frame, type ProgramPoint } from '../../evaluate/index.ts';
import { isLogging } from '../../heuristics/logging-calls.ts';
import { isBinding } from '../../syntax/access-paths.ts';
import { assignedTo, bindingOf } from '../../syntax/bindings.ts';
import { callOf, isCall, receiverOf, type Call } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import { ITERATING_METHODS, PICKING_METHODS, SELECTING_METHODS } from '../../syntax/iterations.ts';
import { variableOf, type Node } from '../../syntax/module.ts';
import { isFunction, nameOf, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { mapUnder } from '../../util/maps.ts';
import { calleesOf, callsReceiving, recursionOf } from './callees.ts';
import { indexIn, isFreshValue, isSentBack, itemOf, type Held } from './held.ts';
import { isSameKey, readersFor } from './readers.ts';
import { returnsIn } from './results.ts';
import type { Scenario } from './scenario.ts';

/** `unknown`: code that is not read gets it. `kept`: it is stored, yielded or returned to who knows whom. */
export type Loss = 'unknown' | 'kept';

const INSERTING = /^(?:push|unshift|add)$/;
/** Methods of a list or a `Map` that hand none of its items out. */
const KEEPING_ITEMS = /^(?:push|unshift|add|set|has|includes|indexOf|delete|clear|keys|reduce)$/;
const HANDING_BACK = /^(?:Promise\.(?:all|resolve)|Object\.freeze|Array\.from|Set|structuredClone)$/;
const ONLY_TESTING = /^(?:Array\.isArray|Boolean|Object\.keys)$/;

/** What was found beyond each step that led to nothing particular to one call, such as a trip into a logger. */
export type Detours<Event> = Map<Frame, Map<Node, Map<string, readonly Event[]>>>;

export abstract class Tracer<H extends Held, Event> {
  readonly events: Event[] = [];
  /** What this trace may still spend of its scenario's budget. */
  protected steps = Infinity;
  /** For each step: whether it is over, and has led to nothing particular to this call. */
  readonly #seen = new Map<Frame, Map<Node, Map<string, boolean>>>();

  /** The tracers of all calls of one dispatcher share their detours, so the code that runs for every tool is traced once. */
  constructor(
    readonly scenario: Scenario,
    private readonly detours?: Detours<Event>,
  ) {}

  /** Deals with an expression that is the value itself. False leaves it to be followed like any other. */
  protected abstract meet(at: ProgramPoint, parent: Node, held: H): boolean;
  /** A pattern takes the value itself apart. */
  protected abstract takeApart(pattern: TSESTree.ObjectPattern | TSESTree.ArrayPattern, frame: Frame, held: H): void;
  protected abstract lost(at: ProgramPoint, held: H, loss: Loss): void;
  /** The value goes into the conversation, in a message or a result. */
  protected abstract sendBack(at: ProgramPoint, held: H): void;
  /** Tells apart the ways of holding the value, besides its keys. */
  protected abstract stateOf(held: H): string;

  /** A list that has the value is asked whether it has something, as in `names.includes('finish')`. */
  protected searched?(call: Call, frame: Frame, item: H): void;

  /** The predicate of a `filter`, a `find` or a `some` gets the value. */
  protected test(predicate: Frame, item: H): void {
    this.bindArgument(predicate, '0', item);
  }

  protected lose(at: ProgramPoint, held: H, loss: Loss): void {
    if (!held.isReply) this.lost(at, held, loss);
  }

  /** Starts at an expression or a binding. */
  start(at: ProgramPoint, held: H): void {
    if (isBinding(at.node, at.module)) this.bind(at, held);
    else this.follow(at, held);
  }

  #visit(at: ProgramPoint, held: H, step: () => void): void {
    const state = `${this.stateOf(held)} ${held.under.join()}`;
    const { scenario, events, detours } = this;
    const seen = statesAt(this.#seen, at);
    if (seen.has(state)) {
      if (!seen.get(state)) scenario.differences += 1;
      return;
    }
    const general = detours && scenario.generalOf(at.frame);
    const known = general && statesAt(detours, general.at(at.node));
    const found = known?.get(state);
    seen.set(state, found !== undefined);
    if (found) {
      for (const event of found) events.push(event);
      return;
    }
    const [start, { differences }] = [events.length, scenario];
    const isWorthIt = --this.steps >= 0 && scenario.spend();
    // Another call may have the steps for it.
    if (!isWorthIt) scenario.differences += 1;
    const isAffordable = isWorthIt && held.under.length <= MOST_KEYS;
    if (!isAffordable || !descend(() => (step(), true))) this.lost(at, held, 'unknown');
    if (scenario.differences !== differences) return;
    seen.set(state, true);
    known?.set(state, [...new Set(events.slice(start))]);
  }

  protected follow({ node, frame }: ProgramPoint, held: H): void {
    const at = frame.at(unwrap(node));
    const outer = withWrappers(node);
    const { parent } = outer;
    if (!parent) return;
    this.#visit(at, held, () => {
      if (held.under.length > 0 || !this.meet(at, parent, held)) this.#advance(at, outer, parent, held);
    });
  }

  #advance(at: ProgramPoint, outer: Node, parent: Node, held: H): void {
    const { frame } = at;
    const above = frame.at(parent);
    switch (parent.type) {
      case 'ConditionalExpression':
        if (parent.test !== outer) this.follow(above, held);
        break;
      case 'LogicalExpression':
        if (parent.operator !== '&&' || parent.right === outer) this.follow(above, held);
        break;
      case 'VariableDeclarator':
        this.bind(frame.at(parent.id), held);
        break;
      case 'AssignmentPattern':
      case 'AssignmentExpression':
        if (parent.right !== outer) break;
        this.bind(frame.at(parent.left), held);
        if (parent.type === 'AssignmentExpression') this.follow(above, held);
        break;
      case 'MemberExpression':
        if (parent.object === outer) this.#read(parent, frame, held);
        break;
      case 'Property':
        if (parent.value === outer) this.#wrap(frame.at(parent.parent), staticKey(parent), held);
        break;
      case 'ArrayExpression':
        this.#wrap(above, indexIn(parent.elements, outer), held);
        break;
      case 'SpreadElement':
        this.#spread(parent, frame, held);
        break;
      case 'ForOfStatement':
        if (parent.right === outer) this.bind(this.scenario.frameAt(parent.left, frame).at(parent.left), itemOf(held));
        break;
      case 'CallExpression':
      case 'NewExpression':
        if (parent.callee !== outer) this.pass(parent, indexIn(parent.arguments, outer), at, held);
        break;
      case 'ReturnStatement':
      case 'ArrowFunctionExpression':
        this.handBack(at, held);
        break;
      case 'YieldExpression':
      case 'PropertyDefinition':
      case 'JSXExpressionContainer':
      case 'JSXSpreadAttribute':
      case 'ExportDefaultDeclaration':
        this.lose(at, held, 'kept');
        break;
      case 'TemplateLiteral':
        if (parent.parent.type === 'TaggedTemplateExpression') this.lose(at, held, 'unknown');
        break;
      default:
    }
  }

  /** A binding, a pattern or the target of an assignment receives the value. */
  protected bind({ node: target, frame }: ProgramPoint, held: H): void {
    const node = unwrap(target);
    const at = frame.at(node);
    const inner = (part: Node): ProgramPoint => frame.at(part);
    this.#visit(at, held, () => {
      if (node.type === 'Identifier') this.#bindName(node, frame, held);
      else if (node.type === 'AssignmentPattern') this.bind(inner(node.left), held);
      else if (node.type === 'VariableDeclaration') this.bind(inner(node.declarations[0].id), held);
      else if (node.type === 'MemberExpression') this.store(node, frame, held);
      else if (node.type === 'ObjectPattern' || node.type === 'ArrayPattern') this.#destructure(node, frame, held);
      else this.lose(at, held, 'kept');
    });
  }

  #bindName(name: TSESTree.Identifier, frame: Frame, held: H): void {
    const variable = variableOf(frame.module, name);
    const isExported = variable?.defs[0]?.parent?.parent.type === 'ExportNamedDeclaration';
    if (!variable || isExported) this.lose(frame.at(name), held, 'kept');
    if (variable) this.followReaders(name, frameAround(variable.scope.block, frame), held);
  }

  protected followReaders(target: Node, home: Frame, held: H): void {
    for (const reader of this.scenario.reached(readersFor(target, held.under[0], home.module), home)) {
      this.follow(reader, held);
    }
  }

  #destructure(pattern: TSESTree.ObjectPattern | TSESTree.ArrayPattern, frame: Frame, held: H): void {
    const [key] = held.under;
    if (key === undefined) {
      this.takeApart(pattern, frame, held);
      return;
    }
    const parts = pattern.type === 'ObjectPattern' ? pattern.properties : pattern.elements;
    for (const [index, part] of parts.entries()) {
      if (part?.type === 'RestElement') this.bind(frame.at(part.argument), held);
      else if (part && isSameKey(part.type === 'Property' ? (staticKey(part) ?? key) : String(index), key)) {
        this.take(frame.at(part.type === 'Property' ? part.value : part), itemOf(held), true);
        if (key !== ITEM) break;
      }
    }
  }

  /** A member or a part of a pattern takes something out of what holds the value. */
  protected take(at: ProgramPoint, held: H, isPattern: boolean): void {
    if (isPattern) this.bind(at, held);
    else this.follow(at, held);
  }

  #read(member: TSESTree.MemberExpression, frame: Frame, held: H): void {
    const [key = ''] = held.under;
    const read = staticKey(member);
    const call = callOf(member);
    if (call && read !== undefined) this.#callMethod(frame.at(call), read, held);
    else if (!assignedTo(member) && isSameKey(read ?? key, key)) this.take(frame.at(member), itemOf(held), false);
  }

  #callMethod(at: ProgramPoint, method: string, held: H): void {
    const { node, frame } = at;
    const [key = ''] = held.under;
    if (!isCall(node)) return;
    if (key !== ITEM && !isIndex(key)) {
      // Through `this`, a method of the project reaches what its object holds.
      if (calleesOf(node, frame).frames.length > 0) this.lose(at, held, 'kept');
      return;
    }
    if (/^(?:includes|indexOf|has)$/.test(method)) {
      this.scenario.vary(node);
      this.searched?.(node, frame, itemOf(held));
    }
    const isKept = this.#iterate(node, frame, method, itemOf(held));
    const items = { ...held, under: [ITEM, ...held.under.slice(1)], isReply: held.isReply && method !== 'filter' };
    if (!isKept) return;
    if (PICKING_METHODS.has(method) || method === 'get') this.take(at, itemOf(held), false);
    else if (SELECTING_METHODS.has(method) || method === 'concat') this.follow(at, items);
    else if (method === 'entries') this.follow(at, { ...items, under: [ITEM, '1', ...held.under.slice(1)] });
    else if (!ITERATING_METHODS.has(method) && !KEEPING_ITEMS.test(method)) this.lose(at, held, 'unknown');
  }

  /** Gives a list method's callback the item, and tells whether the method may hand it on. */
  #iterate(call: Call, frame: Frame, method: string, item: H): boolean {
    const [callback] = call.arguments;
    if (!callback || (!ITERATING_METHODS.has(method) && method !== 'reduce')) return true;
    const target = evaluate(callback, frame);
    if (target.kind !== 'function') {
      if (method === 'map' || method === 'forEach') this.lose(frame.at(call), item, 'unknown');
      return true;
    }
    const inner = this.scenario.frameAt(target.node.body, target.closure);
    if (/^(?:map|flatMap|forEach|reduce)$/.test(method)) {
      this.bindArgument(inner, method === 'reduce' ? '1' : '0', item);
      return true;
    }
    this.test(inner, item);
    return returnsIn(this.scenario, inner).some((result) => !this.#isFalse(result));
  }

  #isFalse(at: ProgramPoint): boolean {
    const node = unwrap(at.node);
    return node.type === 'Literal' ? node.value === false : this.scenario.truthOf(at) === false;
  }

  #wrap(literal: ProgramPoint, key: string | undefined, held: H): void {
    if (isSentBack(literal.node)) this.sendBack(literal, held);
    else if (key === undefined) this.lose(literal, held, 'kept');
    else this.follow(literal, { ...held, under: [key, ...held.under] });
  }

  #spread({ parent, argument }: TSESTree.SpreadElement, frame: Frame, held: H): void {
    const [key = ITEM, ...rest] = held.under;
    if (parent.type === 'ObjectExpression') {
      if (isSentBack(parent)) this.sendBack(frame.at(parent), held);
      else this.follow(frame.at(parent), held);
    } else if (parent.type === 'ArrayExpression') {
      this.follow(frame.at(parent), { ...held, under: [ITEM, ...rest] });
    } else {
      const start = indexIn(parent.arguments, argument.parent);
      const position = key === ITEM || start === ITEM ? ITEM : String(Number(start) + Number(key));
      this.pass(parent, position, frame.at(argument), { ...held, under: rest });
    }
  }

  /** `holder.key = value`, after which the holder has it. */
  protected store(member: TSESTree.MemberExpression, frame: Frame, held: H): void {
    if (member.object.type === 'ThisExpression') {
      this.lose(frame.at(member), held, 'kept');
      this.followReaders(member, frame, held);
    } else this.insert(frame.at(member.object), staticKey(member) ?? ITEM, held);
  }

  protected insert(holder: ProgramPoint, key: string, held: H): void {
    const node = unwrap(holder.node);
    const binding = bindingOf(node, holder.module);
    // Any other holder has more names, under which it is not followed.
    const isFresh = binding?.parent?.type === 'VariableDeclarator' && isFreshValue(binding.parent.init);
    if (!isFresh) this.lose(holder, held, 'kept');
    if (binding ?? node.type === 'MemberExpression') this.bind(holder, { ...held, under: [key, ...held.under] });
  }

  /** The value is an argument, at a position that may not be known. */
  protected pass(call: Call, position: string, argument: ProgramPoint, held: H): void {
    const { frame, module } = argument;
    const at = frame.at(call);
    const global = globalPathOf(call.callee, module) ?? '';
    const list = receiverOf(call, INSERTING) ?? (position === '1' ? receiverOf(call, /^set$/) : undefined);
    if (isLogging(call, module) || ONLY_TESTING.test(global)) return;
    if (HANDING_BACK.test(global)) {
      this.follow(at, held);
      return;
    }
    const callees = calleesOf(call, frame);
    if (callees.frames.some((callee) => !this.scenario.generalOf(callee))) this.scenario.differences += 1;
    for (const callee of callees.frames) this.enter(callee, position, held);
    if (callees.isComplete || this.scenario.resolved.has(call)) return;
    if (list) this.insert(frame.at(list), ITEM, held);
    else this.lose(at, held, 'unknown');
  }

  protected enter(callee: Frame, position: string, held: H): void {
    if (recursionOf(callee) < MOST_RECURSION) this.bindArgument(callee, position, held);
  }

  /** The value is an argument of the function that a frame runs. */
  bindArgument(frame: Frame, position: string, held: H): void {
    const { scope, module } = frame;
    if (!isFunction(scope)) return;
    if (module.scopes.readsArguments(scope)) {
      this.lose(frame.at(scope), held, 'unknown');
    }
    const parameters = scope.params.filter((one) => nameOf(one) !== 'this');
    for (const [index, parameter] of parameters.entries()) {
      if (parameter.type !== 'RestElement') {
        if (position === ITEM) this.bind(frame.at(parameter), held);
        else if (position === String(index)) this.take(frame.at(parameter), held, true);
      } else if (position === ITEM || Number(position) >= index) {
        const key = position === ITEM ? ITEM : String(Number(position) - index);
        this.bind(frame.at(parameter.argument), { ...held, under: [key, ...held.under] });
      }
    }
  }

  /** The value is returned. */
  protected handBack(at: ProgramPoint, held: H): void {
    const { calls, isComplete } = callsReceiving(at, this.scenario, held.isReply !== true);
    for (const { call, isItem } of calls) {
      if (isItem) this.follow(call, { ...held, under: [ITEM, ...held.under] });
      else this.take(call, held, false);
    }
    if (!isComplete) this.lose(at, held, 'kept');
  }
}

function statesAt<T>(all: Map<Frame, Map<Node, Map<string, T>>>, { node, frame }: ProgramPoint): Map<string, T> {
  return mapUnder(mapUnder(all, frame), node);
}

/** A value that is stored in what holds it would gain keys without end. */
const MOST_KEYS = 6;
const MOST_RECURSION = 2;
