// Runs a rule on one analysis. What it finds may stand in any file.
import type { FileAnalysis } from '../model/file.ts';
import { idOf } from '../model/lineage.ts';
import { locate, placeOf, type Location } from '../model/locate.ts';
import { outputSchemasOf } from '../model/requests/formats.ts';
import { isExcused } from '../model/tools/screens.ts';
import type { SchemaNode } from '../schema/tree.ts';
import type { Entity, Tool } from '../sdks/types.ts';
import { getOrCreate, mapUnder } from '../util/maps.ts';
import type { Data, Report, Rule } from './define-rule.ts';

export interface Problem {
  readonly report: Report<string>;
  readonly file: FileAnalysis;
  /** What the rule was looking at. */
  readonly subject: Entity | undefined;
  /** Equal for one fault, whichever analysis finds it. */
  readonly id: string;
  readonly location: Location;
}

const FORMAT_WORDS = { tool: 'the output format', Tool: 'The output format' };
const results = new WeakMap<FileAnalysis, Map<Rule, Map<string, readonly Problem[]>>>();

export function problemsOf(rule: Rule, options: unknown, file: FileAnalysis): readonly Problem[] {
  const byOptions = mapUnder(mapUnder(results, file), rule);
  return getOrCreate(byOptions, JSON.stringify([options]), () => run(rule, options, file));
}

function schemaNodesByTool(file: FileAnalysis): { tool: Tool; nodes: readonly SchemaNode[] }[] {
  return file.tools.flatMap((tool) => file.schemasOf(tool).map((schema) => ({ tool, nodes: file.nodesOf(schema) })));
}

function run(rule: Rule, options: unknown, file: FileAnalysis): Problem[] {
  const found = new Map<string, { report: Report<string>; subjects: Set<Entity | undefined> }>();
  let subject: Entity | undefined;
  let words: Data | undefined;
  const listeners = rule.create({
    file,
    options,
    report(report) {
      if (subject?.kind === 'tool' && isExcused(report, subject, file)) return;
      const place = placeOf(report);
      const id = `${report.messageId} ${report.key ?? ''} ${place.node.range[1]} ${idOf(place)}`;
      const create = (): { report: Report<string>; subjects: Set<Entity | undefined> } => ({
        report: words ? { ...report, data: { ...words, ...report.data } } : report,
        subjects: new Set(),
      });
      getOrCreate(found, id, create).subjects.add(subject);
    },
  });
  for (const tool of listeners.tool ? file.tools : []) listeners.tool?.((subject = tool));
  for (const { tool, nodes } of listeners.schema ? file.shared(schemaNodesByTool) : []) {
    subject = tool;
    for (const node of nodes) listeners.schema?.(node, tool);
  }
  for (const list of listeners.list ? file.lists : []) listeners.list?.((subject = list));
  for (const request of (listeners.request ?? listeners.format) ? file.requests : []) {
    subject = request;
    listeners.request?.(request);
    words = FORMAT_WORDS;
    for (const schema of listeners.format ? outputSchemasOf(request) : []) {
      for (const node of file.nodesOf(schema)) listeners.format?.(node);
    }
    words = undefined;
  }
  subject = undefined;
  listeners.done?.();
  return [...found].flatMap(([id, { report, subjects }]) =>
    locate(report, [...subjects], file).map((location) => ({
      report,
      file,
      subject: location.subject,
      id: location.isOfCaller ? `${id} ${idOf(location.shown)}` : id,
      location,
    })),
  );
}
