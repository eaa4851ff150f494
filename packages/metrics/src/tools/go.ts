import { dirname } from 'node:path';
import { oneLine, parseJson } from '@ralph/core/base';
import { outputOf } from '@ralph/core/internal';
import * as z from 'zod';
import type { CommandStep, Invocation } from '../contracts/command.js';
import {
  cutShort,
  invalid,
  leftBehind,
  matchesOf,
  type OutputFormat,
  type Places,
  type ReadingProblem,
} from '../contracts/format.js';
import type { Measured, Tool } from '../contracts/tool.js';
import { lines as plainLines } from '../formats/lines.js';
import { countTests, type Failure, NOT_LOADED, toFinding, withoutParents } from '../formats/test-failures.js';
import { plainWords, valuesOf, withoutOptions } from '../shell/arguments.js';

const PACKAGE = /^(ok|FAIL|\?) *\t(\S+)(.*)$/;
const RESULT = /^ *--- (PASS|FAIL|SKIP): (\S+) \(\d/;
const STARTED = /^=== (?:RUN|CONT|NAME) +(\S+)$/;
const LOGGED = /^ +([^\s:]+\.go):(\d+): /;
const CRASH = /^(?:panic: |fatal error: )/;
/** The flags that decide which files make up a package, and the others that take a value. */
const LOADING = ['-tags', '-mod', '-modfile', '-overlay'];
const VALUED =
  /^-(?:tags|mod|modfile|overlay|[op]|vettool|(?:gc|ld|asm)flags|buildmode|\w+\.(?:funcs|name|stringmethods))$/;
const NOT_COMPILED = /^vet(?:\.exe)?: (.*)/m;

const Event = z.object({ Package: z.string().default(''), Output: z.string() });

/** What one package's tests printed, down to the line with its verdict. */
interface PackageRun {
  verdict: string;
  name: string;
  remark: string;
  lines: string[];
}

/** `go test`, plain, with `-v` or with `-json`. */
const tests: OutputFormat = {
  name: 'go-test',
  subject: 'tests',
  sign: /^(?:ok {2}|FAIL)\t\S|^\{"Time":"[^"]+","Action":/,
  parse({ lines: printed, places }) {
    const lines = fromEvents(printed);
    const { packages, rest } = packagesIn(lines);
    if (rest.some((line) => RESULT.test(line))) return cutShort('go test');
    if (packages.length === 0) return undefined;
    const failures = packages.flatMap((each) => (each.verdict === 'FAIL' ? failuresOf(each, lines, places) : []));
    const passing = matchesOf(lines, RESULT).flatMap(([, status, name = '']) => (status === 'PASS' ? name : []));
    const findings = failures.map((failure) => toFinding(failure, places));
    const failed = failures.filter(({ broken }) => !broken).length;
    const parsed = countTests('go test', findings, { passed: passing.length, failed, passing });
    if (parsed.kind === 'invalid' || lines.some((line) => STARTED.test(line))) return parsed;
    // Without `-v` no test that passes is shown, so only packages can be counted.
    const ran = packages.filter(({ verdict, remark }) => verdict !== '?' && !remark.includes('[no tests to run]'));
    const passed = ran.filter(({ verdict }) => verdict === 'ok').length;
    return { ...parsed, tests: { passed, failed: ran.length - passed } };
  },
};

export const goTest: Tool = {
  runs: isGo('test'),
  format: tests,
  cap: {
    // Its cache replays a pass, also that of a flaky test or of one that runs a program which has changed.
    isHit: ({ args }, _count, { stdout }) =>
      args.includes('-failfast') || !args.some((arg) => /^-(?:v|json)$/.test(arg)) || stdout.includes('(cached)'),
    lift: ({ args }) => ['test', '-v', '-count=1', ...withoutOptions(args.slice(1), /^-count$/, /^-(?:failfast|v)$/)],
  },
  usual: { command: 'go test ./...', chosenBy: /^go\.mod$/ },
};

export const goVet: Tool = {
  runs: isGo('vet'),
  format: plainLines,
  readsOnly: true,
  problems(calls, measured) {
    const fault = notCompiled(outputOf(measured.run.result));
    return fault ? [invalid(`${measured.run.title} ${fault}`)] : listingProblems(calls, measured, '-export');
  },
  lacks: notCompiled,
  usual: { command: 'go vet ./...', chosenBy: /^go\.mod$/ },
};

export const goBuild: Tool = {
  runs: isGo('build'),
  format: plainLines,
  readsOnly: true,
  // The compiler gives up on a package after ten errors.
  cap: {
    isHit: (_call, { findings }) => findings.some(({ message }) => message === 'too many errors'),
    lift: ({ args }) => ['build', '-gcflags=-e', ...args.slice(1)],
  },
  problems: async (calls, measured) => [
    ...(await listingProblems(calls, measured, '-deps')),
    ...(await skippedImporters(calls, measured)),
  ],
};

/**
 * Go prints a broken import, and a compile error in an imported package, like any finding, and checks nothing behind it.
 * `go list` fails on the first kind, and with `-export` on both.
 */
async function listingProblems(
  calls: readonly CommandStep[],
  { run, count, probe }: Measured,
  flag: '-deps' | '-export',
): Promise<ReadingProblem[]> {
  for (const call of count.findings.length > 0 ? calls : []) {
    const { exitCode, stderr } = await probe(call, ['list', flag, ...selection(call)]);
    const error = exitCode !== 0 && /^\S+\.go:\d.*/m.exec(stderr)?.[0];
    if (error) return [invalid(`${run.title} ${skipped(error)}`)];
  }
  return [];
}

/** The compiler skips the packages that import one with errors, so a new error upstream can lower the count. */
async function skippedImporters(
  calls: readonly CommandStep[],
  { run, count, cleared, probe }: Measured,
): Promise<ReadingProblem[]> {
  const folders = new Set(cleared.map((file) => dirname(file)));
  for (const call of count.findings.length > 0 && folders.size > 0 ? calls : []) {
    const { stdout } = await probe(call, [
      'list',
      '-e',
      '-export',
      '-f={{if .DepsErrors}}{{.ImportPath}} {{.Dir}}{{end}}',
      ...selection(call),
    ]);
    const [, name] =
      matchesOf(stdout.split(/\r?\n/), /^(\S+) (.+)$/).find(([, , folder = '']) => folders.has(folder)) ?? [];
    if (name) return [leftBehind(run.title, name)];
  }
  return [];
}

/** The arguments that choose a call's packages and their files. */
function selection({ args }: Invocation): string[] {
  const flags = LOADING.flatMap((name) => valuesOf(args, name).map((value) => `${name}=${value}`));
  return [...flags, ...plainWords(args.slice(1), VALUED)];
}

function isGo(subcommand: string): (call: Invocation) => boolean {
  return ({ program, args }) => program === 'go' && args[0] === subcommand;
}

function notCompiled(output: string): string | undefined {
  const error = NOT_COMPILED.exec(output)?.[1];
  return error && skipped(error);
}

function skipped(error: string): string {
  return `skipped a package that does not compile, which can hide other findings. Mend this first: ${oneLine(error)}`;
}

/** The text inside the events of `-json`, in which packages take turns. */
function fromEvents(lines: readonly string[]): readonly string[] {
  const byPackage = new Map<string, string>();
  for (const line of lines) {
    const event = line.startsWith('{"') && Event.safeParse(parseJson(line)).data;
    if (event) byPackage.set(event.Package, (byPackage.get(event.Package) ?? '') + event.Output);
  }
  return byPackage.size > 0 ? [...byPackage.values()].flatMap((text) => text.split('\n')) : lines;
}

function packagesIn(lines: readonly string[]): { packages: PackageRun[]; rest: string[] } {
  const packages: PackageRun[] = [];
  let rest: string[] = [];
  for (const line of lines) {
    const [, verdict, name = '', remark = ''] = PACKAGE.exec(line) ?? [];
    if (verdict) packages.push({ verdict, name, remark, lines: rest });
    if (verdict) rest = [];
    else rest.push(line);
  }
  return { packages, rest };
}

function failuresOf({ name, remark, lines }: PackageRun, all: readonly string[], places: Places): Failure[] {
  const folder = folderOf(name, places);
  if (/\[(?:build|setup) failed\]/.test(remark)) {
    const start = all.findIndex((line) => line.split(' ', 2).join(' ') === `# ${name}`);
    const text = all.slice(start + 1, start + 20).filter((line) => /^\S+\.go:\d/.test(line));
    return [{ path: folder, name: NOT_LOADED, text, broken: true }];
  }
  const texts = new Map<string, string[]>();
  let current = '';
  for (const line of lines) {
    const title = STARTED.exec(line)?.[1] ?? RESULT.exec(line)?.[2];
    if (title) current = title;
    else if (!/^(?:FAIL$|=== )/.test(line)) (texts.get(current) ?? texts.set(current, []).get(current))?.push(line);
  }
  const names = matchesOf(lines, RESULT).flatMap(([, status, test = '']) => (status === 'FAIL' ? test : []));
  const failures = withoutParents([...new Set(names)], (test) => test).map((test): Failure => {
    const text = texts.get(test) ?? [];
    const [, file, line] = matchesOf(text, LOGGED)[0] ?? [];
    return { path: file ? `${folder}/${file}` : folder, line: Number(line ?? 0), name: test, text };
  });
  // A panic or an exit ends the package's run, and the tests after it never start.
  const crash = lines.findIndex((line) => CRASH.test(line));
  if (crash < 0 && failures.length > 0) return failures;
  const text = crash < 0 ? lines.slice(-20) : lines.slice(crash);
  return [
    ...failures,
    { path: folder, line: 0, name: 'the package ends before all its tests have run', text, broken: true },
  ];
}

function folderOf(importPath: string, places: Places): string {
  const module = /^module\s+"?([^\s"]+)/m.exec(places.read('go.mod') ?? '')?.[1];
  return module && `${importPath}/`.startsWith(`${module}/`) ? `.${importPath.slice(module.length)}` : importPath;
}
