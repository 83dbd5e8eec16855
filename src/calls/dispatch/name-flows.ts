// Follows a string forwards to what is done with it. Unlike `usesOf`, this tells apart the ways of merely reading it.
import {
  candidatesOf,
  descend,
  usesOf,
  usesOfPattern,
  valueOf,
  type Evaluation,
  type Source,
  type Use,
} from '../../evaluate/index.ts';
import { readersOf, targetOf } from '../../syntax/bindings.ts';
import { isCall, type Call } from '../../syntax/calls.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { dottedPath, literalUnder, propertyNamed, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { testOn, type NameTest } from './name-tests.ts';

interface Step extends Place {
  /** The calls that carry the name here, outermost first. */
  readonly via: readonly Place[];
  /** The name is only a piece of this string. */
  readonly isText?: boolean;
}

/**
 * - `test`: it is the subject of `test`.
 * - `shown`: it goes into a log, an error, a tool result or the echo of its call.
 * - `dismantled`: it is taken apart, or tested as a piece of a longer string.
 * - `forwarded`: unknown code receives it.
 */
export type NameFlow = Step &
  ({ readonly kind: 'test'; readonly test: NameTest } | { readonly kind: 'shown' | 'dismantled' | 'forwarded' });

const SHOWING =
  /(?:^|\.)(?:console|chalk|std(?:out|err)|\w*log(?:ger)?|log(?:[A-Z]\w*))(?:\.\w+)*$|(?:^|\.)(?:info|warn|debug|trace|print\w*)$|(?:error|exception|assertNever|unreachable)$/i;
const INSERTING = /\.(?:push|unshift|add|set)$/;
const HARMLESS_MEMBER = /^(?:length|padEnd|padStart|toString)$/;

/** Whether a call, by its spelling, logs its arguments or makes an error of them. */
export function isShowing({ callee }: Call): boolean {
  return SHOWING.test(dottedPath(callee));
}

export class NameTracer {
  readonly flows: NameFlow[] = [];
  readonly #seen = new Set<Node>();

  constructor(private readonly evaluation: Evaluation) {}

  follow(given: Step): void {
    const step = { ...given, node: unwrap(given.node) };
    if (this.#seen.has(step.node)) return;
    this.#seen.add(step.node);
    const isFollowed = descend(() => {
      this.#advance(step);
      return true;
    });
    if (!isFollowed) this.#end('forwarded', step);
  }

  /** Goes on from where the evaluator has traced a name to, through objects and lists. */
  followUses(uses: readonly Use[], outer: readonly Place[], isText = false): void {
    for (const use of uses) {
      const via = [...outer, ...(use.via ?? []).map(({ call, module }) => ({ node: call, module }))];
      const step = { node: use.node, module: use.module, via, isText };
      if (use.kind === 'read') this.follow(step);
      else if (use.kind === 'part' && use.node.type === 'MemberExpression') {
        this.follow({ ...step, node: use.node.object });
      } else if (use.kind === 'escape' && !this.#followArguments(step)) this.#end('forwarded', step);
    }
  }

  /** A look-up in a table that the evaluator does not know is a test all the same. */
  #followArguments(step: Step): boolean {
    const [argument] = step.node.type === 'CallExpression' ? step.node.arguments : [];
    if (!argument || !testOn(argument)) return false;
    this.follow({ ...step, node: argument });
    return true;
  }

  #end(kind: 'shown' | 'dismantled' | 'forwarded', step: Step): void {
    this.flows.push({ ...step, kind });
  }

