import { isBoolean } from '../evaluate/index.ts';
import { setObject, setString } from '../fixes/entries.ts';
import { lowerType, usePrefixItems } from '../fixes/schemas.ts';
import { defineRule } from '../lint/define-rule.ts';
import { describe, either } from '../lint/wording.ts';
import { isWrittenInPlace } from '../model/locate.ts';
import { KEYWORDS, TYPE_NAMES, type KeywordKind } from '../schema/keywords.ts';
import { isZodSchema } from '../schema/libraries/zod/index.ts';
import { typeMeantBy } from '../schema/misspellings.ts';
import { describeSchemaNode, type SchemaNode } from '../schema/tree.ts';
import { isParameterMap } from '../schema/typing.ts';
import { isNoSchema, keywordFaultsOf, type KeywordFault } from '../schema/validity.ts';
import type { Tool } from '../sdks/types.ts';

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

/** A tool's root type and a boolean `required` have rules of their own, and the SDK itself sends nulls at the root. */
function isExempt({ part, keyword, isItem }: KeywordFault, isToolRoot: boolean): boolean {
  if (keyword === 'required' && !isItem && isBoolean(part)) return true;
  const isNull = !isItem && part.is(null) && (keyword === 'properties' || keyword === 'required');
  return isToolRoot && (keyword === 'type' || isNull);
}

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
      refused: 'The schema of {{tool}} cannot be converted{{where}}. {{throws}}',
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
        const type = typeMeantBy(name);
        context.report({
          at,
          messageId: 'unknownType',
          data: { ...data, types: either(type ? [type] : TYPE_NAMES) },
          fix: TYPE_NAMES.includes(name) ? lowerType(at, node.part) : undefined,
          suggest: type ? [{ messageId: 'useType', data: { type }, fix: setString(at, type) }] : [],
        });
      } else if (keyword === 'items' && at.value.generatedBy) {
        context.report({ at, messageId: 'madeTuple', data: { call: at.value.generatedBy.call } });
      } else if (keyword === 'items') {
        const suggest = [{ messageId: 'usePrefixItems' as const, fix: usePrefixItems(at, node.part) }];
        context.report({ at, on: 'key', messageId: 'tuple', data, suggest });
      } else if (keyword.startsWith('exclusive') && isBoolean(at)) {
        context.report({ at, on: 'entry', messageId: 'exclusiveFlag', data });
      } else {
        const words = { verb: isItem ? 'holds' : 'is', expected: EXPECTED[kind] };
        context.report({
          at,
          on: at.value.generatedBy ? undefined : 'use',
          messageId: 'wrongValue',
          data: { ...data, ...words },
        });
      }
    }

    function checkSubschema(node: SchemaNode): void {
      const { part: at, parent, keyword = '', key } = node;
      if (isZodSchema(at.value)) {
        // A whole `shape` given as `properties` is one fault.
        const shape = at.holder?.value.generatedBy ? at.holder.link?.slot : undefined;
        context.report({ at: shape ?? at, messageId: 'unconverted', data: { subject: describeSchemaNode(node) } });
      } else if (key === 'required' && at.isList) {
        context.report({ at, on: 'key', messageId: 'misplacedRequired' });
      } else if (isNoSchema(at) && !(KEYWORDS.get(keyword) === 'schema' && at.holder?.isList)) {
        const isNamed = !parent || key !== undefined || keyword === 'items';
        const subject = isNamed ? describeSchemaNode(node) : `\`${keyword}\` of ${describeSchemaNode(parent)}`;
        const type = TYPE_NAMES.find((name) => at.is(name));
        const suggest =
          type && isWrittenInPlace(at)
            ? [{ messageId: 'useType' as const, data: { type }, fix: setObject(at, { type }) }]
            : [];
        context.report({ at, on: 'use', messageId: 'notSchema', data: { subject, value: describe(at) }, suggest });
      }
    }

    function check(node: SchemaNode, tool?: Tool): void {
      const { part, parent } = node;
      if (part.value.kind === 'unknown' && part.value.throws !== undefined) {
        context.report({ at: part, messageId: 'refused', data: { throws: part.value.throws } });
      }
      const isToolRoot = tool !== undefined && !parent;
      if (!isToolRoot && !part.isObject) checkSubschema(node);
      const faults = keywordFaultsOf(part).filter((fault) => !isExempt(fault, isToolRoot));
      if (faults.length === 0 || (isToolRoot && isParameterMap(node))) return;
      for (const fault of faults) checkKeyword(fault, node);
    }

    return { schema: check, format: check };
  },
});
