import type * as Ajv from 'ajv/dist/2020.js';
import { loadDependency } from '../util/load-dependency.ts';

let shared: Ajv.Ajv2020 | undefined;

/** Loaded on first need, since it costs more than all else in a run that finds no fault. */
export function ajv(): Ajv.Ajv2020 {
  if (!shared) {
    const { Ajv2020 } = loadDependency('ajv/dist/2020.js') as typeof Ajv;
    shared = new Ajv2020({
      allErrors: true,
      ownProperties: true,
      strict: false,
      validateFormats: false,
      validateSchema: false,
      logger: false,
    });
  }
  return shared;
}

/** What the meta-schema of draft 2020-12 finds wrong with a schema, whichever draft that declares. */
export function metaSchemaErrors(schema: object): readonly Ajv.ErrorObject[] {
  const validate = ajv().getSchema('https://json-schema.org/draft/2020-12/schema');
  return !validate || validate(schema) ? [] : (validate.errors ?? []);
}
