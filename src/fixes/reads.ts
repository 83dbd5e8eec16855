import type { Place } from '../syntax/module.ts';
import type { Fix } from './editor.ts';
import { setLabel } from './labels.ts';
import { quoted } from './strings.ts';

/** Makes `input.key`, `input['key']` or `{ key }` take another key. The place is that of the key. */
export function setReadKey(label: Place, key: string): Fix {
  const { node } = label;
  const member = node.parent;
  if (member?.type !== 'MemberExpression' || member.computed) return setLabel(label, key);
  return ({ module }) => {
    if (module !== label.module) return undefined;
    if (/^[a-z_$][\w$]*$/i.test(key)) return [{ range: node.range, text: key }];
    const [start, end] = node.range;
    const dot = member.optional ? start : module.text.lastIndexOf('.', start);
    return [{ range: [dot, end], text: `[${quoted(key, node, module)}]` }];
  };
}
