import { describe, expect, test } from 'vitest';
import { dispatching, registered, serving, ship } from '../helpers/handlers.ts';
import { forRule, texts } from '../helpers/lint.ts';

const { lint, lintAll } = forRule('valid-input-access');

describe('a key that is read under another spelling', () => {
  test('is the only report, and suggests the edit of each read', () => {
    const code = dispatching('return send(input.orderId.trim(), input?.orderId, input.gift);');
    expect(lint(code, { rules: { 'valid-input-access': 'warn', 'no-unread-parameter': 'warn' } })).toEqual([
      {
        rule: 'valid-input-access',
        line: 9,
        text: 'orderId',
        message:
          'The handler reads "orderId", but tool "ship" calls that parameter "order_id", so it is always undefined. Use one spelling in both.',
        suggestions: [code.replaceAll('orderId', 'order_id')],
      },
    ]);
  });

  test.each([
    ['const { orderId } = input; return send(orderId);', 'const { order_id: orderId } = input; return send(orderId);'],
    [`return send(input['order_ids']);`, `return send(input['order_id']);`],
    ['return send(input.order_id, input.giftWrap);', `return send(input.order_id, input['gift-wrap']);`],
  ])('is mended in %s', (body, mended) => {
    const tool = ship(`'gift-wrap': { type: 'boolean' }`);
    expect(lint(dispatching(body, { tool }))).toMatchObject([{ suggestions: [dispatching(mended, { tool })] }]);
  });

  test("stands in the handler's file", () => {
    const code = registered('ship', undefined, `import { ship } from './ship.ts';`);
    const files = { 'ship.ts': 'export const ship = ({ orderId, gift }) => send(orderId, gift);' };
    expect(lintAll(code, { files })).toMatchObject([{ file: 'ship.ts', text: 'orderId' }]);
  });

  test('is left alone beside the right one', () => {
    expect(lint(dispatching('return send(input.order_id ?? input.orderId);'))).toEqual([]);
  });
});

describe('a key that the schema lacks', () => {
  test('is reported where it does harm', () => {
    expect(lint(dispatching('return send(input.address.city);'))).toMatchObject([
      {
        text: 'input.address',
        message:
          'The handler uses "address", but tool "ship" has no such parameter, so it is undefined. Add it to the schema, or guard this use.',
      },
    ]);
    expect(texts(lint(dispatching('const { shop } = input; return get(`/${shop}/orders`);')))).toEqual(['shop']);
  });

  test.each([
    ['an option that is not advertised', dispatching('return send(input.limit ?? 20, input.page, input.sort?.by);')],
    ['a log', dispatching('console.log(`shop ${input.shop}`); return send();')],
    ['a key that the dispatcher sets', dispatching('return send(input.user.id);', { before: 'input.user = user;' })],
    [
      'a key that the dispatcher may set',
      dispatching('return send(input.user.id);', { before: 'Object.assign(input, session);' }),
    ],
    [
      'a key that a function of the dispatcher may set',
      dispatching('return send(input.user.id);', {
        before: 'fill(input);',
        head: 'function fill(one) { for (const key of keys) one[key] ??= defaults[key]; }',
      }),
    ],
    [
      'a key of a copy',
      serving('return all[name]({ ...input, user });', { head: 'const all = { ship: (one) => send(one.user.id) };' }),
    ],
    [
      'a schema that takes any key',
      dispatching('return send(input.address.city);', { tool: ship(undefined, 'additionalProperties: true') }),
    ],
  ])('is left alone as %s', (_, code) => {
    expect(lint(code)).toEqual([]);
  });
});

describe('an optional parameter', () => {
  const tool = ship(`notes: { type: 'array' }, mode: { type: 'string' }`);

  test('is reported where it is dereferenced', () => {
    expect(lint(dispatching('return send(input.notes.join());', { tool }))).toMatchObject([
      {
        text: 'input.notes',
        message:
          'The parameter "notes" of tool "ship" is optional, so this throws when Claude leaves it out. Guard it, give it a default, or require it.',
      },
    ]);
  });

  test.each([
    'for (const note of input.notes) use(note);',
    'const [first] = input.notes;',
    'return [...input.notes];',
    'if (input.notes) count(); return input.notes.length;',
    'if (!input.order_id) throw oops; return input.notes.length;',
    'return count(input.notes);',
    'use(input.notes?.map((note) => note)); return input.notes.length;',
  ])('is reported in %s', (body) => {
    const code = dispatching(`${body} return;`, { tool, head: 'const count = (list) => list.length;' });
    expect(lint(code)).toHaveLength(1);
  });

  test.each([
    'return input.notes?.join();',
    'return (input.notes ?? []).join();',
    'const { notes = [] } = input; return notes.join();',
    'let { notes } = input; notes ||= []; return notes.join();',
    'input.notes ??= []; return input.notes.join();',
    'if (input.notes) return input.notes.join();',
    'if (!input.notes?.length) return; return input.notes.join();',
    'if (input.notes === undefined) fail(); return input.notes.join();',
    'return Array.isArray(input.notes) ? input.notes.join() : 0;',
    'return input.notes && input.notes.join();',
    'const has = input.notes !== undefined; return has ? input.notes.join() : 0;',
    'const count = input.notes?.length ?? 0; if (count === 0) return; return input.notes.join();',
    'const has = Array.isArray(input.notes); return has ? input.notes.join() : 0;',
    'return input.notes?.map((note, index) => index / input.notes.length);',
    'const show = (list, isWanted) => (isWanted ? list.join() : 0); return show(input.notes, false);',
    'assert(input.notes); return input.notes.join();',
    'return input.notes!.join();',
    `if (input.mode === 'annotated') return input.notes.join();`,
    `if (input.mode === 'plain') return; return input.notes.join();`,
    'validate(input); return input.notes.join();',
    'return `${input.notes}`;',
  ])('is left alone in %s', (body) => {
    expect(lint(dispatching(`${body} return;`, { tool }))).toEqual([]);
  });

  test("does not get JSON Schema's default", () => {
    expect(
      lint(dispatching('return input.notes.join();', { tool: ship(`notes: { type: 'array', default: [] }`) })),
    ).toMatchObject([
      {
        message:
          'The parameter "notes" of tool "ship" is optional, and nothing applies its `default`, so this throws when Claude leaves it out. Apply the default in the handler.',
      },
    ]);
  });

  test("gets zod's default from a parse", () => {
    const callback = '({ notes }) => notes.join()';
    expect(lint(registered(callback, 'notes: z.array(z.string()).default([])'))).toEqual([]);
    expect(texts(lint(registered(callback, 'notes: z.array(z.string()).optional()')))).toEqual(['notes']);
    const head = `import { z } from 'zod'; const Input = z.object({ notes: z.array(z.string()).default([]) });`;
    expect(lint(dispatching('return Input.parse(input).notes.join();', { tool, head }))).toEqual([]);
    expect(lint(dispatching('Input.parse(input); return input.notes.join();', { tool, head }))).toHaveLength(1);
  });
});

