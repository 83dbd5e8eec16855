// Tells a use of a tool's name from an equal string or key that means something else.
import type { TSESTree } from '@typescript-eslint/utils';
import { tableOf, testOn, testsOf, type NameTest } from '../calls/dispatch/name-tests.ts';
import { candidatesOf, stateAt, stringOf, valueOf } from '../evaluate/index.ts';
import {
  holderName,
  isNamedForHandlers,
  isNamedForOneTool,
  isNamedForOthers,
  isNamedForToolNames,
  isNamedForTools,
} from '../heuristics/holder-names.ts';
import { isDistinctive } from '../heuristics/mention-forms.ts';
import { isCalledToolName, isNearToolCall } from '../heuristics/name-subjects.ts';
import { isFromOutside } from '../heuristics/namesakes.ts';
import {
  assertedAgainst,
  isTestTitle,
  isToolsetConfig,
  looksDefined,
  refersToTool,
} from '../heuristics/naming-shapes.ts';
import { idOf } from '../model/lineage.ts';
import { accessPathOf } from '../syntax/access-paths.ts';
import { declarationOf, readersOf } from '../syntax/bindings.ts';
import { variableOf, type Module, type Node, type Place } from '../syntax/module.ts';
import { isFunction, nameOf, unwrap, withWrappers } from '../syntax/nodes.ts';
import { constantName, readersOfValue } from './constants.ts';
import { labelsBeside, membersOf } from './siblings.ts';
import type { Survey } from './survey.ts';
import { meetsCallName, readsDefinition } from './tested-expressions.ts';

/** A `likely` use is known only by what stands beside it, as a `case` is among those of other tools. That is enough for a diff, but not for a fix on save. */
export type Verdict = 'use' | 'likely' | 'unclear';

/** How many of its siblings are looked up to tell what a string is. */
const SAMPLE = 6;

function best(verdicts: readonly Verdict[]): Verdict {
  if (verdicts.includes('use')) return 'use';
  return verdicts.includes('likely') ? 'likely' : 'unclear';
}

/** Judges the expressions and keys that are equal to one name. */
export class ReferenceClassifier {
  readonly #verdicts = new Map<string, Verdict>();

  constructor(
    private readonly name: string,
    private readonly survey: Survey,
  ) {}

  verdictOn(place: Place): Verdict {
    const id = `${place.node.type} ${idOf(place)}`;
    let verdict = this.#verdicts.get(id);
    if (!verdict) {
      // What leads back to itself proves nothing.
      this.#verdicts.set(id, 'unclear');
      this.survey.analysisOf(place.module).evaluation.refill();
      this.#verdicts.set(id, (verdict = this.#judge(place)));
    }
    return verdict;
  }

  #judge(place: Place): Verdict {
    const { node, module } = place;
    if (this.survey.defines(place) || looksDefined(node) || refersToTool(node)) return 'use';
    const outer = withWrappers(node);
    const { parent } = outer;
    if (!parent) return 'unclear';
    if (parent.type === 'TSLiteralType') return this.#inType(parent, place);
    if (parent.type === 'TSPropertySignature' || parent.type === 'TSMethodSignature') {
      return this.#asMemberOf(parent.parent, module);
    }
    const table = tableOf(node);
    if (table) return this.#inTable(table, place);
    const tests = testsOf(node, module);
    if (tests.length > 0) return best(tests.map((test) => this.#inTest(test, place)));
    if (parent.type === 'CallExpression') return this.#asArgument(parent, place);
    if (parent.type === 'ConditionalExpression' || parent.type === 'LogicalExpression') {
      return this.verdictOn({ node: parent, module });
    }
    return this.#asConstant(place);
  }

  #inTest(test: NameTest, { module }: Place): Verdict {
    const subject = { node: test.subject, module };
    if (isCalledToolName(test.subject, module)) {
      return isFromOutside(accessPathOf(test.subject, module).keys) ? 'likely' : 'use';
    }
    const word = nameOf(test.subject);
    const isForeign = isNamedForOthers(word) || (test.subject.type === 'MemberExpression' && word === 'type');
    const isAmongTools = !isForeign && this.#areTools(labelsBeside(test, module));
    if (isAmongTools && word === 'name' && test.subject.type === 'Identifier') return 'use';
    if (meetsCallName(subject, this.survey) || readsDefinition(subject, this.survey)) return 'use';
    if (isDistinctive(this.name) && isNearToolCall(test.subject, test.node, module)) return 'likely';
    const isOwnedByOthers = test.subject.type === 'MemberExpression' && isNamedForOthers(nameOf(test.subject.object));
    return isAmongTools && !isOwnedByOthers ? 'likely' : 'unclear';
  }

