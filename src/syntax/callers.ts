// The calls of a function, from the syntax of its own file alone.
import type { TSESTree } from '@typescript-eslint/utils';
import { getOrCreate } from '../util/maps.ts';
import { callOf } from './calls.ts';
import { accessesTo, classMemberOf } from './classes.ts';
import { iterationOf } from './iterations.ts';
import { variableOf, type Module, type Node } from './module.ts';
import { contains, functionAround, staticKey, withWrappers, type FunctionNode } from './nodes.ts';

/** The call that runs an expression as its callee, or as the callback of an array method. */
export function callReceiving(node: Node, module: Module): TSESTree.CallExpression | undefined {
  const outer = withWrappers(node);
  const { parent } = outer;
  if (parent?.type !== 'CallExpression') return undefined;
  return callOf(node) ?? (iterationOf(parent, module)?.callback === outer ? parent : undefined);
}

export interface Callers {
  readonly calls: readonly TSESTree.CallExpression[];
  /** The file does nothing with the function but these calls. */
  readonly areAllMentions: boolean;
  /** The mentions that are no calls. */
  readonly others: readonly Node[];
  /** No other file can call it. */
  readonly isPrivate: boolean;
  readonly isRecursive: boolean;
}

const callersByFunction = new WeakMap<Node, Callers>();

/** The calls of a function within its own file. */
export function callersOf(owner: FunctionNode, module: Module): Callers {
  let callers = callersByFunction.get(owner);
  if (!callers) {
    const { mentions, isPrivate } = mentionsOf(owner, module);
    const calls = mentions.flatMap((mention) => callReceiving(mention, module) ?? []);
    const isRecursive = calls.some((call) => contains(owner, call));
    callers = {
      calls: calls.filter((call) => !contains(owner, call)),
      areAllMentions: !isRecursive && calls.length === mentions.length,
      others: mentions.filter((mention) => !callReceiving(mention, module)),
      isPrivate,
      isRecursive,
    };
    callersByFunction.set(owner, callers);
  }
  return callers;
}

function mentionsOf(owner: FunctionNode, module: Module): { mentions: readonly Node[]; isPrivate: boolean } {
  const member = classMemberOf(owner);
  if (member) {
    const mentions = accessesTo(staticKey(member), member.parent.parent, module, member.static);
    return { mentions, isPrivate: member.accessibility === 'private' || member.key.type === 'PrivateIdentifier' };
  }
  const holder = owner.type === 'FunctionDeclaration' ? owner : withWrappers(owner).parent;
  const isNamed = holder?.type === 'FunctionDeclaration' || holder?.type === 'VariableDeclarator';
  const name = isNamed && holder.id?.type === 'Identifier' ? holder.id : undefined;
  const variable = name && variableOf(module, name);
  // A method of a literal gets to its callers as a property of that object.
  if (!holder || !variable) return { mentions: [holder?.type === 'Property' ? holder : owner], isPrivate: false };
  const statement = holder.type === 'VariableDeclarator' ? holder.parent : holder;
  return {
    mentions: variable.references.map(({ identifier }) => identifier).filter((identifier) => identifier !== name),
    isPrivate: !statement.parent?.type.startsWith('Export'),
  };
}

/** A function with more calls than this is a general helper, and no half of a walk. */
const FEW_CALLS = 8;

const recursiveFunctions = new WeakMap<Node, boolean>();

/** Whether a function calls itself, directly or through one other function of its file. */
export function isRecursive(owner: FunctionNode, module: Module): boolean {
  const isCalledBack = (call: Node): boolean => {
    for (let other = functionAround(call); other; other = functionAround(other)) {
      if (callersOf(other, module).calls.some((one) => contains(owner, one))) return true;
    }
    return false;
  };
  return getOrCreate(recursiveFunctions, owner, () => {
    const callers = callersOf(owner, module);
    return callers.isRecursive || (callers.calls.length <= FEW_CALLS && callers.calls.some(isCalledBack));
  });
}
