import { describe, expect, test } from 'vitest';
import { agent } from '../helpers/dispatch.ts';
import { registered, serving } from '../helpers/handlers.ts';
import { forRule, locations, texts } from '../helpers/lint.ts';

const { lint, lintAll } = forRule('require-error-flag');

const block = (content: string, more = '') =>
  `{ type: 'tool_result', tool_use_id: block.id, content: ${content}${more} }`;
const send = (content: string, more = '') => `messages.push({ role: 'user', content: [${block(content, more)}] });`;
const result = (text: string, more = '') => `{ content: [{ type: 'text', text: ${text} }]${more} }`;
const catching = (code: string) => `try { return await work(input); } catch (error) { ${code} }`;
/** A loop that sends what `run` gives, whose `catch` has the code. */
const calling = (code: string, loop = send('await run(block.input)'), head = '') =>
  agent(loop, { head: `${head} async function run(input) { ${catching(code)} }` });
const ship = (code: string, head = '') => registered(`async (input) => { ${catching(code)} }`, undefined, head);

describe('a result that a `catch` builds gets the flag as a suggestion', () => {
  test('for the API', () => {
    const loop = (more = '') =>
      agent(`try { ${send('await run()')} } catch (error) { ${send('error.message', more)} }`);
    expect(lint(loop())).toEqual([
      {
        rule: 'require-error-flag',
        line: 6,
        text: block('error.message'),
        message:
          'This result holds the failure caught at line 6 but has no `is_error: true`, so it goes back as a success. Add the flag.',
        suggestions: [loop(', is_error: true')],
      },
    ]);
  });

  test('for MCP', () => {
    const server = (more = '') => ship(`return ${result('`Failed: ${error}`', more)};`);
    expect(lint(server())).toMatchObject([
      {
        text: result('`Failed: ${error}`'),
        message:
          'This result of tool "ship" holds the failure caught at line 3 but has no `isError: true`, so it goes back as a success. Add the flag.',
        suggestions: [server(', isError: true')],
      },
    ]);
  });

  test('for Converse', () => {
    const code = (more = '') =>
      `export function answer(part) { const use = part.toolUse; try { run(use); } catch (error) { return { toolResult: { toolUseId: use.toolUseId, content: [{ text: String(error) }]${more} } }; } }`;
    expect(lint(code())).toMatchObject([{ suggestions: [code(`, status: 'error'`)] }]);
    expect(lint(code(`, status: 'error'`))).toEqual([]);
    expect(
      lint(
        code().replace('return { toolResult:', 'const toolResult =').replace('] } };', '] }; return { toolResult };'),
      ),
    ).toHaveLength(1);
  });

  test('and so does one that is built only for what a `catch` gave', () => {
    const server = (more = '') =>
      registered(
        `async (input) => { const sent = await run(input); if (sent.failed) return ${result('`Not sent: ${sent.reason}`', more)}; return ${result('`Sent: ${sent.id}`')}; }`,
        undefined,
        `async function run(input) { try { return { failed: false, id: await work(input) }; } catch (error) { return { failed: true, reason: explain(error) }; } }`,
      );
    expect(lint(server())).toMatchObject([{ suggestions: [server(', isError: true')] }]);
  });
});

test('a result for successes too gets no suggestion, and names the `catch` in its file', () => {
  const files = { 'run.ts': `export async function run(input) {\n${catching('return `Failed: ${error}`;')} }` };
  expect(
    lintAll(agent(send('await run(block.input)'), { head: `import { run } from './run.ts';` }), { files }),
  ).toMatchObject([
    {
      file: 'main.ts',
      text: block('await run(block.input)'),
      message:
        'This result can hold the failure caught at run.ts:2, and then it goes back as a success. Set `is_error: true` in that case.',
      suggestions: [],
    },
  ]);
});

test('a result that chooses between success and failure gets no suggestion, in any branch', () => {
  const loop = `const got = await run(); if (!got.isPending) ${send('got.ok ? got.text : got.reason')}`;
  expect(lint(calling('return { ok: false, reason: error.message };', loop))).toMatchObject([{ suggestions: [] }]);
});

