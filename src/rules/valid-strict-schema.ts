import { STRICT_FORMATS } from '../api/strict.ts';
import { coOccur } from '../evaluate/index.ts';
import { addString, removeEntry, renameEntry } from '../fixes/entries.ts';
import { allowNull } from '../fixes/schemas.ts';
import { closeObject, closeOwnObject } from '../fixes/strict.ts';
import { defineRule, type Suggestion } from '../lint/define-rule.ts';
import { describe, either, quote, wordsFor } from '../lint/wording.ts';
import {
  formatConflictsOf,
  formatShapeFaultsOf,
  outputFormatsOf,
  type FormatFault,
} from '../model/requests/formats.ts';
import {
  refusedKeywordsOf,
  strictSchemasOfFormat,
  strictSchemasOfTool,
  type StrictSchema,
} from '../model/requests/strict.ts';
import { generationOf, wordsForGenerated } from '../schema/libraries/strict-remedies.ts';
import { strictFaultsOf, type StrictFault, type StrictFaultKind } from '../schema/strict.ts';
import { describeSchemaNode } from '../schema/tree.ts';
import { impliedTypeOf } from '../schema/typing.ts';
import type { Tool } from '../sdks/types.ts';

const ON_KEY: readonly StrictFaultKind[] = ['keyword', 'oneOf', 'besideAnyOf', 'nestedAllOf', 'conflictingAllOf'];
const REMOVABLE: readonly StrictFaultKind[] = ['keyword', 'minItems', 'enumWithTypes', 'format', 'pattern'];
/** At the root of a tool's schema, `require-object-root` reports these. */
const ROOT_FAULTS: readonly StrictFaultKind[] = ['untyped', 'oneOf', 'besideAnyOf', 'nestedAllOf', 'conflictingAllOf'];

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require strict tools and output formats to keep to the JSON Schema that strict mode takes' },
    fixable: 'code',
    hasSuggestions: true,
    schema: [],
    messages: {
      open: 'In {{owner}}, {{subject}}{{where}} does not set `additionalProperties: false`, so {{fails}}. Add it, and list every key in `properties`.',
      extraKeys:
        'In {{owner}}, {{subject}} allows other keys{{where}}, so {{fails}}. Set `additionalProperties: false`, and list every key in `properties`.',
      untyped: 'In {{owner}}, {{subject}}{{where}} has no `type`, so {{fails}}. Add one.',
      keyword:
        'In {{owner}}, {{subject}} has `{{detail}}`{{where}}, so {{fails}}. State the constraint in `description`, and check it in your code.',
      oneOf: 'In {{owner}}, {{subject}} has `oneOf`{{where}}, so {{fails}}. Use `anyOf`.',
      minItems:
        'In {{owner}}, `minItems` of {{subject}} is {{value}}{{where}}, so {{fails}}. Use 0 or 1, and state the rest in `description`.',
      besideAnyOf:
        'In {{owner}}, {{subject}} has `anyOf`{{where}} beside `{{detail}}`, so {{fails}}. Make each branch a whole schema, and leave only annotations beside them.',
      nestedAllOf:
        'In {{owner}}, {{subject}} has an `allOf`{{where}} that joins a `{{detail}}` with other schemas, so {{fails}}. Merge them into one schema.',
      conflictingAllOf:
        'In {{owner}}, {{subject}} has an `allOf`{{where}} of different types, so {{fails}}. Use `anyOf`, or one type.',
      complexValue:
        'In {{owner}}, {{subject}} has {{value}} as a constant{{where}}, so {{fails}}. `enum` and `const` take only strings, numbers, booleans and null.',
      enumWithTypes:
        'In {{owner}}, {{subject}} has a list of types{{where}} beside `enum`, so {{fails}}. Remove `type`, or use `anyOf`.',
      format:
        'In {{owner}}, {{subject}} has the format {{value}}{{where}}, so {{fails}}. Remove it, or use {{formats}}.',
      pattern:
        'In {{owner}}, the `pattern` of {{subject}} has {{detail}}{{where}}, so {{fails}}. Simplify it, and check the rest in your code.',
      recursive:
        'In {{owner}}, the reference {{value}}{{where}} makes the schema recursive, so {{fails}}. Flatten it, or nest it to a fixed depth.',
      external:
        'In {{owner}}, the reference {{value}}{{where}} leads to another document, so {{fails}}. Copy its target into `$defs`.',
      generated: 'In {{owner}}, {{call}}{{where}} gives {{subject}} {{result}}, so {{fails}}. {{remedy}}',
      nullable:
        'In {{owner}}, {{subject}} has `nullable`{{where}}, which the model {{model}} does not accept, so {{fails}}. To allow null, add `"null"` to its `type`.',
      formatShape:
        'The output format has {{problem}}{{where}}, so {{fails}}. It must be exactly `{ type: "json_schema", schema }`.',
      formatConflict:
        'An output format cannot be combined with {{feature}}{{where}}, so {{fails}}. Give up one of the two.',
      close: 'Set `additionalProperties: false`.',
      addType: 'Add `type: "{{type}}"`.',
      useAnyOf: 'Rename the key to `anyOf`.',
      allowNull: 'Add `"null"` to the type instead.',
      remove: 'Remove the key.',
    },
  },
  create(context) {
    const { file } = context;
    const ownerOf = (tool: Tool | undefined): string =>
      tool ? wordsFor(tool).tool.replace(/\btool\b/, 'strict tool') : 'the output format';

    function suggestionsFor({
      kind,
      node: { part },
      at,
    }: StrictFault): Suggestion<'close' | 'useAnyOf' | 'addType' | 'remove'>[] {
      if (kind === 'open' || kind === 'extraKeys') return [{ messageId: 'close', fix: closeObject(part) }];
      if (kind === 'oneOf') {
        return part.has('anyOf') ? [] : [{ messageId: 'useAnyOf', fix: renameEntry(at, 'anyOf') }];
      }
      const type = kind === 'untyped' ? impliedTypeOf(part) : undefined;
      if (type) return [{ messageId: 'addType', data: { type }, fix: addString(part, 'type', type) }];
      return REMOVABLE.includes(kind) ? [{ messageId: 'remove', fix: removeEntry(at) }] : [];
    }

    function checkSchema(strict: StrictSchema): void {
      const { schema, flag, tool } = strict;

      for (const fault of strictFaultsOf(schema)) {
        const { kind, node, at, detail = '' } = fault;
        if (!coOccur(at.when, flag.when) || (tool && !node.parent && ROOT_FAULTS.includes(kind))) continue;
        const data = { owner: ownerOf(tool), subject: describeSchemaNode(node) };
        const generation = generationOf(fault);
        if (generation) {
          const on = at === node.part || kind === 'complexValue' ? undefined : 'key';
          context.report({
            at,
            on,
            messageId: 'generated',
            data: { ...data, ...wordsForGenerated(fault, generation) },
          });
          continue;
        }
        context.report({
          at,
          on: ON_KEY.includes(kind) ? 'key' : undefined,
          messageId: kind,
          data: { ...data, detail, value: describe(at), formats: either(STRICT_FORMATS.allowed) },
          fix: kind === 'open' ? closeOwnObject(node) : undefined,
          suggest: suggestionsFor(fault),
        });
      }
    }

    function reportFormat({ kind, at, on, key }: FormatFault): void {
      const problems = {
        wrongType: `the type ${describe(at)}`,
        missingKey: `no \`${key}\``,
        foreignKey: `the key ${quote(key)}`,
      };
      context.report({ at, on, messageId: 'formatShape', data: { problem: problems[kind] } });
    }

    return {
      tool(tool) {
        strictSchemasOfTool(tool).forEach(checkSchema);
      },
      request(request) {
        strictSchemasOfFormat(request).forEach(checkSchema);
        for (const format of outputFormatsOf(request)) {
          formatShapeFaultsOf(format).forEach(reportFormat);
          for (const { at, feature } of formatConflictsOf(request)) {
            if (coOccur(at.when, format.when)) context.report({ at, messageId: 'formatConflict', data: { feature } });
          }
        }
        for (const { kind, at, node, model, tool } of refusedKeywordsOf(request, file)) {
          if (kind !== 'nullable') continue;
          context.report({
            at,
            on: 'key',
            messageId: 'nullable',
            data: { owner: ownerOf(tool), subject: describeSchemaNode(node), model: quote(model.id) },
            suggest: [
              at.is(true)
                ? { messageId: 'allowNull', fix: allowNull(at, node.part) }
                : { messageId: 'remove', fix: removeEntry(at) },
            ],
          });
        }
      },
    };
  },
});
