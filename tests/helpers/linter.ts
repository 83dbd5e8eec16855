import { Linter } from 'eslint';
import plugin from '../../src/index.ts';

/** Lints JavaScript in memory. Property tests use it, since a project on disk would cost more than each of their runs. */
export function linterFor(...names: string[]) {
  const linter = new Linter();
  const config: Linter.Config = {
    plugins: { 'claude-tools': plugin },
    rules: Object.fromEntries(names.map((name) => [`claude-tools/${name}`, 'error'])),
  };
  return {
    lint: (code: string) => linter.verify(code, config),
    fix: (code: string) => linter.verifyAndFix(code, config),
  };
}
