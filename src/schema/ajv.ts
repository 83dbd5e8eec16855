import type * as Ajv from 'ajv/dist/2020.js';
import { loadDependency } from '../util/load-dependency.ts';

let shared: Ajv.Ajv2020 | undefined;

/** Loaded only for a tool that has examples, since it costs more than all else in a run. */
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
