import { isData } from '../evaluate/index.ts';
import { removeEntry, renameEntry } from '../fixes/entries.ts';
import { allowNull } from '../fixes/schemas.ts';
import { defineRule } from '../lint/define-rule.ts';
import { describe, quote } from '../lint/wording.ts';
import { refusedKeywordsIn } from '../model/requests/strict.ts';
import { KEYWORDS } from '../schema/keywords.ts';
import { keywordMeantBy, unknownKeywordsOf } from '../schema/misspellings.ts';
import { danglingReferencesOf } from '../schema/references.ts';
import { describeSchemaNode, type SchemaNode } from '../schema/tree.ts';
import { isParameterMap } from '../schema/typing.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Disallow keywords that mean nothing in JSON Schema, and references to nothing' },
    hasSuggestions: true,
    schema: [],
    messages: {
      nullable:
        'In {{tool}}, {{subject}} has `nullable`{{where}}, which means nothing in JSON Schema. To allow null, add `"null"` to its `type`.',
      optional:
        "In {{tool}}, {{subject}} has `optional`{{where}}, which {{effect}}. Remove it: the parent's `required` decides.",
      unknown: 'In {{tool}}, {{subject}} has the key {{keyword}}{{where}}, which {{effect}}. {{remedy}}',
      danglingReference:
        'In {{tool}}, the reference {{reference}}{{where}} leads to nothing, so Claude gets no schema there. Correct it, or add the definition.',
      allowNull: 'Add `"null"` to the type instead.',
      rename: 'Rename the key to `{{right}}`.',
      remove: 'Remove the key.',
    },
  },
  create(context) {
    function checkKeyword(keyword: string, node: SchemaNode): void {
      const { part } = node;
      const at = part.field(keyword).present.find((one) => isData(one) && !one.value.generatedBy);
      const refused = at && context.file.shared(refusedKeywordsIn).get(at.keyPlace.node);
      // Where `nullable` is refused, that is an error of `valid-strict-schema`.
      if (!at || (keyword === 'nullable' && refused) || (!refused && !unknownKeywordsOf(part).includes(keyword))) {
        return;
      }
      const effect = refused
        ? `is not JSON Schema, so in strict mode the request probably fails on ${quote(refused.model.id)}`
        : 'means nothing in JSON Schema';
      const subject = describeSchemaNode(node);
      const remove = { messageId: 'remove' as const, fix: removeEntry(at) };
      if (keyword === 'nullable' || keyword === 'optional') {
        const suggestion =
          keyword === 'nullable' && at.is(true)
            ? { messageId: 'allowNull' as const, fix: allowNull(at, part) }
            : remove;
        context.report({ at, on: 'key', messageId: keyword, data: { subject, effect }, suggest: [suggestion] });
        return;
      }
      const right = keywordMeantBy(keyword, part);
      const moved = at.has('type')
        ? 'If it is a parameter, move it into `properties`.'
        : `Say it in \`description\`${refused ? '' : ', or prefix the key with `x-`'}.`;
      context.report({
        at,
        on: 'key',
        messageId: 'unknown',
        data: {
          subject,
          effect,
          keyword: quote(keyword),
          remedy: right === undefined ? moved : `Did you mean \`${right}\`?`,
        },
        suggest: [right === undefined ? remove : { messageId: 'rename', data: { right }, fix: renameEntry(at, right) }],
      });
    }

    function check(node: SchemaNode): void {
      // A root that is no schema at all is one fault, which `require-object-root` reports.
      const isNoSchema = !node.parent && !node.part.has('type') && !node.part.has('properties');
      if (isNoSchema || isParameterMap(node)) return;
      for (const key of node.part.keys) if (!KEYWORDS.has(key)) checkKeyword(key, node);
      for (const at of danglingReferencesOf(node)) {
        context.report({ at, messageId: 'danglingReference', data: { reference: describe(at) } });
      }
    }

    return { schema: check, format: check };
  },
});
