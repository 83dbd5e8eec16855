/** A word as a shell passes it on unchanged. Double quotes work in `cmd` and PowerShell too, so they come first. */
function shellWord(word: string): string {
  if (/^\w[\w.:/-]*$/.test(word)) return word;
  return /["$`\\!%]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
}

export function renameCommand(names: readonly string[]): string {
  const separator = names.some((name) => name.startsWith('-')) ? ['--'] : [];
  return ['npx eslint-plugin-claude-tools rename', ...separator, ...names.map(shellWord)].join(' ');
}
