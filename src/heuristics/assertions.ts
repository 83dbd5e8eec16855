import type { Call } from '../syntax/calls.ts';
import { importedAs } from '../syntax/imports.ts';
import type { Module } from '../syntax/module.ts';
import { dottedPath } from '../syntax/nodes.ts';

const ASSERTING = /(?:^|[:/-])(?:assert|invariant|ensure)/;

/**
 * Whether a call of code that is never read throws unless its argument holds, as `assert(canForce(model))` does.
 * An import counts under the names that its package gives it.
 */
export function isAssertingCall({ callee }: Call, module: Module): boolean {
  const imported = importedAs(callee, module);
  return (imported ? [imported.specifier, imported.name] : [dottedPath(callee)]).some((name) => ASSERTING.test(name));
}
