import { statSync } from 'node:fs';
import { normalize, resolve, sep } from 'node:path';
import type { Finding, Metric, MetricContext, Reading } from '@ralph/core';
import { isInside, LIMITS, MB, oneLine, plural, RalphError, readText, realPathFrom, some } from '@ralph/core/base';
import { defaultGuards } from '../../guards/index.js';
import { disarmPlan } from './disarm.js';
import { tasksGuard } from './guard.js';
import { type Plan, parentOf, parsePlan, type Task } from './plan.js';
import { UNPROVEN, verifier } from './proof.js';
import { reconcilePlan } from './reconcile.js';

export interface TasksOptions {
  /** Count only the tasks under this heading. */
  section?: string;
}

export function tasks(file: string, { section }: TasksOptions = {}): Metric {
  if (typeof file !== 'string' || !file.trim()) {
    throw new RalphError('invalid-option', 'Name the file that holds the tasks, such as plan.md.');
  }
  const path = normalize(file).replaceAll(sep, '/');
  return {
    name: `tasks in ${path}${section === undefined ? '' : ` (${section})`}`,
    inputs: [path],
    reconcile: reconcilePlan,
    disarm: disarmPlan,
    guards: [tasksGuard, ...defaultGuards()],
    measure: (context) => measure(spelledOnDisk(path, context.cwd), section, context),
  };
}

/** Windows and macOS open a file in any case, but an attempt's changes name it as git does. */
function spelledOnDisk(file: string, cwd: string): string {
  const real = realPathFrom(cwd, file);
  return real.toLowerCase() === file.toLowerCase() ? real : file;
}

async function measure(file: string, section: string | undefined, context: MetricContext): Promise<Reading> {
  const { cwd, root } = context;
  const invalid = (problem: string): Reading => ({ kind: 'invalid', reason: `${file} ${problem}` });
  const path = resolve(cwd, file);
  if (!isInside(root, path)) return invalid('must lie in the repository, and be named by a relative path.');
  const text = readText(path, LIMITS.planBytes);
  if (text === undefined) return invalid(whyUnread(path));
  const plan = await parsePlan(text, { path, section });
  if (plan.problem) return invalid(plan.problem);
  const commands = context.baseline?.taskFile?.commands ?? plan.allTasks.flatMap(({ verify }) => verify);
  const unproven = await unprovenTasks(plan, commands, context);
  const left = [...unproven.keys(), ...plan.open];
  return {
    kind: 'valid',
    value: left.length,
    findings: left.map((task) => findingOf(file, plan, task)),
    guidance: guidanceFor(file, plan),
    format: 'tasks',
    ordered: true,
    taskFile: { path: file, section, commands, hasVerify: left.some((task) => task.verify.length > 0) },
    notices: [...noticesOf(file, plan), ...some([...unproven.values()], 10)],
  };
}

/**
 * The ticked tasks whose verify command fails, each with a notice. Only the baseline tries them all: from then on the
 * guard refuses an attempt that breaks one, and can name it.
 */
async function unprovenTasks(
  { done }: Plan,
  commands: readonly string[],
  context: MetricContext,
): Promise<Map<Task, string>> {
  const { baseline } = context;
  const doubted = new Set(baseline?.findings?.flatMap(({ code, key }) => (code === UNPROVEN ? key : [])));
  const verify = verifier(context, commands);
  const unproven = new Map<Task, string>();
  for (const task of done.filter(({ key }) => !baseline || doubted.has(key))) {
    const failure = await verify(task);
    if (failure) unproven.set(task, `A ticked task counts as open. ${failure}`);
  }
  return unproven;
}

function whyUnread(path: string): string {
  try {
    if (!statSync(path).isFile()) return 'is not a file. Name the file that holds the tasks.';
  } catch {
    return 'does not exist. Create it, with a line such as `- [ ] text` for each task.';
  }
  return `is larger than the limit of ${LIMITS.planBytes / MB} MB for a plan. Split it.`;
}

function findingOf(file: string, { allTasks }: Plan, task: Task): Finding {
  const parent = parentOf(task, allTasks);
  const isTicked = task.state === 'done';
  const detail = [
    task.body,
    parent && `Part of: ${oneLine(parent.text)}`,
    task.heading && `Under the heading: ${oneLine(task.heading)}`,
    ...task.verify.map((command) => `This command must pass: ${command}`),
    isTicked && 'It is ticked already, but that fails now. Mend what it tests, and leave the tick as it is.',
  ]
    .filter(Boolean)
    .join('\n');
  return {
    file,
    line: task.line,
    code: isTicked ? UNPROVEN : 'task',
    message: task.text,
    key: task.key,
    waits: task.hasOpenChild,
    ...(detail && { detail }),
  };
}

function guidanceFor(file: string, { guidance }: Plan): string {
  return [
    `Read ${file}, then do the one task that you are given, completely, and no other.`,
    'If it has a verify command, run that and make it pass. Those of finished tasks must go on passing.',
    ...guidance(file),
    'Change nothing else in that file. A tick without the work, or a task that is deleted, reworded, skipped or added, rejects the whole attempt.',
  ].join('\n');
}

function noticesOf(file: string, { tasks, open }: Plan): string[] {
  const notice = (which: readonly Task[], what: string): string[] => {
    const list = which.map(({ line, text }) => `${file}:${line}: ${oneLine(text, 100)}`);
    return list.length > 0 ? [`${plural(list.length, 'task')} ${what}:\n  ${some(list, 10).join('\n  ')}`] : [];
  };
  const skipped = tasks.filter(({ state }) => state === 'skipped');
  const manual = tasks.filter(({ state }) => state === 'manual');
  const optional = tasks.filter(({ state }) => state === 'optional');
  const unverified = open.filter(({ verifiesInProse }) => verifiesInProse);
  return [
    ...notice(skipped, 'skipped, and not counted'),
    ...notice(optional, 'optional, and not counted'),
    ...notice(manual, 'marked (manual), left to you and not counted'),
    ...notice(unverified, 'with a `verify:` that Ralph will not run, since no command in backticks follows it'),
  ];
}
