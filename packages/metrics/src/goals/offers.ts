// What `ralph goals` makes of its readings.
import { posix } from 'node:path';
import type { Finding } from '@ralph/core';
import { groupBy, isInDependency } from '@ralph/core/internal';
import { type Checker, toolsRunBy } from './commands.js';
import { folded } from './each-package.js';

/** What was read for one goal. `metrics` is empty for a built-in one, whose subject is `hidden`. */
export type Survey = { name: string; subject: Checker['subject'] | 'hidden' | 'strict'; metrics: string[] } & Count;
export type Count = Counted | Unread;
type Counted = { kind: 'counted'; value: number; findings: readonly Finding[] };
type Unread = { kind: 'unread'; reason: string; output: string | undefined };

/** Something that a repository could bring to zero. */
export interface GoalOffer extends Pick<Survey, 'name' | 'subject'> {
  value: number;
  /** The flags of `ralph converge` that start it. */
  flags: string[];
  /** The tool would report more, were it not for suppressions or `any`. */
  hasHiddenDebt: boolean;
}

/** The findings that this goal alone has, outside dependencies. `known` are there without it. */
export function ownCount({ value, findings }: Counted, known: readonly Finding[] = []): number {
  const place = ({ file, line, column, code }: Finding): string => JSON.stringify([file, line, column, code]);
  const places = new Set(known.map(place));
  return value - findings.filter((finding) => isInDependency(finding.file) || places.has(place(finding))).length;
}

/** `values` holds each goal's own count, by its survey. */
export function offersOf(values: ReadonlyMap<Survey & Counted, number>, cwd: string): GoalOffer[] {
  const surveys = [...values.keys()];
  const each = (flag: string, lines: readonly string[]): string[] => folded(lines, cwd).flatMap((line) => [flag, line]);
  const passing = surveys.filter(({ subject, value }) => subject === 'tests' && value === 0);
  const hidden = (goal: string): readonly Finding[] =>
    surveys.find(({ name, subject }) => subject === 'hidden' && name === goal)?.findings ?? [];

  return [...values].flatMap(([survey, value]): GoalOffer[] => {
    const { name, subject, metrics, findings } = survey;
    const checks = each(
      '--check',
      passing.flatMap((it) => (it === survey ? [] : it.metrics)),
    );
    const goal = subject === 'hidden' ? ['--goal', name] : each('--metric', metrics);
    // No glob of `--only` reaches into node_modules.
    const only = findings.some(({ file }) => isInDependency(file)) ? ['--only', '**'] : [];
    const hasHiddenDebt =
      (subject === 'types' && hidden('any').length > 0) || silences(hidden('suppressions'), metrics, cwd);
    return [
      { name, subject, value, flags: [...goal, ...only, ...checks], hasHiddenDebt },
      ...listOffers(findings).map((list) => ({
        ...list,
        subject,
        flags: [...goal, '--only', list.name, ...checks],
        hasHiddenDebt: false,
      })),
    ];
  });
}

/** A bare name matches at any depth, so one offer serves for the lists of all packages. */
function listOffers(findings: readonly Finding[]): Pick<GoalOffer, 'name' | 'value'>[] {
  const lists = groupBy(findings, ({ listedIn = '' }) => posix.basename(listedIn));
  return [...lists].flatMap(([name, entries]) => (name ? { name, value: entries.length } : []));
}

/** Whether one of these suppressions keeps a finding from a tool that the commands run. */
function silences(found: readonly Finding[], commands: readonly string[], cwd: string): boolean {
  return [...new Set(toolsRunBy(commands, cwd))].some(({ suppressions = [], obeys, bulkSuppressions }) => {
    const obeyed = obeys ?? suppressions.map(({ tool }) => tool);
    return found.some(({ code, listedIn }) =>
      listedIn ? posix.basename(listedIn) === bulkSuppressions?.file : obeyed.includes(code),
    );
  });
}
