// Holds the request that the plugin predicts of a program against the one that the program really makes.
import { pathToFileURL } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import type { Field } from '../../src/evaluate/values/part.ts';
import type { Request, Tool } from '../../src/sdks/types.ts';
import { describeValue } from './evaluate.ts';
import { stageInstalled } from './predict.ts';

type Json = Record<string, unknown>;

function dataOf(field: Field) {
  const all = field.present.map(({ value }) => describeValue(value));
  return all.length > 1 ? { either: all } : all[0];
}

function predictedTool({ part, schema }: Tool) {
  const own = part.keys.filter((key) => key !== 'inputSchema').map((key) => [key, dataOf(part.field(key))]);
  return { ...Object.fromEntries(own), input_schema: dataOf(schema) } as Json;
}

function predictedRequest({ body, lists }: Request) {
  const tools = lists.flatMap((list) => list.tools).map(predictedTool);
  return { model: dataOf(body.field('model')), tool_choice: dataOf(body.field('tool_choice')), tools };
}

/** A body in the shape of the Messages API, also if it went to Bedrock. */
function sentRequest(url: string, body: Json) {
  const inPath = /\/model\/([^/]+)\//.exec(url)?.[1];
  const model = inPath ? decodeURIComponent(inPath) : body.model;
  if (url.includes('/chat/completions')) {
    const functions = (body.tools as { function: Json }[]).map((one) => one.function);
    return { model, tools: functions.map(({ parameters, ...rest }) => ({ ...rest, input_schema: parameters })) };
  }
  if (!url.includes('/converse')) return { model, tool_choice: body.tool_choice, tools: body.tools ?? [] };
  const { tools = [], toolChoice = {} } = (body.toolConfig ?? {}) as {
    tools?: { toolSpec?: { inputSchema: Json } }[];
    toolChoice?: Record<string, Json>;
  };
  return {
    model,
    tool_choice: Object.entries(toolChoice).map(([type, rest]) => ({ type, ...rest }))[0],
    tools: tools.map(({ toolSpec }) => ({
      ...toolSpec,
      inputSchema: undefined,
      input_schema: toolSpec?.inputSchema.json,
    })),
  };
}

/**
 * Runs an ES module up to its first request, which is refused inside this process: by a stand-in for `fetch`, or by
 * the global `requestHandler`, which is for AWS clients. `sent` is missing if the program fails before that.
 */
export async function predictedAndSent(code: string) {
  const { file, analysis } = stageInstalled(code);
  // Where a model is created, bound and called in turn, one of those steps has the tools.
  const all = analysis.requests.map(predictedRequest);
  const predicted = all.find(({ tools }) => tools.length > 0) ?? all[0];

  const sent: ReturnType<typeof sentRequest>[] = [];
  const record = (url: string, body: string | Uint8Array) =>
    sent.push(sentRequest(url, JSON.parse(typeof body === 'string' ? body : new TextDecoder().decode(body)) as Json));
  vi.stubEnv('ANTHROPIC_API_KEY', 'test');
  vi.stubGlobal('fetch', (url: string | URL, { body }: { body: string }) => {
    record(String(url), body);
    return Promise.resolve(Response.json({}, { status: 400 }));
  });
  vi.stubGlobal('requestHandler', {
    handle(request: { path: string; body: string | Uint8Array }) {
      record(request.path, request.body);
      return Promise.reject(new Error('Refused'));
    },
  });
  onTestFinished(() => void vi.unstubAllGlobals().unstubAllEnvs());
  const error: unknown = await import(pathToFileURL(file).href).then(
    () => undefined,
    (thrown: unknown) => thrown,
  );
  return { predicted, sent: sent[0], error };
}
