// What the words around a name say of it, in English and a few other languages. `left` and `right` are the text on
// either side of the name, to the end of the line.

/** The lines above and below a name. */
export type LinesAround = readonly [above: readonly string[], below: readonly string[]];

/** An underscore stands for a space. */
const anyOf = (words: string): string => `(?:${words.replaceAll(' ', '|').replaceAll('_', ' ')})`;

const TOOL = anyOf(
  'tools? herramientas? ferramentas? outils? werkzeuge? strument[oi] инструмент[а-я]* 工具 ツール 도구',
);
const CALL = anyOf(
  'call calling invoke invoking llama llamar invoca chame chamar appelle appelez appeler rufe chiama вызови вызовите вызывай',
);
const USE = anyOf(
  'use using run try via usa usá usar utiliza utilize utilise utilisez utiliser nutze benutze verwende используй используйте',
);
const ARTICLE = anyOf('the la el a o le l. das den die il lo');
const MARK = '[`\'"*“”‘’«»「」]*';
/** The alphabets with spaces between words. `\p{L}` would take these patterns several times as long to compile. */
const LETTER = '\\w\\u00c0-\\u052f-';
const START = `(?<![${LETTER}])`;
const END = `(?![${LETTER}])`;

const before = (source: string): RegExp => new RegExp(`${source}\\s*${MARK}$`, 'iu');
const after = (source: string): RegExp => new RegExp(`^(?:\\(\\))?${MARK}\\s*${source}`, 'iu');

/** "the tool named `x`", "the `x` tool", but not "the `x` tool call" or "gives this tool `x`". */
const TOOL_BEFORE = before(
  `(?:${START}(?:${ARTICLE} ?|${CALL} |${USE} )${TOOL}(?: named| called)?|工具|ツール|инструмент[а-я]*)`,
);
const TOOL_AFTER = after(`-?${TOOL}${END}(?! (?:call|result|input|param|arg|categor|group|set|famil))`);
const CALL_BEFORE = before(`(?:${START}${CALL}(?: ${ARTICLE}| a)?|调用|調用)`);
const CALL_AFTER = after('(?:を呼び出|[을를] 호출|aufrufen)');
const USE_BEFORE = before(`(?:${START}${USE}(?: ${ARTICLE})?|使用)`);
const USE_AFTER = after('(?:を使|[을를] 사용)');

