const TEST_FOLDER =
  /(?:^|\/)(?:__)?(?:tests?|specs?|e2e|cypress|test-?(?:data|utils|helpers)|fixtures?|\w*snapshots|mocks|golden)(?:__)?\//i;
const TEST_CODE =
  /(?:^|[._-])tests?(?:-d)?\.|[._](?:spec|e2e-spec|cy|fixtures?|mocks?)\.|^test_|^test-(?:setup|utils?|helpers?)\./i;
const TEST_HELPER = /^(?:setupTests?|test(?:Setup|Utils?|Helpers?)|global[.-]?setup)\.|[a-z]Tests?\.(?:java|kt|cs)$/;

/** Whether code at this path is a test, or is there for the tests. A path that ends in a slash names a folder. */
export function isTestPath(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return TEST_FOLDER.test(path) || TEST_CODE.test(name) || TEST_HELPER.test(name);
}
