import { getOrCreate } from '../util/maps.ts';

const caches: Map<string, unknown>[] = [];

/** Keeps what a function finds on the disk for each path, until `clearDiskCaches`. */
export function cachedByPath<T>(find: (path: string) => T): (path: string) => T {
  const cache = new Map<string, T>();
  caches.push(cache);
  return (path) => getOrCreate(cache, path, () => find(path));
}

export function clearDiskCaches(): void {
  for (const cache of caches) cache.clear();
}
