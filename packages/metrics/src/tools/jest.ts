import { cutShort, matchesOf, type OutputFormat, type Places } from '../contracts/format.js';
import { configsOf, named, type Tool } from '../contracts/tool.js';
import {
  countsIn,
  countTests,
  type Failure,
  inProject,
  NOT_LOADED,
  stoppedEarly,
  toFinding,
} from '../formats/test-failures.js';
import { flagAmong } from '../shell/arguments.js';

const SUMMARY = /^(Test Suites|Tests): +((?:\d+ [a-z]+, ){0,6})(?:\d+ of )?(\d+) total$/;
const FILE = /^ ?(FAIL|PASS) +(\S.*?)(?: \(\d[^()]{0,60}\))?$/;
const HEADING = /^ {2}● (\S.*)$/;

const format: OutputFormat = {
  name: 'jest',
  subject: 'tests',
  parse({ lines, places }) {
    const summaries = matchesOf(lines, SUMMARY);
    const failures = failuresIn(lines, places);
    if (summaries.length === 0) return failures.length > 0 ? cutShort('Jest') : undefined;
    if (summaries.some(([, , parts = '', total]) => countsIn(parts).all !== Number(total))) return stoppedEarly('Jest');
    const { passed, failed } = countsIn(...summaries.map(([, row, parts = '']) => (row === 'Tests' ? parts : '')));
    const findings = failures.map((failure) => toFinding(failure, places));
    return countTests('Jest', findings, { passed, failed });
  },
};

export const jest: Tool = {
  runs: named('jest'),
  format,
  watchFlags: ['--watch', '--watchAll'],
  onlyRecent: ({ args }) =>
    flagAmong(args, /^(?:-[of]|--(?:only-?changed|last-?commit|only-?failures|changed-?files-?with-?ancestor))$/i),
  configFiles: configsOf('jest'),
  testFiles: /^jest[.-]?setup\./,
  packages: /jest/,
  traces: /^(?:JEST_\w+|__jest\w*|@jest\/globals)$/,
  usual: { command: 'jest', chosenBy: /^jest\.config\./ },
};

function failuresIn(lines: readonly string[], places: Places): Failure[] {
  const failures: Failure[] = [];
  let title: string | undefined;
  // In a large run Jest prints all failures a second time.
  let isRepeat = false;
  let text: string[] | undefined;
  for (const line of lines) {
    const name = HEADING.exec(line)?.[1];
    const file = FILE.exec(line);
    if (name || file || /^\S/.test(line)) text = undefined;
    if (line === 'Summary of all failing tests' || SUMMARY.test(line)) isRepeat = !SUMMARY.test(line);
    if (file) title = file[1] === 'FAIL' ? file[2] : undefined;
    else if (!name) text?.push(line);
    else if (title && name !== 'Console' && !isRepeat) {
      const broken = name === 'Test suite failed to run';
      const [project, path] = splitProject(title, places);
      text = [];
      failures.push({ path, name: inProject(project, broken ? NOT_LOADED : name), text, broken });
    }
  }
  return failures;
}

/** Only a space parts a project's display name from the path, and both may hold spaces. */
function splitProject(title: string, places: Places): [project: string, path: string] {
  const words = title.slice(0, 1000).split(' ');
  const start = words.length === 1 ? 0 : words.findIndex((_, index) => places.isFile(words.slice(index).join(' ')));
  return [words.slice(0, start).join(' ').trim(), words.slice(start).join(' ')];
}
