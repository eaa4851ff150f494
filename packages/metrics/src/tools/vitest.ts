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

const RUN = /^ RUN {2}v(\d+)\.(\d+)\S* (.+)$/;
const SUMMARY = /^ +(Test Files|Tests) {2,3}(?:no tests|(\d[\w |]*)? ?\((\d+)\))$/;
const BANNER = /^⎯+ ([A-Z][A-Za-z ]+?)(?: \d+)? ⎯+$/;
const FAIL = /^ FAIL {2}(?:\|([^|]+)\| +| (\S+) {2})?(.+)$/;
const PASS =
  /^ ✓ (?:\|([^|]+)\| +)?\S[^>]* > (.+?)(?: \d+ms)?(?: \((?:retry|repeat) x\d+\)){0,2}(?: \d+ MB heap used)?$/;
/** From 5.1 on a name ends in the attempts that gave this error: `(initial run, 1st retry)`, `(2 times in 1st repeat)`. */
const ATTEMPTS = / \((?:(?:initial run|\d+ times|\d+(?:st|nd|rd|th) (?:retry|repeat))(?:, | in | of )?){1,200}\)$/;
const ORIGIN = /^This error originated in "(.+)" test file/;

/** The default, verbose and dot reporters, which share their list of failures and their summary. */
const format: OutputFormat = {
  name: 'vitest',
  subject: 'tests',
  parse({ lines, places }) {
    const runs = matchesOf(lines, RUN);
    const roots = runs.map(([, , , root = '']) => root);
    const summaries = matchesOf(lines, SUMMARY);
    if (!summaries.some(([, row]) => row === 'Test Files')) {
      return roots.length > 0 && !lines.some((line) => line.startsWith('No test files'))
        ? cutShort('Vitest')
        : undefined;
    }
    if (summaries.some(([, , parts = '', total = 0]) => countsIn(parts).all !== Number(total)))
      return stoppedEarly('Vitest');
    const { passed, failed } = countsIn(...summaries.map(([, row, parts = '']) => (row === 'Tests' ? parts : '')));
    const passing = matchesOf(lines, PASS).map(([, project, name = '']) => inProject(project, name));
    const rooted = from(roots, places);
    const findings = failuresIn(lines).map((failure) => toFinding(failure, rooted));
    const namesAttempts = runs.some(([, major, minor]) => Number(major) * 1000 + Number(minor) >= 5001);
    for (const finding of namesAttempts ? findings : []) {
      const name = finding.message.replace(ATTEMPTS, '');
      if (name !== finding.message) Object.assign(finding, { key: name, stableMessage: name });
    }
    return countTests('Vitest', findings, {
      passed,
      failed,
      ...(passed > 0 && passing.length === passed && { passing }),
    });
  },
};

export const vitest: Tool = {
  runs: named('vitest'),
  format,
  watchFlags: ['--watch', '--watchAll'],
  // Without a revision after it, the flag means the uncommitted changes.
  onlyRecent: ({ args }) =>
    args.some((arg, at) => arg === '--changed' && (args[at + 1] ?? '-').startsWith('-')) ? '`--changed`' : undefined,
  configFiles: configsOf('vitest|vite'),
  testFiles: /^vitest[.-]?setup\./,
  packages: /vitest/,
  traces: /^(?:VITEST\w*|__vitest\w*|vitest|tinypool)$/,
  usual: { command: 'vitest run', chosenBy: /^vitest\.config\./ },
};

/** Vitest's paths start at its own root, which `--root` or its config can move. */
function from([root, ...more]: readonly string[], places: Places): Places {
  if (root === undefined || more.length > 0) return places;
  const rooted = (path: string): string => (places.isFile(`${root}/${path}`) ? `${root}/${path}` : path);
  return { ...places, locate: (path, owner) => places.locate(rooted(path), owner) };
}

function failuresIn(lines: readonly string[]): Failure[] {
  const failures: Failure[] = [];
  let part = '';
  // Tests that fail with the same error are listed together, above one text.
  let text: string[] = [];
  for (const line of lines) {
    const banner = BANNER.exec(line)?.[1];
    const fail = part.startsWith('Failed') ? FAIL.exec(line) : null;
    const origin = ORIGIN.exec(line)?.[1];
    const last = failures.at(-1);
    if (line.startsWith('⎯') || SUMMARY.test(line) || (fail && text.length > 0)) text = [];
    part = banner ?? part;
    if (fail) failures.push({ ...headingOf(fail), text, broken: part === 'Failed Suites' });
    else if (banner && /^Un(?:handled|caught) (?!Errors)/.test(banner)) {
      failures.push({ path: '', name: 'an unhandled error', text, broken: true });
    } else if (origin && last) last.path = origin;
    else if (!line.startsWith('⎯') && text.length < 200) text.push(line);
  }
  return failures;
}

function headingOf([, plain, coloured, title = '']: RegExpExecArray): Pick<Failure, 'path' | 'name' | 'owner'> {
  const owner = plain ?? coloured;
  const end = title.search(/ > | \[ /);
  const name = title.startsWith(' > ', end) ? title.slice(end + 3) : NOT_LOADED;
  // With `includeTaskLocation` the path ends in the test's position.
  const path = (end < 0 ? title : title.slice(0, end)).replace(/:\d+(?::\d+)?$/, '');
  return { path, name: inProject(owner, name), owner };
}
