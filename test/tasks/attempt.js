import { expect } from 'vitest';
import { tasksGuard } from '../../packages/metrics/src/metrics/tasks/guard.ts';
import { tasks } from '../../packages/metrics/src/metrics/tasks/tasks.ts';
import { contextFor, temporaryFolder, writeFiles } from '../support/folder.js';
import { changeOf } from '../support/hunks.js';

/** What the guard says to an attempt that was given the first open task. */
export async function objectionTo(
  edit,
  { plan, path = 'plan.md', files = { 'cart.js': 'new' }, section, checks = [] },
) {
  const start = { [path]: plan, 'old.js': '// old\n' };
  const context = contextFor(temporaryFolder(start));
  const metric = tasks(`./${path}`, { section });
  const before = await metric.measure(context);
  const edited = { ...files, [path]: edit(plan) };
  writeFiles(context.cwd, edited);
  const after = await metric.measure({ ...context, baseline: before });
  expect(after.kind, after.reason).toBe('valid');
  const changes = Object.entries(edited).map(([path, after]) => changeOf({ path, before: start[path], after }));
  const readings = [{ metric: metric.name, before, after }];
  const { objections, warnings } = await tasksGuard.inspect({
    ...context,
    changes,
    readings,
    checks,
    batch: before.findings.slice(0, 1),
  });
  expect(objections.filter(({ file }) => file !== '')).toEqual([]);
  return [...objections.map(({ reason }) => reason), ...warnings.map((warning) => `warning: ${warning}`)].join('\n');
}