describe("another library's spelling", () => {
  test('in an MCP result', () => {
    const server = (key: string) => registered(`() => (${result(`'No such order.'`, `, ${key}: true`)})`);
    expect(lint(server('is_error'))).toMatchObject([
      {
        text: 'is_error',
        message:
          'This result of tool "ship" has `is_error`, which is the spelling of another library and marks no failure here. Write `isError`.',
        suggestions: [server('isError')],
      },
    ]);
  });

  test('does no harm beside the right one, or where it is false', () => {
    expect(lint(ship(`return ${result('error.message', ', is_error: true, isError: true')};`))).toEqual([]);
    expect(lint(registered(`() => (${result(`'Sent.'`, ', is_error: false')})`))).toEqual([]);
  });
});

test('a helper that serves many tools is one report, in its own file', () => {
  const tools = ['pack', 'weigh', 'label'].map(
    (name) =>
      `server.registerTool('${name}', { description: 'Runs.' }, async () => { ${catching('return failed(error);')} });`,
  );
  const code = `${ship('return failed(error);', `import { failed } from './results.ts';`)}\n${tools.join('\n')}`;
  const files = { 'results.ts': `export const failed = (error) => (${result('error.message')});` };
  expect(locations(lintAll(code, { files }))).toEqual([`results.ts:1: ${result('error.message')}`]);
});

describe('a failure is followed', () => {
  const SAID = 'return `Failed: ${error.message}`;';

  test.each([
    [
      'through a variable',
      agent(`let text; try { text = await run(); } catch (error) { text = String(error); } ${send('text')}`),
    ],
    ['through JSON', calling('return { error: error.message };', send('JSON.stringify(await run(block.input))'))],
    [
      'through a choice of how to show it',
      calling(SAID, `const got = await run(); ${send(`typeof got === 'string' ? got : JSON.stringify(got)`)}`),
    ],
    [
      'where its own flag is dropped',
      calling(`return { text: error.message, isError: true };`, `const { text } = await run(); ${send('text')}`),
    ],
    ['from a rejected promise', agent(send('await work().catch((error) => error.message)'))],
    [
      'through a list of outcomes',
      calling(SAID, `const all = await Promise.all(reply.content.map(run)); for (const one of all) ${send('one')}`),
    ],
    ['where it is a fixed text after a log', calling(`console.error(error); return 'Der Dienst antwortet nicht.';`)],
    [
      'where it is a fixed text for any tool, in the loop',
      agent(`let text; try { text = await run(); } catch { text = 'Panne.'; } ${send('text')}`),
    ],
    [
      'where it is a fixed text for any tool, around a `switch`',
      agent(send('await run(block.name)'), {
        head: `async function run(name) { try { switch (name) { case 'read_note': return await read(); } } catch { return 'Panne.'; } }`,
      }),
    ],
    [
      'where it is an object with an `error`',
      calling(`return { error: 'Kaputt' };`, send('JSON.stringify(await run())')),
    ],
    [
      'where a function words it',
      calling('return say(error);', undefined, `const say = (one) => (one.code ? 'Busy.' : 'Down.');`),
    ],
    [
      'into a conversation that the program also reads',
      calling(
        SAID,
        `const one = ${block('await run()')}; messages.push({ role: 'user', content: [one] }); size += one.content.length;`,
      ),
    ],
    [
      'into a conversation that unknown code is handed',
      calling(
        SAID,
        `const all = []; all.push(${block('await run()')}); const turn = { role: 'user', content: all }; messages = await provider.chat(turn);`,
      ),
    ],
    [
      'from `Promise.allSettled`',
      agent(
        `const all = await Promise.allSettled(jobs); for (const got of all) ${send("got.status === 'fulfilled' ? got.value : `Failed: ${got.reason}`")}`,
      ),
    ],
    [
      'through a function that shortens it',
      calling(
        SAID,
        send('clip(await run())'),
        `const clip = (text) => (text.length > 99 ? text.slice(0, 99) + '…' : text);`,
      ),
    ],
    [
      'through a `Map`',
      calling(SAID, `const all = new Map(); all.set(block.id, await run()); ${send('all.get(block.id)')}`),
    ],
    [
      'into a result that is filled later',
      calling(
        SAID,
        `const one = ${block(`''`)}; one.content = await run(); messages.push({ role: 'user', content: [one] });`,
      ),
    ],
    [
      'into a helper that is not given its flag',
      ship('return say(error.message);', `const say = (text, isError) => (${result('text', ', isError')});`),
    ],
    [
      'into a list of blocks that is filled later',
      registered(
        `async () => { const one = { content: [] }; try { one.content.push(await work()); } catch (error) { one.content.push({ type: 'text', text: error.message }); } return one; }`,
      ),
    ],
    [
      'as an object, through a choice of how to show it',
      calling(
        'return { error: error.message };',
        `const got = await run(); ${send(`typeof got === 'string' ? got : JSON.stringify(got)`)}`,
      ),
    ],
    [
      'beside the id and the name of a call that is picked from the reply',
      agent(
        `const call = reply.content.find((one) => one.type === 'tool_use'); try { await run(); } catch (error) { ${send('`${call.name}: ${error}`').replace('block.id', 'call.id')} }`,
      ),
    ],
    [
      'beside what the failed work was given',
      registered(
        `async (input) => { const file = locate(input.id); try { return await read(file); } catch (error) { return ${result('`${file}: ${error}`')}; } }`,
      ),
    ],
    ['past a flag that is never set', calling(SAID, send('await run()', ', is_error: false'))],
    [
      'in a table of handlers',
      serving('const one = await all[name](input); console.error(one); return one;', {
        head: `const all = { ping: () => pong(), async ship(input) { ${catching(`return ${result('error.message')};`)} } };`,
      }),
    ],
    ['on a low-level server', serving(catching(`return ${result('error.message')};`))],
    [
      'through a wrapper of handlers',
      registered(
        'safely(work)',
        undefined,
        `const safely = (work) => async (input) => { ${catching(`return ${result('error.message')};`)} };`,
      ),
    ],
    [
      'in the Agent SDK',
      `import { tool } from '@anthropic-ai/claude-agent-sdk'; export const one = tool('ship', 'Ships.', {}, async (input) => { ${catching(`return ${result('error.message')};`)} });`,
    ],
  ])('%s', (_, code) => {
    expect(texts(lint(code))).toEqual([expect.stringContaining('content:')]);
  });
});

