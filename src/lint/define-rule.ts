// What a rule is: listeners for tools, schemas, lists and requests, which know of no host.
import type { JSONSchema } from '@typescript-eslint/utils';
import type { Editor, Fix } from '../fixes/editor.ts';
import type { FileAnalysis } from '../model/file.ts';
import type { Fault } from '../model/locate.ts';
import type { SchemaNode } from '../schema/tree.ts';
import type { Request } from '../sdks/requests.ts';
import type { Tool, ToolList } from '../sdks/types.ts';
import type { Place } from '../syntax/module.ts';

/** A place is worded for the file that shows the report: `line 3`, or `src/tools.ts:3`. */
export type Data = Readonly<Record<string, string | number | Place>>;

export interface Remedies<Id extends string> {
  /**
   * Beside these, a message may use `tool` (`tool "name"`), `Tool`, `fails` (`the API rejects the request`) and the keys
   * of a request's `Spelling`. It must use `where`, which is empty or the ` (file:line)` of a fault in another file.
   */
  readonly data?: Data;
  readonly fix?: Fix | undefined;
  readonly suggest?: readonly Suggestion<Id>[];
}

export interface Report<Id extends string> extends Fault, Remedies<Id> {
  readonly messageId: Id;
  /** The tool that is meant, in a listener for requests or lists. */
  readonly tool?: Tool | undefined;
  /** Tells apart several faults with one message on one node. */
  readonly key?: string;
  /** More data and remedies, which take a search of the project and so wait until the report is shown. */
  readonly whenShown?: (editor: Editor) => Remedies<Id>;
}

export interface Suggestion<Id extends string> {
  readonly messageId: Id;
  readonly data?: Readonly<Record<string, string>>;
  readonly fix: Fix;
}

export interface Context<Id extends string, Options> {
  readonly file: FileAnalysis;
  readonly options: Options;
  /** The fault may be in any file. It is shown by the lint of that one. */
  report(report: Report<Id>): void;
}

export interface Listeners {
  /** Each tool to check. */
  tool?(tool: Tool): void;
  /** Each schema and subschema of those tools. */
  schema?(node: SchemaNode, tool: Tool): void;
  /** Each schema and subschema of a request's output format. In its messages, `tool` stands for that format. */
  format?(node: SchemaNode): void;
  list?(list: ToolList): void;
  request?(request: Request): void;
  /** Once, after the others. */
  done?(): void;
}

export interface Rule<Id extends string = string, Options = unknown> {
  readonly meta: {
    readonly type: 'problem' | 'suggestion';
    readonly docs: { readonly description: string };
    readonly fixable?: 'code';
    readonly hasSuggestions?: boolean;
    readonly schema: readonly JSONSchema.JSONSchema4[];
    readonly defaultOptions?: [Options];
    readonly messages: Readonly<Record<Id, string>>;
  };
  create(context: Context<Id, Options>): Listeners;
}

export function defineRule<Id extends string, Options = undefined>(rule: Rule<Id, Options>): Rule {
  return rule;
}
