// All that a file does with the names of tool calls, for those who must miss nothing, as a rename must.
import { framesAt, type Evaluation, type Source } from '../../evaluate/index.ts';
import { CALL_WORDS, isKeyOfCallName, pathToCallName } from '../../heuristics/call-words.ts';
import { marksIn } from '../../sdks/marks.ts';
import type { Mark } from '../../sdks/types.ts';
import { assignedTo, bindingOf } from '../../syntax/bindings.ts';
import type { Module } from '../../syntax/module.ts';
import { staticKey } from '../../syntax/nodes.ts';
import { spanOf } from '../../syntax/spans.ts';
import { offsetsOf, walkAt } from '../../syntax/walk.ts';
import { getOrCreate, mapUnder } from '../../util/maps.ts';
import { Dispatcher } from './dispatchers.ts';
import type { NameUse } from './name-tracer.ts';

const usesBySource = new WeakMap<Evaluation, Map<Module, readonly NameUse[]>>();

/** The uses of the names that enter in a file, there and in the functions of other files that get them. */
export function nameUsesOf({ module, evaluation }: Source): readonly NameUse[] {
  const find = (): NameUse[] => {
    const anchor = evaluation.frameOf(module);
    const uses = [...marksIn(module), ...guessedMarksIn(module)].flatMap((mark) => {
      return new Dispatcher(mark, framesAt(mark, { anchor, folded: true })[0] ?? anchor, true).run().uses;
    });
    return [...new Map(uses.map((use) => [`${use.kind} ${spanOf(use)}`, use])).values()];
  };
  return getOrCreate(mapUnder(usesBySource, evaluation), module, find);
}

/** What is only named like a call, a list of calls or a call's name. */
function guessedMarksIn(module: Module): Mark[] {
  const marks = new Map<string, Mark>();
  walkAt(module.ast, module, offsetsOf(CALL_WORDS, module), (node) => {
    const isField =
      node.type === 'MemberExpression' || (node.type === 'Property' && node.parent.type === 'ObjectPattern');
    const isVariable =
      node.type === 'Identifier' && staticKey(node.parent) !== node.name && !node.parent.type.startsWith('TS');
    const word = (isField ? staticKey(node) : undefined) ?? (isVariable ? node.name : '');
    const name = isField && isKeyOfCallName(word) ? [] : pathToCallName(word);
    const holder = node.type === 'Property' ? node.value : (bindingOf(node, module) ?? node);
    if (name && !assignedTo(node)) marks.set(holder.range.join(), { kind: 'block', node: holder, module, name });
  });
  return [...marks.values()];
}
