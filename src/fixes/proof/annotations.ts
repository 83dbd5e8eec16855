// Whether code still compiles once a value has changed, from the types as they are written. An unknown type may not.
import type { TSESTree } from '@typescript-eslint/utils';
import type { ProjectView } from '../../project/view.ts';
import { LIBRARIES } from '../../sdks/index.ts';
import { declarationOf } from '../../syntax/bindings.ts';
import { exportedName, importedAs, type ImportedName } from '../../syntax/imports.ts';
import { variableOf, type Module, type Node, type Place } from '../../syntax/module.ts';
import { isClass, isFunction, literalText, nameOf, staticKey, type ClassNode } from '../../syntax/nodes.ts';
import { STEP, type Holding, type Path } from './holding.ts';

/** What a value becomes. Undefined for one that is removed. */
export type Replacement = string | boolean | readonly string[] | undefined;

/** `absent`: the type does not have the key. */
type Verdict = 'fits' | 'absent' | 'breaks';

/** These describe valid schemas, and a fix makes a schema valid. */
const SCHEMA_TYPES = /^json-schema(?:-typed|-to-ts)?(?:\/|$)/;
const MOST_STEPS = 300;

/** Whether each type that a holder is declared with, or cast to, admits the change. */
export function typesAdmit(holding: Holding, replacement: Replacement): boolean {
  const checker = new Checker(holding.tracer.evaluation.project, replacement);
  return annotationsOf(holding).every(([node, path]) => {
    const verdict = checker.judge({ node, module: holding.module }, path);
    // A literal may have no key that its type lacks.
    return verdict === 'fits' || (verdict === 'absent' && replacement === undefined);
  });
}

/** Whether a holder gives a string a type such as `${string}.${string}`. */
export function hasPatternType(holding: Holding): boolean {
  const checker = new Checker(holding.tracer.evaluation.project, '');
  for (const [node, path] of annotationsOf(holding)) checker.judge({ node, module: holding.module }, path);
  return checker.hasMetPattern;
}

export function isConstAssertion(node: Node): boolean {
  const type = node.type === 'TSAsExpression' || node.type === 'TSTypeAssertion' ? node.typeAnnotation : undefined;
  return type?.type === 'TSTypeReference' && nameOf(type.typeName) === 'const';
}

export function annotationsOf({ node, path, role }: Holding): [Node, Path][] {
  const [step, ...rest] = path;
  const all = (types: readonly (Node | null | undefined)[], inner: Path): [Node, Path][] =>
    types.flatMap((type) => (type ? [[type, inner]] : []));
  if (isFunction(node)) return all([node.returnType], rest);
  if (node.type === 'ClassBody' || isClass(node)) {
    const fields = (isClass(node) ? node.body : node).body.filter((one) => staticKey(one) === step);
    const own = all(
      fields.map((one) => ('typeAnnotation' in one ? one.typeAnnotation : undefined)),
      rest,
    );
    return [
      ...own,
      ...all(node.type === 'ClassBody' ? ((node.parent as Partial<ClassNode>).implements ?? []) : [], path),
    ];
  }
  // `new Map<string, Tool>()`, and `define<Tool>(tool)`.
  const created = node.type === 'NewExpression' ? all([node.typeArguments?.params.at(-1)], rest) : [];
  const call =
    role === 'value' && node.parent?.type === 'CallExpression' && node.parent.callee !== node ? node.parent : undefined;
  const own = 'typeAnnotation' in node && !isConstAssertion(node) ? node.typeAnnotation : undefined;
  return [...created, ...all([own, call?.typeArguments?.params[0]], path)];
}

class Checker {
  hasMetPattern = false;
  #steps = MOST_STEPS;
  /** What each type parameter has last been given. */
  readonly #arguments = new Map<Node, Place>();

  constructor(
    private readonly view: ProjectView,
    private readonly replacement: Replacement,
  ) {}

