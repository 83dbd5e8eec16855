// What else a word may be the name of.
import { isBuiltinName } from '../../api/builtin-tools.ts';
import { itemsUnder, partsUnder } from '../../evaluate/index.ts';
import { isCodeString } from '../../heuristics/audiences.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { Offer } from '../../model/texts/offers.ts';
import { knownNamesOf } from '../../sdks/entities.ts';
import type { Tool } from '../../sdks/types.ts';
import { isCall } from '../../syntax/calls.ts';
import { textOf, type Module, type Node } from '../../syntax/module.ts';
import { literalUnder, unwrap } from '../../syntax/nodes.ts';
import { offsetsOf, someNode } from '../../syntax/walk.ts';
import { wholeStringOf } from './results.ts';

/** Code execution calls these two, and the text editor has the commands. */
const BUILTIN_PARTS = ['bash_code_execution', 'text_editor_code_execution', 'str_replace', 'undo_edit'];

/** Whether a word names a tool of Anthropic's, or any of the project's, whoever is offered it. */
export function isOtherTool(word: string, { workspace }: FileAnalysis): boolean {
  const names = (): Set<string> =>
    knownNamesOf(workspace.models.flatMap(({ sent, definitions }) => [...sent, ...definitions]));
  return (
    isBuiltinName(word) || BUILTIN_PARTS.includes(word) || workspace.shared(isOtherTool, undefined, names).has(word)
  );
}

/** Whether a word is a value that a parameter may have, which need not be written in any source file. */
export function isSchemaValue(word: string, { schemas }: Offer): boolean {
  return schemas.some(({ part }) =>
    [...itemsUnder(part, 'enum'), ...partsUnder(part, 'const')].some((one) => one.is(word)),
  );
}

/** The `id` or `name` in a definition that is offered under another name, with that name: `{ sum: tool({ id: 'add-up' }) }`. */
export function unusedNamesOf(tools: readonly Tool[]): Map<string, string> {
  const names = knownNamesOf(tools);
  const writtenIn = (node: Node): string[] => {
    const definition = (isCall(node) && node.arguments[0]) || node;
    return ['id', 'name'].flatMap((key) => literalUnder(unwrap(definition), key) ?? []);
  };
  return new Map(
    tools.flatMap(({ part, name }) => {
      const offered = name.only?.string;
      const written = [part, ...(part.holder?.isList ? [] : [part.holder])].flatMap((one) =>
        one ? writtenIn(one.value.node) : [],
      );
      return offered === undefined
        ? []
        : written.filter((word) => !names.has(word)).map((word) => [word, offered] as const);
    }),
  );
}

/** Whether a word stands anywhere in the project's code other than in prose: as a variable, a key, a value or a column. */
export function isProgramName(word: string, { module, model: { view } }: FileAnalysis): boolean {
  // A project past the limits has no sources to search.
  if (view.project.root !== undefined && view.project.sources.size === 0 && !view.project.listing.files) return true;
  const pattern = `(?:(?<![\\w-])|(?<=\\\\[nrt]))${word}(?![\\w-])`;
  return [...new Set([module.path, ...view.search(new RegExp(word))])].some((path) => {
    const other = path === module.path ? module : view.load(path);
    return !other || hasAsCode(other, new RegExp(pattern, 'g'));
  });
}

function hasAsCode(module: Module, pattern: RegExp): boolean {
  const isCode = (node: Node): boolean => {
    if (node.type !== 'Literal' && node.type !== 'TemplateElement') return node.type.endsWith('Identifier');
    return 'regex' in node || isCodeString(textOf({ node: wholeStringOf(node), module }));
  };
  return someNode([module.ast], module, isCode, offsetsOf(pattern, module));
}
