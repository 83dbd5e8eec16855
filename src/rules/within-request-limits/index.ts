import { AGENT_METADATA_PAIRS, AGENT_TOOLS } from '../../api/agents.ts';
import { INLINE_TOOLS_BETA } from '../../api/betas.ts';
import {
  CACHE_BREAKPOINTS,
  CACHE_TTLS,
  DEFERRED_TOOLS,
  MCP_SERVERS,
  SKILLS,
  STRICT_OPTIONAL_PROPERTIES,
  STRICT_TOOLS,
  STRICT_UNION_PROPERTIES,
  type Limit,
} from '../../api/limits.ts';
import { partsIn, partsUnder, type Part } from '../../evaluate/index.ts';
import { defineRule } from '../../lint/define-rule.ts';
import { describe, either } from '../../lint/wording.ts';
import { mayHaveBeta } from '../../model/requests/betas.ts';
import { isOfAgents, type Request } from '../../sdks/requests.ts';
import type { ToolList } from '../../sdks/types.ts';
import { lengthFaultsOf } from './agents.ts';
import { cacheControlsOf, laterBreakpointsOf, misorderedTtlOf, wrongValuesOf } from './caching.ts';
import {
  counted,
  deferralOfAll,
  deferredToolsOf,
  sentTogether,
  strictPropertiesOf,
  strictToolsOf,
  type Counted,
} from './counts.ts';

/** What to underline of the first thing past each limit. */
const UNDERLINED = {
  strictTools: 'entry',
  optional: 'key',
  unions: 'key',
  breakpoints: 'entry',
  deferred: 'entry',
  skills: undefined,
  entries: undefined,
} as const;

type Count = keyof typeof UNDERLINED;

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: "Enforce a request's limits on strict schemas, cache breakpoints and deferred tools" },
    schema: [],
    messages: {
      strictTools:
        'The request has {{count}} strict tools, and this one{{where}} is past the limit of {{max}}, so {{fails}}. Keep `strict` for the tools that need it most.',
      optional:
        'The strict schemas of the request have {{count}} optional properties, and this one{{where}} is past the limit of {{max}}, so {{fails}}. Require more of them, or make fewer tools strict.',
      unions:
        'The strict schemas of the request have {{count}} properties with `anyOf` or a list of types, and this one{{where}} is past the limit of {{max}}, so {{fails}}. Give more of them one type, or make fewer tools strict.',
      breakpoints:
        'The request has {{count}} cache breakpoints, and this one{{where}} is past the limit of {{max}}, so {{fails}}. A breakpoint covers all before it, so mark only the last tool or block.',
      deferred:
        'The request has {{count}} deferred tools, and this one{{where}} is past the limit of {{max}}, so {{fails}}. Send fewer.',
      skills:
        'The container has {{count}} skills, and this one{{where}} is past the limit of {{max}}, so {{fails}}. Load fewer.',
      entries:
        'There are {{count}} {{things}}, and this one{{where}} is past the limit of {{max}}, so {{fails}}. Send fewer.',
      tooLong: '{{subject}}{{where}} has more than {{max}} characters, so {{fails}}. Shorten it.',
      allDeferred:
        'Every tool of the request has `defer_loading: true`{{where}}, so {{fails}}. Load at least one at once, such as the tool search tool.',
      ttlOrder:
        'This one-hour cache breakpoint{{where}} follows a five-minute one ({{first}}), so {{fails}}. Put the longer ones first, in the order tools, system, messages.',
      cacheType: '`cache_control` has {{problem}}{{where}}, so {{fails}}. Its `type` must be "ephemeral".',
      cacheTtl: '`cache_control` has the `ttl` {{value}}{{where}}, so {{fails}}. Use {{ttls}}.',
    },
  },
  create(context) {
    function checkCount(
      request: Request,
      messageId: Count,
      all: readonly Counted[],
      { max }: Limit,
      things = '',
    ): void {
      const sent = all.length > max ? sentTogether(all, request) : [];
      const at = sent[max]?.at;
      if (at) context.report({ at, on: UNDERLINED[messageId], messageId, data: { count: sent.length, max, things } });
    }

    function checkCacheControl(control: Part): void {
      const { types, ttls } = wrongValuesOf(control);
      if (control.field('type').isAbsent) {
        context.report({ at: control, messageId: 'cacheType', data: { problem: 'no `type`' } });
      }
      for (const at of types) {
        context.report({ at, messageId: 'cacheType', data: { problem: `the type ${describe(at)}` } });
      }
      for (const at of ttls) {
        context.report({ at, messageId: 'cacheTtl', data: { value: describe(at), ttls: either(CACHE_TTLS.allowed) } });
      }
    }

    function checkCaching(request: Request, list: ToolList | undefined, later: readonly Part[]): void {
      const all = [...cacheControlsOf(list?.tools.map(({ part }) => part) ?? []), ...later].map(counted);

      if (!request.library.dropsBreakpoints) checkCount(request, 'breakpoints', all, CACHE_BREAKPOINTS);
      const late = all.length > 1 ? misorderedTtlOf(sentTogether(all, request)) : undefined;
      if (late) {
        context.report({
          at: late.at,
          messageId: 'ttlOrder',
          data: { first: late.earlier.keyPlace },
        });
      }
    }

    function checkAgent(request: Request, agent: Part): void {
      for (const { subject, max, ...fault } of lengthFaultsOf(agent)) {
        context.report({ ...fault, messageId: 'tooLong', data: { subject, max } });
      }
      for (const { tools } of request.lists) {
        checkCount(
          request,
          'entries',
          tools.map(({ part }) => counted(part)),
          AGENT_TOOLS,
          'tools',
        );
      }
      for (const pairs of partsUnder(agent, 'metadata')) {
        const values = partsIn(pairs).filter((value) => !value.is(null));
        checkCount(request, 'entries', values.map(counted), AGENT_METADATA_PAIRS, 'entries in `metadata`');
      }
    }

    return {
      tool({ part, library }) {
        if (library.hasApiFields) cacheControlsOf([part]).forEach(checkCacheControl);
      },
      request(request) {
        const { body, lists, written } = request;
        for (const { items } of partsUnder(body, 'mcp_servers')) {
          checkCount(request, 'entries', items.map(counted), MCP_SERVERS, 'MCP servers');
        }
        if (isOfAgents(request)) {
          if (written) checkAgent(request, written);
          return;
        }
        const later = laterBreakpointsOf(request, context.file);
        later.forEach(checkCacheControl);
        for (const list of lists.length > 0 ? lists : [undefined]) {
          const { optional, unions } = strictPropertiesOf(list, request);
          checkCount(request, 'optional', optional, STRICT_OPTIONAL_PROPERTIES);
          checkCount(request, 'unions', unions, STRICT_UNION_PROPERTIES);
          checkCaching(request, list, later);
          if (!list) continue;
          checkCount(request, 'strictTools', strictToolsOf(list), STRICT_TOOLS);
          checkCount(request, 'deferred', deferredToolsOf(list), DEFERRED_TOOLS);
          // Under the first MCP beta, a server adds its tools without an entry.
          const at = body.has('mcp_servers') ? undefined : deferralOfAll(list);
          // The documentation of inline tools accepts such a list.
          if (at && !mayHaveBeta(request, INLINE_TOOLS_BETA)) {
            context.report({ at, on: 'entry', messageId: 'allDeferred' });
          }
        }
        const skills = partsUnder(body, 'container', 'skills');
        for (const { items } of skills) checkCount(request, 'skills', items.map(counted), SKILLS);
      },
    };
  },
});
