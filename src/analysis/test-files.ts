import path from 'node:path';

const TEST_PATH = /\.(?:test|spec)(?:-d)?\.\w+$|(?:^|[\\/])__(?:tests|mocks|fixtures)__[\\/]/;

/** A test's tools and requests are stubs or faulty on purpose. Folders above `root` say nothing about that. */
export function isTestFile(file: string, root: string): boolean {
  return TEST_PATH.test(file) && TEST_PATH.test(path.relative(root, file));
}
