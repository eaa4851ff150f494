import { dirname } from 'node:path';
import type { Finding } from '@ralph/core';
import { isInside, parseJson } from '@ralph/core/base';
import { outputOf } from '@ralph/core/internal';
import * as z from 'zod';
import type { CommandStep, Invocation } from '../contracts/command.js';
import {
  addDetail,
  cutShort,
  hiding,
  invalid,
  leftBehind,
  matchesOf,
  type OutputFormat,
  type Places,
  type ReadingProblem,
} from '../contracts/format.js';
import { RULES, syntax } from '../contracts/suppression.js';
import type { Measured, Tool } from '../contracts/tool.js';
import { countsIn, countTests, type Failure, toFinding } from '../formats/test-failures.js';
import { splitAtDashes, valuesOf } from '../shell/arguments.js';
import { fromAbove } from '../shell/places.js';

/** With `--message-format short` the position stands before the heading, otherwise in an arrow below it. */
const HEADING = /^(?:([^:]+\.rs):(\d+):(\d+): )?(warning|error)(?:\[(E\d+)\])?: (.*)$/;
const ARROW = /^ *--> (.+):(\d+):(\d+)$/;
const CLIPPY_RULE = /rust-clippy\/\S{1,40}\/index\.html#(\w+)$/;
/** Only the first finding of each lint says so. */
const LINT_NOTE =
  /^ *= note: .{0,200}(?:on by default|implied by|requested on the command line)|^note: the lint level is/;
const SYNTAX =
  /^(?:expected |unexpected (?!`cfg`)|unknown start|unterminated|mismatched closing|this file contains an)/;
const CLOSING = /^(?:could not compile|aborting due to)/;
const Message = z.object({ message: z.object({ rendered: z.string() }) });
const NOT_BUILT = /^error: could not compile `([^`]+)` \((?:lib|build script)\)/gm;
const Workspace = z.object({
  packages: z.array(
    z.object({
      name: z.string(),
      manifest_path: z.string(),
      dependencies: z.array(z.object({ name: z.string(), kind: z.string().nullable() })),
    }),
  ),
});

const RESULT = /^test result: \w+\. (.*)$/;
const PASSED = /^test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\. ok$/;
const PANIC = /(?:panicked|did not panic as expected) at (?:'.*', )?([^:']+\.rs):(\d+):\d+/;

/** What rustc and clippy report, in the default, short and JSON formats. */
const diagnostics: OutputFormat = {
  name: 'cargo',
  subject: 'lint',
  sign: /^ *--> .*\.rs:\d|^[^:]+\.rs:\d+:\d+: (?:warning|error)|^\{"reason":"compiler-message"/,
  parse({ lines: printed, places }) {
    const lines = printed.flatMap((line) =>
      line.startsWith('{"reason":')
        ? (Message.safeParse(parseJson(line)).data?.message.rendered.split('\n') ?? [])
        : line,
    );
    const all = diagnosticsIn(lines, places);
    const findings = all.map(({ finding }) => finding).filter(({ file }) => file);
    const errors = all.flatMap(({ finding, isError }) => (isError && !CLOSING.test(finding.message) ? finding : []));
    if (findings.length === 0)
      return lines.some((line) => /^ +Finished /.test(line)) ? { kind: 'count', findings } : undefined;
    const fatal = errors.find(({ file, code, message }) => !file || (!code && SYNTAX.test(message)));
    if (fatal) return hiding(fatal.file ? 'A syntax error' : 'An error of the build', fatal);
    // A lint that is denied reads as an error too, but hides no other finding in its crate.
    const hasLints = lines.some((line) => LINT_NOTE.test(line));
    return { kind: 'count', findings, blocker: errors.find(({ code }) => code.startsWith('E') || !(code || hasLints)) };
  },
};

/** The standard test harness, for unit, integration and documentation tests. */
const tests: OutputFormat = {
  name: 'cargo-test',
  subject: 'tests',
  sign: /^test result: /,
  parse({ lines, places }) {
    const started = matchesOf(lines, /^running \d+ tests?$/).length;
    const results = matchesOf(lines, RESULT).map(([, counts = '']) => counts);
    if (started === 0) return undefined;
    if (results.length < started) return cutShort('a test program');
    const { passed, failed } = countsIn(...results);
    const passing = matchesOf(lines, PASSED).map(([, name = '']) => withoutLine(name));
    const findings = failuresIn(lines, places).map((failure) => toFinding(failure, places));
    return countTests('cargo test', findings, { passed, failed, ...(passing.length === passed && { passing }) });
  },
};

export const cargoCheck: Tool = {
  runs: (call) => /^(?:check|c|build|b)$/.test(subcommandOf(call)),
  format: diagnostics,
  readsOnly: true,
  // It starts no other crate once one has failed.
  cap: {
    isHit: ({ args }, _count, { exitCode }) => exitCode !== 0 && !args.includes('--keep-going'),
    lift: ({ args }) => withFlags(args, ['--keep-going']),
  },
  problems: skippedCrates,
  configFiles: /^(?:cargo\.toml|clippy\.toml|rust-toolchain(?:\.toml)?)$/i,
  suppressions: [
    syntax('rust', 'file', `^#!\\[(?:cfg_attr\\(.{1,200},\\s?)?(?:allow|expect)${RULES.inParentheses}`, {
      inCode: true,
    }),
    syntax('rust', 'next', `^#\\[(?:cfg_attr\\(.{1,200},\\s?)?(?:allow|expect)(?=\\()${RULES.inParentheses}`, {
      inCode: true,
    }),
  ],
};

