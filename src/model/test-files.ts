import path from 'node:path';

const TEST_PATH = /\.(?:test|spec)(?:-d)?\.\w+$|(?:^|[\\/])__(?:tests|mocks|fixtures)__[\\/]/;

/** Whether a file is a test. Folders above `root` say nothing about that. */
export function isTestFile(file: string, root: string): boolean {
  return TEST_PATH.test(file) && TEST_PATH.test(path.relative(root, file));
}
