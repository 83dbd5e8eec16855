// Objects that have the shape of a definition, and are something else.
import path from 'node:path';
import type { Part } from '../evaluate/index.ts';
import type { Module, Node } from '../syntax/module.ts';
import { dottedPath, isFunction, literalUnder, staticKey } from '../syntax/nodes.ts';
import { getOrCreate } from '../util/maps.ts';

const OUR_WORDS = /claude|anthropic|bedrock|mcp|modelcontextprotocol/i;

const OTHER_PROVIDER = /(?:from|require\()\s*["'](?:@google\/gen|openai|ollama|cohere-ai|@mistralai|groq-sdk)/;

/** What a file's text and name say of the objects in it that have MCP's shape. */
type Topic = 'tools' | 'other provider' | 'unclear';

const topics = new WeakMap<Module, Topic>();

function topicOf(module: Module): Topic {
  const words = `${path.basename(module.path)} ${module.text}`;
  if (OUR_WORDS.test(words)) return 'tools';
  if (OTHER_PROVIDER.test(words)) return 'other provider';
  return /tool/i.test(words) ? 'tools' : 'unclear';
}

/** A blank for a form, a workflow's step and another provider's function all have a name and a schema. */
export function isLookAlike(part: Part, key: string): boolean {
  const isEmpty = (field: string): boolean => part.field(field).all.some((one) => one.is(''));
  if (isEmpty('name') && isEmpty('description')) return true;
  if (key === 'input_schema') return false;
  const { module } = part.value;
  const topic = getOrCreate(topics, module, () => topicOf(module));
  return topic === 'other provider' || (topic === 'unclear' && part.isClosed && !part.has('description'));
}

const DATA_KEYS = new Set(['default', 'const', 'enum', 'examples', 'input_examples']);

/** A test's expectation, which may name only some of a tool's keys. */
const MATCHER = /^(?:(?:not|resolves)\.)?to(?:Match|Equal|StrictEqual|Contain|HaveBeen)\w*$|^expect\.\w+Containing$/;

/** Whether a literal is example data in a schema, the input of a tool call, or what a test expects. */
export function isInsideData(node: Node): boolean {
  for (let { parent } = node; parent && !isFunction(parent); { parent } = parent) {
    if (parent.type === 'CallExpression' && MATCHER.test(dottedPath(parent.callee))) return true;
    if (parent.type !== 'Property' || parent.parent.type !== 'ObjectExpression') continue;
    const key = staticKey(parent) ?? '';
    if (DATA_KEYS.has(key) || (key === 'input' && literalUnder(parent.parent, 'type') === 'tool_use')) return true;
  }
  return false;
}