export const cargoClippy: Tool = {
  runs: (call) => subcommandOf(call) === 'clippy',
  format: diagnostics,
  readsOnly: true,
  // A denied lint fails its crate, and the crates that depend on it go unchecked.
  cap: {
    isHit: (_call, _count, { exitCode }) => exitCode !== 0,
    lift: ({ args }) => withFlags(args, ['--keep-going'], ['--cap-lints=warn']),
  },
  problems: (_calls, { count: { blocker } }) => (blocker ? [hiding('Code that does not compile', blocker)] : []),
  fix: ({ args }) => withFlags(args, ['--fix', '--allow-dirty']),
  usual: { command: 'cargo clippy', chosenBy: /^Cargo\.toml$/ },
};

export const cargoTest: Tool = {
  runs: (call) => /^(?:test|t)$/.test(subcommandOf(call)),
  format: tests,
  // It runs no further test program once one has failed.
  cap: {
    isHit: ({ args }, _count, { exitCode }) => exitCode !== 0 && !args.includes('--no-fail-fast'),
    lift: ({ args }) => withFlags(args, ['--no-fail-fast']),
  },
  problems: (_calls, { run, format, checkers }) =>
    format === 'cargo' && checkers.length === 1 && run.result.exitCode !== 0
      ? [
          invalid(
            `${run.title} ran no test, because the code does not compile. Mend that first, or measure \`cargo check --tests\`.`,
          ),
        ]
      : [],
  usual: { command: 'cargo test', chosenBy: /^Cargo\.toml$/ },
};

/** Cargo skips the crates that depend on one with errors, so a new error upstream can lower the count. */
async function skippedCrates(
  [call]: readonly CommandStep[],
  { run, cleared, probe }: Measured,
): Promise<ReadingProblem[]> {
  if (!call || run.result.exitCode === 0 || cleared.length === 0) return [];
  const whole = call.args.includes('--keep-going')
    ? run.result
    : await probe(call, withFlags(call.args, ['--keep-going']));
  const failed = [...outputOf(whole).matchAll(NOT_BUILT)].map(([, name]) => name);
  const manifests = valuesOf(call.args, '--manifest-path').map((path) => `--manifest-path=${path}`);
  const { stdout } = await probe(call, ['metadata', '--no-deps', '--format-version=1', ...manifests]);
  const crates = Workspace.safeParse(parseJson(stdout)).data?.packages ?? [];
  const skipped = new Set<string>();
  const skipUsersOf = (needed: string | undefined): void => {
    for (const { name, dependencies } of crates) {
      if (skipped.has(name) || !dependencies.some((it) => it.name === needed && it.kind !== 'dev')) continue;
      skipped.add(name);
      skipUsersOf(name);
    }
  };
  for (const name of failed) skipUsersOf(name);
  // A workspace's root may be a crate too, so a file belongs to the nearest manifest.
  const nearestFirst = crates.toSorted((a, b) => b.manifest_path.length - a.manifest_path.length);
  const owners = cleared.map(
    (file) => nearestFirst.find(({ manifest_path }) => isInside(dirname(manifest_path), file))?.name ?? '',
  );
  const name = owners.find((owner) => skipped.has(owner));
  return name ? [leftBehind(run.title, name)] : [];
}

