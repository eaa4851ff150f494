import { oneLine } from '@ralph/core/base';
import type { Account, Unjudged } from '../account/account.js';
import { clock, duration, shareDone } from '../text/figures.js';
import { describeWait, progressBar } from '../text/lines.js';
import { section } from '../text/sections.js';
import type { Line } from '../text/terminal.js';
import { summarize } from './summary.js';

/** A task file as it is in the user's checkout. */
export interface PlanStatus {
  file: string;
  title: string | null;
  done: number;
  open: number;
  skipped: number;
  manual: number;
  total: number;
  next: string[];
  notes: string[];
  problem: string | null;
}

const BAR_WIDTH = 24;

export function describePlan(plan: PlanStatus): Line[] {
  const { file, title, done, total, next, notes, problem } = plan;
  const aside = (['skipped', 'manual'] as const).map((state) => (plan[state] ? `, ${plan[state]} ${state}` : ''));
  const items = (texts: string[]): Line[] => texts.map((text) => [oneLine(text)]);
  const lines: (Line | false)[] = [
    [
      ['bold', `Plan: ${oneLine(title ?? file)}`],
      ['dim', title ? `  ${file}` : ''],
    ],
    total > 0 && [...progressBar(done / total, BAR_WIDTH), `  ${done}/${total} done${aside.join('')}`],
    problem !== null && [['yellow', `${file} ${problem}`]],
  ];
  return [
    ...lines.filter((line) => line !== false),
    ...section('Next tasks', items(next)),
    ...section('Notes', items(notes)),
  ];
}

export function describeRun(account: Account, all: boolean, now = Date.now()): Line[] {
  const { start, value, status, unjudged } = account;
  const share = shareDone(start.value, value, start.target);
  const goal = oneLine(start.metrics.join(' + '), 80);
  return [
    [
      ['bold', `Run ${start.run}`],
      ['dim', `  ${goal}, started ${duration(now - account.began)} ago`],
    ],
    ...summarize(
      account,
      [
        [...progressBar(share, BAR_WIDTH), `  ${Math.floor(share * 100)}%`],
        ...(status === 'running' ? unjudged.map((attempt) => describeUnderWay(attempt, now)) : []),
      ],
      all,
    ),
  ];
}

function describeUnderWay({ iteration, agent, task, time, commit, wait }: Unjudged, now: number): Line {
  const doing = commit
    ? 'being judged'
    : wait && Date.parse(wait.until) > now
      ? describeWait(wait, now)
      : `${oneLine(agent, 40)}, for ${clock(now - Date.parse(time))}`;
  return [`  iteration ${iteration}: ${oneLine(task, 100)}`, ['dim', `  (${doing})`]];
}
