import type { Linter, Rule } from 'eslint';
import manifest from '../package.json' with { type: 'json' };
import { eslintRuleOf } from './lint/eslint-rule.ts';
import { RULES } from './rules/index.ts';
import { entryIn, NAMESPACE, type Preset } from './rules/presets.ts';

export type { Settings } from './model/settings.ts';

export interface Plugin {
  meta: { name: string; version: string; namespace: string };
  rules: Record<string, Rule.RuleModule>;
  configs: { recommended: Linter.Config; strict: Linter.Config };
}

const listings = Object.entries(RULES);

const plugins: Record<string, Plugin> = {};

function preset(name: Preset): Linter.Config {
  const rules: Linter.RulesRecord = {};
  for (const [rule, listing] of listings) {
    const entry = entryIn(name, listing);
    if (entry) rules[`${NAMESPACE}/${rule}`] = entry.options ? [entry.severity, entry.options] : entry.severity;
  }
  return { name: `${NAMESPACE}/${name}`, plugins, rules };
}

const plugin: Plugin = {
  meta: { name: manifest.name, version: manifest.version, namespace: NAMESPACE },
  // The rules are typed for the syntax trees of typescript-eslint, of which ESLint's own are a subset.
  rules: Object.fromEntries(
    listings.map(([name, { rule }]) => [name, eslintRuleOf(rule) as unknown as Rule.RuleModule]),
  ),
  configs: { recommended: preset('recommended'), strict: preset('strict') },
};
plugins[NAMESPACE] = plugin;

export default plugin;
// Makes `require()` give the plugin itself.
export { plugin as 'module.exports' };
