// Mastra. Its tools count once they are given to an agent that has a Claude model.
import { absent, Part, partsUnder, Slot, type Entry, type ProgramPoint } from '../../evaluate/index.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { collectAt, namesKey, offsetsOf } from '../../syntax/walk.ts';
import { activeList } from '../ai-sdk/tools.ts';
import { requestsFor, requestsWith } from '../bindings.ts';
import { argumentParts, type Request } from '../requests.ts';
import { mayUseClaude } from '../run-time-models.ts';
import { argumentOf, calleeNameOf, entryAt, mapEntry, partsHeldBy, resultOfOption } from '../translate.ts';
import type { Reader, Sdk } from '../types.ts';
import { targetsOf } from './models.ts';
import { helperResult, MASTRA, readTool } from './tools.ts';

const CORE = /^@mastra\/core(?:\/|$)/;

/** An option may be a function of the request's context: `model: ({ requestContext }) => …`. */
function optionOf({ value }: Part, key: string, at: ProgramPoint): Entry | undefined {
  const entry = entryAt(value, at, key);
  return entry && { ...entry, slot: new Slot(entry.slot, () => resultOfOption(entry.slot, at)) };
}

/** Each model of a list is tried in turn, so the first one stands for the agent. */
function modelsIn(options: Part, at: ProgramPoint): Part[] {
  return partsHeldBy(options, optionOf(options, 'model', at)).flatMap((model) =>
    model.isList ? model.items.slice(0, 1).flatMap((first) => modelsIn(first, at)) : model,
  );
}

/** The options of an agent that bring tools of their own. */
const TOOL_SOURCES = ['agents', 'workflows', 'workspace', 'skills', 'browser', 'channels', 'inputProcessors'];
const CALL_TOOLS = ['toolsets', 'clientTools', 'prepareStep'];
const CALL_TOOLS_TEXT = new RegExp(CALL_TOOLS.join('|'));

function mayGainTools(options: Part, { frame, module }: ProgramPoint): boolean {
  const { project } = frame.evaluation;
  const isPlain = (memory: Part): boolean =>
    memory.value.kind === 'external' &&
    calleeNameOf(memory.value) === 'Memory' &&
    argumentOf(memory, 0).every(
      (config) => config.field('options').isAbsent || partsUnder(config, 'options').every(isHistoryOnly),
    );
  const passesTools = (one: Module | undefined): boolean =>
    !!one && namesKey({ node: one.ast, module: one }, CALL_TOOLS);
  return (
    TOOL_SOURCES.some((key) => !options.field(key).isAbsent) ||
    !partsUnder(options, 'memory').every(isPlain) ||
    passesTools(module) ||
    project.search(CALL_TOOLS_TEXT).some((file) => passesTools(project.load(file)))
  );
}

function isHistoryOnly(options: Part): boolean {
  return ['workingMemory', 'observationalMemory'].every((key) => options.field(key).isAbsent);
}

function requestsOf(options: Part, at: ProgramPoint): Request[] {
  const targets = modelsIn(options, at).flatMap((model) => targetsOf(model, at));
  return requestsFor(targets, at, (binding) => {
    const provider = binding.route;
    const fields = {
      system: optionOf(options, 'instructions', at),
      tools: mapEntry(optionOf(options, 'tools', at), at, ({ value }) => activeList(value, absent(at), at)),
    };
    const sender = {
      library: MASTRA,
      platform: () => provider.platform,
      readTool: (item: Part) => readTool(item, provider, at),
    };
    return requestsWith(binding, at, fields, sender).map((request) => ({
      ...request,
      mayGainTools: mayGainTools(options, at),
    }));
  });
}

function agentsIn(module: Module): Node[] {
  return collectAt(
    module.ast,
    module,
    module.text.includes('@mastra/core') ? offsetsOf(/\bnew\b/g, module) : [],
    (node) => {
      const imported = node.type === 'NewExpression' ? importedAs(node.callee, module) : undefined;
      return imported?.name === 'Agent' && CORE.test(imported.specifier) && node;
    },
  );
}

/** `Agent` is too common a word for a hint, so the import is the hint. */
const agents: Reader = {
  on: ['Program'],
  sites: (_, module) => agentsIn(module),
  read: (at) => (mayUseClaude(at) ? argumentParts(at, 0) : []).flatMap((options) => requestsOf(options, at)),
};

const AGENT_IMPORT = /@mastra\/core(?:@[^/"']*)?(?:\/agent)?["']/;

export const mastra: Sdk = {
  hint: AGENT_IMPORT,
  marker: AGENT_IMPORT,
  packages: CORE,
  readers: [agents],
  resultOf: helperResult,
};