  /** A key or an item of a table, or what a table is accessed with. */
  #inTable(table: Node, place: Place): Verdict {
    const { node, module } = place;
    const isLiteral = table.type === 'ObjectExpression' || table.type === 'ArrayExpression';
    const entries = isLiteral ? [] : this.#entriesOf(table, place);
    // An access goes the way of the entry that it reads.
    if (entries.length > 0) return best(entries.map((entry) => this.verdictOn(entry)));
    const tests = testsOf(node, module);
    const tested = best(tests.map((test) => this.#inTest(test, place)));
    if (tested === 'use' || isToolsetConfig(table)) return 'use';
    if (!isLiteral) return isNamedForTools(nameOf(table)) || isCalledToolName(table, module) ? 'likely' : tested;

    const asserted = assertedAgainst(table);
    if (asserted && isCalledToolName(asserted, module)) return 'use';
    const grouped = this.#inGroup(table, 'likely');
    if (grouped === 'use' || meetsCallName({ node: table, module }, this.survey)) return 'use';
    if (tests.length > 0) return tested;
    // The methods of a service are often named like the tools that call them.
    const { parent } = node;
    const isMethod = node.type === 'Identifier' && parent?.type === 'Property' && !parent.computed;
    const holdsCode = isMethod && (isFunction(unwrap(parent.value)) || parent.value.type === 'Identifier');
    return holdsCode && !isNamedForHandlers(holderName(table)) ? 'unclear' : grouped;
  }

  /** Where the name is written in the objects, lists and collections that an expression may be. */
  #entriesOf(table: Node, access: Place): Place[] {
    const found = valueOf(table, this.survey.analysisOf(access.module));
    const entries = (found ? candidatesOf(found) : []).flatMap(({ value }): Place[] => {
      const state = stateAt(value, undefined);
      if (state.kind === 'array') {
        return state.items.map(({ slot }) => slot.value).filter((item) => stringOf(item) === this.name);
      }
      const key = state.kind === 'object' ? state.entries.get(this.name)?.key : undefined;
      return key ? [key] : [];
    });
    // An entry that is written by an access, such as `handlers.set(…)`, is judged by the tests of its table.
    return entries.filter(({ node }) => !/^(?:Member|Call|Assignment)Expression$/.test(node.type) && !isAccess(node));
  }

