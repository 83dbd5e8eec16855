import { isUnconditional, type Part } from '../evaluate/index.ts';

/** A value as `JSON.stringify` would send it, with `null` for whatever is not certain. */
export interface Json {
  readonly data: unknown;
  /** What stands at each JSON pointer. */
  readonly parts: ReadonlyMap<string, Part>;
  /** The pointers at which `data` only has a stand-in. */
  readonly holes: readonly string[];
}

const MOST_VALUES = 5000;
const DEEPEST = 50;

export function pointerTo(parent: string, key: string): string {
  return `${parent}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

export function keysOfPointer(pointer: string): string[] {
  const [, ...segments] = pointer.split('/');
  return segments.map((segment) => segment.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function jsonOf(root: Part): Json {
  const parts = new Map<string, Part>();
  const holes: string[] = [];
  const hole = (pointer: string): null => {
    holes.push(pointer);
    return null;
  };
  const convert = (part: Part | undefined, pointer: string, depth: number): unknown => {
    if (!part || part.isStale || depth > DEEPEST || parts.size > MOST_VALUES) return hole(pointer);
    parts.set(pointer, part);
    const { value } = part;
    if (part.isClosed && !part.has('toJSON')) {
      const keys = part.keys.filter((key) => !part.field(key).isAbsent);
      // A key that is there only on some paths leaves the whole object uncertain.
      if (keys.some((key) => part.field(key).all.some((one) => one.is(undefined)))) return hole(pointer);
      return Object.fromEntries(
        keys.map((key) => [key, convert(part.field(key).only, pointerTo(pointer, key), depth + 1)]),
      );
    }
    if (part.isList && part.items.every(isUnconditional)) {
      return part.items.map((item, index) => convert(item, `${pointer}/${index}`, depth + 1));
    }
    const plain = value.kind === 'primitive' ? value.value : undefined;
    const isJson = plain === null || typeof plain === 'string' || typeof plain === 'boolean' || Number.isFinite(plain);
    return isJson ? plain : hole(pointer);
  };
  return { data: convert(root, '', 0), parts, holes };
}
