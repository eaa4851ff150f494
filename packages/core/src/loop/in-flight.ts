import { join } from 'node:path';
import * as z from 'zod';
import { listFolder, readText, remove, writeWhole } from '../base/files.js';
import type { RunContext } from '../context/run-context.js';
import { formatStored, parseStored } from '../journal/stored.js';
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

export async function saveAttempt(context: RunContext, clone: Clone, { ref, start }: Flight): Promise<Saved> {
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
export async function recoverAttempts(context: RunContext): Promise<{ memories: string[] }> {
  const { repository } = context;
  const memories: string[] = [];
  for (const name of listFolder(context.folder)) {
    const path = flightPath(join(context.folder, name));
    const flight = parseStored(readText(path), flightSchema, path);
    if (!flight) continue;
    const clone = context.clone(name);
    memories.push(readText(join(clone.scratch, 'memory.md')) ?? '');
    remove(join(repository.commonDir, `${flight.ref}.lock`));
    // A power cut may have torn the index, and a repository that was cloned anew may lack the commit.
    const commit = (await resolveCommit(repository, flight.start.commit)) ?? (await headCommit(repository));
    const start = { commit, tree: await treeOf(repository, commit) };
    await clone.files.compareWith(start.tree);
    const { revision } = await saveAttempt(context, clone, { ...flight, start });
    if (revision)
      context.logger.inform(`An earlier run was cut short. What its agent had edited is saved as ${flight.ref}.`);
  }
  return { memories };
}
