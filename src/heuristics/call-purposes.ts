import type { Call } from '../syntax/calls.ts';
import { importedAs } from '../syntax/imports.ts';
import type { Module } from '../syntax/module.ts';
import { dottedPath, nameOf } from '../syntax/nodes.ts';

/** Whether a call of unknown code stores its argument or tells a user interface of it: `bus.emit(event)`, `setItems(list)`. */
export function isAnnouncing({ callee }: Call, module: Module): boolean {
  return /^(?:emit|save|insert|publish|dispatch|set[A-Z]|on[A-Z])/.test(
    importedAs(callee, module)?.name ?? nameOf(callee) ?? '',
  );
}

/** Whether a call makes up an id: `crypto.randomUUID()`, `nanoid()`, the `v4()` of `uuid`. */
export function makesRandomId({ callee }: Call, module: Module): boolean {
  const imported = importedAs(callee, module);
  return [imported?.specifier, imported?.name ?? nameOf(callee)].some((word) =>
    /^(?:randomUUID|uuid|nanoid)$/.test(word ?? ''),
  );
}

/** A monitoring library returns the server that it is given: `wrapMcpServerWithSentry(server)`, `instrumentServer(server)`. */
export function isNamedForWrapping(callee: string | undefined): boolean {
  return /^(?:wrap|instrument)/.test(callee ?? '');
}

/** `useMemo(…, [tools, model])` takes a list of dependencies. */
export function isHook({ callee }: Call): boolean {
  return /^use[A-Z]/.test(nameOf(callee) ?? '');
}

const MATCHER = /^(?:(?:not|resolves)\.)?to(?:Match|Equal|StrictEqual|Contain|HaveBeen)\w*$|^expect\.\w+Containing$/;

/** `expect(tool).toMatchObject({ name })`, whose argument may have only some of a tool's keys. */
export function isMatcher({ callee }: Call): boolean {
  return MATCHER.test(dottedPath(callee));
}
