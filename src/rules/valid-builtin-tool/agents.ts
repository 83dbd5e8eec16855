// The toolsets and servers of a Managed Agent, whose `configs` is a list.
import {
  AGENT_DOMAINS,
  AGENT_SERVER,
  AGENT_TOOLSET,
  AGENT_TOOLSET_MEMBERS,
  PERMISSION_POLICY,
  PRIVATE_HOST,
} from '../../api/agents.ts';
import { coOccur, isData, isUnconditional, itemsUnder, partsUnder, type Part } from '../../evaluate/index.ts';
import { formFaultsOf, type FormFault } from '../../model/requests/forms.ts';
import type { Request } from '../../sdks/requests.ts';
import { domainListsOf, hasScheme, type BuiltinFault } from './fields.ts';

type Fault = BuiltinFault<
  'bothDomainLists' | 'emptyDomainList' | 'agentDomain' | 'configsNotList' | 'unknownAgentMember'
> & {
  readonly type: string;
};

/** What is wrong with an entry of a list of domains. Completes "The domain ...". */
function domainProblemOf(domain: Part, member: string | undefined, earlier: readonly Part[]): string | undefined {
  if (hasScheme(domain)) return 'has a scheme';
  const { string } = domain;
  if (string === undefined) return undefined;
  const [host = '', ...path] = string.split('/');
  if (host.includes(':')) return 'has a port';
  if (path.length > 0 && member === 'web_fetch') return 'has a path';
  if (/[^ -~]/.test(host)) return 'is not ASCII';
  if (!host.includes('.') || PRIVATE_HOST.pattern.test(host)) return 'is no public host';
  if (earlier.length === AGENT_DOMAINS.max) return `is past the limit of ${AGENT_DOMAINS.max}`;
  return earlier.some((one) => one.is(string) && coOccur(one.when, domain.when)) ? 'is listed twice' : undefined;
}

function domainFaultsOf(config: Part): Omit<Fault, 'type'>[] {
  const member = config.field('name').only?.string;
  const [allowed, blocked] = domainListsOf(config);
  const second = blocked.find((at) => allowed.some((one) => coOccur(one.when, at.when)));
  if (second) return [{ kind: 'bothDomainLists', at: second, on: 'key' }];
  return [...allowed, ...blocked].flatMap((list): Omit<Fault, 'type'>[] => {
    if (list.items.length === 0) {
      return isUnconditional(list) ? [{ kind: 'emptyDomainList', at: list, on: 'use' }] : [];
    }
    const domains = list.items.filter(isUnconditional).slice(0, AGENT_DOMAINS.max + 1);
    return domains.flatMap((at, index) => {
      const name = domainProblemOf(at, member, domains.slice(0, index));
      return name === undefined ? [] : { kind: 'agentDomain', at, name };
    });
  });
}

function toolsetsOf({ lists }: Request): { toolset: Part; type: string }[] {
  return lists
    .flatMap(({ tools }) => tools)
    .flatMap(({ part }) => {
      const type = part.field('type').only?.string;
      return type === AGENT_TOOLSET || type === 'mcp_toolset' ? { toolset: part, type } : [];
    });
}

export function agentToolsetFaultsOf(request: Request): Fault[] {
  return toolsetsOf(request).flatMap(({ toolset, type }) => {
    const wrong = toolset.field('configs').present.filter((configs) => isData(configs) && !configs.isList);
    const configs = type === AGENT_TOOLSET ? itemsUnder(toolset, 'configs') : [];
    const strangers = configs
      .flatMap((config) => config.field('name').present)
      .filter(({ string }) => string !== undefined && !AGENT_TOOLSET_MEMBERS.allowed.includes(string));
    const faults: Omit<Fault, 'type'>[] = [
      ...wrong.map((at) => ({ kind: 'configsNotList', at, on: 'key' }) as const),
      ...strangers.map((at) => ({ kind: 'unknownAgentMember', at }) as const),
      ...configs.flatMap(domainFaultsOf),
    ];
    return faults.map((fault) => ({ ...fault, type }));
  });
}

export function agentFormFaultsOf(request: Request): FormFault[] {
  const policies = toolsetsOf(request)
    .flatMap(({ toolset }) => [...itemsUnder(toolset, 'configs'), ...partsUnder(toolset, 'default_config')])
    .flatMap((config) => config.field('permission_policy').present);
  return [
    ...policies.flatMap((policy) => formFaultsOf(policy, PERMISSION_POLICY, 'permission_policy')),
    ...itemsUnder(request.body, 'mcp_servers').flatMap((server) => formFaultsOf(server, AGENT_SERVER, 'mcp_servers[]')),
  ];
}
