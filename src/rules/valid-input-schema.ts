import { nearest } from '../analysis/nearest.ts';
import type { Part } from '../evaluate/part.ts';
import { renameEntry, setObject, setString } from '../fixes/entries.ts';
import { lowerType } from '../fixes/schemas.ts';
import { FOREIGN_TYPE_NAMES, TYPE_NAMES, type KeywordKind } from '../schema/keywords.ts';
import { describeSchemaNode, type SchemaNode } from '../schema/tree.ts';
import { isData, keywordFaultsOf, type KeywordFault } from '../schema/validity.ts';
import { isZodSchema } from '../schema/zod/index.ts';
import { defineRule } from './define-rule.ts';
import { describe, either } from './wording.ts';

const EXPECTED: Readonly<Record<KeywordKind, string>> = {
  any: 'JSON',
  boolean: '`true` or `false`',
  count: 'a whole number, zero or more',
  identifier: 'a plain name, without a fragment',
  list: 'a list',
  names: 'a list of property names',
  namesByKey: 'an object that holds lists of property names',
  number: 'a number',
  positive: 'a number above zero',
  schema: 'one schema',
  schemaList: 'a list of one or more schemas',
  schemaMap: 'an object that holds a schema under each name',
  string: 'a string',
  type: 'a type name, or a list of one or more',
};

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: "Require a tool's schema to be valid JSON Schema, draft 2020-12" },
    fixable: 'code',
    hasSuggestions: true,
    schema: [],
    messages: {
      unknownType: 'In {{tool}}, {{subject}} has the type {{value}}{{where}}, so {{fails}}. Use {{types}}.',
      wrongValue:
        'In {{tool}}, `{{keyword}}` of {{subject}} {{verb}} {{value}}{{where}}, so {{fails}}. It must be {{expected}}.',
      repeat: 'In {{tool}}, `{{keyword}}` of {{subject}} lists {{value}} twice{{where}}, so {{fails}}. Remove one.',
      tuple:
        'In {{tool}}, {{subject}} has a list as `items`{{where}}, which is the tuple of draft-07, so {{fails}}. Use `prefixItems`.',
      madeTuple:
        'In {{tool}}, {{call}}{{where}} is converted to the tuple of draft-07, so {{fails}}. Use an object or an array of fixed length, or convert to draft 2020-12.',
      exclusiveFlag:
        'In {{tool}}, `{{keyword}}` of {{subject}} is a boolean{{where}}, as in draft-04, so {{fails}}. Give it the bound itself.',
      notSchema:
        'In {{tool}}, {{subject}} is {{value}}{{where}} where a schema is due, so {{fails}}. Write an object such as `{ type: "string" }`.',
      misplacedRequired:
        'In {{tool}}, `required`{{where}} is inside `properties`, so {{fails}}. Move it up, beside `properties`.',
      unconverted:
        'In {{tool}}, {{subject}}{{where}} is zod inside JSON Schema, so {{fails}}. Convert the whole zod object, or write the property as JSON Schema.',
      refused: 'The schema of {{tool}} cannot be converted{{where}}. {{refusal}}',
      useType: 'Use the type `{{type}}`.',
      usePrefixItems: 'Rename the key to `prefixItems`.',
    },
  },
  create(context) {
    function checkKeyword({ part: at, keyword, kind, isItem, isRepeat }: KeywordFault, node: SchemaNode): void {
      const data = { keyword, subject: describeSchemaNode(node), value: describe(at) };
      const name = at.string?.toLowerCase();
      if (isRepeat) {
        context.report({ at, messageId: 'repeat', data });
      } else if (keyword === 'type' && name !== undefined) {
        const type = FOREIGN_TYPE_NAMES.get(name) ?? nearest(name, TYPE_NAMES);
        context.report({
          at,
          messageId: 'unknownType',
          data: { ...data, types: either(type ? [type] : TYPE_NAMES) },
          fix: TYPE_NAMES.includes(name) ? lowerType(at, node.part) : undefined,
          suggest: type ? [{ messageId: 'useType', data: { type }, fix: setString(at, type) }] : [],
        });
      } else if (keyword === 'items' && at.isList) {
        const { made } = at.value;
        if (made) context.report({ at, messageId: 'madeTuple', data: { call: made.call } });
        else
          context.report({
            at,
            on: 'key',
            messageId: 'tuple',
            data,
            suggest: [{ messageId: 'usePrefixItems', fix: renameEntry(at, 'prefixItems') }],
          });
      } else if (keyword.startsWith('exclusive') && (at.is(true) || at.is(false))) {
        context.report({ at, on: 'entry', messageId: 'exclusiveFlag', data });
      } else {
        context.report({
          at,
          messageId: 'wrongValue',
          data: { ...data, verb: isItem ? 'holds' : 'is', expected: EXPECTED[kind] },
        });
      }
    }

    function checkSubschema(node: SchemaNode): void {
      const { part: at, key } = node;
      if (isZodSchema(at.value)) {
        // A whole `shape` given as `properties` is one fault.
        const shape = at.holder?.value.made ? at.holder.link?.slot : undefined;
        context.report({ at: shape ?? at, messageId: 'unconverted', data: { subject: describeSchemaNode(node) } });
      } else if (key === 'required' && at.isList) {
        context.report({ at, on: 'key', messageId: 'misplacedRequired' });
      } else if (isData(at) && !at.isObject && !isBoolean(at)) {
        const type = TYPE_NAMES.find((name) => at.is(name));
        const suggest = type ? [{ messageId: 'useType' as const, data: { type }, fix: setObject(at, { type }) }] : [];
        context.report({
          at,
          messageId: 'notSchema',
          data: { subject: describeSchemaNode(node), value: describe(at) },
          suggest,
        });
      }
    }

    return {
      schema(node) {
        const { part, parent } = node;
        if (part.value.kind === 'unknown' && part.value.refusal !== undefined) {
          context.report({ at: part, messageId: 'refused', data: { refusal: part.value.refusal } });
        }
        if (parent && !part.isObject) checkSubschema(node);
        for (const fault of keywordFaultsOf(part)) {
          const { keyword } = fault;
          // The root's type and a boolean `required` have rules of their own, and the SDK itself sends these nulls.
          const isExempt =
            !parent &&
            (keyword === 'type' || (fault.part.is(null) && (keyword === 'properties' || keyword === 'required')));
          if (!isExempt && !(keyword === 'required' && !fault.isItem && isBoolean(fault.part)))
            checkKeyword(fault, node);
        }
      },
    };
  },
});

function isBoolean(part: Part): boolean {
  return part.is(true) || part.is(false);
}
