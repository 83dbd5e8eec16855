// What the probes share. A probe is a fresh process that takes one measurement and prints it as JSON.
import parser from '@typescript-eslint/parser';
import { ESLint } from 'eslint';
import plugin from 'eslint-plugin-claude-tools';

export const IGNORED = ['**/{dist,build,out,.next,coverage}/', '**/*.{d.ts,min.js}'];

/** Every rule. Those that `recommended` leaves out are warnings. */
export const RULES = {
  ...Object.fromEntries(Object.keys(plugin.rules).map((name) => [`claude-tools/${name}`, 'warn'])),
  ...plugin.configs.recommended.rules,
};

export const CONFIG = [
  { ignores: IGNORED },
  { files: ['**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}'], languageOptions: { parser } },
  // A project's comments name rules of plugins that are not loaded here.
  { plugins: { 'claude-tools': plugin }, rules: RULES, linterOptions: { noInlineConfig: true } },
];

export function createLinter(cwd, peer = []) {
  return new ESLint({ cwd, overrideConfigFile: true, overrideConfig: [...peer, ...CONFIG], stats: true });
}

/** Adds up ESLint's own timings, in milliseconds. `rules` are this plugin's, and `peer` is any other's. */
export function totalsOf(results) {
  const totals = { files: results.length, errors: 0, parse: 0, rules: 0, peer: 0, slowest: 0, slowestFile: '' };
  for (const { filePath, messages, stats } of results) {
    const [{ parse, rules = {} }] = stats.times.passes;
    const before = totals.rules;
    totals.errors += messages.filter(({ ruleId, severity }) => severity === 2 && ruleId in RULES).length;
    totals.parse += parse.total;
    for (const [id, { total }] of Object.entries(rules)) totals[id in RULES ? 'rules' : 'peer'] += total;
    const own = totals.rules - before;
    if (own > totals.slowest) Object.assign(totals, { slowest: own, slowestFile: filePath });
  }
  return totals;
}
