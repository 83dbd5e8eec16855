// What is wrong with the values in a built-in tool's fields, whatever request it goes into.
import { ADVISOR_MIN_TOKENS, TOOL_CONFIG_KEYS, type BuiltinTool, type Toolset } from '../../api/builtin-tools.ts';
import {
  conjoin,
  coOccur,
  isData,
  isUnconditional,
  partsIn,
  pathTo,
  piecesOf,
  readsValue,
  type Part,
  type Value,
} from '../../evaluate/index.ts';
import { creatorOf } from '../../model/lineage.ts';
import { codeCallerOf } from '../../model/tools/definitions.ts';
import type { Tool } from '../../sdks/types.ts';
import type { Place } from '../../syntax/module.ts';

export interface BuiltinFault<Kind extends string> {
  readonly kind: Kind;
  readonly at: Part;
  readonly on?: 'key' | 'entry' | 'use';
  /** The key or the name that is meant. */
  readonly name?: string;
}

type Fault = BuiltinFault<
  | 'bothDomainLists'
  | 'emptyDomainList'
  | 'domainScheme'
  | 'domainWildcard'
  | 'locationType'
  | 'country'
  | 'advisorTokens'
  | 'codeCaller'
  | 'unknownMember'
  | 'configKey'
  | 'noMembers'
  | 'mixedDeferral'
>;

export function builtinFieldFaultsOf(tool: Tool, builtin: BuiltinTool): Fault[] {
  const { part } = tool;
  const { fields, toolset } = builtin;
  const caller = toolset && codeCallerOf(tool);
  const isTooFew = ({ value }: Part): boolean =>
    value.kind === 'primitive' && typeof value.value === 'number' && value.value < ADVISOR_MIN_TOKENS;
  const tokens = fields.includes('max_tokens') ? part.field('max_tokens').present.filter(isTooFew) : [];
  // Managed Agents have an `mcp_toolset` too, whose `configs` is a list.
  const configs = fields.includes('configs') ? part.field('configs').present.filter(({ isObject }) => isObject) : [];
  return [
    ...(fields.includes('allowed_domains') ? domainFaultsOf(tool, builtin) : []),
    ...(fields.includes('user_location') ? part.field('user_location').present.flatMap(locationFaultsOf) : []),
    ...tokens.map((at): Fault => ({ kind: 'advisorTokens', at })),
    ...(caller ? [{ kind: 'codeCaller', at: caller } as const] : []),
    ...configs.flatMap((one) => [...configKeyFaultsOf(one), ...(toolset ? memberFaultsOf(one, toolset) : [])]),
  ];
}

export function domainListsOf(holder: Part): [allowed: Part[], blocked: Part[]] {
  const under = (key: string): Part[] => holder.field(key).present.filter(({ isList }) => isList);
  return [under('allowed_domains'), under('blocked_domains')];
}

export function hasScheme(domain: Part): boolean {
  return /^[a-z][\w+.-]*:\/\//i.test(piecesOf(domain)[0] ?? '');
}

function domainFaultsOf(tool: Tool, { name }: BuiltinTool): Fault[] {
  const [allowed, blocked] = domainListsOf(tool.part);
  const faults: Fault[] = [];
  const isFilled = ({ items }: Part): boolean => items.some(isUnconditional);
  const second = blocked.find(
    (at) => isFilled(at) && allowed.some((one) => isFilled(one) && coOccur(one.when, at.when)),
  );
  if (second) faults.push({ kind: 'bothDomainLists', at: second, on: 'key' });
  for (const list of [...allowed, ...blocked]) {
    if (name === 'web_search' && list.items.length === 0 && !isSizeTested(list, tool)) {
      faults.push({ kind: 'emptyDomainList', at: list, on: 'use' });
    }
    for (const at of list.items.filter(({ isStale }) => !isStale)) {
      if (hasScheme(at)) faults.push({ kind: 'domainScheme', at });
      else if (/^[^/]*\*/.test(piecesOf(at)[0] ?? '')) faults.push({ kind: 'domainWildcard', at });
    }
  }
  return faults;
}

/** Whether a condition on the way may keep an empty list from being sent. */
function isSizeTested(list: Part, tool: Tool): boolean {
  const point = creatorOf(tool)?.at(tool.part.value.node);
  const path = point ? pathTo(point) : [];
  const isList = (_: Place, value: Value): boolean => value.node === list.value.node;
  return (
    !path || conjoin(path, list.when).some(({ kind, test }) => kind !== 'default' && test && readsValue(test, isList))
  );
}

function locationFaultsOf(location: Part): Fault[] {
  const type = location.field('type');
  const wrongTypes = type.isAbsent
    ? [location]
    : type.present.filter(({ string = 'approximate' }) => string !== 'approximate');
  const countries = location.field('country').present.filter(({ string }) => string && !/^[a-z]{2}$/i.test(string));
  return [
    ...wrongTypes.map((at): Fault => ({ kind: 'locationType', at })),
    ...countries.map((at): Fault => ({ kind: 'country', at })),
  ];
}

function configKeyFaultsOf(configs: Part): Fault[] {
  return partsIn(configs).flatMap((config) =>
    config.keys.flatMap((name): Fault[] => {
      const at = TOOL_CONFIG_KEYS.includes(name) ? undefined : config.field(name).present.find(isData);
      return at ? [{ kind: 'configKey', at, on: 'key', name }] : [];
    }),
  );
}

function memberFaultsOf(configs: Part, { members, disabledByDefault }: Toolset): Fault[] {
  const strangers = configs.keys.flatMap((name): Fault[] => {
    const at = members.includes(name) ? undefined : configs.field(name).present.find(isData);
    return at ? [{ kind: 'unknownMember', at, on: 'key', name }] : [];
  });
  if (strangers.length > 0) return strangers;
  const states = members.map((member) => ({
    enabled: settingOf(configs, member, 'enabled', !disabledByDefault.includes(member)),
    deferred: settingOf(configs, member, 'defer_loading', false),
  }));
  if (states.every(({ enabled }) => enabled === false)) return [{ kind: 'noMembers', at: configs, on: 'key' }];
  const deferrals = new Set(states.flatMap(({ enabled, deferred }) => (enabled ? [deferred] : [])));
  return deferrals.has(true) && deferrals.has(false) ? [{ kind: 'mixedDeferral', at: configs, on: 'key' }] : [];
}

/** One flag of one member. Undefined if it is not certain. */
function settingOf(configs: Part, member: string, key: string, fallback: boolean): boolean | undefined {
  const config = configs.field(member);
  const flag = config.only?.isObject ? config.only.field(key) : undefined;
  if (config.isAbsent || flag?.isAbsent || (flag ?? config).only?.is(null)) return fallback;
  return [true, false].find((value) => flag?.only?.is(value));
}
