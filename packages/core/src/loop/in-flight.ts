import { join } from 'node:path';
import * as z from 'zod';
import { listFolder, readText, remove, writeWhole } from '../base/files.js';
import type { Logger, RunContext } from '../context/run-context.js';
import { formatStored, parseIfWhole } from '../journal/stored.js';
import type { Clone } from '../workspace/clone.js';
import type { Revision } from '../workspace/commits.js';
import { headCommit, resolveCommit, treeOf } from '../workspace/repository.js';

const flightSchema = z.object({
  ref: z.string().startsWith('refs/ralph/'),
  start: z.object({ commit: z.string(), tree: z.string() }),
});

/** Where an attempt belongs, and what it started from. */
export type Flight = z.infer<typeof flightSchema>;

export interface Saved {
  /** Undefined if nothing was edited. */
  revision: Revision | undefined;
  /** Set if the attempt is too large to be judged. */
  excess: string | undefined;
}

export function flightPath(home: string): string {
  return join(home, 'in-flight.json');
}

/** From now until `saveAttempt`, the clone holds work that exists nowhere else, and a later run will know. */
export function beginAttempt({ home }: Clone, { ref, start: { commit, tree } }: Flight): void {
  writeWhole(flightPath(home), formatStored({ ref, start: { commit, tree } }));
}

/** What it takes to save an attempt. `clean` has no run, and so no more than this. */
type Saver = Pick<RunContext, 'repository' | 'committer' | 'folder' | 'clone' | 'distrust'> & {
  logger: Pick<Logger, 'inform'>;
};

export async function saveAttempt(context: Saver, clone: Clone, { ref, start }: Flight): Promise<Saved> {
  const { tree, excess } = await clone.snapshot();
  const revision =
    tree === start.tree ? undefined : await context.committer.unsigned(tree, [start.commit], 'ralph: attempt\n');
  if (revision) await context.repository.git.text(['update-ref', ref, revision.commit]);
  await clone.saveOwnRefs(`${ref}-own`);
  context.distrust(clone);
  remove(flightPath(clone.home));
  return { revision, excess };
}

/** Saves what a dead run left in its clones. It is never judged: it may be half written. */
export async function recoverAttempts(context: Saver): Promise<{ memories: string[]; refs: string[] }> {
  const { repository } = context;
  const memories: string[] = [];
  const refs: string[] = [];
  for (const name of listFolder(context.folder)) {
    const path = flightPath(join(context.folder, name));
    const text = readText(path);
    if (text === undefined) continue;
    // A damaged note still says that the clone holds unsaved work.
    const flight = parseIfWhole(text, flightSchema, path) ?? {
      ref: `refs/ralph/attempts/recovered/${Date.now()}-${name}`,
      start: { commit: 'HEAD' },
    };
    const clone = context.clone(name);
    memories.push(readText(join(clone.scratch, 'memory.md')) ?? '');
    remove(join(repository.commonDir, `${flight.ref}.lock`));
    // A power cut may have torn the index, and a repository that was cloned anew may lack the commit.
    const commit = (await resolveCommit(repository, flight.start.commit)) ?? (await headCommit(repository));
    const start = { commit, tree: await treeOf(repository, commit) };
    await clone.files.compareWith(start.tree);
    const { revision } = await saveAttempt(context, clone, { ref: flight.ref, start });
    if (!revision) continue;
    refs.push(flight.ref);
    context.logger.inform(`An earlier run was cut short. What its agent had edited is saved as ${flight.ref}.`);
  }
  return { memories, refs };
}
