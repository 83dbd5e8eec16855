// The callers and instances that other files hold. They are looked for only where an evaluation has been told to.
import { declaredNameOf, farMentionsOf, mentionsIn } from '../../project/far-mentions.ts';
import { resultsOf } from '../../syntax/alternatives.ts';
import { callersOf, callReceiving } from '../../syntax/callers.ts';
import { callOf, type Call } from '../../syntax/calls.ts';
import { classMemberOf, mentionsOfClass } from '../../syntax/classes.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node, Place, Variable } from '../../syntax/module.ts';
import {
  contains,
  dottedPath,
  functionAround,
  isClass,
  isFunction,
  unwrap,
  withWrappers,
  type ClassNode,
  type FunctionNode,
} from '../../syntax/nodes.ts';
import { usesOf } from '../effects/flow.ts';
import type { Source } from '../effects/uses.ts';
import type { Evaluation } from '../frame.ts';
import { scopeOf, type Context } from './contexts.ts';

export interface FarCall {
  readonly call: Call;
  readonly module: Module;
  /** The calls that hand the function to this one's file, as in `addNoteTools(register)`. */
  readonly via?: Context['via'];
}

export interface FarCallers {
  readonly calls: readonly FarCall[];
  /** The program does nothing with the function but these calls and those of its own file. */
  readonly areAllMentions: boolean;
}

function isExportOnly(mention: Node): boolean {
  const { parent } = withWrappers(mention);
  const holder = parent?.type === 'Property' ? parent.parent.parent : parent;
  if (holder?.type === 'AssignmentExpression') return /^(?:module\.)?exports\b/.test(dottedPath(holder.left));
  return /^(?:Export|TSType|TSExport)/.test(parent?.type ?? '');
}

/** How many functions in other files may return a function on its way to a call. */
const MOST_FACTORIES = 2;

/** The call of a mention, or the calls of whatever it is stored in or passed as. */
function callsThrough({ node, module }: Place, evaluation: Evaluation, factories = MOST_FACTORIES): FarCall[] {
  const direct = callReceiving(node, module);
  if (direct) return [{ call: direct, module }];
  return usesOf(node, { module, evaluation }).flatMap((use): FarCall | FarCall[] => {
    if (use.kind !== 'read') return [];
    const call = callOf(use.node);
    if (call) return { call, module: use.module, via: use.via };
    // `return (name, config) => server.registerTool(name, config)` is called by whoever gets the result.
    const factory = factories > 0 ? functionAround(use.node) : undefined;
    if (!factory || !resultsOf(factory, use.module).includes(unwrap(use.node))) return [];
    return farMentionsOf(declaredNameOf(factory), use.module, evaluation.project).all.flatMap((mention) => {
      const made = callOf(mention.node);
      return made ? callsThrough({ node: made, module: mention.module }, evaluation, factories - 1) : [];
    });
  });
}

export function farCallersOf(owner: FunctionNode, source: Source): FarCallers {
  const { module, evaluation } = source;
  return evaluation.frameOf(module).once('far callers', owner, () => {
    const own = callersOf(owner, module);
    const name = declaredNameOf(owner);
    const isMember = classMemberOf(owner) !== undefined || owner.parent.type === 'Property';
    const isShared = !own.isPrivate || own.others.length > 0;
    const far = isShared ? farMentionsOf(name, module, evaluation.project, isMember ? '\\s*[(<?]' : '') : undefined;
    const mentions = [...(far?.all ?? []), ...(isMember ? mentionsIn(module, name, () => false) : [])];
    const others = own.others
      .filter((one) => one !== owner || classMemberOf(owner) === undefined)
      .map((node) => ({ node, module }));
    const isInside = (place: Place): boolean =>
      place.module === module && contains(owner, place.node) && place.node !== owner;
    const all = [...mentions, ...others].filter((one) => !isInside(one) && !isExportOnly(one.node));
    const calls = all.flatMap((mention) => callsThrough(mention, evaluation));
    return {
      calls: [...new Map(calls.map((one) => [one.call, one])).values()].filter(
        ({ call }) => !own.calls.some((one) => one === call),
      ),
      areAllMentions:
        (far?.isComplete ?? true) && !own.isRecursive && all.every((one) => callReceiving(one.node, one.module)),
    };
  });
}

/** The `new` expressions of a class and the classes that extend it, in any file. */
export function creationsOf(owner: ClassNode, { module, evaluation }: Source): readonly Place[] {
  return evaluation.frameOf(module).once('creations', owner, () => {
    const own = mentionsOfClass(owner, module).map((node) => ({ node, module }));
    const far = farMentionsOf(declaredNameOf(owner), module, evaluation.project).all;
    return [...own, ...far].flatMap(({ node, module: home }) => {
      const outer = withWrappers(node);
      const { parent } = outer;
      const isCreated = parent?.type === 'NewExpression' && parent.callee === outer;
      return parent && (isCreated || ('superClass' in parent && parent.superClass === outer))
        ? { node: parent, module: home }
        : [];
    });
  });
}

/** Whether opening a function or a class would show any more of it. */
export function isSuppliedFromAfar({ node, module }: Place, evaluation: Evaluation): boolean {
  if (isFunction(node)) return farCallersOf(node, { module, evaluation }).calls.length > 0;
  return isClass(node) && creationsOf(node, { module, evaluation }).length > 0;
}

/** Where importers add to a variable's list, object or `Map`, as in `tools.push(mine)`, or rework its items. */
export function farFillersOf(variable: Variable, { module, evaluation }: Source): readonly Place[] {
  const declarator = variable.defs[0]?.node;
  if (declarator?.type !== 'VariableDeclarator' || scopeOf(declarator).type !== 'Program') return [];
  const isExported =
    declarator.parent.parent.type === 'ExportNamedDeclaration' ||
    variable.references.some(({ identifier }) => identifier !== declarator.id && isExportOnly(identifier));
  const { name } = variable;
  if (
    !isExported ||
    !evaluation.project.ask(`fills ${name}`, (project) =>
      project.filesWith(filledNames, name).some((file) => file !== module.path),
    )
  ) {
    return [];
  }
  const isIt = ({ node, module: home }: Place): boolean => {
    const imported = importedAs(node, home);
    return (
      !evaluation.roots.includes(home) &&
      imported !== undefined &&
      evaluation.project.resolve(imported.specifier, home) !== undefined
    );
  };
  return farMentionsOf(name, module, evaluation.project, FILLING).all.filter(isIt);
}

/** A loop that soon writes to an item: `for (const one of tools) one.name = …` or `tools.forEach((one) => delete one.meta)`. */
const REWORKING = String.raw`(?:\.forEach\(|\)(?<=\bof [\w$]+\)))(?=[^]{0,200}?(?:\bdelete \w|(?<!this)\.\w+\s*=[^=]))`;
const FILLING = String.raw`(?:\.(?:push|unshift|set|add)\(|\[[^\]\n]+\]\s*=[^=]|${REWORKING})`;

/** One search serves all variables, of which a program may export thousands. */
function filledNames(text: string): string[] {
  const nameBefore = (index: number): string => /[\w$]*$/.exec(text.slice(Math.max(0, index - 60), index))?.[0] ?? '';
  return Array.from(text.matchAll(new RegExp(FILLING, 'g')), ({ index }) => nameBefore(index));
}
