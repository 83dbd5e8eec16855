import type { TSESTree } from '@typescript-eslint/utils';
import { annotationOf } from '../../syntax/annotations.ts';
import { classMemberOf } from '../../syntax/classes.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { contains, functionAround, isFunction, nameOf, staticKey, type FunctionNode } from '../../syntax/nodes.ts';
import { usesOfPattern } from '../effects/flow.ts';
import { withWrites } from '../effects/writes.ts';
import type { Frame, ProgramPoint } from '../frame.ts';
import { candidatesOf, choiceOf, mapChoice, type Branch } from '../values/choice.ts';
import { ALWAYS, conjoin, guard } from '../values/guard.ts';
import { isExact, itemsOf } from '../values/lists.ts';
import { Entries } from '../values/objects.ts';
import { arrayOf, isOpaque, isUndefined, objectOf, unknown, unknownFrom, type Value } from '../values/value.ts';
import { anyInstanceOf } from './classes.ts';
import { evaluate } from './expressions.ts';
import { argument, computedMember, keyOf, memberOf } from './members.ts';
import { withOrigin } from './scenarios.ts';

/** The value that a declaration, a parameter or a part of their pattern receives. */
export function boundValue(at: ProgramPoint): Value {
  const { node, frame } = at;
  return frame.assumed?.get(node) ?? frame.once('bound', node, () => withOrigin(bind(at), node, frame));
}

function bind(at: ProgramPoint): Value {
  const { node, frame } = at;
  const { parent } = node;
  if (!parent) return unknown(at);
  const outer = (pattern: Node): Value => boundValue(frame.at(pattern));
  if (isFunction(parent)) return parameter(parent, at);
  switch (parent.type) {
    case 'VariableDeclarator':
      return declaredValue(parent, at);
    case 'AssignmentPattern':
      return withDefault(outer(parent), frame.at(parent.right));
    case 'TSParameterProperty':
      return outer(parent);
    case 'RestElement':
      return withWrites(outer(parent), at, () => usesOfPattern(node, frame));
    case 'Property': {
      const key = staticKey(parent);
      const object = outer(parent.parent);
      return key === undefined
        ? computedMember(object, parent.key, frame.at(parent))
        : memberOf(object, key, frame.at(parent));
    }
    case 'ObjectPattern':
      return restOfObject(outer(parent), parent, at);
    case 'ArrayPattern': {
      const index = parent.elements.findIndex((element) => element === node);
      return mapChoice(outer(parent), (list) => {
        const items = itemsOf(list, at);
        if (node.type !== 'RestElement') return memberOf(arrayOf(at, items), String(index), at);
        return isExact(items.slice(0, index)) ? arrayOf(at, items.slice(index)) : unknown(at);
      });
    }
    default:
      return unknown(at);
  }
}

function declaredValue({ init, parent }: TSESTree.VariableDeclarator, at: ProgramPoint): Value {
  const { frame } = at;
  if (init) return evaluate(init, frame);
  const loop = parent.parent;
  if (loop.type === 'ForOfStatement' || loop.type === 'ForInStatement') {
    if (loop.left === parent) return (frame.scope === loop ? frame.args?.[0]?.value : undefined) ?? unknown(at);
  }
  return parent.declare ? unknown(at) : { kind: 'primitive', node: at.node, module: at.module, value: undefined };
}

function parameter(owner: FunctionNode, at: ProgramPoint): Value {
  const { node, frame } = at;
  if (frame.scope !== owner || !frame.args) {
    const instance = declaredInstanceAt(owner, at);
    if (instance) return instance;
    frame.needsArguments = true;
    return { ...unknown(at, 'it is a parameter'), supplier: supplierAround(at) };
  }
  const declared = owner.params.filter((one) => one.type !== 'Identifier' || one.name !== 'this');
  const index = declared.findIndex((one) => one === node);
  if (node.type !== 'RestElement') {
    const given = argument(frame.args, index, at);
    return (given.kind === 'unknown' ? declaredInstanceAt(owner, at) : undefined) ?? given;
  }
  if (frame.args.at(-1)?.node.type === 'SpreadElement') return unknown(at);
  const rest = frame.args.slice(index).map((slot) => ({ slot, when: ALWAYS }));
  return arrayOf(at, rest);
}

/** What gives a parameter its values: the callers of its function, or for a constructor the instances of its class. */
export function supplierAround({ node, module }: Place): Place | undefined {
  const owner = functionAround(node);
  const member = owner && classMemberOf(owner);
  const isConstructor = member?.type === 'MethodDefinition' && member.kind === 'constructor';
  return owner && { node: isConstructor ? member.parent.parent : owner, module };
}

/**
 * Any instance of the class that a parameter is declared with. For a class of the project that means reading its file,
 * which is done for what a constructor is injected with, and for a class whose methods' callers are looked for.
 */
function declaredInstanceAt(owner: FunctionNode, at: ProgramPoint): Value | undefined {
  const { libraries, opened } = at.frame.evaluation;
  const type = annotationOf(at.node);
  if (type?.type !== 'TSTypeReference') return undefined;
  const ofLibrary = libraries.instanceAt?.(at);
  if (ofLibrary) return ofLibrary;
  const name = nameOf(type.typeName);
  const isWanted = (node: Node): boolean => classMemberOf(node)?.parent.parent.id?.name === name;
  if (name === undefined || (at.node.type !== 'TSParameterProperty' && ![...opened].some(isWanted))) return undefined;
  const declared = evaluate(type.typeName, at.frame.parent ?? at.frame);
  if (declared.kind !== 'class' || contains(declared.node, owner)) return undefined;
  return anyInstanceOf(declared);
}

export function withDefault(given: Value, fallback: ProgramPoint): Value {
  const unset = guard('default', given);
  const branches = candidatesOf(given).flatMap(({ value, when }): Branch[] => {
    if (!isOpaque(value)) {
      return [{ value: isUndefined(value) ? evaluate(fallback.node, fallback.frame) : value, when }];
    }
    return [
      { value, when: conjoin(when, [{ ...unset, branch: false }]) },
      { value: evaluate(fallback.node, fallback.frame), when: conjoin(when, [unset]) },
    ];
  });
  return choiceOf(given, branches);
}

function restOfObject(source: Value, pattern: TSESTree.ObjectPattern, at: ProgramPoint): Value {
  const frame: Frame = at.frame;
  return mapChoice(source, (object) => {
    if (object.kind !== 'object') return unknownFrom(object, at);
    const entries = new Entries();
    entries.spread(object, at);
    for (const property of pattern.properties) {
      if (property.type !== 'Property') continue;
      const key = staticKey(property) ?? keyOf(evaluate(property.key, frame));
      if (key === undefined) return unknown(at);
      entries.map.delete(key);
    }
    return objectOf(at, entries.map, { frame, open: entries.open, generatedBy: object.generatedBy });
  });
}
