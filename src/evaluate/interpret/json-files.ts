// `JSON.parse(readFileSync(path.join(__dirname, 'tools.json'), 'utf8'))` is read as an import of that file would be.
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { foldersAbove, readManifest } from '../../project/packages.ts';
import { isCall } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import { variableOf, type Node } from '../../syntax/module.ts';
import { nameOf, staticKey, unwrap } from '../../syntax/nodes.ts';
import { walk } from '../../syntax/walk.ts';
import type { Frame, ProgramPoint } from '../frame.ts';
import { descend } from '../limits.ts';
import { GLOBALS, pathOf } from '../values/externals.ts';
import { stringOf, unknown, type ExternalValue, type Value } from '../values/value.ts';
import { frameAround, framesAt } from './contexts.ts';
import { evaluate } from './expressions.ts';
import { requiredModule } from './modules.ts';

const READS = /^(?:fs(?:\/promises|-extra)?(?:\.promises)?\.readFile|Deno\.readTextFile)(?:Sync)?\(\)$/;
const WRITES = /^write(?:Text)?File(?:Sync)?$/;
const LONGEST_PATH = 4096;
const MOST_PARTS = 64;

/** The content of the project's JSON file that a text was read from, if its path is constant. */
export function jsonReadBy(text: Value, at: ProgramPoint): Value {
  const read = text.kind === 'external' && text.parent?.key === 'toString' ? text.parent.parent : text;
  if (read?.kind !== 'external' || !READS.test(qualifiedNameOf(read))) return unknown(at);
  const written = firstPathOf(read.node, read.frame);
  const file = written?.endsWith('.json') ? locate(written, read.frame) : undefined;
  if (file === undefined) return unknown(at, 'it is read from a file at run time');
  if (filesWrittenBy(read.frame).has(file)) return unknown(at, 'it is read from a file that the program writes');
  return requiredModule(file, at);
}

/** `fs.readFileSync()`, however it was imported. */
function qualifiedNameOf(step: ExternalValue): string {
  return step.source === GLOBALS ? pathOf(step) : `${step.source.replace(/^node:/, '')}.${pathOf(step)}`;
}

/** A relative path starts where the program is run. That is taken to be between the file and its package's root. */
function locate(written: string, { module, evaluation }: Frame): string | undefined {
  const above = foldersAbove(path.dirname(module.path));
  const starts = path.isAbsolute(written) ? [''] : above.slice(0, Math.max(above.findIndex(readManifest), 0) + 1);
  const files = starts.flatMap((start) => evaluation.project.resolve(path.resolve(start, written), module) ?? []);
  return files.length === 1 ? files[0] : undefined;
}

/** What such a file holds today says nothing of the next run. */
function filesWrittenBy({ module, evaluation }: Frame): ReadonlySet<string | undefined> {
  const anchor = evaluation.frameOf(module);
  return anchor.once('written files', module, () => {
    const calls: Node[] = [];
    walk(module.ast, module, (node) => {
      const name = isCall(node) ? (importedAs(node.callee, module)?.name ?? nameOf(node.callee)) : undefined;
      if (name && WRITES.test(name)) calls.push(node);
    });
    const paths = calls.flatMap((node) =>
      framesAt({ node, module }, { anchor }).flatMap((frame) => firstPathOf(node, frame) ?? []),
    );
    return new Set(paths.map((one) => locate(one, anchor)));
  });
}

function firstPathOf(call: Node, frame: Frame): string | undefined {
  const text = isCall(call) && call.arguments[0] ? pathTextOf(call.arguments[0], frame) : undefined;
  return text?.startsWith('file:') ? toPath(text) : text;
}

/** A path or a URL. The evaluator itself leaves these unknown, so that no report depends on where a project lies. */
function pathTextOf(expression: Node, frame: Frame): string | undefined {
  const node = unwrap(expression);
  const text = frame.once('path text', node, () => descend(() => computeText(node, frame)));
  return text && text.length > LONGEST_PATH ? undefined : text;
}

function computeText(node: Node, frame: Frame): string | undefined {
  if (node.type === 'TemplateLiteral') {
    const raw = node.quasis.map(({ value }) => value.cooked ?? '');
    const parts = pathTextsOf(node.expressions, frame);
    return parts && String.raw({ raw }, ...parts);
  }
  if (node.type === 'BinaryExpression' && node.operator === '+') {
    return pathTextsOf([node.left, node.right], frame)?.join('');
  }
  if (node.type === 'MemberExpression' && node.object.type === 'MetaProperty') {
    return builtinText(`import.meta.${staticKey(node) ?? ''}`, [], frame);
  }
  const value = evaluate(node, frame);
  if (value.kind === 'external') {
    const { node: call, args } = value;
    const parts = args && isCall(call) ? pathTextsOf(call.arguments, value.frame) : [];
    return parts && builtinText(qualifiedNameOf(value), parts, value.frame);
  }
  const definition = node.type === 'Identifier' ? variableOf(frame.module, node)?.defs[0]?.node : undefined;
  const isConstant =
    definition?.type === 'VariableDeclarator' &&
    definition.parent.kind === 'const' &&
    definition.id.type === 'Identifier';
  const init = isConstant && definition.init;
  return stringOf(value) ?? (init ? pathTextOf(init, frameAround(init, frame)) : undefined);
}

function pathTextsOf(nodes: readonly Node[], frame: Frame): string[] | undefined {
  if (nodes.length > MOST_PARTS) return undefined;
  const texts = nodes.map((node) => pathTextOf(node, frame));
  return texts.every((text) => text !== undefined) ? texts : undefined;
}

function builtinText(name: string, args: readonly string[], { module }: Frame): string | undefined {
  const [first = '', second] = args;
  switch (name) {
    case '__dirname':
    case 'import.meta.dirname':
      return path.dirname(path.resolve(module.path));
    case '__filename':
    case 'import.meta.filename':
      return path.resolve(module.path);
    case 'import.meta.url':
      return pathToFileURL(module.path).href;
    case 'process.cwd()':
      return '.';
    case 'path.join()':
      return path.join(...args);
    case 'path.resolve()':
      return args.some((one) => path.isAbsolute(one)) ? path.resolve(...args) : path.join(...args);
    case 'path.dirname()':
      return path.join(first, '..');
    case 'URL()':
    case 'url.URL()':
      return URL.canParse(first, second) ? new URL(first, second).href : undefined;
    case 'url.fileURLToPath()':
      return toPath(first);
    default:
      return undefined;
  }
}

function toPath(url: string): string | undefined {
  try {
    return fileURLToPath(url);
  } catch {
    // Not the URL of a file on this system.
    return undefined;
  }
}
