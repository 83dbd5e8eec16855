import type { Module } from '../project/module.ts';

/** A test's tools and requests are stubs or faulty on purpose, and Claude never sees them. */
export function isTestFile({ path }: Pick<Module, 'path'>): boolean {
  return /\.(?:test|spec)(?:-d)?\.\w+$|[\\/]__(?:tests|mocks|fixtures)__[\\/]/.test(path);
}
