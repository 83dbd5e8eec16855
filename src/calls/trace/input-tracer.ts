// Follows the input of a call, to find which of its keys are read and whether it is ever used as a whole.
import type { TSESTree } from '@typescript-eslint/utils';
import {
  candidatesOf,
  evaluate,
  frameAround,
  stringOf,
  type Frame,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { isLogged, isLogging } from '../../heuristics/logging-calls.ts';
import type { ParsedShape } from '../../schema/libraries/library.ts';
import { parsedShapeOf, parseOf } from '../../schema/libraries/parses.ts';
import { isEquality } from '../../syntax/access-paths.ts';
import { assignedTo, readersOf } from '../../syntax/bindings.ts';
import { callOf, isCall, type Call } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import { importedAs } from '../../syntax/imports.ts';
import { variableOf, type Module, type Node, type Place } from '../../syntax/module.ts';
import { staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { calleesOf } from './callees.ts';
import type { Held } from './held.ts';
import { readersFor } from './readers.ts';
import { nearValueOf, trailOf, type Scenario } from './scenario.ts';
import { Tracer, type Detours, type Loss } from './tracer.ts';

export interface HeldInput extends Held {
  /** It is a text made of the input. That is harmless only if it ends in a log. */
  readonly isText?: boolean;
  /** It may have more keys, or other values, than Claude has sent. */
  readonly isCopy?: boolean;
  /** The schema whose parse it comes from. */
  readonly parsed?: ParsedShape | undefined;
  /** It has been in the tool's own code, and not only in what runs for every call. */
  readonly isOwn?: boolean;
}

export interface Read {
  readonly kind: 'read';
  readonly key: string;
  /** The member expression, the property of a pattern, or the test `'key' in input`. */
  readonly at: ProgramPoint;
  /** Where the key is written. */
  readonly label: Place;
  readonly held: HeldInput;
}

export interface InputEscape {
  readonly kind: 'escape';
  readonly at: ProgramPoint;
  readonly how: Loss | 'spread' | 'serialised' | 'computed';
  readonly isOwn: boolean;
}

export type InputEvent =
  | Read
  | InputEscape
  | { readonly kind: 'settled'; readonly key: string }
  | { readonly kind: 'mention'; readonly at: ProgramPoint };

/**
 * Once a handler's input has escaped, no parameter counts as unread, and only the reads near at hand matter. A recursive
 * `redact(input)` would cost each of 500 tools its whole budget.
 */
const STEPS_AFTER_ESCAPE = 60;

/** Is settled where the program sets keys that are not known: `input[key] = fallback`, `Object.assign(input, more)`. */
export const ANY_KEY = '*';

const TO_TEXT = /^(?:JSON\.stringify|String)$/;
const KEEPS_TEXT =
  /^(?:VariableDeclarator|Property|ReturnStatement|(?:Call|Conditional|Logical|Array|Assignment|ArrowFunction)Expression)$/;

export class InputTracer extends Tracer<HeldInput, InputEvent> {
  constructor(
    scenario: Scenario,
    /** Whether a point is in the tool's own code. */
    readonly isOwn: (at: ProgramPoint) => boolean,
    detours?: Detours<InputEvent>,
  ) {
    super(scenario, detours);
  }

  get reads(): Read[] {
    return this.events.filter((event) => event.kind === 'read');
  }

  get escapes(): InputEscape[] {
    return this.events.filter((event) => event.kind === 'escape');
  }

  /** The keys that the program sets, and those that a schema makes use of. */
  get settled(): Set<string> {
    return new Set(this.events.flatMap((event) => (event.kind === 'settled' ? event.key : [])));
  }

  /** Where the input itself stands, apart from logs. */
  get mentions(): ProgramPoint[] {
    return this.events.flatMap((event) => (event.kind === 'mention' ? event.at : []));
  }

  protected stateOf({ isText, isCopy, parsed, isOwn }: HeldInput): string {
    return [isText, isCopy, parsed, isOwn].map((one) => (one ? 1 : 0)).join('');
  }

  protected lost(at: ProgramPoint, held: HeldInput, how: InputEscape['how']): void {
    // `console.log(redact(input))` is a log, but `console.log(dispatch(name, input))` runs the tool.
    if (trailOf(at).some((one) => isLogged(one) && (one === at || this.isOwn(one)))) return;
    const isOwn = held.isOwn === true || this.isOwn(at);
    this.events.push({ kind: 'escape', at, how: held.isText ? 'serialised' : how, isOwn });
    if (isOwn) this.steps = Math.min(this.steps, STEPS_AFTER_ESCAPE);
  }

  protected sendBack(at: ProgramPoint, held: HeldInput): void {
    if (held.isOwn) this.lost(at, held, 'serialised');
  }

  protected override follow(at: ProgramPoint, held: HeldInput): void {
    const isOwn = held.isOwn === true || (!held.isReply && this.isOwn(at));
    if (isOwn) this.scenario.differences += 1;
    super.follow(at, isOwn ? { ...held, isOwn } : held);
  }

  /** The input as it comes out of a parse. Undefined if it is not known what becomes of its keys. */
  parsedBy(schema: Value, held: HeldInput): HeldInput | undefined {
    const parsed = parsedShapeOf(schema);
    if (!parsed || parsed.isTransformed) return undefined;
    for (const [key, { isActedOn }] of parsed.keys) if (isActedOn !== false) this.events.push({ kind: 'settled', key });
    return { ...held, parsed };
  }

  protected takeApart(pattern: TSESTree.ObjectPattern | TSESTree.ArrayPattern, frame: Frame, held: HeldInput): void {
    this.events.push({ kind: 'mention', at: frame.at(pattern) });
    // Which of its names are read depends on the branch.
    this.scenario.vary(pattern);
    if (pattern.type === 'ArrayPattern' || held.isText) {
      this.lost(frame.at(pattern), held, 'computed');
      return;
    }
    for (const property of pattern.properties) {
      const at = frame.at(property);
      if (property.type === 'Property') this.#readKey(property.key, staticKey(property), at, held);
      else {
        if (readersOf(property.argument, frame.module).length > 0) this.#noteCopy(at, held);
        this.bind(frame.at(property.argument), { ...held, isCopy: true });
      }
    }
  }

  /** What a dispatcher adds to every input is followed. A handler's own copy is nearly always sent on. */
  #noteCopy(at: ProgramPoint, held: HeldInput): void {
    if (held.isOwn === true || this.isOwn(at)) this.lost(at, held, 'spread');
  }

  protected meet(at: ProgramPoint, parent: Node, held: HeldInput): boolean {
    const above = at.frame.at(parent);
    const outer = withWrappers(at.node);
    const isConcatenation = parent.type === 'BinaryExpression' && parent.operator === '+';
    if (isConcatenation || (parent.type === 'TemplateLiteral' && parent.parent.type !== 'TaggedTemplateExpression')) {
      this.follow(above, { ...held, isText: true });
      return true;
    }
    if (held.isText) {
      if (parent.type === 'MemberExpression' && parent.object === outer) {
        this.follow(at.frame.at(callOf(parent) ?? parent), held);
      } else if (KEEPS_TEXT.test(parent.type)) return false;
      else if (parent.type !== 'BinaryExpression' || isEquality(parent)) this.lost(at, held, 'serialised');
      return true;
    }
    if (!isCall(parent) || !isLogging(parent, at.module)) this.events.push({ kind: 'mention', at: at });
    switch (parent.type) {
      case 'MemberExpression':
        if (parent.object === outer) this.#read(parent, at.frame, held);
        return true;
      case 'BinaryExpression':
        if (parent.operator === 'in' && parent.right === outer) this.#readKey(parent.left, undefined, above, held);
        return true;
      case 'ForInStatement':
      case 'ForOfStatement':
      case 'ThrowStatement':
        this.lost(at, held, 'computed');
        return true;
      case 'SpreadElement':
        if (parent.parent.type !== 'ObjectExpression') this.lost(at, held, 'spread');
        else {
          this.#noteCopy(at, held);
          this.follow(at.frame.at(parent.parent), { ...held, isCopy: true });
        }
        return true;
      default:
        return false;
    }
  }

  #read(member: TSESTree.MemberExpression, frame: Frame, held: HeldInput): void {
    const at = frame.at(member);
    const key = staticKey(member);
    const [argument] = callOf(member)?.arguments ?? [];
    const isSet = assignedTo(withWrappers(member)) !== undefined;
    if (key === undefined && isSet) this.events.push({ kind: 'settled', key: ANY_KEY });
    if (key === 'hasOwnProperty' && argument) this.#readKey(argument, undefined, at, held);
    else if (key !== undefined && isSet) this.events.push({ kind: 'settled', key });
    else if (key === undefined || !(key in Object.prototype)) this.#readKey(member.property, key, at, held);
  }

  /** A key that is not written there may be a constant all the same, as in `required(input, 'path')`. */
  #readKey(node: Node, written: string | undefined, at: ProgramPoint, held: HeldInput): void {
    const { frame } = at;
    const value = written === undefined ? nearValueOf(frame.at(node)) : undefined;
    const key = written ?? stringOf(value);
    if (value && value.node !== unwrap(node)) this.scenario.vary(node);
    if (key === undefined) this.lost(at, held, 'computed');
    else this.events.push({ kind: 'read', key, at, label: value ?? frame.at(node), held });
  }

  protected override pass(call: Call, position: string, argument: ProgramPoint, held: HeldInput): void {
    const { frame, module } = argument;
    const at = frame.at(call);
    const global = globalPathOf(call.callee, module) ?? '';
    const isInput = held.under.length === 0 && !held.isText;
    if (isInput && global === 'Object.assign' && position === '0') this.events.push({ kind: 'settled', key: ANY_KEY });
    if (TO_TEXT.test(global) || isFormatting(call, module) || (isInput && global === 'Object.keys')) {
      this.follow(at, { ...held, isText: true, under: [] });
    }
    // Some servers take the arguments as a string too.
    else if (global === 'JSON.parse' && isInput) this.follow(at, held);
    else if (!isInput || isLogging(call, module) || !this.#parse(at, held)) super.pass(call, position, argument, held);
  }

  /** `Input.parse(args)`. False for any other call. */
  #parse(at: ProgramPoint, held: HeldInput): boolean {
    const { node, frame } = at;
    if (!isCall(node) || globalPathOf(node.callee, at.module) || calleesOf(node, frame).frames.length > 0) return false;
    if (!candidatesOf(this.scenario.valueAt(frame.at(node.callee))).some(({ value }) => value.kind === 'external')) {
      return false;
    }
    const step = evaluate(node, frame);
    const parse = step.kind === 'external' ? parseOf(step) : undefined;
    const parsed = parse && this.parsedBy(parse.schema, held);
    if (parsed) this.follow(at, { ...parsed, under: parse.wrapper ? [parse.wrapper] : [] });
    return parsed !== undefined;
  }
}

function isFormatting(call: Call, module: Module): boolean {
  const { specifier = '', name = '' } = importedAs(unwrap(call.callee), module) ?? {};
  return /^(?:node:)?util$/.test(specifier) && /^(?:inspect|format)$/.test(name);
}

/** Whether the value of a key is used. One that a pattern binds is not, until code that is reached reads that name. */
export function isUsed({ at }: Read, scenario: Scenario): boolean {
  const { node, frame, module } = at;
  const target = node.type === 'Property' ? node.value : undefined;
  const name = target?.type === 'AssignmentPattern' ? target.left : target;
  const variable = name?.type === 'Identifier' ? variableOf(module, name) : undefined;
  if (!name || !variable) return true;
  const home = frameAround(variable.scope.block, frame);
  return !scenario.reached(readersFor(name, undefined, module), home).next().done;
}
