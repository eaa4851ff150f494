import { plural } from '@ralph/core/base';
import { clean as cleanRepository, openRepository } from '@ralph/core/internal';
import type { Flags } from '../config/options.js';
import { print } from '../text/terminal.js';

export async function clean({ all }: Flags): Promise<number> {
  const { clones, attempts, runs, live, notes } = await cleanRepository(await openRepository(process.cwd()), {
    all: all === true,
  });
  print(
    `Removed ${plural(clones, 'set')} of clones, ${plural(attempts, 'attempt')} and ${plural(runs, 'journal')}. Result branches stay.`,
  );
  for (const note of notes) print(note);
  if (live.length > 0) print(`Left alone what is still running: ${live.join(', ')}`);
  return 0;
}
