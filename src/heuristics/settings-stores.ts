import { pathOf, type SingleValue } from '../evaluate/index.ts';
import { annotationOf } from '../syntax/annotations.ts';
import { importedAs } from '../syntax/imports.ts';
import type { Place } from '../syntax/module.ts';
import { nameOf, unwrap } from '../syntax/nodes.ts';

const SETTINGS = /config|settings|^n?conf$|^convict$/i;

/**
 * Whether an unknown object is one whose `get(key, fallback)` reads a setting: `workspace.getConfiguration()` or a
 * `ConfigService`. Its package, its chain or its declared type tells. Only if it has none does its name.
 */
export function isSettingsStore(store: SingleValue, { node }: Place): boolean {
  if (store.kind === 'external') return SETTINGS.test(store.source) || SETTINGS.test(pathOf(store));
  const type = store.kind === 'unknown' && store.key === undefined ? annotationOf(store.node) : undefined;
  if (type?.type === 'TSTypeReference') {
    return SETTINGS.test(importedAs(type.typeName, store.module)?.name ?? nameOf(type.typeName) ?? '');
  }
  const inner = unwrap(node);
  return SETTINGS.test(nameOf(inner.type === 'CallExpression' ? inner.callee : inner) ?? '');
}
