// Names that stand for something else beside the tool.
import { isBuiltin } from 'node:module';

const BROWSER_GLOBAL =
  /^(?:window|document|navigator|location|history|(?:local|session)Storage|indexedDB|chrome|browser)$/;

/** `localStorage.getItem` and `fs.readFile` are functions that a prompt may speak of as well. */
export function isPlatformFunction(name: string): boolean {
  const [root = '', member] = name.split('.');
  return member !== undefined && (BROWSER_GLOBAL.test(root) || root in globalThis || isBuiltin(root));
}

/** `LEGACY_NAMES` and `toolAliases` keep names that tools once had. */
export function isNamedForOldNames(identifier: string | undefined): boolean {
  return /legacy|alias|deprecat|obsolete|renamed|migrat|former|previous|(?:^|_)old|compat/i.test(identifier ?? '');
}

/** `request.body.toolName` comes from a caller who may know only the old name. */
export function isFromOutside(keys: readonly string[]): boolean {
  return keys.some((key) => /^(?:body|query|headers|env|argv)$/.test(key));
}

/** Whether the words after a name say that it is something else's: "the `get_user` endpoint". */
export function namesOtherKind(after: string): boolean {
  return /^\W{0,3} (?:column|table|field|variable|parameter|endpoint|event|button|API|method)\b/.test(after);
}