test('an outcome that is spread into a block brings its flag or lacks it', () => {
  const code = (more = '') =>
    calling(
      `return { tool_use_id: input.id, content: error.message${more} };`,
      `const got = await run(block); messages.push({ role: 'user', content: [{ type: 'tool_result', ...got }] });`,
    ).replace('return await work(input);', 'return { tool_use_id: input.id, content: await work(input) };');
  expect(texts(lint(code()))).toEqual([`{ type: 'tool_result', ...got }`]);
  expect(lint(code(', is_error: true'))).toEqual([]);
});

describe('no report for', () => {
  const SAID = 'return { text: error.message, failed: true };';

  test.each([
    ['a flag that is set', ship(`return ${result('error.message', ', isError: true')};`)],
    [
      'a flag that is worked out',
      calling(SAID, `const got = await run(); ${send('got.text', ', is_error: got.failed')}`),
    ],
    [
      'a flag in a spread',
      calling(SAID, `const got = await run(); ${send('got.text', ', ...(got.failed && { is_error: true })')}`),
    ],
    [
      'a helper that is given its flag',
      ship('return say(error.message, true);', `const say = (text, isError) => (${result('text', ', isError')});`),
    ],
    [
      'a result that is filled and flagged later',
      agent(
        `const one = ${block(`''`)}; try { one.content = await run(); } catch (error) { one.content = error.message; one.is_error = true; } messages.push({ role: 'user', content: [one] });`,
      ),
    ],
    [
      'one rejection beside an answer',
      agent(
        `const all = await Promise.allSettled(jobs); for (const got of all) ${send('got.reason ? `${saved} ${got.reason}` : saved')}`,
      ),
    ],
    [
      'a block for each item of a batch',
      registered(
        `async () => { const one = { content: [] }; for (const id of ids) try { one.content.push(await work(id)); } catch (error) { one.content.push({ type: 'text', text: error.message }); } return one; }`,
      ),
    ],
    [
      'the branch for fulfilled promises',
      agent(
        `for (const got of await Promise.allSettled(jobs)) { const text = got.value ?? got.reason; if (got.status === 'rejected') { ${send('text', ', is_error: true')} continue; } ${send('text')} }`,
      ),
    ],
    [
      'an outcome that a call may give the flag before it is spread',
      calling(
        `const one = { tool_use_id: input.id, content: error.message }; flag(one); return one;`,
        `const got = await run(block); messages.push({ role: 'user', content: [{ type: 'tool_result', ...got }] });`,
      ).replace('await work(input)', '{ content: await work(input) }'),
    ],
    [
      'an answer that only could not be formatted',
      registered(
        `async (input) => { const rows = await find(input); try { return format(rows); } catch (error) { return ${result('`${rows} (${error})`')}; } }`,
      ),
    ],
    ['a spread that is not known', ship(`return ${result('error.message', ', ...extras')};`)],
    [
      'a flag that is added to a copy',
      ship('return { ...text(error.message), isError: true };', `const text = (one) => (${result('one')});`),
    ],
    ['a flag that is set later', ship(`const one = ${result('error.message')}; one.isError = true; return one;`)],
    ['`isError: false` in the `catch`', ship(`return ${result('error.message', ', isError: false')};`)],
    [
      'the branch for successes',
      calling(
        SAID,
        `const got = await run(); if (got.failed) { ${send('got.text', ', is_error: true')} continue; } ${send('got.text')}`,
      ),
    ],
    [
      'a `catch` in the case for another argument',
      agent(send(`await act('look')`), {
        head: `async function act(kind) { switch (kind) { case 'look': return look(); case 'save': ${catching('return error.message;')} } }`,
      }),
    ],
    ['an event for a page', calling('return error.message;', `emit(${block('await run()')});`)],
    ['a `catch` that throws', calling('throw new Error(error.message);')],
    ['a fixed text for an error that is ignored', calling(`return 'No matches.';`)],
    ['the output of a command that exits with 1', calling('return error.stdout;')],
    ['that output in a text', calling('return `${error.stdout}\\n${error.stderr}`;')],
    ...[
      ['sets', `const one = await pick(name, input); if (isBad(one.content)) one.isError = true; return one;`],
      ['adds to a copy', `const one = await pick(name, input); return { ...one, isError: isBad(one) };`],
      ['has a function add', `return flagged(await pick(name, input));`],
    ].map(([how, body]) => [
      `a flag that the server ${how} for every tool`,
      serving(body, {
        head: `const flagged = (one) => ({ ...one, isError: isBad(one) });
        async function pick(name, input) { switch (name) { case 'ship': ${catching(`return ${result('error.message')};`)} case 'ping': return pong(); } }`,
      }),
    ]),
    ['a second try', calling('return await mirror(input);')],
    ['a stored answer', calling('return stored[input.id];', undefined, 'const stored = {};')],
    ['an empty answer', calling('return [];', send('JSON.stringify(await run())'))],
    ['a text after a second try', calling(`console.warn(error); await queue(input); return 'Queued.';`)],
    [
      'a failure that is expected',
      calling(`console.debug(error); if (error.code === 'ENOENT') return 'No notes yet.'; throw error;`),
    ],
    [
      'a warning beside the answer',
      agent(
        `let note = ''; try { index(); } catch (error) { note = error.message; } ${send('`${await run()} ${note}`')}`,
      ),
    ],
    [
      'a library without a flag',
      `import { tool } from 'ai'; export const one = tool({ description: 'Ships.', execute: async (input) => { ${catching(`return ${result('error.message')};`)} } });`,
    ],
  ])('%s', (_, code) => {
    expect(lint(code)).toEqual([]);
  });
});
