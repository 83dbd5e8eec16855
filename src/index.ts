import type { Linter, Rule } from 'eslint';
import manifest from '../package.json' with { type: 'json' };
import { eslintRuleOf } from './lint/eslint-rule.ts';
import { RULES, type Listing } from './rules/index.ts';

export type { Settings } from './model/settings.ts';

export interface Plugin {
  meta: { name: string; version: string; namespace: string };
  rules: Record<string, Rule.RuleModule>;
  configs: { recommended: Linter.Config; strict: Linter.Config };
}

const NAMESPACE = 'claude-tools';
const listings = Object.entries(RULES);

const plugins: Record<string, Plugin> = {};

function preset(name: string, entryOf: (listing: Listing) => Linter.RuleEntry | undefined): Linter.Config {
  const rules: Linter.RulesRecord = {};
  for (const [rule, listing] of listings) {
    const entry = entryOf(listing);
    if (entry) rules[`${NAMESPACE}/${rule}`] = entry;
  }
  return { name: `${NAMESPACE}/${name}`, plugins, rules };
}

const plugin: Plugin = {
  meta: { name: manifest.name, version: manifest.version, namespace: NAMESPACE },
  // The rules are typed for the syntax trees of typescript-eslint, of which ESLint's own are a subset.
  rules: Object.fromEntries(
    listings.map(([name, { rule }]) => [name, eslintRuleOf(rule) as unknown as Rule.RuleModule]),
  ),
  configs: {
    recommended: preset('recommended', ({ level }) => (level === 'error' || level === 'warn' ? level : undefined)),
    strict: preset('strict', ({ level, strictOptions }) => {
      if (level === 'off') return undefined;
      return strictOptions ? ['error', strictOptions] : 'error';
    }),
  },
};
plugins[NAMESPACE] = plugin;

export default plugin;
// Makes `require()` give the plugin itself.
export { plugin as 'module.exports' };
