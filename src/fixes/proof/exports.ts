// Where an exported value goes.
import { isCall } from '../../syntax/calls.ts';
import { exportedName, mentionsOfExports } from '../../syntax/imports.ts';
import { behind, STEP, type Holding, type Path } from './holding.ts';
import type { Import } from './importers.ts';

export function followExport(holding: Holding): void {
  const { module, path, role, tracer } = holding;
  const isCommonJs = role === 'commonJs';
  for (const mention of isCommonJs ? mentionsOfExports(module) : []) holding.pass(mention, path);
  const imports = tracer.importers.of(module.path);
  if ('reason' in imports) return tracer.giveUp(imports);
  const [name = STEP.any] = path;
  const isKnown = !Object.values<string>(STEP).includes(name);
  for (const one of isKnown ? (imports.named.get(name) ?? []) : [...imports.named.values()].flat()) {
    receive(holding, one, holding.under(one.name));
  }
  for (const one of isCommonJs ? (imports.named.get('default') ?? []) : []) receive(holding, one, path);
  for (const one of imports.whole) {
    if (one.node.type === 'ExportAllDeclaration' && !one.node.exported && name === 'default') continue;
    receive(holding, one, path);
    if (isCommonJs && !isCall(one.node)) receive(holding, one, ['default', ...path]);
  }
}

function receive(holding: Holding, { node, module }: Import, path: Path | undefined): void {
  if (node.type === 'ExportSpecifier' || node.type === 'ExportAllDeclaration') {
    const outer = node.exported ? behind(exportedName(node.exported), path) : path;
    holding.pass({ node: module.ast, module }, outer, 'exports');
  } else {
    holding.pass({ node, module }, path, node.type === 'Identifier' ? 'target' : 'value');
  }
}
