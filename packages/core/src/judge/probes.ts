import { some } from '../base/text.js';
import { widened } from '../goal/focus.js';
import { type GuardContext, UNMEASURED } from '../goal/guard.js';
import type { Measured } from '../goal/measurement.js';
import type { Reading } from '../goal/metric.js';
import { succeeded } from '../process/command.js';
import type { Revision } from '../workspace/commits.js';
import { apply, type Content, type Difference, storeFiles, undo } from '../workspace/trees.js';
import type { Bench } from './bench.js';
import { runChecks } from './checks.js';
import type { Subject } from './inspect.js';

/** How a guard measures variants of an attempt. */
type Probes = Pick<GuardContext, 'measureWithout' | 'measureWith' | 'failingWith'>;

/** A judge that measures nowhere refuses each probe, and names the files that the guard is in doubt about. */
export const NO_PROBES: Probes = {
  measureWithout: (changes) => refuse(changes.map(({ path }) => path)),
  measureWith: (files) => refuse([...files.keys()]),
  failingWith: (files) => refuse([...files.keys()]),
};

function refuse(paths: readonly string[]): Promise<never> {
  return Promise.reject(new Error(`${UNMEASURED} ${some(paths, 3).join(', ')} hide anything.`));
}

export function probesOf(bench: Bench, { tip, attempt, changes }: Subject): Probes {
  const { context, site, meter } = bench;
  const { settings, repository, committer } = context;
  const readingsOf = (measured: Measured): Reading[] =>
    measured.kind === 'valid' ? measured.readings.map(widened) : settings.metric.map(() => measured);
  const probe = async (texts: ReadonlyMap<string, string | undefined>): Promise<Revision> => {
    const undone: Difference[] = [];
    const written: Content[] = [];
    for (const { path, difference } of changes) {
      const { before, after } = difference;
      const bytes = texts.get(path);
      if (after && bytes !== undefined) written.push({ ...after, bytes });
      else if (texts.has(path)) undone.push({ before: after, after: before });
    }
    const edits = [...undone, ...(await storeFiles(repository, written))];
    return committer.unsigned(await apply(repository, attempt.tree, edits), [tip.commit], 'ralph: probe\n');
  };
  return {
    async measureWithout(unwanted, options) {
      const paths = new Set(unwanted.map(({ path }) => path));
      const differences = changes.flatMap(({ path, difference }) => (paths.has(path) ? difference : []));
      const tree = await undo(repository, attempt.tree, differences);
      const revision =
        tree === tip.tree ? tip : await committer.unsigned(tree, [tip.commit], 'ralph: under the originals\n');
      const measured = tree === tip.tree ? tip.measurement : await meter.measure(revision);
      const checks = options?.checks ? (await runChecks(bench, revision, tip)).checks : [];
      await site.checkOut(attempt);
      return { readings: readingsOf(measured), failedCheck: checks.find(({ passed }) => !passed)?.command };
    },
    async measureWith(texts) {
      const measured = await meter.measure(await probe(texts));
      await site.checkOut(attempt);
      return readingsOf(measured);
    },
    async failingWith(texts, commands) {
      await site.checkOut(await probe(texts));
      const failing: string[] = [];
      for (const command of commands) if (!succeeded(await site.tools('tail').run(command))) failing.push(command);
      await site.checkOut(attempt);
      return failing;
    },
  };
}
