import { createHash } from 'node:crypto';
import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isValidName, namerAmong } from '../../src/rename/new-name.ts';

const SEED = { seed: 7 };
const piece = fc.constantFrom('get', 'a', '_', '-', ' ', '.', 'é', '天', '🌧', 'x'.repeat(70));
const nameSets = fc.uniqueArray(fc.string({ unit: piece, maxLength: 4 }), { maxLength: 12 });

describe('the new name', () => {
  it.each([
    ['get weather', [], 'get_weather'],
    [' (get / weather) ', [], 'get_weather'],
    ['rain ☔️', [], 'rain'],
    ['get weather', ['get_weather'], 'get_weather_22575018'],
    ['get.weather', ['get weather'], 'get_weather_6f45b27b'],
    ['天気取得', [], 'tool_ce84bbc5'],
  ])('of %s beside %j is %s', (name, others, expected) => {
    expect(namerAmong([name, ...others])(name, 128)).toBe(expected);
  });

  it.each([128, 64, 16])('is cut to a limit of %i', (limit) => {
    expect(namerAmong([])('a'.repeat(200), limit)).toMatch(new RegExp(`^a{${limit - 9}}_[0-9a-f]{8}$`));
  });

  it('is valid, distinct and the same in any order', () => {
    const renamed = (names: string[]) =>
      names.map((name) => (isValidName(name, 128) ? name : namerAmong(names)(name, 128)));
    const property = fc.property(nameSets, (names) => {
      const result = renamed(names);
      expect(new Set(result.filter((name) => /^[\w-]{1,128}$/.test(name))).size).toBe(names.length);
      expect(renamed(names.toReversed()).reverse()).toEqual(result);
    });
    fc.assert(property, SEED);
  });
});

describe('the recipe for names that are known only at run time', () => {
  const page = fs.readFileSync(new URL('../../docs/renaming.md', import.meta.url), 'utf8');
  const code = /```js\n(.*?)```/s.exec(page)?.[1]?.replaceAll(/^import .*|^export /gm, '');
  const forClaude = new Function('createHash', `${code}; return forClaude;`)(createHash);

  it('gives valid names that lead back to their tools', () => {
    const property = fc.property(nameSets, (names) => {
      const { definitions, byName } = forClaude(names.map((name) => ({ name, description: '', inputSchema: {} })));
      const sent: string[] = definitions.map(({ name }: { name: string }) => name);
      expect(sent.filter((name) => !/^[\w-]{1,64}$/.test(name))).toEqual([]);
      expect(sent.map((name) => byName.get(name).name)).toEqual(names);
    });
    fc.assert(property, SEED);
  });

  it('keeps apart the names that collide when characters are deleted', () => {
    const rows = [...page.matchAll(/^\| `(\S+)` and `(\S+)` +\| `(\S+)` +\|$/gm)];
    expect(rows).toHaveLength(3);
    for (const [, first, second, deleted] of rows) {
      expect([first, second].map((name) => name.replaceAll(/[^\w-]/g, ''))).toEqual([deleted, deleted]);
      expect(forClaude([{ name: first }, { name: second }]).definitions).toHaveLength(2);
    }
  });
});
