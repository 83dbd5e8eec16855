import { ANNOTATION_TYPES } from '../../api/mcp.ts';
import { absent, isBoolean, isString, Part } from '../../evaluate/index.ts';
import { defineRule } from '../../lint/define-rule.ts';
import { describe } from '../../lint/wording.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { INTERCEPTED_RESULTS } from '../../sdks/mcp/handlers.ts';
import { asItIs } from '../../sdks/mcp/output.ts';
import type { Output, Tool } from '../../sdks/types.ts';
import type { Place } from '../../syntax/module.ts';
import { wrongAmong } from './certainty.ts';
import { asSent, blockFaultsOf, faultsOf, formFaultsOf, refusalsOf, structureFaultsOf } from './faults.ts';
import { MESSAGES, type Fault } from './messages.ts';
import { callbackResultsOf, dispatchedResultsOf, emptyCallbacksOf, toolsServedBy, type Result } from './results.ts';

function annotationFaultsOf({ part }: Tool): Fault[] {
  const faultsAmong = (holder: Part, key: string, expected: string, isRight: (one: Part) => boolean): Fault[] =>
    wrongAmong(holder.field(key).all, (one) => !isRight(one) && !one.is(undefined)).map((at) => ({
      at,
      on: 'use',
      messageId: 'annotation',
      data: { key, expected, value: describe(at) },
    }));
  return [
    ...faultsAmong(part, 'annotations', 'an object', ({ isObject }) => isObject),
    ...part
      .field('annotations')
      .present.flatMap((annotations) =>
        Object.entries(ANNOTATION_TYPES).flatMap(([key, type]) =>
          faultsAmong(annotations, key, `a ${type}`, type === 'string' ? isString : isBoolean),
        ),
      ),
  ];
}

function schemaFaultsOf(output: Output, file: FileAnalysis): Fault[] {
  const { schema, misuses } = output.read();
  const refused = schema.present
    .flatMap((one) => file.nodesOf(one))
    .flatMap(({ part: at }): Fault[] => {
      const throws = at.value.kind === 'unknown' ? at.value.throws : undefined;
      return throws === undefined ? [] : [{ at, messageId: 'refused', data: { throws } }];
    });
  return [
    ...misuses.map(({ at, on, problem }): Fault => ({ at, on, messageId: 'misuse', data: { problem } })),
    ...refused,
  ];
}

function callbackFaultsOf(tool: Tool, output: Output, file: FileAnalysis): Fault[] {
  const { kindOf } = output;
  // A list that an output schema wrongly asks for is the schema's fault.
  const needsObjects = output.needsObjects && output.read().misuses.length === 0;
  const results = file.sharedFor(tool, callbackResultsOf);
  const check = (returned: Result): Fault[] => {
    if (!kindOf) return blockFaultsOf(returned);
    const result = asSent(returned, kindOf);
    const faults = [...refusalsOf(returned, kindOf, !returned.at.frame.caller), ...formFaultsOf(result, needsObjects)];
    if (faults.length > 0 || !tool.part.has('outputSchema')) return faults;
    return structureFaultsOf(result, tool, results, file);
  };
  const needsValue = (at: Place): boolean => Part.of(absent(at)).some((one) => kindOf?.(one) === 'refused');
  const empty = emptyCallbacksOf(tool, file).filter(needsValue);
  const faults = [
    ...results.flatMap((result) => faultsOf(result, check)),
    ...empty.map((at): Fault => ({ at, messageId: 'noResult' })),
  ];
  return faults.length > 0 && file.model.view.hasCode(INTERCEPTED_RESULTS) ? [] : faults;
}

function dispatcherFaultsOf(file: FileAnalysis): Fault[] {
  const results = dispatchedResultsOf(file);
  const hasSchemas = results.length > 0 && file.tools.some(({ part, output }) => output && part.has('outputSchema'));
  return results.flatMap((result) => {
    const faults = faultsOf(result, (one) => [
      ...refusalsOf(one, asItIs, false),
      ...formFaultsOf(one, result.needsObjects),
    ]);
    const [first, other] = faults.length > 0 || hasSchemas ? toolsServedBy(result, file) : [];
    const tool = other ? undefined : first;
    if (faults.length === 0 && tool?.part.has('outputSchema')) {
      faults.push(...faultsOf(result, (one) => structureFaultsOf(one, tool, results, file)));
    }
    return faults.map((fault) => ({ ...fault, tool }));
  });
}

export default defineRule({
  meta: {
    type: 'problem',
    docs: {
      description: "Require an MCP tool's output schema, annotations and results to be what the protocol accepts",
    },
    schema: [],
    messages: MESSAGES,
  },
  create(context) {
    const { file } = context;
    const reportAll = (faults: readonly Fault[]): void => {
      for (const fault of faults) context.report(fault);
    };
    return {
      tool(tool) {
        const { output, part } = tool;
        if (!output) return;
        reportAll(annotationFaultsOf(tool));
        if (part.has('outputSchema') && file.schemasOf(tool).length > 0) reportAll(schemaFaultsOf(output, file));
        if (tool.callback) reportAll(callbackFaultsOf(tool, output, file));
      },
      done() {
        if (file.settings.mcp && file.model.purpose === 'file') reportAll(dispatcherFaultsOf(file));
      },
    };
  },
});