  judge({ node, module }: Place, path: Path): Verdict {
    if ((this.#steps -= 1) < 0) return 'breaks';
    const [step, ...rest] = path;
    const inner = (type: Node | null | undefined, remaining = path): Verdict =>
      type ? this.judge({ node: type, module }, remaining) : 'fits';
    if (step === STEP.wrapped || step === STEP.json || /^TS(?:Any|Unknown|Object)Keyword$/.test(node.type)) {
      return 'fits';
    }
    switch (node.type) {
      case 'TSTypeAnnotation':
      case 'TSTypeAliasDeclaration':
        return inner(node.typeAnnotation);
      case 'TSTypeOperator':
        return node.operator === 'readonly' ? inner(node.typeAnnotation) : 'breaks';
      case 'TSTypeParameter': {
        const given = this.#arguments.get(node);
        return given ? this.judge(given, path) : inner(node.default ?? node.constraint);
      }
      case 'TSTypeReference':
        return this.#named(node.typeName, node.typeArguments?.params ?? [], module, path);
      case 'TSInterfaceHeritage':
      case 'TSClassImplements':
        return this.#named(node.expression, node.typeArguments?.params ?? [], module, path);
      case 'TSIndexedAccessType': {
        const key = node.indexType.type === 'TSLiteralType' ? literalText(node.indexType.literal) : undefined;
        return inner(node.objectType, [key ?? STEP.item, ...path]);
      }
      case 'TSUnionType': {
        const verdicts = node.types.map((type) => inner(type));
        return step === undefined && verdicts.includes('fits') ? 'fits' : worstOf(verdicts);
      }
      case 'TSIntersectionType':
        return worstOf(node.types.map((type) => inner(type)));
      case 'TSInterfaceDeclaration':
        return worstOf([inner(node.body), ...node.extends.map((base) => inner(base))]);
      case 'TSInterfaceBody':
        return this.#members(node.body, module, path);
      case 'TSTypeLiteral':
        return this.#members(node.members, module, path);
      case 'TSArrayType':
        return this.#items({ node: node.elementType, module }, path);
      case 'TSFunctionType':
      case 'TSMethodSignature':
        return step === STEP.result ? inner(node.returnType, rest) : 'absent';
      // An instance is followed from where it is made, with the types of its fields.
      case 'ClassDeclaration':
        return 'fits';
      case 'TSLiteralType':
        return step === undefined && node.literal.type === 'Literal' && node.literal.value === this.replacement
          ? 'fits'
          : 'absent';
      default:
        this.hasMetPattern ||= node.type === 'TSTemplateLiteralType';
        if (!node.type.endsWith('Keyword')) return 'breaks';
        return step === undefined && node.type.toLowerCase() === `ts${typeof this.replacement}keyword`
          ? 'fits'
          : 'absent';
    }
  }

  #items(item: Place, path: Path): Verdict {
    const { replacement } = this;
    if (path.length > 0) return this.judge(item, path.slice(1));
    const fits = (one: string): boolean => new Checker(this.view, one).judge(item, []) === 'fits';
    return typeof replacement === 'object' && replacement.every(fits) ? 'fits' : 'absent';
  }

  #members(members: readonly TSESTree.TypeElement[], module: Module, [step, ...rest]: Path): Verdict {
    const named = members.filter((one) => step === STEP.any || staticKey(one) === step);
    const found = named.length > 0 ? named : members.filter(({ type }) => type === 'TSIndexSignature');
    // A holder that a type does not name was not checked against it.
    if (found.length === 0 && rest.length > 0) return 'fits';
    return worstOf(
      found.map((one) => {
        if (rest.length === 0 && this.replacement === undefined) {
          return one.type === 'TSPropertySignature' && !one.optional ? 'breaks' : 'fits';
        }
        const type = 'typeAnnotation' in one ? one.typeAnnotation : one;
        return type ? this.judge({ node: type, module }, rest) : 'fits';
      }),
    );
  }

  #named(name: Node, given: readonly Node[], module: Module, path: Path): Verdict {
    const imported = importedAs(name, module);
    if (imported && (LIBRARIES.isKnown(imported.specifier) || SCHEMA_TYPES.test(imported.specifier))) return 'fits';
    const local = name.type === 'Identifier' ? variableOf(module, name) : undefined;
    if (imported ?? local) {
      const declarations = imported
        ? this.#exported(imported, module)
        : (local?.defs ?? []).map(({ node }) => ({ node, module }));
      for (const [index, node] of given.entries()) {
        const generic = declarations[0]?.node;
        const parameter = generic && 'typeParameters' in generic ? generic.typeParameters?.params[index] : undefined;
        if (parameter) this.#arguments.set(parameter, { node, module });
      }
      return declarations.length > 0 ? worstOf(declarations.map((one) => this.judge(one, path))) : 'breaks';
    }
    const [first] = given;
    const last = given.at(-1);
    const global = nameOf(name) ?? '';
    if (!first || !last) return 'breaks';
    if (/^(?:(?:Readonly)?(?:Array|Set|Map)|Iterable)$/.test(global)) return this.#items({ node: last, module }, path);
    const isRemoved = path.length === 1 && this.replacement === undefined;
    if (global === 'Record') {
      return isRemoved && first.type === 'TSStringKeyword' ? 'fits' : this.judge({ node: last, module }, path.slice(1));
    }
    if (global === 'Partial' && isRemoved) return 'fits';
    const isTransparent =
      /^(?:Promise|Readonly|NonNullable|Partial)$/.test(global) || (/^(?:Omit|Pick)$/.test(global) && path.length > 1);
    return isTransparent ? this.judge({ node: first, module }, path) : 'breaks';
  }

  /** The declarations of a type in the project file that an import names. */
  #exported({ specifier, name }: ImportedName, from: Module): Place[] {
    const file = (this.#steps -= 1) < 0 ? undefined : this.view.resolve(specifier, from);
    const module = file === undefined ? undefined : this.view.load(file);
    if (!module) return [];
    return module.ast.body.flatMap((one): Place[] => {
      if (one.type === 'ExportAllDeclaration') return this.#exported({ specifier: one.source.value, name }, module);
      if (one.type !== 'ExportNamedDeclaration') return [];
      const { declaration, source } = one;
      if (declaration) {
        return 'id' in declaration && declaration.id && nameOf(declaration.id) === name
          ? [{ node: declaration, module }]
          : [];
      }
      const local = one.specifiers.find(({ exported }) => exportedName(exported) === name)?.local;
      if (!local) return [];
      const imported = source ? { specifier: source.value, name: exportedName(local) } : importedAs(local, module);
      if (imported) return this.#exported(imported, module);
      const node = declarationOf(local, module);
      return node ? [{ node, module }] : [];
    });
  }
}

function worstOf(verdicts: readonly Verdict[]): Verdict {
  if (verdicts.includes('breaks')) return 'breaks';
  return verdicts.includes('fits') ? 'fits' : 'absent';
}
