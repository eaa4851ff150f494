import { statSync } from 'node:fs';
import { normalize, resolve, sep } from 'node:path';
import type { Finding, Metric, MetricContext, Reading } from '@ralph/core';
import { excerpt, isInside, LIMITS, MB, oneLine, plural, RalphError, readText, some } from '@ralph/core/base';
import { defaultGuards } from '../../guards/index.js';
import { tasksGuard } from './guard.js';
import { type Plan, parsePlan, type Task } from './plan.js';
import { reconcilePlan } from './reconcile.js';

export interface TasksOptions {
  /** Count only the tasks under this heading. */
  section?: string;
}

export function tasks(file: string, { section }: TasksOptions = {}): Metric {
  if (typeof file !== 'string' || !file.trim()) {
    throw new RalphError('invalid-option', 'Name the Markdown file that holds the tasks, such as plan.md.');
  }
  const path = normalize(file).replaceAll(sep, '/');
  return {
    name: `tasks in ${path}${section === undefined ? '' : ` (${section})`}`,
    inputs: [path],
    reconcile: reconcilePlan,
    guards: [tasksGuard, ...defaultGuards()],
    measure: (context) => measure(path, section, context),
  };
}

async function measure(file: string, section: string | undefined, { cwd, root }: MetricContext): Promise<Reading> {
  const invalid = (problem: string): Reading => ({ kind: 'invalid', reason: `${file} ${problem}` });
  const path = resolve(cwd, file);
  if (!isInside(root, path)) return invalid('must lie in the repository, and be named by a relative path.');
  const text = readText(path, LIMITS.planBytes);
  if (text === undefined) return invalid(whyUnread(path));
  const plan = await parsePlan(text, section);
  if (plan.problem) return invalid(plan.problem);
  return {
    kind: 'valid',
    value: plan.open.length,
    findings: plan.open.map((task) => findingOf(file, plan, task)),
    guidance: guidanceFor(file),
    format: 'tasks',
    ordered: true,
    taskFile: { path: file, section, hasVerify: plan.open.some((task) => task.verify.length > 0) },
    notices: noticesOf(file, plan),
  };
}

function whyUnread(path: string): string {
  try {
    if (!statSync(path).isFile()) return 'is not a file. Name the Markdown file that holds the tasks.';
  } catch {
    return 'does not exist. Create it, with a line such as `- [ ] text` for each task.';
  }
  return `is larger than the limit of ${LIMITS.planBytes / MB} MB for a plan. Split it.`;
}

function findingOf(file: string, { lines, allTasks }: Plan, task: Task): Finding {
  const parent = task.parent === undefined ? undefined : allTasks[task.parent];
  const detail = [
    excerpt(lines.slice(task.line, Math.min(task.lastLine, task.line + 200)).join('\n')),
    parent && `Part of: ${oneLine(parent.text)}`,
    task.heading && `Under the heading: ${oneLine(task.heading)}`,
    ...task.verify.map((command) => `This command must pass: ${command}`),
  ]
    .filter(Boolean)
    .join('\n');
  return {
    file,
    line: task.line,
    code: 'task',
    message: task.text,
    key: task.key,
    waits: task.hasOpenChild,
    ...(detail && { detail }),
  };
}

function guidanceFor(file: string): string {
  return [
    `Read ${file}, then do the one task that you are given, completely, and no other.`,
    'If it has a verify command, run that and make it pass.',
    `Then tick its box in ${file}: \`[x]\`. If that finishes the task that it is part of, tick that one too.`,
    'You may add notes for later tasks, on lines of their own and without boxes, best under "## Notes".',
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
  const unverified = open.filter(({ verifiesInProse }) => verifiesInProse);
  return [
    ...notice(skipped, 'skipped, and not counted'),
    ...notice(manual, 'marked (manual), left to you and not counted'),
    ...notice(unverified, 'with a `verify:` that Ralph will not run, since no command in backticks follows it'),
  ];
}
