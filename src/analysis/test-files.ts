import type { Module } from '../project/module.ts';

/** A test's tools and requests are mostly stand-ins that Claude never sees, so advice on them is noise. */
export function isTestFile({ path }: Module): boolean {
  return /\.(?:test|spec)\.\w+$|[\\/]__(?:tests|mocks)__[\\/]/.test(path);
}