  #advance(step: Step): void {
    const outer = withWrappers(step.node);
    const { parent } = outer;
    const test = testOn(outer);
    const target = targetOf(outer);
    if (test) this.flows.push(step.isText ? { ...step, kind: 'dismantled' } : { ...step, kind: 'test', test });
    else if (target) this.#bind(target, step);
    else if (parent) this.#enter(parent, outer, step);
  }

  #enter(parent: Node, outer: Node, step: Step): void {
    switch (parent.type) {
      case 'ConditionalExpression':
        if (parent.test !== outer) this.follow({ ...step, node: parent });
        break;
      case 'LogicalExpression':
        if (parent.operator !== '&&' || parent.right === outer) this.follow({ ...step, node: parent });
        break;
      case 'TemplateLiteral':
      case 'BinaryExpression':
        this.follow({ ...step, node: parent, isText: true });
        break;
      case 'MemberExpression':
        this.#end(step.isText || HARMLESS_MEMBER.test(staticKey(parent) ?? '') ? 'shown' : 'dismantled', step);
        break;
      case 'CallExpression':
      case 'NewExpression':
        this.#pass(parent, outer, step);
        break;
      case 'Property':
      case 'ArrayExpression':
        this.#store(outer, step);
        break;
      case 'ReturnStatement':
      case 'ArrowFunctionExpression':
        if (step.isText) this.#end('shown', step);
        else this.followUses(usesOf(outer, this.#sourceOf(step)), step.via);
        break;
      case 'ThrowStatement':
      case 'JSXExpressionContainer':
        this.#end('shown', step);
        break;
      case 'ImportExpression':
        this.#end('forwarded', step);
        break;
      case 'YieldExpression':
      case 'TaggedTemplateExpression':
        this.#end(step.isText ? 'shown' : 'forwarded', step);
        break;
      default:
    }
  }

  #sourceOf({ module }: Place): Source {
    return { module, evaluation: this.evaluation };
  }

  #bind(target: Node, step: Step): void {
    const readers = readersOf(target, step.module);
    for (const node of readers) this.follow({ ...step, node });
    if (readers.length === 0) this.followUses(usesOfPattern(target, this.#sourceOf(step)), step.via, step.isText);
  }

  #pass(call: Call, argument: Node, step: Step): void {
    const path = dottedPath(call.callee);
    const { module } = step;
    if (isShowing(call)) this.#end('shown', step);
    else if (/^(?:String|JSON\.stringify)$/.test(path)) {
      this.follow({ ...step, node: call, isText: path !== 'String' || step.isText === true });
    } else if (/(?:^|\.)(?:test|exec)$/.test(path) && call.arguments.length === 1 && path !== 'exec') {
      this.#end('dismantled', step);
    } else if (INSERTING.test(path)) {
      this.followUses(usesOf(argument, this.#sourceOf(step)), step.via, step.isText);
    } else {
      const callee = valueOf(call.callee, this.#sourceOf(step));
      const index = call.arguments.findIndex((one) => one === argument);
      const via = [...step.via, { node: call, module }];
      for (const { value } of callee ? candidatesOf(callee) : []) {
        if (value.kind === 'primitive') continue;
        const parameter = value.kind === 'function' ? value.node.params[index] : undefined;
        if (!parameter || parameter.type === 'RestElement') this.#end('forwarded', step);
        else this.#bind(parameter, { ...step, module: value.module, via });
      }
    }
  }

  /** A name in an object or list goes where that goes, and on to whoever takes it out again. */
  #store(element: Node, step: Step): void {
    let literal = element;
    for (let holder = holderOf(literal); holder; holder = holderOf(literal)) {
      literal = holder;
      if (isSentBack(literal)) {
        this.#end('shown', step);
        return;
      }
    }
    const source = this.#sourceOf(step);
    this.followUses(usesOf(element, source), step.via, step.isText);
    // The evaluator drops a container that is only read, as by a library or by `JSON.stringify`.
    for (const { kind, node, module } of usesOf(literal, source)) {
      const { parent } = withWrappers(node);
      if (kind !== 'read' || !isCall(parent) || INSERTING.test(dottedPath(parent.callee))) continue;
      if (isShowing(parent)) this.#end('shown', step);
      else if (dottedPath(parent.callee) === 'JSON.stringify') {
        this.follow({ ...step, node: parent, module, isText: true });
      } else this.#end('forwarded', { ...step, node, module });
    }
  }
}

function holderOf(element: Node): Node | undefined {
  const { parent } = withWrappers(element);
  if (parent?.type === 'Property') return parent.parent;
  return parent?.type === 'ArrayExpression' ? parent : undefined;
}

/** Whether a literal is a block or a result that goes back to the model. */
function isSentBack(literal: Node): boolean {
  if (literal.type !== 'ObjectExpression') return false;
  return (
    /^(?:tool_result|tool_use|text)$/.test(literalUnder(literal, 'type') ?? '') ||
    ['toolResult', 'toolUse', 'role', 'error', 'isError'].some((key) => propertyNamed(literal, key))
  );
}
