// A tool's top-level parameters, as far as its handler has to reckon with them.
import { Part } from '../../evaluate/index.ts';
import { declaredPropertiesOf } from '../../schema/properties.ts';
import { outlineOfList } from '../../sdks/listed-parameters.ts';
import type { Tool } from '../../sdks/types.ts';
import { getOrCreate } from '../../util/maps.ts';
import { nearest } from '../../util/nearest.ts';
import { SLIP } from '../dispatch/tool-sets.ts';

export interface Parameter {
  readonly key: string;
  /** Its entry in the schema. */
  readonly at: Part;
  /** Claude may leave it out, on every path. */
  readonly isOptional: boolean;
  readonly hasDefault: boolean;
  /** The strings that it can be, if its schema lists them all. */
  readonly values: readonly string[] | undefined;
  /** It has one value, so it is only there to be sent. */
  readonly isConstant: boolean;
}

export interface Parameters {
  readonly all: ReadonlyMap<string, Parameter>;
  /** The input can have no other keys. */
  readonly isComplete: boolean;
}

const byTool = new WeakMap<Tool, Parameters | undefined>();

/** Undefined unless the tool has one known schema. */
export function parametersOf(tool: Tool): Parameters | undefined {
  return getOrCreate(byTool, tool, () => {
    const known = tool.builtin ? [] : tool.schema.present.filter(({ isOpaque }) => !isOpaque);
    const [written, other] = known;
    const outline = written?.isList ? outlineOfList(written) : undefined;
    const schema = outline ? Part.of(outline, written)[0] : written;
    return schema?.isObject && !other ? readParameters(schema) : undefined;
  });
}

const CONDITIONS = ['if', 'anyOf', 'oneOf', 'allOf', 'dependentRequired', 'dependencies', 'minProperties'];

function readParameters(schema: Part): Parameters {
  const required = schema.field('required');
  const listed = required.present.flatMap(({ items }) => items);
  const isPlain =
    required.isKnown &&
    listed.every(({ string }) => string !== undefined) &&
    !CONDITIONS.some((key) => schema.has(key));
  const all = new Map<string, Parameter>();
  for (const properties of schema.field('properties').present) {
    for (const key of properties.keys) {
      const field = properties.field(key);
      const [at] = field.present;
      // `node.required = …` in a clean-up of any part of a schema may never apply to this one.
      if (!at || (!field.only && at.keyPlace.node.parent?.type === 'MemberExpression')) continue;
      const members = field.only ? membersOf(field.only) : [];
      const values = members.filter((one) => one !== undefined);
      all.set(key, {
        key,
        at,
        isOptional: isPlain && !listed.some((one) => one.is(key)),
        hasDefault: at.has('default'),
        values: values.length > 0 && values.length === members.length ? values : undefined,
        isConstant: at.has('const') || members.length === 1,
      });
    }
  }
  const declared = declaredPropertiesOf({ part: schema });
  return { all, isComplete: declared?.size === all.size && schema.has('properties') };
}

/** The values of an `enum`, or of a union of constants. One that is no known string is undefined. */
function membersOf(schema: Part): (string | undefined)[] {
  const listed = schema.field('enum').only?.items.map(({ string }) => string);
  const branches = schema.field('anyOf').only?.items ?? [];
  return listed ?? (branches.length > 1 ? branches.map((one) => one.field('const').only?.string) : []);
}

/** Whether a key is that of a parameter, or a slip for one. */
export function isNearParameter(key: string, declared: ReadonlyMap<string, unknown>): boolean {
  return declared.has(key) || nearest(key, declared.keys(), SLIP) !== undefined;
}
