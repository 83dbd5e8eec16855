// The tests that stand before a request without being on its own path: those of its callers, and assertions.
import { framesAt, pathTo, type ProgramPoint } from '../../evaluate/index.ts';
import { classMemberOf, thisExpressionsOf } from '../../syntax/classes.ts';
import { variableOf, type Module, type Node } from '../../syntax/module.ts';
import { contains, dottedPath, isFunction, ownerOf, staticKey, unwrap } from '../../syntax/nodes.ts';

/** Whether some test precedes a point on every way to it that its file shows. */
export function isPrecededBy(at: ProgramPoint, isWanted: (test: ProgramPoint) => boolean, levels: number): boolean {
  if (assertionsBefore(at).some(isWanted)) return true;
  const { module, frame } = at;
  const owner = ownerOf(at.node);
  const mentions = levels > 0 && isFunction(owner) ? mentionsOf(owner, module) : [];
  const isGuarded = (mention: ProgramPoint): boolean =>
    (pathTo(mention)?.some(({ test }) => test && isWanted(test)) ?? true) ||
    isPrecededBy(mention, isWanted, levels - 1);
  const anchor = frame.evaluation.frameOf(module);
  return (
    mentions.length > 0 &&
    mentions.every((node) =>
      framesAt({ node, module }, { anchor, folded: true }).every((one) => isGuarded(one.at(node))),
    )
  );
}

function assertionsBefore({ node, frame }: ProgramPoint): ProgramPoint[] {
  const { scope } = frame;
  const statements = isFunction(scope) && scope.body.type === 'BlockStatement' ? scope.body.body : [];
  return statements.flatMap((statement) => {
    const isEarlier = statement.type === 'ExpressionStatement' && statement.range[1] <= node.range[0];
    const call = isEarlier ? unwrap(statement.expression) : undefined;
    const asserts = call?.type === 'CallExpression' && /^(?:assert|invariant|ensure)/.test(dottedPath(call.callee));
    return asserts ? frame.at(call) : [];
  });
}

/** Where a function is named outside itself, be it called or passed on. */
function mentionsOf(owner: Node, module: Module): Node[] {
  const member = classMemberOf(owner);
  if (member) {
    return thisExpressionsOf(member.parent.parent, module, member.static).flatMap(({ parent }) =>
      staticKey(parent) === staticKey(member) && !contains(owner, parent) ? parent : [],
    );
  }
  const { parent } = owner;
  const id = owner.type === 'FunctionDeclaration' ? owner.id : parent?.type === 'VariableDeclarator' && parent.id;
  const references = id && id.type === 'Identifier' ? variableOf(module, id)?.references : undefined;
  return (references ?? []).flatMap((one) => (one.isRead() && !contains(owner, one.identifier) ? one.identifier : []));
}
