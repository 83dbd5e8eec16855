import type { ExternalValue } from '../../evaluate/index.ts';
import { arkType } from './arktype/index.ts';
import type { SchemaLibrary } from './library.ts';
import { typeBox } from './typebox.ts';
import { valibot } from './valibot/index.ts';
import { zod } from './zod/index.ts';

const SCHEMA_LIBRARIES: readonly SchemaLibrary[] = [zod, typeBox, valibot, arkType];

const BY_SOURCE = new Map(SCHEMA_LIBRARIES.flatMap((library) => library.sources.map((source) => [source, library])));

export function libraryOf({ source }: ExternalValue): SchemaLibrary | undefined {
  return BY_SOURCE.get(source);
}

/** A library's specifiers, and any path below them. */
export const LIBRARY_SOURCES = new RegExp(`^(?:${[...BY_SOURCE.keys()].join('|')})(?:/|$)`);
