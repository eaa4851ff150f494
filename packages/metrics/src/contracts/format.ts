import type { Finding, InvalidReading } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import type { Invocation } from './command.js';
import type { Format } from './names.js';

/** Turns the paths that a tool prints into those of findings. */
export interface Places {
  /** `owner` names the workspace package that the path is likely to lie in. */
  locate(path: string, owner?: string): string;
  isFile(path: string): boolean;
  /** The text of a file in the repository. */
  read(path: string): string | undefined;
}

/** What a command printed for one package, with no colours and no prefixes. */
export interface Output {
  stdout: string;
  /** Of both streams. */
  lines: readonly string[];
  places: Places;
  /** The known tools that may have printed it. */
  calls: readonly Invocation[];
}

export interface Count {
  kind: 'count';
  findings: Finding[];
  /** The tool's own count. Without it, the value is the number of distinct findings. */
  total?: number;
  /** A finding that kept the tool from its later checks, as a compile error keeps it from its lints. */
  blocker?: Finding;
  /** Faults that each kept the tool from checking the rest of one file. */
  unchecked?: Finding[];
  /** The lines that it made nothing of, where no summary vouches for the count. None may look like a finding. */
  skipped?: string[];
  tests?: {
    passed: number;
    failed: number;
    passing?: string[];
    /** Files that the runner passed as a whole, because they reported no test. */
    silent?: string[];
  };
}

export type Parsed = Count | InvalidReading;

/** What speaks against a count: enough to void it, or only to tell the user. */
export type ReadingProblem = InvalidReading | { kind: 'notice'; text: string };

export interface OutputFormat {
  name: Format;
  /** `types` stands for TypeScript's. */
  subject: 'types' | 'tests' | 'lint' | 'other';
  /** With this, it is detected only where the command runs its tool or prints such a line, and ends on no number. */
  sign?: RegExp;
  /** A format that reads a part of the same output, and gives way to this one. */
  replaces?: Format;
  /** Undefined for output that shows no sign of this format. */
  parse(output: Output): Parsed | undefined | Promise<Parsed | undefined>;
  /** A message without what the tool words differently from run to run. Undefined if it holds nothing of the kind. */
  stableMessage?(message: string): string | undefined;
  /** For a format that prints something at zero too, so that silence means it did not run: what to tell the user. */
  ifSilent?: string;
  /** What to tell the user if it lists fewer findings than it counts. */
  ifCut?: string;
}

export function invalid(reason: string): InvalidReading {
  return { kind: 'invalid', reason };
}

export function notice(text: string): ReadingProblem {
  return { kind: 'notice', text };
}

/** For a fault such as a syntax error, after which a tool leaves other findings unreported. */
export function hiding(fault: string, { file, line, code, message }: Finding): InvalidReading {
  const place = file && `${file}${line > 0 ? `:${line}` : ''}:`;
  const shown = oneLine([place, code, message].filter(Boolean).join(' '), 400);
  return invalid(`${fault} can hide other findings, so the count would mean nothing. Mend this first: ${shown}`);
}

/** For a package whose findings are gone only because one that it imports no longer compiles. */
export function leftBehind(title: string, name: string): InvalidReading {
  return invalid(
    `${title} no longer checks ${name}, because a package that it needs does not compile, which can hide other findings. Mend this first.`,
  );
}

export function disagreement(tool: string, summary: number, listed: number): InvalidReading {
  return invalid(
    `The summary of ${tool} counts ${summary}, but its output lists ${listed}. ` +
      'Run it with its default reporter, and with nothing that filters its output.',
  );
}

export function cutShort(tool: string): InvalidReading {
  return invalid(
    `The output of ${tool} ends before its summary, so it crashed or was cut. Make the command run to its end.`,
  );
}

export function matchesOf(lines: readonly string[], pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (const line of lines) {
    const match = pattern.exec(line);
    if (match) matches.push(match);
  }
  return matches;
}

/** The sum of the numbers that a pattern's groups capture in each line. Undefined if no line matches. */
export function sumOf(lines: readonly string[], pattern: RegExp): number | undefined {
  const numbers = matchesOf(lines, pattern).flatMap((match) => match.slice(1));
  return numbers.length === 0 ? undefined : numbers.reduce((sum, number) => sum + Number(number), 0);
}

/** Adds a line to a finding's detail, which stays short enough for a prompt. */
export function addDetail(finding: Finding | undefined, line: string): void {
  if (!finding || (finding.detail?.length ?? 0) > 2000) return;
  const short = line.slice(0, 1000);
  finding.detail = finding.detail === undefined ? short : `${finding.detail}\n${short}`;
}

/** The first finding of each identity. */
export function distinct(findings: readonly Finding[], identify: (finding: Finding) => string): Finding[] {
  const seen = new Set<string>();
  return findings.filter((finding) => {
    const identity = identify(finding);
    return !seen.has(identity) && seen.add(identity);
  });
}
