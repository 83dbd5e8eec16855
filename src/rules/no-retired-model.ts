import { findModel, followsApiDates, type Model } from '../api/models.ts';
import { contradict, literalWith, type Part } from '../evaluate/index.ts';
import { setString } from '../fixes/entries.ts';
import { defineRule, type Remedies } from '../lint/define-rule.ts';
import { describe, quote } from '../lint/wording.ts';
import type { FileAnalysis } from '../model/file.ts';
import { idOf } from '../model/lineage.ts';
import { isRefused } from '../model/requests/demands.ts';
import { faultyIdsOf } from '../model/requests/ids.ts';
import { parameterDemandsOf } from '../model/requests/parameters.ts';
import { toolDemandsOf } from '../model/requests/tool-demands.ts';
import { hostsOf, type Request } from '../sdks/requests.ts';
import { appendTo } from '../util/maps.ts';

const MOST_NAMED = 3;

/** Bedrock, Vertex and gateways keep schedules of their own, and spell their ids otherwise. */
function retirementOf(id: string): Model['retirement'] {
  const match = findModel(id);
  return match?.spelling === 'api' && match.model.retirement?.retired ? match.model.retirement : undefined;
}

function followsDates(request: Request): boolean {
  return hostsOf(request).every((host) => host !== 'proxy' && followsApiDates(host));
}

/** A file's requests, by the places of their ids. */
function requestsById({ requests }: FileAnalysis): Map<string, { request: Request; id: Part }[]> {
  const byId = new Map<string, { request: Request; id: Part }[]>();
  for (const request of requests) {
    for (const id of request.body.field('model').present) appendTo(byId, idOf(id.value), { request, id });
  }
  return byId;
}

/** What a model refuses in the requests that take their model from one place. One constant often serves several files. */
function refusedBy(replacement: string, { value }: Part, file: FileAnalysis): string[] {
  const match = findModel(replacement);
  const files = [...new Set([file, ...file.workspace.analyses])];
  const settings = files
    .flatMap((one) => one.shared(requestsById).get(idOf(value)) ?? [])
    .flatMap(({ request, id }) =>
      [...parameterDemandsOf(request), ...toolDemandsOf(request)].flatMap((demand) =>
        match && !contradict(id.when, demand.at.when) && isRefused(demand, match, request) ? demand.setting : [],
      ),
    );
  return [...new Set(settings)];
}

function remediesFor(id: Part, replacement: string, file: FileAnalysis): Remedies<'replace'> {
  const refused = refusedBy(replacement, id, file);
  const named = refused.length > MOST_NAMED ? [...refused.slice(0, MOST_NAMED), 'more'] : refused;
  const list = named.length > 1 ? `${named.slice(0, -1).join(', ')} and ${named.at(-1) ?? ''}` : named.join('');
  const data = { replacement: quote(replacement), changes: list && `, which refuses ${list} here` };
  return { data, suggest: list ? [] : [{ messageId: 'replace', data, fix: setString(id, replacement) }] };
}

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Disallow models that are retired from the Claude API' },
    hasSuggestions: true,
    schema: [],
    messages: {
      retired: 'The model {{model}}{{where}} was retired{{date}}, so {{fails}}. Move to {{replacement}}{{changes}}.',
      retiredDefault:
        '`{{call}}`{{where}} has no `model`, and its default {{model}} was retired{{date}}, so {{fails}}. Name {{replacement}}{{changes}}.',
      retiredTarget:
        'The target model {{model}} of this request{{where}} was retired{{date}}. Take it out of `targetModels`.',
      replace: 'Use {{replacement}}.',
    },
  },
  create(context) {
    const { file } = context;
    const { targetModels, models } = file.settings;
    // A private id behaves like a listed model, but does not end with it.
    const target = targetModels.find((id) => !Object.hasOwn(models, id) && retirementOf(id));
    const dateOf = (id: string): string => retirementOf(id)?.date?.replace(/^/, ' on ') ?? '';
    return {
      request(request) {
        const ids = faultyIdsOf(request, (id) => retirementOf(id) !== undefined, file);
        if ((ids.length === 0 && target === undefined) || !followsDates(request)) return;
        for (const at of ids) {
          const { string: id = '', value } = at;
          context.report({
            isInPlace: true,
            // The id may be cut out of `anthropic/claude-…`.
            at: literalWith(id, at),
            messageId: value.generatedBy ? 'retiredDefault' : 'retired',
            data: { model: describe(at), date: dateOf(id), call: value.generatedBy?.call ?? '' },
            whenShown: () => remediesFor(at, retirementOf(id)?.replacement ?? '', file),
          });
        }
        const [at] = request.body.field('model').present;
        if (at && ids.length === 0 && target !== undefined) {
          context.report({
            at,
            on: 'key',
            messageId: 'retiredTarget',
            data: { model: quote(target), date: dateOf(target) },
          });
        }
      },
    };
  },
});
