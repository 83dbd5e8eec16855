import type { Call } from '../syntax/calls.ts';
import { importedAs } from '../syntax/imports.ts';
import type { Module } from '../syntax/module.ts';
import { nameOf } from '../syntax/nodes.ts';

const SENDER = /^(?:\w*[fF]etch(?:With\w+)?|\$fetch|post|request(?:Url)?|Request|axios|got|ky)$/;

/** Matches the text of every such call. */
export const SENDER_TEXT = /(?:[fF]etch\w*|post|[rR]equest(?:Url)?|axios|got|ky)\)?\s*[(<]/g;

/** The name under which a call sends HTTP. Projects wrap and inject their client, so only this tells: `fetchWithRetry(url, init)`. */
export function senderNameOf({ callee }: Call, module: Module): string | undefined {
  const imported = importedAs(callee, module);
  const names = [imported?.name === 'default' ? imported.specifier : imported?.name, nameOf(callee)];
  return names.find((name) => SENDER.test(name ?? ''));
}
