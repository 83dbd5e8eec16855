/**
 * How well a fact is established. `documented`: by Anthropic's or AWS's documentation or SDK. `reported`: by several
 * independent public records of the API's response. Anything weaker stays out of these tables.
 */
export type Grade = 'documented' | 'reported';

export interface Evidence {
  readonly grade: Grade;
  /** A URL, a package and its version, or the error text by which the public reports can be found. */
  readonly source: string;
  /** When the fact was last checked, as YYYY-MM-DD. */
  readonly checked: string;
}

export function documented(source: string, checked: string): Evidence {
  return { grade: 'documented', source, checked };
}

export function reported(source: string, checked: string): Evidence {
  return { grade: 'reported', source, checked };
}

export const DOCS = 'https://platform.claude.com/docs/en';
export const GUIDES = `${DOCS}/build-with-claude`;
export const TOOL_DOCS = `${DOCS}/agents-and-tools/tool-use`;

/** The release of the SDK that the tables were taken from. A later one may know fields and values that they lack. */
export const SDK_VERSION = '1.25.0';

/** The SDK's request types. A test compares the tables with the installed version. */
export const SDK_TYPES = documented(`@anthropic-ai/sdk ${SDK_VERSION}`, '2027-01-02');
