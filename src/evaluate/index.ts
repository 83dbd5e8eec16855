// The evaluator's one entry. The layers above import nothing else of it.
export { withSmallBudget } from './budget.ts';
export { valueOf } from './effects/flow-calls.ts';
export { usesOf } from './effects/flow.ts';
export type { Source, Use } from './effects/uses.ts';
export { withWrites } from './effects/writes.ts';
export { Evaluation, Frame, type Libraries, type ProgramPoint, type Scope } from './frame.ts';
export { callableOf, frameOfCallable } from './interpret/bound-functions.ts';
export { argumentsOf, framesOfCall, invoke, resultOf } from './interpret/calls.ts';
export { anyInstanceOf, memberFrame, staticsOf } from './interpret/classes.ts';
export { initialiserAt, isSameValue, readsValue } from './interpret/conditions.ts';
export { frameAround, framesAt, scopeOf } from './interpret/contexts.ts';
export { deferred, evaluate } from './interpret/expressions.ts';
export { creationsOf, farCallersOf, isSuppliedFromAfar } from './interpret/far-callers.ts';
export { computedMember, entryOf, isOptional } from './interpret/members.ts';
export { exportsAt } from './interpret/modules.ts';
export { truthiness } from './interpret/operators.ts';
export { pathTo, subjectOf } from './interpret/paths.ts';
export { supplierAround } from './interpret/patterns.ts';
export { assume, setApart } from './interpret/scenarios.ts';
export { descend, LIMITS } from './limits.ts';
export { candidatesOf, choiceOf, mapChoice } from './values/choice.ts';
export {
  asItems,
  computedPartsIn,
  flagsUnder,
  isBoolean,
  isData,
  isString,
  isUnconditional,
  itemsUnder,
  literalWith,
  partsIn,
  partsUnder,
  piecesOf,
} from './values/data.ts';
export { externalRoot, GLOBALS, pathOf } from './values/externals.ts';
export { ALWAYS, conjoin, contradict, coOccur, guard, hasKind, holds, within, type Guard } from './values/guard.ts';
export { distinct, gap, isExact, itemsOf, PRESUMED, UnknownItem } from './values/lists.ts';
export { Entries, ownEntries } from './values/objects.ts';
export { isIndex, ITEM, Origin } from './values/origin.ts';
export { Field, Part, UNKNOWN_FIELD } from './values/part.ts';
export { isPossible } from './values/possible.ts';
export {
  absent,
  arrayOf,
  identityOf,
  isOpaque,
  isUndefined,
  numberOf,
  objectOf,
  primitive,
  Slot,
  slotOf,
  stateAt,
  stringOf,
  tooLarge,
  unknown,
  unknownFrom,
  type ArrayValue,
  type Candidate,
  type Entry,
  type ExternalValue,
  type Generation,
  type Item,
  type ObjectValue,
  type Primitive,
  type SingleValue,
  type UnknownValue,
  type Value,
} from './values/value.ts';
