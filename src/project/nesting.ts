/** Well below what overflows the parser's stack, also in a worker thread. */
const MAX_NESTING = 1500;
/** The operators of a chain nest the tree too, at a smaller cost to the stack. */
const MAX_CHAIN = 8000;

/** Everything but brackets, operators and separators. */
const INERT = /[^()[\]{}+*/&|?.!=,;"'-]+|"[^"\n]*"|'[^'\n]*'|["']/g;
const LONG_CHAIN = new RegExp(`(?:^|[,;])[^,;]{${MAX_CHAIN}}`);

/**
 * Whether a text may nest deeply enough to overflow the native parser's stack, which would end the process. The count
 * is rough, and errs only on text that no person writes.
 */
export function nestsTooDeep(text: string): boolean {
  if (text.length < MAX_NESTING * 2) return false;
  const marks = text.replaceAll(INERT, '');
  if (LONG_CHAIN.test(marks) || text.split('else if', MAX_NESTING + 1).length > MAX_NESTING) return true;
  let depth = 0;
  for (const mark of marks.replaceAll(/[^()[\]{}]+|\(\)|\{\}|\[\]/g, '')) {
    depth = '([{'.includes(mark) ? depth + 1 : Math.max(depth - 1, 0);
    if (depth > MAX_NESTING) return true;
  }
  return false;
}
