import { unknownFrom, type Part } from '../evaluate/index.ts';
import { defineRule } from '../lint/define-rule.ts';
import type { ToolList } from '../sdks/types.ts';

/** The first thing about a list that is not known. */
function gapIn({ part, tools }: ToolList): Part {
  const isUnknown = (one: Part): boolean => one.isOpaque || one.value.kind === 'text';
  const unnamed = tools.find(({ name }) => !name.isKnown || name.all.some(isUnknown));
  return part.items.find(isUnknown) ?? unnamed?.name.all.find(isUnknown) ?? unnamed?.part ?? part;
}

export default defineRule({
  meta: {
    type: 'suggestion',
    docs: { description: 'Report requests whose tools could not be followed, and so were not checked as a whole' },
    schema: [],
    messages: {
      unresolved:
        'The tools of this request{{where}} are not fully known, so checks that need the whole list are skipped. At {{place}}, {{reason}}.',
    },
  },
  create(context) {
    return {
      request({ at, body, lists }) {
        const list = lists.find(({ isComplete, part }) => !isComplete && (part.isList || part.isOpaque));
        if (!list) return;
        const { value } = gapIn(list);
        const cause = unknownFrom(value.kind === 'object' ? (value.open ?? value) : value, value);
        const [tools] = body.field('tools').all;
        context.report({
          ...(tools ? { at: tools, on: 'key' } : { at }),
          messageId: 'unresolved',
          data: { place: cause, reason: cause.reason },
        });
      },
    };
  },
});
