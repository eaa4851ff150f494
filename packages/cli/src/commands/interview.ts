import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { plural } from '@ralph/core/base';
import { badInput } from '../base/errors.js';
import { loadConfig } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { readPlan } from '../plans/files.js';
import { hasProse, PLAN_FILES } from '../plans/standard-files.js';
import { currentPlan } from '../plans/store.js';
import { hasTerminal, print } from '../text/terminal.js';
import { modelsOf, openAgent } from './interactive.js';

export async function interview(flags: Flags): Promise<number> {
  if (!hasTerminal())
    throw badInput(
      'An interview needs a terminal. Without one, write the tasks yourself: `ralph init "description"` makes a plan.',
    );
  const { config, home } = loadConfig(flags);
  const file = currentPlan(home) ?? PLAN_FILES.tasks;
  await openAgent(modelsOf(config)[0], home, promptFor(file, existsSync(join(home, file))));

  const { counts, problem } = await readPlan(join(home, file));
  if (problem) throw badInput(`${file} ${problem}`);
  const spec = hasProse(home, PLAN_FILES.spec) ? `${PLAN_FILES.spec} is written` : `${PLAN_FILES.spec} is still empty`;
  print(
    `${spec}, and ${file} has ${plural(counts.open, 'open task')}. Read both, then: ${file === PLAN_FILES.tasks ? 'ralph run' : 'ralph yolo'}`,
  );
  return 0;
}

function promptFor(file: string, exists: boolean): string {
  return `Interview me about what I want built, then write it down for agents that will never see this conversation.

1. Look at the project first${exists ? `, and at ${file}` : ''}, so that you ask nothing that the files answer.
2. Ask one question at a time: the goal, who it is for, what is out of scope, the edge cases, and how we will know that it works. Offer your best guess with each. Stop when you could build it without guessing.
3. Write ${PLAN_FILES.spec}: what is to be built and why, in plain statements that can be checked. Keep what it already says unless I say otherwise.
4. Write the tasks to ${file}, under "## Tasks", in the order in which to do them, and above them a line that says to read ${PLAN_FILES.spec} first. Each task is one "- [ ] …" line that fits one commit and leaves the project working. Where a command can prove a task, add the sub-item "  - verify: \`command\`". End a task that needs a person with "(manual)".

Edit only those two files. Do not start on the tasks. When you have finished, tell me to leave this session.
`;
}
