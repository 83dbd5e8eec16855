import type { JSONSchema, TSESLint } from '@typescript-eslint/utils';
import type { SourceCode } from '../fixes/edit.ts';
import type { Fix } from '../fixes/editor.ts';
import { FileAnalysis } from '../model/file.ts';
import type { Fault } from '../model/locate.ts';
import { outputSchemasOf } from '../model/requests/formats.ts';
import { readSettings } from '../model/settings.ts';
import { hasHints, sitesOf } from '../model/sites.ts';
import { isTestFile } from '../model/test-files.ts';
import { isReworked } from '../model/tools/rework.ts';
import { lintedPath, realFolder } from '../project/paths.ts';
import type { SchemaNode } from '../schema/tree.ts';
import { listsIn } from '../sdks/entities.ts';
import type { Request, Tool, ToolList } from '../sdks/types.ts';
import type { Place } from '../syntax/module.ts';
import { getOrCreate } from '../util/maps.ts';
import { Reporter } from './reporter.ts';

export interface Report<Id extends string> extends Fault {
  readonly messageId: Id;
  /**
   * Beside these, a message may use `tool` (`tool "name"`), `Tool`, `fails` (`the API rejects the request`) and the keys
   * of a request's `Spelling`. It must use `where`, which is empty or the ` (file:line)` of a fault in another file.
   */
  readonly data?: Readonly<Record<string, string | number>>;
  /** The tool that is meant, in a listener for requests or lists. */
  readonly tool?: Tool | undefined;
  /** Tells apart several faults with one message on one node. */
  readonly key?: string;
  readonly fix?: Fix | undefined;
  readonly suggest?: readonly Suggestion<Id>[];
}

export interface Suggestion<Id extends string> {
  readonly messageId: Id;
  readonly data?: Readonly<Record<string, string>>;
  readonly fix: Fix;
}

export interface Context<Id extends string, Options> {
  readonly file: FileAnalysis;
  readonly options: Options;
  /** The folder that paths in messages start from. */
  readonly cwd: string;
  report(report: Report<Id>): void;
  /** `line 3` for a place in the linted file, else `src/tools.ts:3`. */
  describePlace(place: Place): string;
}

export interface Listeners {
  /** Each tool that this file answers for. */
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

interface Definition<Id extends string, Options> {
  readonly meta: {
    readonly type: 'problem' | 'suggestion';
    readonly docs: { readonly description: string };
    readonly fixable?: 'code';
    readonly hasSuggestions?: boolean;
    readonly schema: readonly JSONSchema.JSONSchema4[];
    readonly defaultOptions?: [Options];
    readonly messages: Readonly<Record<Id, string>>;
  };
  /** The rule is about how well things work with Claude, and so has nothing to say of the stubs in a test. */
  readonly isAdvice?: boolean;
  create(context: Context<Id, Options>): Listeners;
}

export type Rule = TSESLint.RuleModule<string, unknown[]>;
type HostContext = Readonly<TSESLint.RuleContext<string, unknown[]>>;

const FORMAT_WORDS = { tool: 'the output format', Tool: 'The output format' };
const NO_LISTENERS = Object.freeze({});

export function defineRule<Id extends string, Options = undefined>(definition: Definition<Id, Options>): Rule {
  return {
    meta: definition.meta,
    create(host) {
      const analyse = analyserOf(host);
      return analyse
        ? {
            Program: () => {
              run(definition, analyse(), host);
            },
          }
        : NO_LISTENERS;
    },
  };
}

const analysers = new WeakMap<SourceCode, (() => FileAnalysis) | null>();

/** Nothing for a file without sites, which then costs each further rule one look-up. */
function analyserOf(host: HostContext): (() => FileAnalysis) | null {
  const { sourceCode } = host;
  return getOrCreate(analysers, sourceCode, () => createAnalyser(host));
}

function createAnalyser(host: HostContext): (() => FileAnalysis) | null {
  const { sourceCode, filename, settings } = host;
  const checked = readSettings(settings['claude-tools']);

  // Other languages, such as Markdown, have no scopes.
  if (!hasHints(sourceCode.text) || !sourceCode.scopeManager) return null;
  const { text, ast, scopeManager: scopes, visitorKeys } = sourceCode;
  const module = { path: filename, text, ast, scopes, visitorKeys };
  const { all, calls } = sitesOf(module);
  if (all.length + calls.length === 0) return null;
  // This asks the disk, so it waits until the file is known to matter.
  module.path = lintedPath(filename, host.physicalFilename);
  let analysis: FileAnalysis | undefined;
  return () => (analysis ??= new FileAnalysis(module, checked));
}

function schemaNodesByTool(file: FileAnalysis): { tool: Tool; nodes: readonly SchemaNode[] }[] {
  return file.tools.flatMap((tool) => file.schemasOf(tool).map((schema) => ({ tool, nodes: file.nodesOf(schema) })));
}

function run<Id extends string, Options>(
  definition: Definition<Id, Options>,
  file: FileAnalysis,
  host: HostContext,
): void {
  const isTest = isTestFile(host.filename, host.cwd);
  if (isTest && definition.isAdvice) return;
  const reporter = new Reporter<Id>(file, host);
  let words: Report<Id>['data'];
  const listeners = definition.create({
    file,
    options: host.options[0] as Options,
    report: (report) => {
      const { subject } = reporter;
      // Only the claim that something fails is worth a search of the project.
      const isFailure = definition.meta.messages[report.messageId].includes('{{fails}}');
      if (subject?.kind === 'tool' && isReworked(report, subject, file, isFailure)) return;
      // A test's fault may be what it tests, so it is for a person to mend.
      reporter.report({ ...report, data: { ...words, ...report.data }, fix: isTest ? undefined : report.fix });
    },
    describePlace: reporter.describePlace,
    get cwd() {
      return realFolder(host.cwd);
    },
  });
  for (const tool of listeners.tool ? file.tools : []) listeners.tool?.((reporter.subject = tool));
  for (const { tool, nodes } of listeners.schema ? file.shared(schemaNodesByTool) : []) {
    reporter.subject = tool;
    for (const node of nodes) listeners.schema?.(node, tool);
  }
  for (const list of listeners.list ? file.lists : []) {
    const baseline = file.baselineOf(list).flatMap(listsIn);
    reporter.check(list, baseline, (one) => listeners.list?.(one));
  }
  for (const request of (listeners.request ?? listeners.format) ? file.requests : []) {
    const baseline = file.baselineOf(request).filter((one) => one.kind === 'request');
    reporter.check(request, baseline, (one) => {
      listeners.request?.(one);
      if (!listeners.format) return;
      words = FORMAT_WORDS;
      for (const schema of outputSchemasOf(one)) for (const node of file.nodesOf(schema)) listeners.format(node);
      words = undefined;
    });
  }
  reporter.subject = undefined;
  listeners.done?.();
  reporter.flush();
}
