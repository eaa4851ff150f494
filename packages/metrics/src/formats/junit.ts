import { disagreement, invalid, type OutputFormat, type Places } from '../contracts/format.js';
import { countTests, type Failure, NOT_LOADED, toFinding, withoutParents } from './test-failures.js';
import { type Element, parseXml } from './xml.js';

/** What pytest, jest-junit and go-junit-report call a file or package that did not load. */
const UNLOADED = /^(?:collection failure|Test suite failed to run|\[(?:build|setup) failed\])/;

interface Results {
  failures: Failure[];
  passing: string[];
  /** Failures that the suites' attributes count, and those that their elements show. */
  claimed: number;
  shown: number;
}

/** JUnit XML, which nearly every test runner can write. */
export const junit: OutputFormat = {
  name: 'junit',
  subject: 'tests',
  async parse({ stdout, places }) {
    const start = stdout.search(/^(?:<\?xml[^>\n]{0,200}>)?<testsuites?[\s/>]/m);
    if (start < 0) return undefined;
    // `cat *.xml` gives several documents in a row.
    const documents = stdout.slice(start, stdout.lastIndexOf('>') + 1).replace(/<\?xml [^>]{0,200}>/g, '');
    const roots = await parseXml(`<testsuites>${documents}</testsuites>`);
    if (!roots) return invalid('The JUnit report is cut or is not well-formed XML. Make the runner write a whole one.');
    const results: Results = { failures: [], passing: [], claimed: 0, shown: 0 };
    for (const root of roots) visit(root, [], results, places);
    const { passing, claimed, shown } = results;
    const failures = withoutParents(results.failures, ({ name }) => name);
    if (claimed > shown) return disagreement('the JUnit report', claimed, shown);
    const failed = failures.filter(({ broken }) => !broken).length;
    const findings = failures.map((failure) => toFinding(failure, places));
    return countTests('the JUnit report', findings, { passed: passing.length, failed, passing });
  },
};

function visit(element: Element, suites: readonly Element[], results: Results, places: Places): void {
  const { tag, attributes, children } = element;
  if (tag !== 'testsuites' && tag !== 'testsuite' && tag !== 'testcase') return;
  const problems = children.filter((child) => child.tag === 'failure' || child.tag === 'error');
  results.shown += problems.length;
  if (tag === 'testsuite' && !children.some((child) => child.tag === 'testsuite')) {
    results.claimed += (Number(attributes.failures) || 0) + (Number(attributes.errors) || 0);
  }
  const outer = tag === 'testsuite' ? [...suites, element] : suites;
  for (const child of children) visit(child, outer, results, places);
  if (children.some((child) => child.tag === 'skipped') || (tag !== 'testcase' && problems.length === 0)) return;

  const { path, name } = identify(element, suites, places);
  if (problems.length === 0) return void results.passing.push(name);
  const text = problems.flatMap((problem) => (problem.text.trim() || (problem.attributes.message ?? '')).split('\n'));
  const labels = [attributes.name, problems[0]?.attributes.message];
  const unloaded = (path !== '' && path === attributes.name) || labels.some((label = '') => UNLOADED.test(label));
  results.failures.push({
    path,
    name: unloaded && path ? NOT_LOADED : name,
    text,
    broken: unloaded || tag !== 'testcase',
  });
}

/** Runners put the file in any of five attributes, and the rest make up the test's full name. */
function identify(element: Element, suites: readonly Element[], places: Places): { path: string; name: string } {
  const { file, classname = '', name = '' } = element.attributes;
  const groups = [...suites.map(({ attributes }) => attributes.name ?? ''), classname];
  const declared = file ?? suites.findLast(({ attributes }) => attributes.file)?.attributes.file;
  const isFile = (guess: string): boolean => /\.\w{1,8}$/.test(guess) && places.isFile(guess);
  const path = declared ?? [...groups, name].find(isFile) ?? pythonModules(classname || name).find(isFile) ?? '';
  const parts = [...groups.filter((group) => group !== '' && group !== path), name];
  return { path, name: [...new Set(parts)].join(' > ') };
}

/** pytest writes `tests/test_cart.py::Totals` as `tests.test_cart.Totals`. */
function pythonModules(dotted: string): string[] {
  return dotted.split('.', 20).map((_, index, parts) => `${parts.slice(0, index + 1).join('/')}.py`);
}
