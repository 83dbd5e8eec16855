// The messages and results that a file writes down, whether or not it sends them.
import type { TSESTree } from '@typescript-eslint/utils';
import { asItems, evaluate, framesAt, Part } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { sitesOf } from '../../model/sites.ts';
import { resultBlocks } from '../../sdks/triggers.ts';
import { readersOf, targetOf } from '../../syntax/bindings.ts';
import { pushedOnto } from '../../syntax/calls.ts';
import type { Node } from '../../syntax/module.ts';
import { literalUnder, propertyNamed, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { collectAt, offsetsOf } from '../../syntax/walk.ts';
import { blockFaultsOf } from './blocks.ts';
import { isClaudeResult, isShapedLikeMessage, isShapedLikeResult, isTyped } from './evidence.ts';
import { localFaultsOf, mayBeAsync, mayHoldToolBlocks } from './history.ts';
import { pairingFaultsOf } from './pairing.ts';
import { blocksOf, isResult, type MessageFault } from './parts.ts';
import { turnsOf } from './turns.ts';

/** The candidates of an expression of the linted file, after all writes to them. */
function partsOfNode(node: Node, { module, evaluation }: FileAnalysis): Part[] {
  evaluation.refill();
  const frames = framesAt({ node, module }, { anchor: evaluation.frameOf(module), callers: 0 });
  return frames.flatMap((frame) => Part.of(evaluate(node, frame)));
}

/** The messages that an argument of `push` or an element of a list adds. */
export function messagesIn(node: Node, file: FileAnalysis): Part[] {
  if (node.type !== 'SpreadElement') return partsOfNode(node, file);
  return partsOfNode(node.argument, file).flatMap(asItems);
}

export function messageLiteralsOf(file: FileAnalysis): TSESTree.ObjectExpression[] {
  const { module } = file;
  const offsets = file.shared(mayHoldToolBlocks) ? offsetsOf(/\brole\b/g, module) : [];
  return collectAt(
    module.ast,
    module,
    offsets,
    (node) => node.type === 'ObjectExpression' && propertyNamed(node, 'role') && propertyNamed(node, 'content') && node,
  );
}

/** The expressions for the lists that requests send as `messages`, also those whose earlier items are not known. */
function historiesOf(file: FileAnalysis): Set<Node> {
  const { module, requests } = file;
  const slots = requests.flatMap(({ library, body }) => {
    const slot = library.sendsAsWritten ? body.slotUnder('messages') : undefined;
    return slot?.module === module ? unwrap(slot.node) : [];
  });
  const histories = new Set<Node>();
  for (const slot of slots) {
    // What a converter or a filter is given need not be what is sent.
    const readers = histories.has(slot) ? [] : readersOf(slot, module);
    const isPlain = readers.every(({ parent }) => parent?.type !== 'MemberExpression' || !parent.computed);
    if (isPlain) for (const reader of readers) histories.add(reader);
  }
  return histories;
}

/** Whether a literal is put into a list that a request of this file sends. */
export function isSent(literal: Node, file: FileAnalysis): boolean {
  const { parent } = withWrappers(literal);
  const target = parent?.type === 'ArrayExpression' ? targetOf(parent) : undefined;
  const list = pushedOnto(literal) ?? (target && readersOf(target, file.module)[0]);
  return list !== undefined && file.shared(historiesOf).has(unwrap(list));
}

export function literalFaultsOf(file: FileAnalysis): MessageFault[] {
  const { module } = file;
  const faults: MessageFault[] = [];
  for (const { node, reader } of sitesOf(module)) {
    if (reader !== resultBlocks) continue;
    if (isSent(node, file)) faults.push(...partsOfNode(node, file).flatMap((part) => localFaultsOf(part)));
    else if (isClaudeResult(node, file)) faults.push(...partsOfNode(node, file).flatMap(blockFaultsOf));
  }
  const sequences = new Set<TSESTree.ArrayExpression>();
  for (const literal of file.shared(messageLiteralsOf)) {
    const isCertain = isSent(literal, file) || isTyped(literal, module);
    if (
      !isCertain &&
      !(literalUnder(literal, 'role') && module.text.includes('tool_result') && isShapedLikeMessage(literal, file))
    ) {
      continue;
    }
    const holdsResult = (message: Part): boolean =>
      blocksOf(message).some((block) => isResult(block) && isShapedLikeResult(block.value.node));
    const messages = partsOfNode(literal, file).filter((message) => isCertain || holdsResult(message));
    faults.push(...messages.flatMap((message) => localFaultsOf(message)));
    const { parent } = withWrappers(literal);
    if (messages.length > 0 && parent?.type === 'ArrayExpression') sequences.add(parent);
  }
  for (const { items } of [...sequences].flatMap((list) => partsOfNode(list, file))) {
    faults.push(...pairingFaultsOf(turnsOf(items, { hasStart: false, hasEnd: false }), file.shared(mayBeAsync)));
  }
  return faults;
}
