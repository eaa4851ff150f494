import { plainText } from '@ralph/core/base';
import { cutShort, distinct, invalid, matchesOf, type OutputFormat, type Parsed } from '../contracts/format.js';
import { named, type Tool } from '../contracts/tool.js';
import { countTests, type Failure, identityOf, NOT_LOADED, toFinding } from '../formats/test-failures.js';
import { withoutOptions } from '../shell/arguments.js';

const SUMMARY =
  /^(?:=+ )?((?:\d+ (?:subtests )?[a-z]+(?:, )?){1,12}|no tests ran) in \d[\d.]*s(?: \([\d:]+\))?(?: =+)?$/;
const BANNER = /^=+ (.{1,60}?) =+$/;
const HEADING = /^_+ (\S.{0,1000}?) _+$/;
/** A test's id may hold ` - ` only inside the brackets of its parameters. A subtest's label may hold anything. */
const LISTED =
  /^(FAILED|ERROR|SUBFAILED(?:(?!\.py::).){1,500}[\])](?= [^:]+\.py::)) ([^:]+?)(?:::([^[]+?(?:\[.*?\])?))?(?: - (.*))?$/;
const PASSED = /^[^:]+::(.+) PASSED(?: |$)|^PASSED [^:]+::(.+)$/;
const STOPPED = /^!+ (.{1,200}?) !+$/;
const RESUMING = /^--(?:lf|last-failed|sw|stepwise|sw-skip|stepwise-skip)$/;
const GO_ON = '--continue-on-collection-errors';

/** Its report on the terminal: the short summary names the failures, and the sections above it explain them. */
const format: OutputFormat = {
  name: 'pytest',
  subject: 'tests',
  sign: /^=+ (?:test session starts|short test summary info) =+$|^\d+ passed.* in [\d.]+s$/,
  parse({ lines, places }) {
    const summaries = matchesOf(lines, SUMMARY)
      .map(([, counts = '']) => counts)
      .join(', ');
    const { listed, texts } = sectionsOf(lines);
    const stop = stopIn(lines);
    if (stop || !summaries) return stop ?? (listed.length > 0 ? cutShort('pytest') : undefined);
    const sum = (word: string): number =>
      [...summaries.matchAll(new RegExp(`(\\d+) ${word}`, 'g'))].reduce((total, [, count]) => total + Number(count), 0);
    if (listed.length < sum('failed') + sum('error'))
      return invalid("pytest's short summary does not list every failure. Pass `-rfE` to it.");
    // A test whose fixture fails at its end is listed twice.
    const findings = distinct(
      listed.map((entry) => toFinding(failureOf(entry, texts), places)),
      identityOf,
    );
    const failed = findings.filter(({ key }) => key !== NOT_LOADED).length;
    const twice = countedTwice(listed, lines);
    const passing = matchesOf(lines, PASSED).map(([, verbose, short]) => nameOf(verbose ?? short ?? ''));
    for (const name of twice) if (passing.includes(name)) passing.splice(passing.indexOf(name), 1);
    const passed = Math.max(sum('passed') - twice.length, 0);
    return countTests('pytest', findings, {
      passed,
      failed,
      ...(passed > 0 && passing.length === passed && { passing }),
    });
  },
};

export const pytest: Tool = {
  runs: named('pytest', 'py.test'),
  format,
  problems(_calls, { run: { title, result }, format: read }) {
    // As `lines`, its tracebacks would count by their frames, and a deleted test would go unseen.
    if (read === 'lines')
      return [
        invalid(
          `${title} printed no summary of pytest. Remove \`-qq\`, or add \`--junitxml=report.xml\` and pass \`--metric-file report.xml\`.`,
        ),
      ];
    // A JUnit report does not show that the run stopped.
    const stop = stopIn(plainText(result.stdout).split('\n'));
    return stop ? [stop] : [];
  },
  // These flags run only what its cache knows to have failed, or go on from there.
  cache: {
    at: ({ args }) => (args.some((arg) => RESUMING.test(arg)) ? '.pytest_cache' : undefined),
    without: ({ args }) => withoutOptions(args, /^--(?:lfnf|last-failed-no-failures)$/, RESUMING),
  },
  // Without it, one file that does not load keeps every test from running.
  env: ({ PYTEST_ADDOPTS = '' }) => ({ PYTEST_ADDOPTS: `${PYTEST_ADDOPTS} ${GO_ON}`.trim() }),
  configFiles: /^pytest\.toml$/,
  testFiles: /^conftest\./,
  usual: { command: 'pytest', chosenBy: /^(?:pytest\.(?:ini|toml)|conftest\.py)$/, pythonPackage: 'pytest' },
};

function stopIn(lines: readonly string[]): Extract<Parsed, { kind: 'invalid' }> | undefined {
  const reason = matchesOf(lines, STOPPED)
    .map(([, text = '']) => text)
    .find((text) => /^(?:stopping|\S*Interrupt|\S*Exit)/.test(text));
  if (!reason) return undefined;
  const remedy = reason.includes('during collection')
    ? `Pass \`${GO_ON}\` to it.`
    : 'Pass `--maxfail=0` to it, or mend what stops it.';
  return invalid(`pytest stopped before every test had run (${reason}), so failures may be hidden. ${remedy}`);
}

function sectionsOf(lines: readonly string[]): { listed: RegExpExecArray[]; texts: Map<string, string[]> } {
  const listed: RegExpExecArray[] = [];
  const texts = new Map<string, string[]>();
  let [part, text]: [string, string[]] = ['', []];
  for (const line of lines.map((each) => each.slice(0, 2000))) {
    const [banner, heading] = [BANNER.exec(line)?.[1], HEADING.exec(line)?.[1]];
    const entry = part === 'short test summary info' && LISTED.exec(line);
    if (banner || heading) text = [];
    if (banner) part = banner;
    else if (heading) texts.set(heading.replace(/^ERROR (?:collecting|at \w+ of) /, ''), text);
    else if (entry) listed.push(entry);
    // Of a traceback, the failing lines, their messages and their places.
    else if (/^[>E] |^\S+:\d+: /.test(line)) text.push(line);
  }
  return { listed, texts };
}

/** The names of the failing tests that pytest counts as passed too: only a subtest of theirs fails, or their teardown. */
function countedTwice(listed: readonly RegExpExecArray[], lines: readonly string[]): string[] {
  const teardowns = new Set(matchesOf(lines, /^_+ ERROR at teardown of (\S.{0,1000}?) _+$/).map(([, name]) => name));
  const idOf = ([, , path, id]: RegExpExecArray): string => `${path}::${id}`;
  const failed = new Set(listed.filter(([, status]) => status === 'FAILED').map(idOf));
  const late = listed.filter(
    ([, status = '', , id = '']) => status.startsWith('SUB') || teardowns.has(id.replaceAll('::', '.')),
  );
  const names = new Map(late.map((entry) => [idOf(entry), nameOf(entry[3] ?? '')]));
  return [...names].flatMap(([id, name]) => (failed.has(id) ? [] : name));
}

function failureOf(
  [, status = '', path = '', id, message = '']: RegExpExecArray,
  texts: ReadonlyMap<string, string[]>,
): Failure {
  const label = status.startsWith('SUB') ? status.replace('SUBFAILED', ' ') : '';
  const text = texts.get((id?.replaceAll('::', '.') ?? path) + label) ?? [message];
  return { path, name: id === undefined ? NOT_LOADED : nameOf(id), text, broken: id === undefined };
}

function nameOf(id: string): string {
  return id.replaceAll('::', ' > ');
}
