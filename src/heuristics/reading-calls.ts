// Calls that by convention leave their arguments as they are.
import { GLOBALS, pathOf, type ExternalValue, type SingleValue } from '../evaluate/index.ts';
import type { Call } from '../syntax/calls.ts';
import { importedAs } from '../syntax/imports.ts';
import type { Module } from '../syntax/module.ts';
import { nameOf, unwrap } from '../syntax/nodes.ts';

const LOG_LEVEL = /^(?:log|info|warn(?:ing)?|error|debug|trace|verbose|fatal)$/;
const LOGGER_PACKAGE =
  /^(?:console|pino|winston|bunyan|debug|loglevel|log4js|npmlog|consola|signale|tslog|roarr|electron-log)$/;
const INSPECTING = /^(?:json|send|stringify|inspect|includes|indexOf|has|expect|assert\w*|to[A-Z]\w+)$/;

/** `anything.debug(tools)` logs, whatever the logger is called, so its code need not be read. */
export function isLoggingCall({ callee }: Call, module: Module): boolean {
  const name = unwrap(callee).type === 'MemberExpression' ? nameOf(callee) : importedAs(callee, module)?.name;
  return LOG_LEVEL.test(name ?? '');
}

/** Whether code that is never read only looks at what it gets: a logger package's function, or `res.json(tools)`. */
export function isInspecting(callee: SingleValue | undefined, call: Call): boolean {
  if (callee?.kind === 'external' && LOGGER_PACKAGE.test(homeOf(callee))) return true;
  // A value knows the key that it was imported or destructured under.
  const key = callee?.kind === 'external' || callee?.kind === 'unknown' ? callee.key : undefined;
  const isDefaultImport = callee?.kind === 'external' && !callee.parent && callee.source !== GLOBALS;
  const name = isDefaultImport ? homeOf(callee) : (key ?? nameOf(call.callee) ?? '');
  return INSPECTING.test(name) || LOG_LEVEL.test(name);
}

/** The package or the global that a chain starts from, without `node:` and any subpath. */
function homeOf(value: ExternalValue): string {
  return value.source === GLOBALS ? pathOf(value).replace(/\W.*/, '') : value.source.replace(/^node:|\/.*/g, '');
}
