import { devNull } from 'node:os';
import { execa } from 'execa';
import { RalphError } from '../base/errors.js';
import { msSince } from '../base/limits.js';
import { excerpt } from '../base/text.js';
import { type Environment, findProgram, gitEnvironment } from '../process/environment.js';

export interface GitOptions {
  cwd: string;
  env?: Environment;
  /** `name=value` settings for this call. */
  config?: readonly string[];
  timeoutMs?: number;
  log?: (entry: object) => void;
}

export interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

const SETTINGS = [
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=false',
  'core.longpaths=true',
  'core.quotePath=false',
  'core.safecrlf=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'submodule.recurse=false',
  'log.showSignature=false',
  'i18n.commitEncoding=UTF-8',
  'i18n.logOutputEncoding=UTF-8',
  // Git does not flush loose objects by default, and after a power cut a ref would lead nowhere.
  'core.fsync=loose-object,reference',
];

let located: { path: string | undefined; program: string } | undefined;

/** Git is started by its full path. Windows looks for a bare name in the working folder, where an agent may have left one. */
function gitProgram(): string {
  const path = process.env.PATH;
  if (!located || located.path !== path)
    located = { path, program: findProgram(process.platform === 'win32' ? 'git.exe' : 'git') ?? 'git' };
  return located.program;
}

/** Git, aimed at one place by explicit paths. It runs no hooks, asks no questions and takes no optional locks. */
export class Git {
  readonly #options: GitOptions;
  readonly #env: Environment;

  constructor(options: GitOptions) {
    this.#options = options;
    const quiet = { GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' };
    this.#env = { ...gitEnvironment(), ...quiet, ...options.env };
  }

  with(options: Partial<GitOptions>): Git {
    const { env, config = [] } = this.#options;
    return new Git({
      ...this.#options,
      ...options,
      env: { ...env, ...options.env },
      config: [...config, ...(options.config ?? [])],
    });
  }

  /** For commands whose failure is an answer. */
  async try(args: readonly string[], input?: string | Uint8Array): Promise<GitResult> {
    const { cwd, config = [], timeoutMs = 0, log } = this.#options;
    const settings = [...SETTINGS, ...config].flatMap((setting) => ['-c', setting]);
    const began = performance.now();
    const result = await execa(gitProgram(), [...settings, ...args], {
      cwd,
      env: this.#env,
      extendEnv: false,
      ...(input === undefined ? { stdin: 'ignore' } : { input }),
      timeout: timeoutMs,
      // In a group of its own, git is not cut short by the Ctrl-C that makes Ralph save its work.
      detached: process.platform !== 'win32',
      cleanup: false,
      encoding: 'buffer',
      maxBuffer: Infinity,
      stripFinalNewline: false,
      reject: false,
    });
    const { exitCode } = result;
    if (exitCode === undefined && !result.isTerminated) {
      const message = `Could not start git in ${cwd}. Install git and put it on PATH.`;
      throw new RalphError('git-failed', message, { cause: result.cause });
    }
    const stderr = Buffer.from(result.stderr.subarray(-8000)).toString();
    log?.({ git: args.slice(0, 8), ms: msSince(began), exitCode, stderr: excerpt(stderr, 500) });
    return { ok: exitCode === 0, stdout: Buffer.from(result.stdout), stderr };
  }

  async bytes(args: readonly string[], input?: string | Uint8Array): Promise<Buffer> {
    const { ok, stdout, stderr } = await this.try(args, input);
    if (!ok) throw new RalphError('git-failed', `git ${args.slice(0, 4).join(' ')} failed:\n${excerpt(stderr, 2000)}`);
    return stdout;
  }

  async text(args: readonly string[], input?: string | Uint8Array): Promise<string> {
    return (await this.bytes(args, input)).toString().replace(/\r?\n$/, '');
  }

  /** Undefined where the command fails. */
  async maybe(args: readonly string[]): Promise<string | undefined> {
    const { ok, stdout } = await this.try(args);
    return ok ? stdout.toString().replace(/\r?\n$/, '') : undefined;
  }

  /** For commands given `-z`. */
  async list(args: readonly string[], input?: string): Promise<string[]> {
    return (await this.bytes(args, input)).toString().split('\0').slice(0, -1);
  }
}
