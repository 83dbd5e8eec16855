// Where each definition of a project goes.
import { CUSTOM_TOOL_KEYS } from '../api/tools.ts';
import { isData, Part, usesOf } from '../evaluate/index.ts';
import { isCalledTool } from '../heuristics/tool-words.ts';
import { SDKS } from '../sdks/index.ts';
import { otherProviders } from '../sdks/other-providers.ts';
import type { Sdk, Tool } from '../sdks/types.ts';
import type { Module } from '../syntax/module.ts';
import type { FileModel, Untraced } from './file-model.ts';
import { creatorOf, ingredientsOf, isAmong, shelfIdOf } from './lineage.ts';
import { convertingModelsOf, frameworkModelsOf, presumedIdsOf } from './presume.ts';

/**
 * - `sent`: it is seen or presumed to reach a sender, or another definition is made of it. The copy is what is checked.
 * - `lost`: some sender passes on a list that cannot be traced, and it has the keys that this needs.
 * - `written`: nothing is known, and its author says that it is a tool.
 * - `unrelated`: nothing is known, and it only has the shape of one.
 */
export type Fate = 'sent' | 'lost' | 'written' | 'unrelated';

export class Fates {
  /** Each untraced sender's file, with its presumed tools. */
  readonly presumed: readonly FileModel[];
  readonly #traced: ReadonlySet<string>;
  /** What is traced to a sender, and what is presumed to reach one. */
  readonly #reached: ReadonlySet<string>;
  readonly #converted: ReadonlySet<string>;
  readonly #untraced: readonly Untraced[];
  #others: readonly FileModel[] | undefined;
  #diverted: ReadonlySet<string> | undefined;

  constructor(
    private readonly models: readonly FileModel[],
    /** The files that call other providers. They are read only once a definition that nobody sends has a fault. */
    private readonly others: () => readonly FileModel[],
  ) {
    this.#traced = new Set(models.flatMap(({ reached }) => [...reached]));
    this.#converted = new Set(models.flatMap(({ converted }) => [...converted]));
    this.#untraced = models.flatMap(({ untraced }) => untraced);
    const taken = new Set(models.flatMap((model) => [...model.taken]));
    this.presumed = [...convertingModelsOf(models, taken), ...frameworkModelsOf(models, this.#traced)];
    this.#reached = new Set([...this.#traced, ...this.presumed.flatMap(presumedIdsOf)]);
  }

  /** `own` is the model that found the definition, which need not be among the workspace's. */
  of(definition: Tool, own: FileModel): Fate {
    const { part, schemaKey } = definition;
    if ([this.#reached, this.#converted, own.reached, own.converted].some((ids) => isAmong(ids, part))) return 'sent';
    const senders = [...this.#untraced, ...own.untraced].filter(
      (one) => one.schemaKey === schemaKey && (!one.item || one.isRewritten),
    );
    if (senders.some(({ isRewritten }) => !isRewritten)) return 'lost';
    // A sender cannot get, and so cannot repair, what its own file never uses.
    const isUnused = (): boolean => part.value.module === own.module && usesOf(part.value.node, own).length === 0;
    if (senders.some((one) => !own.untraced.includes(one) || !isUnused())) return 'sent';
    return isDeclared(definition) ? 'written' : 'unrelated';
  }

  /** Whether a definition that is not sent is seen to go to another provider, or to be left out of its list. */
  goesElsewhere({ part }: Tool, own: FileModel): boolean {
    const { module } = part.value;
    if (!part.has('input_schema') && importsOneOf([otherProviders], module) && !importsOneOf(SDKS, module)) return true;
    this.#diverted ??= new Set([...this.models, ...this.#otherModels].flatMap(({ diverted }) => [...diverted]));
    return [this.#diverted, own.diverted].some((ids) => isAmong(ids, part) || isInListAmong(ids, part));
  }

  /** Whether a presumed tool is made of a definition that is left out of its list, or that another provider is seen to get. */
  isWronglyPresumed({ part }: Tool): boolean {
    const sources = [part.value, ...ingredientsOf(part.value)]
      .flatMap((value) => Part.of(value))
      .filter((source) => !isAmong(this.#traced, source));
    const isAnyAmong = (ids: ReadonlySet<string>, test: typeof isAmong): boolean =>
      sources.some((one) => test(ids, one));
    return (
      this.models.some(({ diverted }) => isAnyAmong(diverted, isInListAmong)) ||
      this.#otherModels.some(({ sentElsewhere }) => isAnyAmong(sentElsewhere, isAmong))
    );
  }

  get #otherModels(): readonly FileModel[] {
    return (this.#others ??= this.others());
  }
}

function isInListAmong(ids: ReadonlySet<string>, { value }: Part): boolean {
  const shelf = shelfIdOf(value);
  return shelf !== undefined && ids.has(shelf);
}

const LISTED_KEYS = ['name', 'description', 'inputSchema'];

/** Whether an SDK's type or helper, the keys or a name say that an object is a tool. */
function isDeclared({ part, isKnownByShape }: Tool): boolean {
  if (!isKnownByShape) return true;
  const allowed = part.has('input_schema') ? CUSTOM_TOOL_KEYS.allowed : LISTED_KEYS;
  // A handler beside them is no data.
  if (part.keys.every((key) => allowed.includes(key) || !part.field(key).present.some(isData))) return true;
  const { value } = part;
  const caller = creatorOf({ part })?.caller;
  return isCalledTool(value) || (caller !== undefined && isCalledTool(caller)) || importsOneOf(SDKS, value.module);
}

function importsOneOf(sdks: readonly Sdk[], { ast }: Module): boolean {
  return ast.body.some(
    (one) => one.type === 'ImportDeclaration' && sdks.some(({ defines }) => defines?.test(one.source.value)),
  );
}
