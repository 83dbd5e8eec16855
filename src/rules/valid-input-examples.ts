import { coOccur, isData, type Part } from '../evaluate/index.ts';
import { defineRule } from '../lint/define-rule.ts';
import { describe, quote } from '../lint/wording.ts';
import { mismatchesOf, type Mismatch } from '../schema/examples.ts';
import { keysOfPointer } from '../schema/json.ts';
import { nearest } from '../util/nearest.ts';

const LONGEST_LIST = 10;

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: "Require `input_examples` to match the tool's schema" },
    schema: [],
    messages: {
      notList: '`input_examples` of {{tool}} is {{value}}{{where}}, so {{fails}}. It must be a list of inputs.',
      missing: 'In an example of {{tool}}, {{subject}}{{where}} lacks the required key {{key}}, so {{fails}}. Add it.',
      extra:
        'An example of {{tool}} has the key {{subject}}{{where}}, which the schema does not allow, so {{fails}}. {{remedy}}',
      wrongValue: 'In an example of {{tool}}, {{subject}} is {{value}}{{where}}, so {{fails}}. It {{demand}}.',
    },
  },
  create(context) {
    function report({ at, pointer, error }: Mismatch, schema: Part): void {
      const steps = keysOfPointer(pointer);
      const subject = steps.length > 0 ? quote(steps.join('.')) : 'the input';
      const { missingProperty, additionalProperty } = error.params as Record<string, string | undefined>;
      if (missingProperty !== undefined) {
        context.report({
          at,
          messageId: 'missing',
          key: missingProperty,
          data: { subject, key: quote(missingProperty) },
        });
      } else if (additionalProperty !== undefined) {
        const known = steps.length === 1 ? schema.field('properties').only?.keys : undefined;
        const right = nearest(additionalProperty, known ?? []);
        const remedy = right === undefined ? 'Remove it, or declare it.' : `Did you mean ${quote(right)}?`;
        context.report({ at, on: 'key', messageId: 'extra', data: { subject, remedy } });
      } else {
        context.report({
          at,
          messageId: 'wrongValue',
          data: { subject, value: describe(at), demand: demandOf(error) },
        });
      }
    }

    return {
      tool(tool) {
        for (const list of tool.library.hasApiFields ? tool.part.field('input_examples').present : []) {
          const schemas = context.file.schemasOf(tool);
          if (schemas.length > 0 && isData(list) && !list.isList && !list.is(null)) {
            context.report({ at: list, messageId: 'notList', data: { value: describe(list) } });
          }
          for (const schema of schemas) {
            const examples = list.items.filter((example) => isData(example) && coOccur(example.when, schema.when));
            if (examples.length > 0) for (const mismatch of mismatchesOf(schema, examples)) report(mismatch, schema);
          }
        }
      },
    };
  },
});

/** Ajv's own words, except where they leave out what is allowed. */
function demandOf({ keyword, params, message = 'must match the schema' }: Mismatch['error']): string {
  const { allowedValues, allowedValue, type } = params as {
    allowedValues?: unknown[];
    allowedValue?: unknown;
    type?: string;
  };
  if (keyword === 'type') return `must be of type ${String(type).split(',').join(' or ')}`;
  if (keyword === 'anyOf') return 'must match one of the alternatives in the schema';
  if (keyword === 'false schema') return 'must be left out';
  if (keyword !== 'enum' && keyword !== 'const') return message.replace('NOT', 'not');
  const values = allowedValues ?? [allowedValue];
  const shown = values.slice(0, LONGEST_LIST).map((value) => JSON.stringify(value));
  return `must be ${values.length > 1 ? 'one of ' : ''}${shown.join(', ')}${values.length > LONGEST_LIST ? ', …' : ''}`;
}
