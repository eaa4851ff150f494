import type { Origin } from '../checkout/fast-forward.js';
import type { IterationEvent } from '../journal/events.js';
import type { Section } from '../prompt/prompt.js';
import type { Repository } from '../workspace/repository.js';

/** What the CLI adds to a run. It is not part of the public interface. */
export interface CliHooks {
  /** An option's name as the user typed it. */
  nameOf?: (option: string) => string;
  /** The user named no agent, so those that cannot help are dropped and the choice is told. */
  defaultLadder?: boolean;
  /** The branch that a detached checkout stands for, so that its result branch has the same name as on that branch. */
  baseBranch?: string | undefined;
  /** What the run is busy with outside an iteration. */
  status?: (text: string) => void;
  /** An agent's output as it comes. */
  output?: (worker: number, line: string) => void;
  /** Further sections for each prompt, given the agent's folder. */
  texts?: (cwd: string) => Section[];
  /** The branch is locked, and where to start is not yet decided. `name` is the branch without a successor's suffix. */
  claimed?: (repository: Repository, name: string) => Promise<void>;
  /** Where the run starts from is decided. */
  began?: (origin: Origin) => void;
  /** Takes slow clearing up, to do it once the user has the result. */
  later?: (chore: () => Promise<unknown>) => void;
  /** An iteration is recorded and its worker waits. False ends the run. */
  proceed?: (event: IterationEvent) => Promise<boolean>;
}
