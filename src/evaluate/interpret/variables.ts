import type { TSESTree } from '@typescript-eslint/utils';
import { variableOf, type Node, type Variable } from '../../syntax/module.ts';
import { contains, isFunction, withWrappers } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import { usesOfVariable } from '../effects/flow-holders.ts';
import { eventsBefore, schedule, type Event } from '../effects/timeline.ts';
import { withWrites } from '../effects/writes.ts';
import type { Frame, ProgramPoint } from '../frame.ts';
import { externalRoot, externalStep, GLOBALS } from '../values/externals.ts';
import { hasKind } from '../values/guard.ts';
import { afterMaybe } from '../values/updates.ts';
import { objectOf, primitive, Slot, slotOf, tooLarge, unknown, type Entry, type Value } from '../values/value.ts';
import { commonJsExports } from './common-js.ts';
import { frameAround, framesAt } from './contexts.ts';
import { counterValue } from './counters.ts';
import { deferred, evaluate } from './expressions.ts';
import { importedBinding, namespaceValue } from './modules.ts';
import { applyOperator, logical } from './operators.ts';
import { boundValue } from './patterns.ts';

export function evaluateIdentifier(node: TSESTree.Identifier, frame: Frame): Value {
  const here = frame.at(node);
  const variable = variableOf(frame.module, node);
  if (variable) return readVariable(variable, frame, here);
  if (node.name === 'undefined') return primitive(here, undefined);
  if (node.name === 'Infinity' || node.name === 'NaN') return primitive(here, Number(node.name));
  const globals = externalRoot(GLOBALS, here);
  if (node.name === 'exports') return commonJsExports(frame.evaluation.frameOf(frame.module));
  return node.name === GLOBALS ? globals : externalStep(globals, { key: node.name }, here);
}

/** The value of a variable at a point, or without one, after all assignments. */
export function readVariable(variable: Variable, from: Frame, at?: ProgramPoint): Value {
  const definitions = variable.defs.filter(({ type, node }) => type !== 'Type' && node.type !== 'TSDeclareFunction');
  const [definition] = definitions;
  if (!definition || definitions.length > 1) return unknown(at ?? from.at(from.scope));
  const owner = frameAround(variable.scope.block, from);
  const declared = owner.at(definition.name);
  const initial = owner.once(
    'initial',
    variable,
    () => new Slot(declared, () => initialValue(variable, definition.node, declared)),
  );
  const assignments = assignmentsOf(variable);
  if (assignments.length === 0) return initial.value;
  const index = at && counterValue(variable, at);
  if (index) return index;

  const events = owner.once('assignments', variable, () =>
    schedule(
      assignments.flatMap((target) => {
        const assignment = assignmentOf(target);
        return framesAt(owner.at(assignment), { anchor: owner }).map((frame) => ({ point: frame.at(assignment) }));
      }),
      declared,
    ),
  );
  if (!from.evaluation.spend(events.length)) return tooLarge(declared);
  const applied = eventsBefore(events, at);
  // Two reads with no assignment between them must give one value, to count as one condition.
  const isPlain = applied.every((event, index) => event === events[index]);
  const read = (): Slot => new Slot(declared, () => afterAssignments(initial, applied));
  return (isPlain ? owner.once(`assigned ${applied.length}`, variable, read) : read()).value;
}

export function afterAssignments(initial: Slot, events: readonly Event<unknown>[]): Value {
  return events.reduce((previous, event) => new Slot(event.point, () => assign(previous, event)), initial).value;
}

const assignmentsByVariable = new WeakMap<Variable, readonly Node[]>();

/** The places where a variable is assigned to after its declaration. */
function assignmentsOf(variable: Variable): readonly Node[] {
  return getOrCreate(assignmentsByVariable, variable, () => {
    const writes = variable.references.filter((one) => one.isWrite() && one.identifier !== variable.identifiers[0]);
    return [...new Set(writes.map((one) => one.identifier))];
  });
}

function assignmentOf(target: Node): Node {
  const { parent } = withWrappers(target);
  return parent?.type === 'AssignmentExpression' ? parent : target;
}

function assign(previous: Slot, event: Event<unknown>): Value {
  const { point, when } = event;
  const value = assignedValue(event, previous);
  return when.length === 0 ? value : afterMaybe(previous.value, value, when, point);
}

/** What an assignment stores. Anything but an assignment expression stores something unknown. */
export function assignedValue({ point, when, isContested }: Event<unknown>, previous: Slot): Value {
  const { node, frame } = point;
  if (node.type !== 'AssignmentExpression') return unknown(point, 'it is reassigned');
  if (node.operator === '=') return evaluate(node.right, frame);
  // What builds on the previous value differs in each round.
  if (isContested === true || hasKind(when, 'repeated')) return unknown(point, 'it is reassigned');
  const operator = node.operator.slice(0, -1);
  if (operator === '??' || operator === '||' || operator === '&&') {
    return logical(operator, previous.value, node, frame);
  }
  return applyOperator(point, operator, previous.value, evaluate(node.right, frame));
}

function initialValue(variable: Variable, declaration: Node, name: ProgramPoint): Value {
  const { frame } = name;
  switch (declaration.type) {
    case 'VariableDeclarator':
      return isHoistedOut(declaration, variable) ? unknown(name) : boundValue(name);
    case 'ImportSpecifier':
    case 'ImportDefaultSpecifier':
    case 'ImportNamespaceSpecifier':
    case 'TSImportEqualsDeclaration':
      return withWrites(importedBinding(declaration, frame), name, () => usesOfVariable(variable, frame));
    case 'TSEnumDeclaration':
      return enumValue(declaration, frame);
    case 'TSModuleDeclaration':
      return namespaceValue(declaration, frame);
    case 'ClassDeclaration':
    case 'ClassExpression':
      return evaluate(declaration, frame);
    default:
      if (!isFunction(declaration)) return unknown(name);
      return declaration.id === name.node
        ? evaluate(declaration, frame.scope === declaration ? (frame.parent ?? frame) : frame)
        : boundValue(name);
  }
}

/** Whether a `var` is declared in a nested block and used outside it, where it may not have been set. */
function isHoistedOut({ parent }: TSESTree.VariableDeclarator, variable: Variable): boolean {
  if (parent.kind !== 'var' || parent.parent.type === 'ExportNamedDeclaration') return false;
  return variable.references.some(({ identifier }) => !contains(parent.parent, identifier));
}

function enumValue(node: TSESTree.TSEnumDeclaration, frame: Frame): Value {
  const members = node.body.members.map((member, index, all): [string, Entry] => {
    const key = frame.at(member.id);
    const counted = all.slice(0, index).every((earlier) => !earlier.initializer);
    const slot = member.initializer
      ? deferred(member.initializer, frame)
      : slotOf(counted ? primitive(key, index) : unknown(key));
    return [member.id.type === 'Identifier' ? member.id.name : member.id.value, { key, slot }];
  });
  // A numeric member also maps its number back to its name.
  const isNumeric = node.body.members.some(
    ({ initializer }) => initializer?.type !== 'Literal' || typeof initializer.value !== 'string',
  );
  return objectOf(frame.at(node), members, { frame, open: isNumeric ? unknown(frame.at(node)) : undefined });
}
