import type { Finding } from '@ralph/core';
import { type Count, disagreement, distinct, invalid, type Parsed, type Places } from '../contracts/format.js';

/** The code of a failure outside any one test: a file that does not load, a failed hook, an unhandled error. */
export const BROKEN = 'suite';
export const NOT_LOADED = 'the file fails to load';

const FRAME = /^\s*(?:at |❯ )/;
const FOREIGN = /node_modules|node:|\(<anonymous>\)/;
const IN_FRAME = /(?:\(|^\s*(?:at|❯) (?:\S+ )?)([^(]+):(\d+):\d+\)?(?: \{)?$/;
const IN_TRACEBACK = /^(\S+):(\d+): /;
const MOST_LINES = 30;
const MOST_FRAMES = 4;

export interface Failure {
  /** As the runner printed it. If it is empty, the stack is asked. */
  path: string;
  name: string;
  line?: number;
  /** The assertion and the stack. */
  text: readonly string[];
  broken?: boolean;
  /** The workspace package. */
  owner?: string;
}

export function toFinding({ path, name, line, text, broken, owner }: Failure, places: Places): Finding {
  const frames = text.filter((row) => FRAME.test(row) && !FOREIGN.test(row));
  const said = text.filter((row) => row !== '' && !FRAME.test(row));
  const matches =
    frames.length > 0
      ? frames.map((row) => IN_FRAME.exec(row.slice(0, 1000)))
      : said.map((row) => IN_TRACEBACK.exec(row));
  const stops = matches.filter((match) => match !== null);
  const file = places.locate(path || (stops.at(-1)?.[1] ?? ''), owner);
  const own = stops.find(([, where = '']) => places.locate(where, owner) === file);
  const detail = dedent([...said.slice(0, MOST_LINES), ...frames.slice(0, MOST_FRAMES)]);
  return {
    file,
    line: line ?? Number(own?.[2] ?? 0),
    code: broken ? BROKEN : 'test',
    message: name,
    key: name,
    detail,
  };
}

function dedent(rows: readonly string[]): string {
  const margin = Math.min(...rows.map((row) => row.length - row.trimStart().length));
  return rows.map((row) => row.slice(margin, margin + 300)).join('\n');
}

export function identityOf({ file, key }: Finding): string {
  return `${file}\n${key}`;
}

/** Holds a runner's list of failures against its summary. */
export function countTests(runner: string, listed: readonly Finding[], tests: NonNullable<Count['tests']>): Parsed {
  const broken = distinct(
    listed.filter(({ code }) => code === BROKEN),
    identityOf,
  );
  const all = listed.filter(({ code }) => code !== BROKEN);
  // A name is listed twice for two tests that share it, but also for one test with two errors.
  const failures = all.length === tests.failed ? all : distinct(all, identityOf);
  if (tests.failed < failures.length || tests.failed > all.length)
    return disagreement(runner, tests.failed, all.length);
  return { kind: 'count', findings: broken.concat(failures), total: tests.failed + broken.length, tests };
}

/** Adds up summaries such as `2 failed | 5 passed` and `2 failed, 5 passed`. */
export function countsIn(...summaries: string[]): { passed: number; failed: number; all: number } {
  const counts = { passed: 0, failed: 0, all: 0 };
  for (const [, number, word] of summaries.join(' ').matchAll(/\b(\d+) ([a-z]+)/g)) {
    if (word === 'passed' || word === 'failed') counts[word] += Number(number);
    counts.all += Number(number);
  }
  return counts;
}

export function stoppedEarly(runner: string): Parsed {
  return invalid(
    `${runner} stopped before every test had run, so failures may be hidden. Remove \`--bail\`, or mend the crash first.`,
  );
}

/** The same test may run in several of a runner's projects. */
export function inProject(project: string | undefined, name: string): string {
  return project ? `[${project}] ${name}` : name;
}

/** Go fails every test above a failed subtest too, and parts their names by slashes. */
export function withoutParents<T>(failures: readonly T[], nameOf: (failure: T) => string): T[] {
  const parents = new Set(
    failures.map(nameOf).flatMap((name) => {
      const start = name.search(/(?:^| )(?:Test|Fuzz|Benchmark)\S*$/);
      return start < 0 ? [] : [...name.slice(start).matchAll(/\//g)].map(({ index }) => name.slice(0, start + index));
    }),
  );
  return failures.filter((failure) => !parents.has(nameOf(failure)));
}
