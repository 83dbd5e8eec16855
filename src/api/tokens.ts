// What a tool costs in each request. No tokenizer for current models is public, so these give estimates only.
import { DOCS, documented, type Evidence } from './evidence.ts';

export const TOKEN_EVIDENCE: readonly Evidence[] = [
  documented(`${DOCS}/build-with-claude/token-counting`, '2027-01-02'),
  documented(`${DOCS}/about-claude/pricing`, '2027-01-02'),
];

/** From Opus 4.7 on. Earlier models take about a quarter fewer tokens. */
export const CHARACTERS_PER_TOKEN = 2.5;

/** What the API adds for a built-in tool, by the start of its type. */
export const BUILTIN_TOKENS: Readonly<Record<string, number>> = {
  bash_: 325,
  text_editor_: 700,
  computer_toolset_: 4500,
  browser_toolset_: 6600,
};
