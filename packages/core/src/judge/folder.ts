import type { Change } from '../goal/guard.js';
import type { Context } from '../process/command.js';
import { createContext } from '../process/context.js';
import { gitEnvironment, toolEnvironment } from '../process/environment.js';
import { Git } from '../workspace/git.js';
import type { Surroundings } from './bench.js';

/** The site of a judge that measures nowhere: somebody's working folder, which it reads and never writes. */
export class Folder {
  readonly place: Pick<Context, 'root' | 'cwd'>;
  /** Leads from the files on disk to the tree that is judged. */
  readonly unwritten: readonly Change[];
  readonly #context: Surroundings;

  constructor(context: Surroundings, unwritten: readonly Change[]) {
    this.#context = context;
    this.place = context.repository;
    this.unwritten = unwritten;
  }

  /** The folder stays as it is. Guards read `unwritten` in place of what is on disk. */
  async checkOut(): Promise<void> {}

  tools(): Context {
    const { root, cwd } = this.place;
    const { settings, signal } = this.#context;
    const { project, metricTimeoutMs: timeoutMs } = settings;
    const env = toolEnvironment(gitEnvironment());
    const tools = createContext({ root, cwd, project, signal, env, timeoutMs, keep: 'whole' });
    // Git is all that the built-in guards run. `Git` keeps it from starting a hook or a file monitor of the project's.
    const run: Context['run'] = async (command, options) => {
      if (typeof command === 'string' || command[0] !== 'git' || options) return tools.run(command, options);
      const { ok, stdout, stderr } = await new Git({ cwd }).try(command.slice(1));
      return { ending: 'exit', exitCode: ok ? 0 : 1, stdout: stdout.toString(), stderr };
    };
    return { ...tools, run };
  }
}
