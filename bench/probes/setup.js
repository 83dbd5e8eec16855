// What the probes share. A probe is a fresh process that takes one measurement and prints it as JSON.
import parser from '@typescript-eslint/parser';
import { ESLint } from 'eslint';

const ours = async () => (await import('eslint-plugin-claude-tools')).default.configs.recommended;

const PRESETS = {
  ours,
  async reversed() {
    const preset = await ours();
    return { ...preset, rules: Object.fromEntries(Object.entries(preset.rules).reverse()) };
  },
  async tanstack() {
    return (await import('@tanstack/eslint-plugin-query')).default.configs['flat/recommended-strict'][0];
  },
  /** As many rules as ours that do nothing: what ESLint's timers cost by themselves. */
  async empty() {
    const preset = await ours();
    const { rules } = preset.plugins['claude-tools'];
    const emptied = Object.keys(rules).map((name) => [name, { meta: { schema: false }, create: () => ({}) }]);
    return { ...preset, plugins: { 'claude-tools': { rules: Object.fromEntries(emptied) } } };
  },
};

export async function configFor(preset) {
  return [
    { ignores: ['**/{dist,build,out,.next,coverage}/', '**/*.{d.ts,min.js}'] },
    { files: ['**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}'], languageOptions: { parser } },
    await PRESETS[preset](),
  ];
}

export async function createLinter(cwd, preset) {
  const overrideConfig = await configFor(preset);
  return new ESLint({ cwd, overrideConfigFile: true, overrideConfig, allowInlineConfig: false, stats: true });
}

/** Adds up ESLint's own timings, in milliseconds. */
export function totalsOf(results) {
  const totals = { files: results.length, errors: 0, parse: 0, rules: 0, byRule: {} };
  for (const result of results) {
    totals.errors += result.errorCount - result.fatalErrorCount;
    for (const pass of result.stats.times.passes) {
      totals.parse += pass.parse.total;
      for (const [rule, { total }] of Object.entries(pass.rules ?? {})) {
        totals.rules += total;
        totals.byRule[rule] = (totals.byRule[rule] ?? 0) + total;
      }
    }
  }
  return totals;
}

/** Megabytes still in use after a full collection. */
export function liveHeap() {
  globalThis.gc();
  return process.memoryUsage().heapUsed / 2 ** 20;
}
