import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import type { Agent } from '../agents/agent.js';
import { messageOf } from '../base/errors.js';
import type { Context } from '../process/command.js';
import { type ContextOptions, createContext } from '../process/context.js';
import { cloneEnvironment, type Environment, toolEnvironment } from '../process/environment.js';
import { registryVariables } from '../process/key-stores.js';
import { withoutPushTokens } from '../process/keys.js';
import { redactor } from '../process/secrets.js';
import { Clone, placeOf } from '../workspace/clone.js';
import { Committer, type Revision } from '../workspace/commits.js';
import { type GitTemplate, readTemplate } from '../workspace/git-folder.js';
import { createFolder } from '../workspace/home.js';
import { DependencyInstaller, type Job } from '../workspace/installer.js';
import { isolatedEnvironment, type Purpose } from '../workspace/isolation.js';
import { checkPathLengths } from '../workspace/long-paths.js';
import type { Repository } from '../workspace/repository.js';
import { openSandboxes, type SandboxOf } from './clone-sandbox.js';
import type { Confinement } from './confinement.js';
import type { Settings } from './settings.js';

export interface Logger {
  inform(this: void, message: string): void;
  warn(this: void, message: string): void;
  log(this: void, entry: object): void;
  /** Says what Ralph is busy with outside an iteration. It is not kept. */
  status(this: void, text: string): void;
}

export interface RunContextOptions {
  settings: Settings;
  repository: Repository;
  logger: Omit<Logger, 'status'>;
  signal: AbortSignal;
  /** Holds the clones. The caller has it locked. */
  folder: string;
  confinement: Confinement;
}

/** An install may be far slower than a measurement. */
const LEAST_INSTALL_MS = 30 * 60_000;

/** The clones of one run, and the way to run things in them. */
export class RunContext {
  readonly settings: Settings;
  readonly repository: Repository;
  readonly logger: Logger;
  readonly signal: AbortSignal;
  readonly folder: string;
  readonly confinement: Confinement;
  readonly committer: Committer;
  readonly #sandboxOf: SandboxOf | undefined;
  readonly #template: GitTemplate;
  readonly #installer: DependencyInstaller;
  readonly #clones = new Map<string, Clone>();
  /** Preparations that began before their clone was needed. They never reject. */
  readonly #early = new Map<Clone, Promise<void>>();
  readonly #stopEarly = new AbortController();

  private constructor(
    options: RunContextOptions,
    committer: Committer,
    template: GitTemplate,
    installer: DependencyInstaller,
    sandboxOf: SandboxOf | undefined,
  ) {
    this.settings = options.settings;
    this.repository = options.repository;
    const { inform, warn, log } = options.logger;
    this.logger = { inform, warn, log, status: (text) => options.settings.onStatus?.(redactor()(text)) };
    this.signal = options.signal;
    this.folder = options.folder;
    this.confinement = options.confinement;
    this.committer = committer;
    this.#sandboxOf = sandboxOf;
    this.#template = template;
    this.#installer = installer;
  }

  static async open(options: RunContextOptions): Promise<RunContext> {
    const { repository, settings, logger, signal, confinement } = options;
    await checkPathLengths(
      repository,
      placeOf(repository, join(options.folder, `agent-${settings.workers}`)),
      logger.warn,
    );
    createFolder(options.folder);
    // Every worker listens.
    setMaxListeners(0, signal);
    const [committer, template, installer, sandboxOf] = await Promise.all([
      Committer.open(repository.git, logger.warn, settings),
      readTemplate(repository),
      DependencyInstaller.open({
        repository,
        setup: settings.setup,
        carry: settings.carry,
        warn: logger.warn,
      }),
      confinement.kind === 'bubblewrap' ? openSandboxes(confinement.bubblewrap, repository, settings.carry) : undefined,
    ]);
    return new RunContext(options, committer, template, installer, sandboxOf);
  }

  clone(name: string): Clone {
    const clone = this.#clones.get(name) ?? new Clone(this.repository, this.#template, join(this.folder, name));
    this.#clones.set(name, clone);
    return clone;
  }

  /** Restores a clone to a revision, with its dependencies. Throws an `InstallError` if they fail. */
  async prepare(clone: Clone, revision: Revision): Promise<void> {
    await this.#early.get(clone);
    await this.#installer.prepare(this.#job(clone, revision, this.signal, this.logger.status));
  }

  /** As `prepare`, but with nothing left from other revisions or earlier commands: install scripts and `--setup` run anew. */
  renew(clone: Clone, revision: Revision): Promise<void> {
    return this.#installer.renew(this.#job(clone, revision, this.signal, this.logger.status));
  }

