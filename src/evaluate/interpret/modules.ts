import type { TSESTree } from '@typescript-eslint/utils';
import { exportedName } from '../../syntax/imports.ts';
import { variableOf, type Module, type Node } from '../../syntax/module.ts';
import { plainSpecifier } from '../../syntax/specifiers.ts';
import type { Frame, ProgramPoint } from '../frame.ts';
import { descend } from '../limits.ts';
import { externalRoot } from '../values/externals.ts';
import { Entries } from '../values/objects.ts';
import { objectOf, Slot, slotOf, unknown, type Entry, type Value } from '../values/value.ts';
import { commonJsExports, endOf } from './common-js.ts';
import { deferred, evaluate } from './expressions.ts';
import { memberOf } from './members.ts';
import { readVariable } from './variables.ts';

type Import =
  | TSESTree.ImportSpecifier
  | TSESTree.ImportDefaultSpecifier
  | TSESTree.ImportNamespaceSpecifier
  | TSESTree.TSImportEqualsDeclaration;

export function importedBinding(node: Import, frame: Frame): Value {
  const at = frame.at(node);
  if (node.type === 'TSImportEqualsDeclaration') {
    const reference = node.moduleReference;
    return reference.type === 'TSExternalModuleReference'
      ? requiredModule(reference.expression.value, at)
      : unknown(at);
  }
  const specifier = node.parent.source?.value ?? '';
  if (node.type === 'ImportNamespaceSpecifier') return importedModule(specifier, at);
  return importedName(specifier, node.type === 'ImportSpecifier' ? exportedName(node.imported) : 'default', at);
}

/** The frame of an imported project file, or else the value that stands for the whole import. */
function open(written: string, at: ProgramPoint): Frame | Value {
  const specifier = plainSpecifier(written);
  const { evaluation } = at.frame;
  if (evaluation.libraries.isKnown(specifier)) return externalRoot(specifier, at);
  const file = evaluation.project.resolve(specifier, at.module);
  if (file === undefined) {
    const isPackage = /^(?:@[\w.-]+\/)?\w/.test(specifier);
    return isPackage ? externalRoot(specifier, at) : unknown(at, `the import "${specifier}" was not found`);
  }
  const module = evaluation.project.load(file);
  return module ? evaluation.frameOf(module) : unknown(at, `the import "${specifier}" could not be parsed`);
}

function importedName(specifier: string, name: string, at: ProgramPoint): Value {
  const target = open(specifier, at);
  if ('kind' in target) return memberOf(target, name, at);
  return exported(target, name, new Set())?.value ?? unknown(at, `"${specifier}" has no export "${name}"`);
}

/** What `import * as` and `import()` give. */
export function importedModule(specifier: string, at: ProgramPoint): Value {
  const target = open(specifier, at);
  return 'kind' in target ? target : namespaceOf(target);
}

/** The same for the file that a point is in, as a framework that loads it gets it. */
export function exportsAt({ module, frame }: ProgramPoint): Value {
  return namespaceOf(frame.evaluation.frameOf(module));
}

export function requiredModule(specifier: string, at: ProgramPoint): Value {
  const target = open(specifier, at);
  return 'kind' in target ? target : (exportsOf(target).commonJs?.value ?? namespaceOf(target));
}

interface Exports {
  readonly named: ReadonlyMap<string, Entry>;
  /** The `export * from` statements. */
  readonly stars: readonly TSESTree.ExportAllDeclaration[];
  readonly commonJs: Slot | undefined;
}

function exported(frame: Frame, name: string, seen: Set<Frame>): Slot | undefined {
  const { named, stars, commonJs } = exportsOf(frame);
  if (commonJs) {
    const at = frame.at(frame.scope);
    const { value } = commonJs;
    const isTranspiled =
      value.kind === 'object' && value.entries.has('default') && frame.module.text.includes('__esModule');
    return name === 'default' && !isTranspiled
      ? commonJs
      : slotOf(memberOf(value, name, { ...at, node: endOf(frame) }));
  }
  const own = named.get(name)?.slot;
  if (own || name === 'default' || seen.has(frame)) return own;
  seen.add(frame);
  const targets: Value[] = [];
  for (const star of stars) {
    const target = open(star.source.value, frame.at(star));
    if ('kind' in target) targets.push(memberOf(target, name, frame.at(star)));
    const slot = 'kind' in target ? undefined : descend(() => exported(target, name, seen));
    if (slot) return slot;
  }
  return targets.length === 1 && targets[0] ? slotOf(targets[0]) : undefined;
}