function subcommandOf({ program, args }: Invocation): string {
  return (program === 'cargo' && args.find((arg) => !/^[-+]/.test(arg))) || '';
}

/** What follows `--` goes to the compiler or to the tests. */
function withFlags(args: readonly string[], forCargo: readonly string[], passedOn: readonly string[] = []): string[] {
  const [own, rest] = splitAtDashes(args);
  const after = [...rest, ...passedOn.filter((flag) => !rest.includes(flag))];
  return [...own, ...forCargo.filter((flag) => !own.includes(flag)), ...(after.length > 0 ? ['--', ...after] : [])];
}

function diagnosticsIn(lines: readonly string[], places: Places): { finding: Finding; isError: boolean }[] {
  const all: { finding: Finding; isError: boolean }[] = [];
  const place = (path = '', line = '0', column = '0'): Pick<Finding, 'file' | 'line' | 'column'> => ({
    file: places.locate(fromAbove(path, places)),
    line: Number(line),
    column: Number(column),
  });
  let open: Finding | undefined;
  for (const text of lines) {
    const [, path, line, column, level, code = '', message = ''] = HEADING.exec(text) ?? [];
    const arrow = open?.file === '' && ARROW.exec(text);
    const rule = CLIPPY_RULE.exec(text)?.[1];
    if (level) {
      open = { ...place(path, line, column), code, message };
      all.push({ finding: open, isError: level === 'error' });
    } else if (text === '') open = undefined;
    else if (open && arrow) Object.assign(open, place(...arrow.slice(1)));
    else if (open && rule) open.code = `clippy::${rule}`;
    else if (open?.file) addDetail(open, text);
  }
  return all;
}

/** Each test program prints what its failed tests wrote, and then their names. */
function failuresIn(lines: readonly string[], places: Places): Failure[] {
  const failures: Failure[] = [];
  const texts = new Map<string, string[]>();
  let text: string[] = [];
  for (const line of lines) {
    const name = /^---- (.+) stdout ----$/.exec(line)?.[1];
    if (RESULT.test(line) && line.includes('FAILED')) {
      for (const each of text.filter((row) => row.startsWith('    ')).map((row) => row.trim()))
        failures.push(failureOf(each, texts.get(each) ?? [], places));
    }
    if (name || line === 'failures:' || RESULT.test(line)) text = [];
    else text.push(line);
    if (name) texts.set(name, text);
  }
  return failures;
}

function failureOf(name: string, printed: readonly string[], places: Places): Failure {
  const text = printed.filter((line) => !/^ +\d+: |^ +at \/rustc\//.test(line));
  const [, written = '', line = '0'] = /^(.+\.\w+) - .*\(line (\d+)\)/.exec(name) ?? matchesOf(text, PANIC)[0] ?? [];
  const path = fromAbove(written, places);
  // A panic inside a dependency is still a failure of this project's test.
  const isOwn = places.read(path) !== undefined;
  return { path: isOwn ? path : '', line: isOwn ? Number(line) : 0, name: withoutLine(name), text };
}

/** A documentation test is named by its line, which moves. */
function withoutLine(name: string): string {
  return name.replace(/ \(line \d+\).*/, '');
}