describe('a parameter with an `enum`', () => {
  const tool = ship(`speed: { type: 'string', enum: ['slow', 'next_day', 'same_day'] }`);
  const handling = (body) => dispatching(`${body} return;`, { tool });
  const cases = (labels, rest = '') =>
    `switch (input.speed) { ${labels.map((one) => `case '${one}': return by('${one}');`).join(' ')} ${rest} }`;

  test('is never another value', () => {
    const code = handling(`if (input.speed === 'next-day') hurry();`);
    expect(lint(code)).toMatchObject([
      {
        text: `'next-day'`,
        message:
          'The parameter "speed" of tool "ship" is never "next-day", as its `enum` lacks that. Did you mean "next_day"?',
        suggestions: [code.replace('next-day', 'next_day')],
      },
    ]);
    expect(lint(handling(`if (input.speed !== 'pigeon') hurry();`))).toMatchObject([
      { message: expect.stringContaining('Remove this test, or add the value.'), suggestions: [] },
    ]);
  });

  test('is followed through `String()` and into another file', () => {
    expect(texts(lint(handling(`if (String(input.speed) === 'next-day') hurry();`)))).toEqual([`'next-day'`]);
    const code = dispatching('return fee(input.speed);', { tool, head: `import { fee } from './fee.ts';` });
    const files = {
      'fee.ts': `export function fee(speed) { switch (speed) { case 'slow': return 1; default: throw oops; } }`,
    };
    expect(lintAll(code, { files })).toMatchObject([{ file: 'fee.ts', text: 'speed' }]);
  });

  test('may be a union of literals', () => {
    const union = ship(`speed: { anyOf: [{ const: 'slow' }, { const: 'next_day' }] }`);
    expect(texts(lint(dispatching(`return input.speed === 'nextday';`, { tool: union })))).toEqual([`'nextday'`]);
  });

  test('needs a case for each value', () => {
    expect(lint(handling(cases(['slow', 'next_day'], 'default: throw oops;')))).toMatchObject([
      {
        text: 'input.speed',
        message:
          'This `switch` has no case for "same_day", which tool "ship" offers for "speed". Add a case, or take it out of the `enum`.',
      },
    ]);
    expect(lint(handling(`switch (input.speed) { case 'slow': a(); break; case 'next_day': b(); }`))).toHaveLength(1);
    expect(lint(handling(`let fee = 0; switch (input.speed) { case 'slow': fee = 2; } use(fee);`))).toHaveLength(1);
    expect(
      lint(handling(cases(['slow', 'next_day'], 'default: return `Velocidad desconocida: ${input.speed}`;'))),
    ).toHaveLength(1);
  });

  test('gets one report for a misspelt case and the value that it leaves out', () => {
    expect(texts(lint(handling(cases(['slow', 'next_day', 'sameday'], 'default: throw oops;'))))).toEqual([
      `'sameday'`,
    ]);
  });

  test.each([
    cases(['slow'], 'default: return byCourier();'),
    cases(['slow'], 'default: return 9.5;'),
    `${cases(['slow'])} return byCourier();`,
    `let days = 5; switch (input.speed) { case 'same_day': days = 0; break; case 'next_day': days = 1; } use(days);`,
    `if (input.speed === 'same_day') return now(); ${cases(['slow', 'next_day'], 'default: throw oops;')}`,
    `const speed = input.speed ?? 'any'; if (speed === 'any') choose();`,
    `if (input.speed === 'slow' || input.speed === 'ground') wait();`,
    `if (input.speed?.toUpperCase() === 'SLOW') wait();`,
    `let { speed } = input; if (late) speed = 'rush'; if (speed === 'rush') hurry();`,
  ])('is left alone in %s', (body) => {
    expect(lint(handling(body))).toEqual([]);
  });
});
