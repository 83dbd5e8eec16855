import path from 'node:path';
import { evaluate } from '../../src/evaluate/interpret/expressions.ts';
import { Evaluation, type Libraries } from '../../src/evaluate/frame.ts';
import { hasKind } from '../../src/evaluate/values/guard.ts';
import { stateAt, type Value } from '../../src/evaluate/values/value.ts';
import { parseModule } from '../../src/project/parse.ts';
import { Project } from '../../src/project/project.ts';
import { ProjectView } from '../../src/project/view.ts';
import { createProject, type Files } from './project.ts';

const NO_LIBRARIES: Libraries = {
  isKnown: () => false,
  onlyReads: () => false,
  matters: () => false,
  isRewritingCall: () => false,
  resultOf: () => undefined,
};

interface Options {
  libraries?: Partial<Libraries>;
  /** Other files, beside the `main.ts` that holds the code. */
  files?: Files;
  file?: string;
}

/** The value of `export const result = …`. */
export function evaluateExport(code: string, { libraries, files, file = 'main.ts' }: Options = {}): Value {
  const module = parseModule(path.resolve(files ? createProject(files) : '.', file), code);
  if (!module) throw new Error(`Does not parse:\n${code}`);
  const evaluation = new Evaluation(new ProjectView(new Project(undefined), module), { ...NO_LIBRARIES, ...libraries });
  const declarator = module.scopes.manager.acquire(module.ast, true)?.set.get('result')?.defs[0]?.node;
  if (declarator?.type !== 'VariableDeclarator' || !declarator.init) throw new Error('There is no `result`.');
  return evaluate(declarator.init, evaluation.frameOf(module));
}

/**
 * A value as plain data: `'?'` for unknown, `{ either }` for candidates, `{ maybe }` for a conditional item,
 * `'...'` for unknown items or keys, and `_` for a gap in a string.
 */
export function describeValue(given: Value, depth = 30): unknown {
  if (depth === 0) return 'deeper';
  const value = given.kind === 'choice' ? given : stateAt(given, undefined);
  switch (value.kind) {
    case 'primitive':
      return value.value;
    case 'text':
      return value.pieces.join('_');
    case 'choice':
      return { either: value.candidates.map((candidate) => describeValue(candidate.value, depth)) };
    case 'array':
      return value.items.map(({ slot, when }) => {
        const item = describeValue(slot.value, depth - 1);
        if (item === '?' && hasKind(when, 'repeated')) return '...';
        return when.length > 0 ? { maybe: item } : item;
      });
    case 'object': {
      const own = [...value.entries].filter(([, entry]) => !entry.inherited);
      const entries = own.map(([key, entry]) => [key, describeValue(entry.slot.value, depth - 1)]);
      return Object.fromEntries(value.open ? [...entries, ['...', '?']] : entries);
    }
    case 'unknown':
    case 'external':
      return '?';
    default:
      return value.kind;
  }
}
