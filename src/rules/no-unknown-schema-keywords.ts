import { nearest } from '../analysis/nearest.ts';
import { removeEntry, renameEntry } from '../fixes/entries.ts';
import { allowNull } from '../fixes/schemas.ts';
import { KEYWORDS } from '../schema/keywords.ts';
import { resolveReference, rootOf } from '../schema/references.ts';
import { describeSchemaNode, type SchemaNode } from '../schema/tree.ts';
import { isData } from '../schema/validity.ts';
import { defineRule } from './define-rule.ts';
import { describe, quote } from './wording.ts';

/** Notes that editors, forms and validators read. They promise no constraint, so nothing is lost. */
const ANNOTATION =
  /^(?:x-|_|ui:|~)|^(?:enumNames|enumDescriptions|markdown\w+|errorMessage|discriminator|\$recursive\w+)$/;
const SHORT_FORMS = new Map([
  ['min', 'minimum'],
  ['max', 'maximum'],
  ['desc', 'description'],
  ['defaultValue', 'default'],
  ['regex', 'pattern'],
  ['options', 'enum'],
  ['values', 'enum'],
]);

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
      const at = part.field(keyword).present.find((one) => isData(one) && !one.value.made);
      if (!at) return;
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
      const near = SHORT_FORMS.get(keyword) ?? nearest(keyword, KEYWORDS.keys());
      const right = near === undefined || part.has(near) ? undefined : near;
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

    return {
      schema(node) {
        const { part, parent } = node;
        // Parameters written straight into the root are one fault, which `require-object-root` reports.
        if (!parent && !part.has('type') && !part.has('properties')) return;
        for (const keyword of part.keys)
          if (!KEYWORDS.has(keyword) && !ANNOTATION.test(keyword)) checkKeyword(keyword, node);
        for (const at of part.field('$ref').present) {
          let scope = node;
          while (scope.parent && !scope.part.has('$id')) scope = scope.parent;
          const isMissing = [scope, rootOf(node)].every(
            (root) => resolveReference(root.part, at.string ?? '') === 'missing',
          );
          if (isMissing) context.report({ at, messageId: 'danglingReference', data: { reference: describe(at) } });
        }
      },
    };
  },
});
