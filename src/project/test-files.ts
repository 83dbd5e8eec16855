const TEST_FILE = /\.(?:test|spec|e2e(?:-spec)?|cy|stories|story|fixtures?|mocks?)(?:-d)?\.\w+$/;
const TEST_FOLDER = /(?:^|[\\/])(?:__\w+__|tests?|e2e|cypress|fixtures?|mocks?|stories|testdata)[\\/]/;

/** Whether a path within its project is that of a test, a fixture, a mock or a story. */
export function isTestPath(file: string): boolean {
  return TEST_FOLDER.test(file) || TEST_FILE.test(file);
}
