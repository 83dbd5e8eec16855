import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { renameCommand } from '../../src/rename/command-line.ts';

it.each(['stock.reserve', 'get weather', "l'été", 'say "hi"', 'cost in $USD', 'a`b', 'a\\b', 'why?*', '天気', 'a\nb'])(
  'a shell passes %j on as it is',
  (name) => {
    const script = renameCommand([name]).replace('npx eslint-plugin-claude-tools rename', 'printf "[%s]"');
    expect(execFileSync('sh', ['-c', script], { encoding: 'utf8' })).toBe(`[${name}]`);
  },
);

it('keeps a name with a dash from being an option', () => {
  expect(renameCommand(['-x y'])).toBe('npx eslint-plugin-claude-tools rename -- "-x y"');
});
