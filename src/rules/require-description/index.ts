import { defineRule, type Listeners } from '../../lint/define-rule.ts';
import { creatorOf } from '../../model/lineage.ts';
import { isCustom } from '../../model/tools/definitions.ts';
import { describeSchemaNode } from '../../schema/tree.ts';
import type { Tool } from '../../sdks/types.ts';
import { countSentences, isBlank, isDescribedElsewhere, isUndescribed, lacksDescription } from './descriptions.ts';

interface Options {
  readonly minSentences: number;
  readonly parameters: boolean;
}

export default defineRule<'missing' | 'short' | 'parameter', Options>({
  meta: {
    type: 'suggestion',
    docs: { description: 'Require a description that tells Claude what a tool does and when to use it' },
    schema: [
      {
        type: 'object',
        properties: {
          minSentences: { type: 'integer', minimum: 1, description: "The fewest sentences in a tool's description." },
          parameters: { type: 'boolean', description: 'Whether each parameter needs a description too.' },
        },
        additionalProperties: false,
      },
    ],
    defaultOptions: [{ minSentences: 1, parameters: false }],
    messages: {
      missing:
        '{{Tool}}{{where}} has no description, so Claude has only its name and parameters to go on. Say what it does and when to use it.',
      short:
        'The description of {{tool}}{{where}} has {{count}} of at least {{least}} sentences. Say what it does, when to use it and when not, and what it returns.',
      parameter: 'In {{tool}}, {{subject}}{{where}} has no description. Say what it means and which values it takes.',
    },
  },
  create(context) {
    const { minSentences: least, parameters } = context.options;

    function checkTool(tool: Tool): void {
      if ((least === 1 && isDescribedElsewhere(tool)) || !isCustom(tool)) return;
      const { part, name, description } = tool;
      if (lacksDescription(tool, context.file)) {
        // One expression in a loop or a factory stands for many tools, whose names are written elsewhere.
        const on = name.only && creatorOf(tool)?.caller === undefined ? 'use' : undefined;
        context.report({ at: name.only ?? part, on, messageId: 'missing' });
      }
      for (const at of description.present) {
        if (at.string === undefined) continue;
        if (isBlank(at)) {
          // A fallback for a value from elsewhere is no omission, and Bedrock's refusal is an error of another rule.
          if (description.only && !tool.library.isConverse) context.report({ at, messageId: 'missing' });
          continue;
        }
        const count = least > 1 ? countSentences(at.string) : least;
        if (count < least) context.report({ at, messageId: 'short', data: { count, least } });
      }
    }

    const schema: Listeners['schema'] = (node) => {
      if (!isUndescribed(node)) return;
      context.report({ at: node.part, on: 'key', messageId: 'parameter', data: { subject: describeSchemaNode(node) } });
    };
    return { tool: checkTool, ...(parameters && { schema }) };
  },
});
