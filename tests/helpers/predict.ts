// Holds what the plugin predicts from a source against what the real library sends when that source runs.
import fs from 'node:fs';
import path from 'node:path';
import { Workspace } from '../../src/model/workspace.ts';
import { Project } from '../../src/project/project.ts';
import { DEFAULT_SETTINGS } from '../../src/model/settings.ts';
import type { Field } from '../../src/evaluate/values/part.ts';
import { parseModule } from '../../src/project/parse.ts';
import type { Tool } from '../../src/sdks/types.ts';
import { describeValue } from './evaluate.ts';
import { createProject, type Files } from './project.ts';

export function analyse(code: string, files: Files = {}) {
  return analyseAt(path.join(createProject({ 'package.json': '{}', ...files }), 'main.ts'), code);
}

function analyseAt(file: string, code: string) {
  const module = parseModule(file, code);
  if (!module) throw new Error(`Does not parse:\n${code}`);
  return new Workspace(new Project(undefined), DEFAULT_SETTINGS).analyseAlone(module);
}

function describeField({ all, isAbsent }: Field) {
  if (isAbsent) return undefined;
  const candidates = all.map(({ value }) => describeValue(value));
  return candidates.length > 1 ? { either: candidates } : (candidates[0] ?? '?');
}

/** A tool as JSON. Whatever is not known shows as `'?'`, and so equals nothing that a library sends. */
function describeTool({ name, description, schema }: Tool) {
  const fields = { name: describeField(name), description: describeField(description), schema: describeField(schema) };
  return JSON.parse(JSON.stringify(fields));
}

/** A module in a project that has the development dependencies installed, and what the plugin finds in it. */
export function stageInstalled(code: string) {
  const root = createProject({ 'package.json': '{ "type": "module" }', 'main.js': code });
  fs.symlinkSync(path.resolve('node_modules'), path.join(root, 'node_modules'), 'junction');
  const file = path.join(root, 'main.js');
  return { file, analysis: analyseAt(file, code) };
}

/** The predicted tools of a module, and its exports after running it against the installed libraries. */
export async function predictAndRun(code: string) {
  const { file, analysis } = stageInstalled(code);
  return { analysis, predicted: analysis.tools.map(describeTool), exports: await import(file) };
}

interface SentTool {
  name: string;
  description?: string | undefined;
  inputSchema?: unknown;
  input_schema?: unknown;
}

/** Tools of the API or of MCP, in the form of `describeTool`. */
export function describeSent(tools: readonly SentTool[]) {
  const described = tools.map(({ name, description, inputSchema, input_schema }) => ({
    name,
    description,
    schema: input_schema ?? inputSchema,
  }));
  return JSON.parse(JSON.stringify(described));
}