const OTHER_THING = anyOf(
  'param[a-zéèáâ]* argument field column table view key propert(?:y|ies) attribute value flag option setting variable ' +
    'endpoint api method rpc command script action operation event type mode status format prefix filter tag id scope ' +
    'permission file folder director(?:y|ies) package library skill prompt resource template agent helper class ' +
    'campo columna coluna tabla tabela champ feld',
);
/** "the `page_size` parameter", "table `order_items`" */
const THING_AFTER = after(`${OTHER_THING}s?${END}`);
const THING_BEFORE = before(`${START}${OTHER_THING}s?(?: named| called| name)?:?`);
/** `<view_context>`, `{user_name}`, `"value": "search_value"`, `mode=dry_run` */
const CODE_BEFORE = /(?:[<{[$@]\/?|["']\s*:\s*["']|=\s*["'`]?)$/;
const CODE_AFTER = /^(?:["'`]?\s*=|["']\s*:|[>}\]])/;
/** What is an example, is gone, is forbidden or is another's need not exist. */
const DISCLAIMED_BEFORE = new RegExp(
  `(?:${START}${anyOf(
    "e\\.g\\.? eg i\\.e\\. example examples such_as like not no never [a-z]+n['’]t cannot without instead_of rather_than " +
      'formerly previously former old legacy deprecated removed replaces replacing replaced supersedes renamed alias ' +
      'internally wraps equivalent mirrors nunca não nicht keine? pas не',
  )}${END}|例如|不要|例:)(?:[^.;!?。]|\\.(?! )){0,45}$`,
  'iu',
);
const DISCLAIMED_AFTER = new RegExp(
  `^[^.;!?。]{0,40}${START}${anyOf(
    "not_exist n['’]t_exist no_longer not_available unavailable deprecated removed renamed if_available when_available " +
      'if_it_is_available if_present if_you_have internally under_the_hood (?:from|of|on|in)_(?:the|an|another|your)_[^.]{0,24}(?:server|mcp)',
  )}`,
  'iu',
);

/** Matches source text in which a result may tell Claude to use a tool. */
export const MAY_TELL = new RegExp(
  String.raw`(?:\b(?:[Uu]s(?:e|ing|a)|[Cc]all(?:ing)?|[Ii]nvoke|[Rr]un|[Tt]ry|via|tool|herramienta|ferramenta|outil) (?:the )?|[用具] ?)[\\\x60'"*]{0,3}[a-z]+[_A-Z-][\w-]+|[_-][a-z]+[\\\x60'"*]{0,3} ?(?:tool\b|ツール|を[使呼]|도구)`,
);

/** The patterns for the left side are tried from each offset, so they get no more than they need. */
const REACH = 40;

export interface Cues {
  /** "the `x` tool" */
  readonly isNamedTool: boolean;
  /** "call `x`" */
  readonly isCalled: boolean;
  /** "use `x`", which is said of a parameter as well. */
  readonly isUsed: boolean;
}

export function cuesIn(left: string, right: string): Cues {
  const near = left.slice(-REACH);
  return {
    isNamedTool: TOOL_AFTER.test(right) || TOOL_BEFORE.test(near),
    isCalled: CALL_BEFORE.test(near) || CALL_AFTER.test(right),
    isUsed: USE_BEFORE.test(near) || USE_AFTER.test(right),
  };
}

/** Whether a name is said to be something other than a tool, or a tool that need not be there. */
export function isRuledOut(left: string, right: string, { isNamedTool }: Cues): boolean {
  if (CODE_BEFORE.test(left) || CODE_AFTER.test(right)) return true;
  if (!isNamedTool && (THING_AFTER.test(right) || THING_BEFORE.test(left))) return true;
  return DISCLAIMED_BEFORE.test(left) || DISCLAIMED_AFTER.test(right);
}

const JOINT = String.raw`${MARK}\s*(?:[,/|、→]|->|,? (?:and|or|then|y|o|e|ou|et|und|oder) )\s*(?:\d+[.)] )?${MARK}`;
const NEIGHBOUR_BEFORE = new RegExp(String.raw`${START}(\w+[_-][\w-]+)${JOINT}$`, 'u');
const NEIGHBOUR_AFTER = new RegExp(String.raw`^${JOINT}(\w+[_-][\w-]+)`, 'u');

/** The names beside a word in an enumeration: "list_deals → list_tasks", "get_user or get_team". */
export function neighboursOf(left: string, right: string): string[] {
  return [NEIGHBOUR_BEFORE.exec(left)?.[1], NEIGHBOUR_AFTER.exec(right)?.[1]].filter((one) => one !== undefined);
}

const ITEM = new RegExp(String.raw`^(\s*)(?:[-*•]|\d+[.)])\s+${MARK}`, 'u');
/** "## Available tools", "You have these tools:" */
const HEADING = new RegExp(String.raw`${START}${TOOL}(?: available| disponibles| disponíveis)?[\s*:：>]*$`, 'iu');

/** Whether a word opens an item of a list that is headed as one of tools, or in which most items open with a tool. */
export function isListItemAmongTools(
  left: string,
  linesAround: () => LinesAround,
  names: ReadonlySet<string>,
): boolean {
  const own = ITEM.exec(left);
  if (own?.[0] !== left) return false;
  const indent = own[1]?.length ?? 0;
  const isInList = (line: string): boolean =>
    line.trim() === '' || line.search(/\S/) > indent || ITEM.exec(line)?.[1]?.length === indent;
  const [above, below] = linesAround();
  const heading = above.findLastIndex((line) => !isInList(line));
  if (HEADING.test(above[heading] ?? '') && !DISCLAIMED_BEFORE.test(above[heading] ?? '')) return true;
  const end = below.findIndex((line) => !isInList(line));
  const items = [...above.slice(heading + 1), ...below.slice(0, end < 0 ? undefined : end)].flatMap((line) => {
    const item = ITEM.exec(line);
    return item?.[1]?.length === indent ? (/^[\w-]+/.exec(line.slice(item[0].length))?.[0] ?? '') : [];
  });
  return items.filter((first) => names.has(first)).length * 2 > items.length;
}

/** Whether the text on both sides of a word is about calling tools: `Use the search tool`, `then call search`. */
export function isAboutCalling(before: string, after: string): boolean {
  return (
    /\btool(?:s|_use)?\b/i.test(`${before} ${after}`) ||
    /\b(?:call|invok|us)(?:e|s|es|ing)? (?:the )?\W{0,2}$/i.test(before)
  );
}
