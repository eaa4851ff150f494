import { oneLine, plural } from '@ralph/core/base';
import { clock, cost, shareDone, sparkline, spending } from '../text/figures.js';
import { describeWait, progressBar } from '../text/lines.js';
import type { Line } from '../text/terminal.js';
import type { Estimate, Progress, WorkerState } from './progress.js';

export interface FrameContext {
  now: number;
  /** When the command was given. */
  began: number;
  columns: number;
  /** The most lines that the frame may have. */
  rows: number;
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
export const TICK_MS = 100;

/** The live part of the terminal. Lines may be longer than the window: what matters most is on their left. */
export function frame(progress: Progress, context: FrameContext): Line[] {
  const { now, began, rows } = context;
  const note: Line[] = progress.note ? [[spinner(now), ` ${oneLine(progress.note)}`]] : [];
  if (!progress.start) return note.map((line) => [...line, ['dim', `  ${clock(now - began)}`]]);
  const head = [gauge(progress, context), ...totals(progress, context), ...note];
  return [...head, ...workers(progress, context, rows - head.length)].slice(0, rows);
}

function gauge({ start, values }: Progress, { columns }: FrameContext): Line {
  const [first = 0, value = 0, target = 0] = [values[0], values.at(-1), start?.target];
  const share = shareDone(first, value, target);
  const rest = `${target === 0 ? ' left' : `, target ${target}`}  ${Math.floor(share * 100)}%  `;
  const room = Math.max(columns - `${first} → ${value}${rest}`.length - 3, 0);
  const barWidth = Math.min(Math.ceil(room / 2), 30);
  const spark = values.length > 1 ? sparkline(values, target, Math.min(room - barWidth, 40)) : '';
  return [...progressBar(share, barWidth), `  ${first} → `, ['bold', String(value)], rest, ['cyan', spark]];
}

/** The estimate moves to a line of its own in a narrow window. */
function totals(progress: Progress, { now, began, columns }: FrameContext): Line[] {
  const { start, spent, modelIterations } = progress;
  // Iterations of codefix do not count toward the limit, so this may be below the last iteration's number.
  const unit = progress.values.length - 1 > modelIterations ? 'model iterations' : 'iterations';
  const used = modelIterations > 0 && start ? [`${modelIterations}/${start.maxIterations} ${unit}`] : [];
  const past = [`${clock(now - began)} so far`, ...used, ...(spent ? spending(spent) : [])].join(' · ');
  const estimate = progress.estimate();
  const both = estimate ? [past, describeEstimate(estimate)] : [past];
  return (both.join(' · ').length < columns ? [both.join(' · ')] : both).map((text) => [['dim', text]]);
}

function describeEstimate(estimate: Estimate): string {
  const unit = estimate.ms < 90_000 ? 1000 : 60_000;
  const time = clock(Math.max(Math.round(estimate.ms / unit), 1) * unit);
  const amounts = [time, cost(estimate)].filter(Boolean).join(' and ');
  return `about ${amounts} to go${estimate.exceedsLimit ? ', beyond --max-iterations' : ''}`;
}

/** Two lines for each while there is room, then one, and then only the first few. */
function workers(progress: Progress, context: FrameContext, rows: number): Line[] {
  const all = [...progress.work.values()].sort((a, b) => a.attempt.worker - b.attempt.worker);
  if (all.length * 2 <= rows)
    return all.flatMap((work) => [title(work, context, 200), ['     ', ...action(work, context)]]);
  const shown = all.length <= rows ? all : all.slice(0, Math.max(rows - 1, 0));
  const lines = shown.map((work) => [
    ...title(work, context, Math.ceil(context.columns / 3)),
    '  ',
    ...action(work, context),
  ]);
  return shown === all ? lines : [...lines, [['dim', `… and ${plural(all.length - shown.length, 'more worker')}`]]];
}

function title({ attempt }: WorkerState, { now, columns }: FrameContext, taskLength: number): Line {
  const { iteration, agent, task, time } = attempt;
  return [
    spinner(now),
    ` ${String(iteration).padEnd(2)} `,
    ['bold', oneLine(agent, Math.min(Math.ceil(columns / 5), 24))],
    ['dim', ` ${clock(now - Date.parse(time)).padStart(3)}`],
    `  ${oneLine(task, taskLength)}`,
  ];
}

function action({ wait, action: text }: WorkerState, { now }: FrameContext): Line {
  return [wait && Date.parse(wait.until) > now ? ['yellow', describeWait(wait, now)] : ['dim', oneLine(text)]];
}

function spinner(now: number): Line[number] {
  return ['cyan', SPINNER[Math.floor(now / TICK_MS) % SPINNER.length] ?? ''];
}
