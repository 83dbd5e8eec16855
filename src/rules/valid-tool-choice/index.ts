import { TOOL_CHOICE_KEYS, TOOL_CHOICE_TYPES } from '../../api/tools.ts';
import type { Part } from '../../evaluate/index.ts';
import { removeEntry, renameEntry, setObject, setString } from '../../fixes/entries.ts';
import { defineRule, type Suggestion } from '../../lint/define-rule.ts';
import { describe, either, quote } from '../../lint/wording.ts';
import { isWrittenInPlace } from '../../model/locate.ts';
import { misusesOf } from '../../model/tools/definitions.ts';
import { shapeFaultsOf, type ShapeFault } from './shapes.ts';
import { targetFaultsOf, type TargetFault } from './targets.ts';

/** A constant is left as it is, since the tool that it names may well be defined with it. */
function replacing(at: Part, right: string | undefined): Suggestion<'replace'>[] {
  if (right === undefined || !isWrittenInPlace(at)) return [];
  return [{ messageId: 'replace', data: { right: quote(right) }, fix: setString(at, right) }];
}

function remediesOf({ kind, at, right, translation }: ShapeFault): Suggestion<'replace' | 'rename' | 'remove'>[] {
  if (translation && isWrittenInPlace(translation.of)) {
    const fields = Object.entries(translation.fields).map(([key, text]) => `${key}: ${quote(text)}`);
    const data = { right: `\`{ ${fields.join(', ')} }\`` };
    return [{ messageId: 'replace', data, fix: setObject(translation.of, translation.fields) }];
  }
  if (kind === 'foreignKey' || kind === 'misplacedStrict') return [{ messageId: 'remove', fix: removeEntry(at) }];
  if (kind === 'misspelt' && right) return [{ messageId: 'rename', data: { right }, fix: renameEntry(at, right) }];
  return replacing(at, right);
}

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require a well-formed `tool_choice` that names a tool of the request' },
    hasSuggestions: true,
    schema: [],
    messages: {
      notObject: '`tool_choice` is {{value}}{{where}}, so {{fails}}. Write an object such as `{ type: "auto" }`.',
      missingType: '`tool_choice` has no `type`{{where}}, so {{fails}}. Its `type` must be {{types}}.',
      wrongType: '`tool_choice` has the type {{value}}{{where}}, so {{fails}}. Its `type` must be {{types}}.',
      notString: "The `name` in `tool_choice` is {{value}}{{where}}, so {{fails}}. It must be the tool's name.",
      misspelt: 'The request has `{{key}}`{{where}} in place of `{{right}}`, so {{fails}}. Rename the key.',
      missingName:
        '`tool_choice` has the type "tool" but no `name`{{where}}, so {{fails}}. Name the tool, or use the type "any".',
      foreignKey:
        '`tool_choice` of type {{type}} has the key {{quoted}}{{where}}, so {{fails}}. It takes only {{keys}}.',
      misplacedStrict: '`strict`{{where}} does not work on `tool_choice`. Put it on the tool.',
      misplacedParallel:
        '`{{key}}`{{where}} is no field of the request, so {{fails}}. Set `disable_parallel_tool_use` inside `tool_choice`.',
      unknownTool: '`{{choiceKey}}` names {{name}}{{where}}, which is not among the tools, so {{fails}}. {{remedy}}',
      noTools:
        '`{{choiceKey}}`{{where}} forces a call but the request has no tools, so {{fails}}. Pass `tools`, or leave the choice out.',
      toolset:
        '`{{choiceKey}}` names {{name}}{{where}}, which is a toolset or one of its members, so {{fails}}. Use the type "{{anyChoice}}" or "auto".',
      notDirect:
        '`{{choiceKey}}` names {{name}}{{where}}, whose `allowed_callers` lacks "direct", so {{fails}}. Add "direct", or do not force it.',
      misuse: '`{{choiceKey}}`{{where}} is not written as its library expects. {{problem}}',
      replace: 'Write {{right}}.',
      rename: 'Rename the key to `{{right}}`.',
      remove: 'Remove the key.',
    },
  },
  create(context) {
    function reportShape(fault: ShapeFault): void {
      const { kind, at, on, key = '', type = '', right = '' } = fault;
      const keys = either(TOOL_CHOICE_KEYS.get(type)?.allowed ?? []);
      const types = either(TOOL_CHOICE_TYPES.allowed);
      const data = { key, quoted: quote(key), keys, type: quote(type), types, right, value: describe(at) };
      context.report({ at, on, messageId: kind, data, suggest: remediesOf(fault) });
    }

    function reportTarget({ kind, at, on, right }: TargetFault): void {
      const remedy = right === undefined ? 'Add that tool, or name one of the list.' : `Did you mean ${quote(right)}?`;
      context.report({ at, on, messageId: kind, data: { name: describe(at), remedy }, suggest: replacing(at, right) });
    }

    return {
      request(request) {
        for (const { at, problem } of misusesOf(request, 'choice')) {
          context.report({ at, messageId: 'misuse', data: { problem } });
        }
        shapeFaultsOf(request).forEach(reportShape);
        targetFaultsOf(request).forEach(reportTarget);
      },
    };
  },
});
