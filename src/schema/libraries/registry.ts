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

export function isLibrarySource(specifier: string): boolean {
  return BY_SOURCE.has(specifier) || BY_SOURCE.has(specifier.replace(/^((?:@[^/]+\/)?[^/]+)\/.*/, '$1'));
}
