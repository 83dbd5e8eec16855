/** The valid names that an invalid one may be a slip for: `get_weather`, `get-weather` or `getWeather` for `Get weather`. */
export function spellingsOf(name: string): string[] {
  const pieces = name.split(/[^\w-]+/).filter((piece) => piece !== '');
  if (pieces[0] === name || losesLetters(name)) return [];
  const spellings = [pieces, pieces.map((piece) => piece.toLowerCase())].flatMap((words) => {
    const camel = words.map((word, index) => (index > 0 ? word.charAt(0).toUpperCase() + word.slice(1) : word));
    return [words.join('_'), words.join('-'), words.join(''), camel.join('')];
  });
  return [...new Set(spellings)].filter((one) => one !== '');
}

/** Beside the tool `'wind clock'`, `case 'wind_clock'` is right, and only the tool's name is reported. */
export function isMisspeltAs(reference: string, name: string | undefined): boolean {
  return name !== undefined && spellingsOf(name).includes(reference);
}

/** Whether cleaning takes away part of a name's meaning, and not only punctuation. */
export function losesLetters(name: string): boolean {
  return /(?!\w)[\p{L}\p{N}\p{M}](?<!\p{Variation_Selector})/u.test(name);
}

/** `'get_${entity}'` in plain quotes, or `{{entity}}_get` that no generator filled in. */
export function isFailedTemplate(name: string): boolean {
  return name.includes('${') || name.includes('{{');
}