function namespaceOf(frame: Frame): Value {
  const at = frame.at(frame.scope);
  const build = (): Value => {
    const { named, stars, commonJs } = exportsOf(frame);
    const entries = new Entries();
    for (const star of stars) {
      const inner = importedModule(star.source.value, frame.at(star));
      if (inner.kind !== 'object') entries.open = unknown(frame.at(star));
      else for (const [name, entry] of inner.entries) if (name !== 'default') entries.map.set(name, entry);
      if (inner.kind === 'object') entries.open ??= inner.open;
    }
    if (commonJs) {
      entries.spread(commonJs.value, frame.at(endOf(frame)));
      entries.map.set('default', { key: at, slot: exported(frame, 'default', new Set()) ?? commonJs });
    }
    const sorted = [...new Map([...entries.map, ...named])].sort(([a], [b]) => (a < b ? -1 : 1));
    return objectOf(at, sorted, { open: entries.open });
  };
  return frame.once('namespace', frame, () => new Slot(at, build)).value;
}

/** What TypeScript's `namespace Tool { export function define() {} }` holds. Another declaration may add to it. */
export function namespaceValue(node: TSESTree.TSModuleDeclaration, frame: Frame): Value {
  const at = frame.at(node);
  if (node.declare || node.id.type !== 'Identifier') return unknown(at);
  const members = node.body.body.flatMap((one) => namesExportedBy(one, frame));
  return objectOf(at, members, { open: unknown(at) });
}

function exportsOf(frame: Frame): Exports {
  return frame.once('exports', frame, () => {
    const { body } = frame.module.ast;
    const stars = body
      .filter((one) => one.type === 'ExportAllDeclaration')
      .filter((one) => one.exportKind !== 'type' && !one.exported);
    return {
      named: new Map(body.flatMap((one) => namesExportedBy(one, frame))),
      stars,
      commonJs: wholeExportOf(frame),
    };
  });
}

/** TypeScript's `export =`, or the `module.exports` of a file that has no `export` statement. */
function wholeExportOf(frame: Frame): Slot | undefined {
  const { ast } = frame.module;
  const assignment = ast.body.findLast((one) => one.type === 'TSExportAssignment');
  if (assignment) return deferred(assignment.expression, frame);
  const isEsm = ast.body.some(({ type }) => type.startsWith('Export'));
  return isEsm ? undefined : new Slot(frame.at(ast), () => commonJsExports(frame));
}

function namesExportedBy(statement: Node, frame: Frame): NamedExport[] {
  if (statement.type === 'ExportDefaultDeclaration') {
    return [namedExport('default', frame.at(statement), () => evaluate(statement.declaration, frame))];
  }
  if (statement.type === 'ExportAllDeclaration' && statement.exportKind !== 'type' && statement.exported) {
    const at = frame.at(statement);
    return [namedExport(exportedName(statement.exported), at, () => importedModule(statement.source.value, at))];
  }
  if (statement.type !== 'ExportNamedDeclaration' || statement.exportKind === 'type') return [];
  const { source } = statement;
  const declared = declaredNames(statement.declaration, frame.module).flatMap((id) => localExport(id.name, id, frame));
  const listed = statement.specifiers.flatMap(({ local, exported: alias, exportKind }) => {
    if (exportKind === 'type') return [];
    const at = frame.at(local);
    const name = exportedName(alias);
    if (source) return [namedExport(name, at, () => importedName(source.value, exportedName(local), at))];
    return local.type === 'Identifier' ? localExport(name, local, frame) : [];
  });
  return [...declared, ...listed];
}

type NamedExport = [name: string, entry: Entry];

function namedExport(name: string, at: ProgramPoint, read: () => Value): NamedExport {
  return [name, { key: at, slot: new Slot(at, read) }];
}

/** Nothing for a name that is only a type. */
function localExport(name: string, identifier: TSESTree.Identifier, frame: Frame): NamedExport[] {
  const variable = variableOf(frame.module, identifier);
  if (variable?.defs.every(({ type }) => type === 'Type')) return [];
  const at = frame.at(identifier);
  return [namedExport(name, at, () => (variable ? readVariable(variable, frame) : unknown(at)))];
}

function declaredNames(declaration: Node | null, module: Module): readonly TSESTree.Identifier[] {
  if (!declaration) return [];
  if (declaration.type === 'VariableDeclaration') {
    return module.scopes.getDeclaredVariables(declaration).flatMap(({ identifiers }) => identifiers);
  }
  return 'id' in declaration && declaration.id?.type === 'Identifier' ? [declaration.id] : [];
}