  /** From now on, install scripts and `--setup` run for every revision, in every clone. */
  regenerateAlways(): void {
    this.#installer.regenerateAlways();
  }

  /** Starts to install the clones of the first `workers` workers. What goes wrong shows when a worker needs its clone. */
  prepareEarly(workers: number, revision: Revision): void {
    if (!this.#installer.hasWork || this.#stopEarly.signal.aborted) return;
    const signal = AbortSignal.any([this.signal, this.#stopEarly.signal]);
    setMaxListeners(0, signal);
    for (let id = 1; id <= workers; id++) {
      const clone = this.clone(`agent-${id}`);
      if (this.#early.has(clone)) continue;
      const failed = (error: unknown): void => this.logger.log({ clone: clone.home, error: messageOf(error) });
      this.#early.set(clone, this.#installer.prepare(this.#job(clone, revision, signal, () => {})).catch(failed));
    }
  }

  /** Ends the early installs that no worker came to need, and starts no more of them. */
  async stopPreparing(): Promise<void> {
    this.#stopEarly.abort();
    await Promise.all(this.#early.values());
  }

  /** To be called once an agent has been in a clone. Only `codefix`, which edits no package, enters the judge's. */
  distrust(clone: Clone): void {
    if (!this.#isJudges(clone)) this.#installer.distrustIfChanged(clone);
  }

  /** Whether bubblewrap confines this agent, and not only the commands that run its code. */
  confines({ cli, isFixerFor }: Agent): boolean {
    const { confinement } = this;
    return confinement.kind === 'bubblewrap' && (confinement.forAll || cli !== undefined || isFixerFor !== undefined);
  }

  /** The whole environment of a command in `cwd`, a folder of the clone. */
  environment(clone: Clone, purpose: Purpose, cwd = clone.cwd): Environment {
    const env = isolatedEnvironment(clone, this.repository.root, purpose, cwd);
    return { ...env, ...withoutPushTokens(this.settings.passEnv) };
  }

  /** As metrics get it, unless overridden. */
  toolContext(clone: Clone, overrides: Partial<ContextOptions> = {}): Context {
    const { settings, signal, logger } = this;
    const { root } = clone;
    clone.expectWrites();
    const cwd = overrides.cwd ?? clone.cwd;
    const purpose = this.#isJudges(clone) ? 'measure' : 'work';
    return createContext({
      cwd,
      root,
      project: settings.project,
      signal,
      env: toolEnvironment(this.environment(clone, purpose, cwd)),
      timeoutMs: settings.metricTimeoutMs,
      keep: 'whole',
      sandbox: this.#sandboxOf?.(clone, false),
      log: logger.log,
      ...overrides,
    });
  }

  /** For a package manager. It gets the user's caches only at a revision that holds no agent's work. */
  installContext(clone: Clone, { isOwn }: Revision, cwd = clone.cwd, signal = this.signal): Context {
    const timeoutMs = Math.max(this.settings.metricTimeoutMs, LEAST_INSTALL_MS);
    const sandbox = isOwn ? undefined : this.#sandboxOf?.(clone, true);
    const env = toolEnvironment({
      ...this.environment(clone, sandbox ? 'work' : 'install', cwd),
      ...this.#registryTokens(),
    });
    return this.toolContext(clone, { cwd, env, signal, timeoutMs, keep: 'tail', sandbox });
  }

  /** GitHub's registry takes the token that Ralph would push with. An install gets it in a run that does not push. */
  #registryTokens(): Environment {
    const names = this.settings.pushes ? [] : registryVariables(this.repository.root);
    return Object.fromEntries(names.map((name) => [name, process.env[name]]));
  }

  #isJudges(clone: Clone): boolean {
    return clone === this.#clones.get('judge');
  }

  #job(clone: Clone, revision: Revision, signal: AbortSignal, status: Job['status']): Job {
    const run: Job['run'] = (command, cwd, at) => this.installContext(clone, at, cwd, signal).run(command);
    return { clone, revision, signal, run, status };
  }
}

/** For the user's own code in the user's own checkout. */
export function checkoutContext({ root, cwd }: Repository, settings: Settings, signal: AbortSignal): Context {
  const env = toolEnvironment(cloneEnvironment({ checkout: root, root, cwd }));
  return createContext({
    cwd,
    root,
    project: settings.project,
    signal,
    env,
    timeoutMs: settings.metricTimeoutMs,
    keep: 'whole',
  });
}
