import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { createProtocolConnection, type CodeAction, type Diagnostic } from 'vscode-languageserver-protocol/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { dependency } from './installed.ts';

/** What VS Code's ESLint extension sends by default, without its actions that only disable or explain a rule. */
const SETTINGS = {
  validate: 'on',
  run: 'onType',
  nodePath: null,
  experimental: {},
  problems: {},
  rulesCustomizations: [],
  codeActionOnSave: { mode: 'all' },
  codeAction: { disableRuleComment: { enable: false }, showDocumentation: { enable: false } },
};

/** Starts the ESLint language server on a project, and acts as its editor until the test ends. */
export async function startEditor(root: string) {
  const script = dependency('vscode-langservers-extracted/bin/vscode-eslint-language-server');
  const server = spawn(process.execPath, [script, '--stdio'], { cwd: root, stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const closed = once(server, 'close').then(() => connection.dispose());
  onTestFinished(async () => {
    server.kill();
    await closed;
  });

  const workspaceFolder = { name: 'project', uri: pathToFileURL(root).href };
  connection.onRequest('workspace/configuration', ({ items }) => items.map(() => ({ ...SETTINGS, workspaceFolder })));
  connection.onRequest('client/registerCapability', () => null);
  // The server answers a crash with no diagnostics, which would pass for a clean file.
  const failures: string[] = [];
  for (const method of ['window/logMessage', 'window/showMessage']) {
    connection.onNotification(method, ({ type, message }) => type === 1 && failures.push(message));
  }
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: workspaceFolder.uri,
    workspaceFolders: [workspaceFolder],
    capabilities: { workspace: { configuration: true }, textDocument: { diagnostic: {} } },
  });
  await connection.sendNotification('initialized', {});

  async function ask<T>(method: string, parameters: object) {
    const answer = await connection.sendRequest<T>(method, parameters);
    if (failures.length > 0) throw new Error(failures.join('\n'));
    return answer;
  }

  return async function open(file: string) {
    const { href: uri } = pathToFileURL(path.join(root, file));
    const saved = fs.readFileSync(path.join(root, file), 'utf8');
    const document = TextDocument.create(uri, 'typescript', 1, saved);
    const textDocument = { uri };
    await connection.sendNotification('textDocument/didOpen', {
      textDocument: { uri, languageId: document.languageId, version: document.version, text: saved },
    });

    const diagnose = async () =>
      (await ask<{ items: Diagnostic[] }>('textDocument/diagnostic', { textDocument })).items;
    const actions = (diagnostics: Diagnostic[], kind: string) =>
      ask<CodeAction[]>('textDocument/codeAction', {
        textDocument,
        range: diagnostics[0]?.range ?? { start: document.positionAt(0), end: document.positionAt(0) },
        context: { diagnostics, only: [kind] },
      });

    return {
      /** Replaces the text in the editor, and leaves the disk as it is. */
      async type(text: string) {
        TextDocument.update(document, [{ text }], document.version + 1);
        await connection.sendNotification('textDocument/didChange', {
          textDocument: { uri, version: document.version },
          contentChanges: [{ text }],
        });
      },

      async squiggles() {
        const diagnostics = await diagnose();
        return diagnostics.map(({ code, range, message }) => ({ rule: code, text: document.getText(range), message }));
      },

      /** The text as fix on save leaves it. */
      async fixedOnSave() {
        const [{ edit }] = await actions([], 'source.fixAll.eslint');
        return TextDocument.applyEdits(document, edit.documentChanges[0].edits);
      },

      /** The entries of the light bulb on the first squiggle, each with the text that choosing it leaves. */
      async quickFixes() {
        const offered = await actions((await diagnose()).slice(0, 1), 'quickfix');
        const fixes: Record<string, string> = {};
        for (const { title, command } of offered) {
          connection.onRequest('workspace/applyEdit', ({ edit }) => {
            fixes[title] = TextDocument.applyEdits(document, edit.documentChanges[0].edits);
            return { applied: true };
          });
          await ask('workspace/executeCommand', command);
        }
        return fixes;
      },
    };
  };
}
