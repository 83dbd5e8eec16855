// The flags of `check`.
import type { EnabledRule } from '../../lint/lint-project.ts';
import type { Settings } from '../../model/settings.ts';
import { RULES } from '../../rules/index.ts';
import { entryIn, NAMESPACE, type Preset, type Severity } from '../../rules/presets.ts';
import { readArguments, unknownChoice, UsageError } from '../command.ts';
import { settingsFor } from '../models.ts';
import { FORMATS, type Format } from './formats.ts';

export interface CheckedRule extends EnabledRule {
  /** Undefined for the rule that is run only for the closing list. */
  readonly severity: Severity | undefined;
}

export interface Options {
  readonly paths: readonly string[];
  readonly fix: boolean;
  readonly format: Format;
  readonly maxWarnings: number;
  readonly settings: Settings;
  readonly rules: readonly CheckedRule[];
}

export const COVERAGE_RULE = 'no-unresolved-tools';
const SEVERITIES = ['off', 'warn', 'error'] as const;

export function optionsOf(args: string[]): Options {
  const { values, positionals } = readArguments(args, {
    fix: { type: 'boolean', default: false },
    strict: { type: 'boolean' },
    model: { type: 'string', multiple: true },
    'max-warnings': { type: 'string' },
    rule: { type: 'string', multiple: true },
    format: { type: 'string', default: 'stylish' },
  });
  const { model, 'max-warnings': limit } = values;
  const format = FORMATS.get(values.format);
  if (!format) throw unknownChoice('format', values.format, [...FORMATS.keys()]);
  if (limit !== undefined && !/^\d+$/.test(limit)) {
    throw new UsageError(`--max-warnings takes a whole number, zero or more, and not ${JSON.stringify(limit)}.`);
  }
  return {
    paths: positionals,
    fix: values.fix,
    format,
    maxWarnings: Number(limit ?? Infinity),
    settings: settingsFor(model),
    rules: rulesOf(values.strict ? 'strict' : 'recommended', new Map(values.rule?.map(overrideOf))),
  };
}

function overrideOf(flag: string): [string, (typeof SEVERITIES)[number]] {
  const [, name, level] = new RegExp(`^(?:${NAMESPACE}/)?([^=]*)=(.*)$`, 's').exec(flag) ?? [];
  if (name === undefined || level === undefined) {
    throw new UsageError(
      `--rule takes a name and a level, as in require-description=off, and not ${JSON.stringify(flag)}.`,
    );
  }
  if (!Object.hasOwn(RULES, name)) throw unknownChoice('rule', name, Object.keys(RULES), 'The README lists the rules.');
  const severity = SEVERITIES.find((one) => one === level);
  if (!severity) throw unknownChoice('level', level, SEVERITIES);
  return [name, severity];
}

function rulesOf(preset: Preset, overrides: ReadonlyMap<string, Severity | 'off'>): CheckedRule[] {
  return Object.entries(RULES).flatMap(([name, listing]): CheckedRule | [] => {
    const { rule } = listing;
    const entry = entryIn(preset, listing);
    const severity = overrides.get(name) ?? entry?.severity;
    if (severity === 'off' || (!severity && name !== COVERAGE_RULE)) return [];
    const defaults = rule.meta.defaultOptions?.[0];
    const options = entry?.options ? { ...(defaults as object), ...entry.options } : defaults;
    return { id: `${NAMESPACE}/${name}`, rule, options, severity };
  });
}
