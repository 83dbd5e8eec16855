// The tools that are defined and handled, and that no list holds.
import type { FileAnalysis } from '../../model/file.ts';
import { farMentionsOf } from '../../project/far-mentions.ts';
import type { Tool } from '../../sdks/types.ts';
import { readersOf, targetOf } from '../../syntax/bindings.ts';
import type { Module, Node, Place } from '../../syntax/module.ts';
import { nameOf, withWrappers } from '../../syntax/nodes.ts';
import { dispatchOf } from './dispatch.ts';
import { closedSetsOf } from './unknown-labels.ts';

export function unofferedToolsOf(file: FileAnalysis): Tool[] {
  const forgotten = file.tools.filter(
    (tool) => !file.sends(tool) && !tool.builtin && !tool.isPartial && isUnused(tool, file),
  );
  if (forgotten.length === 0) return [];
  const dispatch = file.shared(dispatchOf);
  const sent = dispatch.sets.filter(({ isSent }) => isSent);
  const offered = new Set(sent.flatMap(({ names }) => [...names]));
  return forgotten
    .filter((tool) => {
      const name = tool.name.likely?.string;
      if (name === undefined || offered.has(name)) return false;
      if (tool.callback) {
        // Its neighbours are offered, so the file is no collection for others to choose from.
        const isNeighbour = ({ part }: Tool): boolean => part.value.module === tool.part.value.module;
        return sent.some(({ tools }) => tools.some(isNeighbour)) && !isImportedWhole(tool.part.value.module, file);
      }
      return dispatch.dispatchers.some(
        (dispatcher) =>
          dispatcher.labels.some(({ text, role }) => text === name && role === 'branch') &&
          closedSetsOf(dispatcher, dispatch).some(({ isSent }) => isSent),
      );
    })
    .filter((tool) => !file.goesElsewhere(tool));
}

/** `import * as tools` may offer every export. */
function isImportedWhole(module: Module, { model: { view } }: FileAnalysis): boolean {
  return view.search(/\bimport\s*\*/).some((path) => {
    const other = view.load(path);
    const isIt = (node: Node): boolean =>
      node.type === 'ImportDeclaration' &&
      node.specifiers.some(({ type }) => type === 'ImportNamespaceSpecifier') &&
      other !== undefined &&
      view.resolve(node.source.value, other) === module.path;
    return other?.ast.body.some(isIt);
  });
}

/** Whether the variable that holds a definition, or its list, is read for nothing but the name. A list that filters it reads it. */
function isUnused({ part: { value } }: Tool, { model: { view } }: FileAnalysis): boolean {
  const { module } = value;
  const { parent } = withWrappers(value.node);
  const holder = parent?.type === 'ArrayExpression' ? parent : value.node;
  const target = targetOf(holder);
  if (target?.type !== 'Identifier') return false;
  const takesIt = ({ node }: Place): boolean => {
    const user = withWrappers(node).parent;
    return !/^(?:ExportSpecifier|TS\w+)$/.test(user?.type ?? '') && !(user && nameOf(user) === 'name');
  };
  if (readersOf(target, module).some((node) => takesIt({ node, module }))) return false;
  const far = farMentionsOf(target.name, module, view);
  return far.isComplete && !far.all.some(takesIt);
}
