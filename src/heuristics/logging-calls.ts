// Calls that only tell a person of their arguments. Loggers come from any package or are injected, so only their spelling shows them.
import { initialiserOf } from '../syntax/bindings.ts';
import { isCall, type Call } from '../syntax/calls.ts';
import { globalPathOf } from '../syntax/globals.ts';
import { importedAs } from '../syntax/imports.ts';
import type { Module, Place } from '../syntax/module.ts';
import { dottedPath, unwrap } from '../syntax/nodes.ts';
import { isLoggingCall } from './reading-calls.ts';

const BARE_LOGGER = /^(?:log|debug)$/;

const LOGGER = /(?:^|\.)(?:console|std(?:out|err)|_?log|\w*[Ll]ogger)\.\w+$/;

/** `console.table(input)`, `this.logger.child(input)`, or a statement such as `audit.info(input);` or `debug(input);`. */
export function isLogging(call: Call, module: Module): boolean {
  const path = dottedPath(call.callee);
  if (LOGGER.test(path) || LOGGER.test(globalPathOf(call.callee, module) ?? '')) return true;
  // `const trace = createDebug('shop')`
  const made = initialiserOf(unwrap(call.callee), module);
  if (isCall(made) && importedAs(unwrap(made.callee), module)?.specifier === 'debug') return true;
  const statement = call.parent.type === 'ChainExpression' ? call.parent.parent : call.parent;
  return statement.type === 'ExpressionStatement' && (isLoggingCall(call, module) || BARE_LOGGER.test(path));
}

/** Whether an expression is worked out for a log alone. What is awaited there is work, as in `log(await save(input))`. */
export function isLogged({ node, module }: Place): boolean {
  for (let { parent } = node; parent && IN_ARGUMENT.test(parent.type); { parent } = parent) {
    if (isCall(parent) && isLogging(parent, module)) return true;
  }
  return false;
}

const IN_ARGUMENT = /^(?:Property|SpreadElement|TemplateLiteral|(?!Await|Assignment|.*Function)\w+Expression)$/;

const SHOWING = /(?:^|\.)(?:chalk|log[A-Z]\w*|print\w*)(?:\.\w+)*$|(?:error|exception|assertNever|unreachable)$/i;

/** Also `logToolCall(name)` and `new ToolError(name)`. This is too loose for a tool's input, which `logMeal(input)` stores. */
export function isShowing(call: Call, module: Module): boolean {
  const path = dottedPath(call.callee);
  return isLogging(call, module) || (SHOWING.test(path) && !/(?:^|\.)log[a-z]\w*$/.test(path));
}
