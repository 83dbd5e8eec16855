import { CLAUDE_CODE_FULL_NAME, TOOL_NAME } from '../api/tools.ts';
import { hasKind, literalWith, piecesOf } from '../evaluate/index.ts';
import type { Editor } from '../fixes/editor.ts';
import { isFailedTemplate } from '../heuristics/misspelt-names.ts';
import { defineRule, type Report } from '../lint/define-rule.ts';
import { quote, quoteString } from '../lint/wording.ts';
import { overlongFullNames } from '../model/tools/full-names.ts';
import { planRenames, type Rename, type Renames } from '../rename/autofix.ts';
import { renameCommand } from '../rename/command-line.ts';
import { badNamesOf, isValidName, longestNameOf } from '../rename/new-name.ts';
import type { Tool } from '../sdks/types.ts';
import { getOrCreate } from '../util/maps.ts';
import { once } from '../util/once.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require tool names that the API accepts' },
    fixable: 'code',
    hasSuggestions: true,
    schema: [
      {
        type: 'object',
        properties: {
          maxLength: {
            type: 'integer',
            minimum: 16,
            maximum: TOOL_NAME.maxLength,
            description: 'The longest name to accept.',
          },
        },
        additionalProperties: false,
      },
    ],
    defaultOptions: [{ maxLength: TOOL_NAME.maxLength }],
    messages: {
      character: 'Tool name {{name}}{{where}} contains {{character}}, so {{fails}}. {{advice}}',
      template: 'Tool name {{name}}{{where}} is a template that was not filled in, so {{fails}}. {{advice}}',
      empty: 'A tool name{{where}} is empty, so {{fails}}. Give the tool a name.',
      long: 'Tool name {{name}}{{where}} has {{length}} characters, so {{fails}}. Use at most {{limit}}.{{advice}}',
      longFullName:
        'The full name {{name}}{{where}} has {{length}} characters, so Claude Code leaves the tool out. Shorten the name of the tool or the key of its server, to at most {{limit}} in all.',
      longerThanOption:
        'Tool name {{name}}{{where}} has {{length}} characters. Use at most {{limit}}, as `maxLength` asks.{{advice}}',
      rename: 'Rename it to {{to}} in this file.',
    },
  },
  create(context) {
    const { options } = context;
    const limitOf = (tool: Tool): number => Math.min(longestNameOf(tool), options.maxLength);
    const badNames = once(() => badNamesOf(context.file.tools, limitOf));
    const renamesIn = (editor: Editor): Renames => getOrCreate(plans, editor, () => planRenames(editor, badNames()));

    return {
      done() {
        for (const full of overlongFullNames(context.file)) {
          const data = { name: quote(full.text), length: full.text.length, limit: CLAUDE_CODE_FULL_NAME.maxLength };
          context.report({ at: full.name, messageId: 'longFullName', data, key: full.text });
        }
      },
      tool(tool) {
        if (tool.builtin) return;
        const limit = limitOf(tool);
        for (const at of tool.name.present) {
          const known = piecesOf(at).join('');
          // `process.env.NAME ?? ''` stands for a name that is not set.
          if (at.string === '' && !hasKind(at.when, 'default')) context.report({ at, messageId: 'empty' });
          if (!known || isValidName(known, limit)) continue;
          if (isFailedTemplate(known)) {
            const advice = known.includes('${') ? 'Put it in backticks, not in quotes.' : 'Fill in the placeholder.';
            context.report({
              at: literalWith('{', at),
              messageId: 'template',
              data: { name: quoteString(at) ?? '', advice },
            });
            continue;
          }
          const illegal = Array.from(known).find((one) => !TOOL_NAME.pattern.test(one));
          const character = illegal === ' ' ? 'a space' : quote(illegal ?? '');
          const tooLong = known.length > longestNameOf(tool) ? 'long' : 'longerThanOption';
          context.report({
            at: illegal === undefined ? at : literalWith(illegal, at),
            messageId: illegal === undefined ? tooLong : 'character',
            data: {
              name: quoteString(at) ?? '',
              character,
              limit,
              length: known.length,
              advice: illegal === undefined ? '' : 'Use only letters, digits, `_` and `-`.',
            },
            whenShown(editor) {
              const rename = at.string === undefined ? undefined : renamesIn(editor)(known);
              if (!rename) return {};
              const advice =
                rename.obstacle &&
                `${illegal === undefined ? ' ' : ''}${adviceOn(rename, limit < longestNameOf(tool))}`;
              return { ...(advice && { data: { advice } }), ...remediesOf(rename) };
            },
          });
        }
      },
    };
  },
});

/** The command does not read the ESLint config, so under `maxLength` it has to be told the new name. */
function adviceOn({ from, to, obstacle }: Rename, hasOwnLimit: boolean): string {
  const command = renameCommand(hasOwnLimit ? [from, to] : [from]);
  return `No autofix, as ${obstacle ?? ''}. See the rename with: ${command}`;
}

function remediesOf({ to, edits, obstacle, definedAt }: Rename): Pick<Report<'rename'>, 'fix' | 'suggest'> {
  return {
    fix: (editor) => (obstacle === undefined && !definedAt.some((at) => editor.isDisabled(at)) ? edits : undefined),
    suggest: [{ messageId: 'rename', data: { to: quote(to) }, fix: () => edits }],
  };
}

const plans = new WeakMap<Editor, Renames>();
