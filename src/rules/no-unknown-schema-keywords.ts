import { isData } from '../evaluate/index.ts';
import { removeEntry, renameEntry } from '../fixes/entries.ts';
import { allowNull } from '../fixes/schemas.ts';
import { defineRule } from '../lint/define-rule.ts';
import { describe, quote } from '../lint/wording.ts';
import { refusedNullableKeys } from '../model/requests/strict.ts';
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
        "In {{tool}}, {{subject}} has `optional`{{where}}, which means nothing in JSON Schema. Remove it: the parent's `required` decides.",
      unknown:
        'In {{tool}}, {{subject}} has the key {{keyword}}{{where}}, which means nothing in JSON Schema. {{remedy}}',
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
      if (!at || (keyword === 'nullable' && context.file.shared(refusedNullableKeys).has(at.keyPlace.node))) return;
      const subject = describeSchemaNode(node);
      const remove = { messageId: 'remove' as const, fix: removeEntry(at) };
      if (keyword === 'nullable' || keyword === 'optional') {
        const suggestion =
          keyword === 'nullable' && at.is(true)
            ? { messageId: 'allowNull' as const, fix: allowNull(at, part) }
            : remove;
        context.report({ at, on: 'key', messageId: keyword, data: { subject }, suggest: [suggestion] });
        return;
      }
      const right = keywordMeantBy(keyword, part);
      const moved = at.has('type')
        ? 'If it is a parameter, move it into `properties`.'
        : 'Say it in `description`, or prefix the key with `x-`.';
      context.report({
        at,
        on: 'key',
        messageId: 'unknown',
        data: { subject, keyword: quote(keyword), remedy: right === undefined ? moved : `Did you mean \`${right}\`?` },
        suggest: [right === undefined ? remove : { messageId: 'rename', data: { right }, fix: renameEntry(at, right) }],
      });
    }

    function check(node: SchemaNode): void {
      // A root that is no schema at all is one fault, which `require-object-root` reports.
      const isNoSchema = !node.parent && !node.part.has('type') && !node.part.has('properties');
      if (isNoSchema || isParameterMap(node)) return;
      for (const key of unknownKeywordsOf(node.part)) checkKeyword(key, node);
      for (const at of danglingReferencesOf(node)) {
        context.report({ at, messageId: 'danglingReference', data: { reference: describe(at) } });
      }
    }

    return { schema: check, format: check };
  },
});
