import type { Edit } from '../../fixes/edit.ts';
import { defineRule } from '../../lint/define-rule.ts';
import { ServerProcess } from '../../model/process/server-process.ts';
import type { ProjectView } from '../../project/view.ts';
import { stdioStartsIn, type StdioStart } from '../../sdks/mcp/stdio.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { ownerOf, unwrap } from '../../syntax/nodes.ts';
import {
  covers,
  MAY_REDIRECT,
  MAY_WRITE,
  mayBeMessage,
  redirectsIn,
  writesIn,
  type Redirect,
  type Write,
} from './writes.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Disallow writing to stdout in code that a stdio MCP server runs' },
    hasSuggestions: true,
    schema: [],
    messages: {
      stdout:
        '`{{writer}}`{{where}} writes to stdout, where the MCP server ({{start}}) sends its messages, so the client gets text that it cannot parse. Write to stderr.',
      stderr: 'Use `{{right}}`.',
    },
  },
  create(context) {
    const { module: home, evaluation, settings, model } = context.file;
    return {
      done() {
        for (const start of settings.mcp ? stdioStartsIn(home, evaluation) : []) {
          for (const { write, module } of strayWritesOf(start, home, model.view)) {
            const edit = toStderr(write);
            const right = write.writer.startsWith('console') ? 'console.error' : 'process.stderr.write';
            context.report({
              at: { node: write.node, module },
              messageId: 'stdout',
              data: { writer: write.writer, start: { node: start.node, module: home } },
              suggest: edit ? [{ messageId: 'stderr', data: { right }, fix: () => [edit] }] : [],
            });
          }
        }
      },
    };
  },
});

function strayWritesOf(start: StdioStart, home: Module, view: ProjectView): { write: Write; module: Module }[] {
  const server = new ServerProcess({ node: start.node, module: home }, view);
  if (server.isInEditor) return [];
  const modulesWith = (pattern: RegExp): Module[] =>
    server.files.matching(pattern).flatMap((file) => view.load(file) ?? []);
  const writes = modulesWith(MAY_WRITE).flatMap((module) => writesIn(module).map((write) => ({ write, module })));
  const redirects = writes.length > 0 ? modulesWith(MAY_REDIRECT).flatMap(redirectsIn) : [];
  return writes.filter(
    ({ write, module }) =>
      !redirects.some((redirect) => isRedirected(write, redirect)) &&
      !mayBeMessage(write, module, start.isHandWritten) &&
      server.runs({ node: write.node, module }),
  );
}

/** A lasting redirect counts everywhere but before it in its own function. One that is undone counts until then. */
function isRedirected({ node, writer }: Write, { node: redirect, target, undoneBy }: Redirect): boolean {
  if (!covers(target, writer)) return false;
  const isBeside = ownerOf(node) === ownerOf(redirect);
  const isAfter = node.range[0] >= redirect.range[0];
  return undoneBy ? isBeside && isAfter && node.range[0] < undoneBy.range[0] : !isBeside || isAfter;
}

/** Undefined where stderr has no twin that takes the same arguments, as for `console.table`. */
function toStderr({ node, writer }: Write): Edit | undefined {
  const rename = (member: Node, text: string): Edit | undefined =>
    member.type === 'MemberExpression' && !member.computed ? { range: member.property.range, text } : undefined;
  if (/^console\.(?:log|info|debug|dirxml)$/.test(writer)) return rename(node, 'error');
  return node.type === 'MemberExpression' && writer.endsWith('write')
    ? rename(unwrap(node.object), 'stderr')
    : undefined;
}