  #inGroup(group: Node, amongTools: Verdict): Verdict {
    const holder = holderName(group);
    // The keys of `toolLabels` are names, but its items would be labels.
    if (isNamedForTools(holder) && (group.type !== 'ArrayExpression' || !isNamedForOthers(holder))) return 'use';
    return !isNamedForOthers(holder) && this.#areTools(membersOf(group)) ? amongTools : 'unclear';
  }

  #asMemberOf(members: Node, module: Module): Verdict {
    const isCastTo = castsTo(members, module).some((node) => meetsCallName({ node, module }, this.survey));
    return isCastTo ? 'use' : this.#inGroup(members, 'use');
  }

  #inType(type: Node, { module }: Place): Verdict {
    const { parent } = type;
    if (parent?.type === 'TSIndexedAccessType' && parent.objectType.type === 'TSTypeQuery') {
      const entries = this.#entriesOf(parent.objectType.exprName, { node: type, module });
      return best(entries.map((entry) => this.verdictOn(entry)));
    }
    const indexed = parent?.type === 'TSIndexedAccessType' ? membersNamedBy(parent.objectType, module) : undefined;
    if (indexed) return this.#asMemberOf(indexed, module);
    const member = parent?.type === 'TSTypeAnnotation' ? parent.parent : undefined;
    if (member?.type === 'TSPropertySignature' && nameOf(member.key) === 'name') {
      const isCall = membersOf(member.parent).some((key) => /^(?:input(?:_?schema)?|arguments)$/i.test(key));
      if (isCall || isNamedForTools(holderName(member.parent))) return 'use';
    }
    return this.#asMemberOf(parent?.type === 'TSUnionType' ? parent : type, module);
  }

  #asArgument(call: TSESTree.CallExpression, place: Place): Verdict {
    const { node, module } = place;
    const asserted = assertedAgainst(node);
    if (asserted) {
      const isName = isCalledToolName(asserted, module) || readsDefinition({ node: asserted, module }, this.survey);
      return isName ? 'use' : 'unclear';
    }
    if (isTestTitle(node)) {
      const isOfVariable = module.scopes.declares(this.name);
      return isDistinctive(this.name) && !isOfVariable ? 'likely' : 'unclear';
    }
    const index = call.arguments.findIndex((argument) => argument === withWrappers(node));
    const callee = valueOf(call.callee, this.survey.analysisOf(module));
    const parameter = callee?.kind === 'function' ? callee.node.params[index] : undefined;
    if (callee && parameter) {
      if (isNamedForOneTool(nameOf(parameter))) return 'use';
      const tested = best(
        readersOf(parameter, callee.module).map((reader) => {
          const test = testOn(reader);
          if (test) return this.#inTest(test, callee);
          return refersToTool(reader) ? 'use' : 'unclear';
        }),
      );
      if (tested !== 'unclear') return tested;
    }
    const isFirstString = call.arguments.findIndex(({ type }) => type === node.type) === index;
    return isFirstString && isNamedForTools(nameOf(call.callee)) ? 'likely' : 'unclear';
  }

  /** A constant is what its readers take it for. */
  #asConstant(place: Place): Verdict {
    const { node, module } = place;
    const name = constantName(node);
    if (name === undefined || isNamedForOthers(name)) return 'unclear';
    const readers = readersOfValue(node, this.survey.analysisOf(module));
    const verdict = best(readers.map((reader) => this.verdictOn({ node: reader, module })));
    if (verdict !== 'unclear') return verdict;
    const member = withWrappers(node).parent;
    const group = member?.type === 'VariableDeclarator' ? undefined : member?.parent;
    const isNameTable = group !== undefined && isNamedForToolNames(holderName(group));
    return isNameTable || (!group && isNamedForTools(name)) ? 'likely' : 'unclear';
  }

  /** Whether at least half of the other strings of a group are the names of tools. */
  #areTools(siblings: readonly string[]): boolean {
    const others = siblings.slice(0, SAMPLE + 1).filter((sibling) => sibling !== this.name);
    return others.length > 0 && others.filter((other) => this.survey.isTool(other)).length * 2 >= others.length;
  }
}

/** What the interface or the alias that a type refers to is declared as. */
function membersNamedBy(type: Node, module: Module): Node | undefined {
  const declaration = type.type === 'TSTypeReference' ? declarationOf(type.typeName, module) : undefined;
  if (declaration?.type === 'TSInterfaceDeclaration') return declaration.body;
  return declaration?.type === 'TSTypeAliasDeclaration' ? declaration.typeAnnotation : undefined;
}

/** The expressions that are cast to a named type, or to its keys. */
function castsTo({ parent }: Node, module: Module): Node[] {
  const isNamed = parent?.type === 'TSTypeAliasDeclaration' || parent?.type === 'TSInterfaceDeclaration';
  const references = isNamed ? variableOf(module, parent.id)?.references : undefined;
  const casts = (references ?? []).map(({ identifier }) => {
    const user = identifier.parent.parent;
    return user?.type === 'TSTypeOperator' ? user.parent : user;
  });
  return casts.flatMap((cast) => (cast?.type === 'TSAsExpression' ? unwrap(cast) : []));
}

function isAccess(key: Node): boolean {
  const table = tableOf(key);
  return table !== undefined && table.type !== 'ObjectExpression' && table.type !== 'ArrayExpression';
}
