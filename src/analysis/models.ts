import { findModel, type Model, type ModelMatch } from '../api/models.ts';
import { candidatesOf } from '../evaluate/choice.ts';
import { evaluate } from '../evaluate/expressions.ts';
import type { Moment } from '../evaluate/frame.ts';
import { both, exclude, type Guard } from '../evaluate/guard.ts';
import type { Part } from '../evaluate/part.ts';
import { pathTo } from '../evaluate/paths.ts';
import { textOf, variableOf, type Node } from '../project/module.ts';
import { contains, walk } from '../project/syntax.ts';
import type { Request } from '../sdks/model.ts';
import type { FileAnalysis } from './file.ts';

export interface UsedModel extends ModelMatch {
  /** As the user wrote it. */
  readonly id: string;
  /** Missing for one of the `targetModels`. */
  readonly part?: Part;
}

/**
 * The model on which a part of a request fails. A model counts when it is certain, is the literal default, or all
 * candidates fail. A condition on the way that reads the model may well keep the two apart, and so silences this.
 */
export function failingModel(
  request: Request,
  fault: Part,
  fails: (model: Model, match: ModelMatch) => boolean,
  file: FileAnalysis,
): UsedModel | undefined {
  const { models, targetModels } = file.settings;
  const failing = (id: string | undefined, part?: Part): UsedModel | undefined => {
    const match = id === undefined ? undefined : findModel(id, models);
    return match && id !== undefined && fails(match.model, match) ? { ...match, id, ...(part && { part }) } : undefined;
  };
  const all = request.body.field('model').all;
  const candidates = all.filter((part) => !exclude(part.when, fault.when) && !(part.isStale && part.is(undefined)));
  const known = candidates.filter((part) => !part.isOpaque);
  const isDefault = ({ when }: Part): boolean =>
    when.some(({ kind, branch }) => branch && (kind === 'default' || kind === 'intact'));
  const counts = known.length === candidates.length || known.some(isDefault);
  const own = known.map((part) => failing(part.string, part));
  const found =
    (counts && own.every(Boolean) ? own.find((one) => !one?.part?.isStale) : undefined) ??
    targetModels.map((id) => failing(id)).find(Boolean);
  if (!found) return undefined;

  const path = pathTo(request.at);
  if (!path || exclude(path, fault.when)) return undefined;
  const tied = (one: Guard): boolean =>
    one.kind === 'test' && all.some(({ when }) => when.some(({ subject }) => subject === one.subject));
  const nodes = new Set(all.map(({ value }) => value.node));
  // A condition that chooses both the model and the fault is already accounted for.
  const conditions = both(path, fault.when).filter((one) => !(found.part && tied(one)));
  return conditions.some(({ test }) => test && readsModel(test, nodes, 3)) ? undefined : found;
}

function readsModel(test: Moment, models: ReadonlySet<Node>, depth: number): boolean {
  if (/model|claude-/i.test(textOf(test))) return true;
  const names: Node[] = [];
  walk(test.node, test.module, (node) => {
    if (node.type === 'Identifier' || node.type === 'MemberExpression') names.push(node);
  });
  return names.some((node) => {
    const { parent } = node;
    if (parent?.type === 'MemberExpression' && parent.property === node && !parent.computed) return false;
    const candidates = candidatesOf(evaluate(node, test.frame));
    if (candidates.some(({ value }) => models.has(value.node))) return true;
    if (depth === 0) return false;
    // A flag or a predicate may stand for a test that was made elsewhere.
    return (
      candidates.some(({ value, when }) => {
        if (value.kind === 'function') return /model|claude-/i.test(textOf(value));
        return (
          when.some((one) => one.test && readsModel(one.test, models, depth - 1)) ||
          /model|claude-/i.test(textOf(value))
        );
      }) || declarationReadsModel(node, test, models, depth)
    );
  });
}

function declarationReadsModel(
  name: Node,
  { module, frame }: Moment,
  models: ReadonlySet<Node>,
  depth: number,
): boolean {
  const declaration = name.type === 'Identifier' ? variableOf(module, name)?.defs[0]?.node : undefined;
  if (declaration?.type !== 'VariableDeclarator' || !declaration.init) return false;
  let owner = frame;
  while (owner.parent && !contains(owner.scope, declaration)) owner = owner.parent;
  return readsModel(owner.at(declaration.init), models, depth - 1);
}
