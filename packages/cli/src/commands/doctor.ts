import { RalphError } from '@ralph/core';
import { indent, messageOf } from '@ralph/core/base';
import {
  CLI_NAMES,
  chooseConfinement,
  clonesFolder,
  describeConfinement,
  dryRun,
  headCommit,
  installedClis,
  openRepository,
  redactor,
  requireConfinement,
  tryBubblewrap,
} from '@ralph/core/internal';
import { exitCodeOf } from '../base/exit-codes.js';
import { agentOf, defaultModel, jobOf } from '../config/goal.js';
import { type LoadedConfig, loadConfig, namesGoal } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { namedPlan } from '../plans/store.js';
import { print, printJson } from '../text/terminal.js';
import { cloneRequest } from './request.js';

interface Diagnosis {
  state: 'ok' | 'warning' | 'problem';
  detail: string;
}

/** Settings by `GIT_CONFIG_COUNT`, which carry a token for pushing, are the newest feature that Ralph needs. */
const OLDEST_GIT = [2, 31] as const;

/** Tries everything that a run needs, and calls no model. */
export async function doctor(flags: Flags): Promise<number> {
  let failed = false;
  const examine = async (name: string, action: () => Promise<Diagnosis>): Promise<boolean> => {
    const found = await action().catch((error: unknown): Diagnosis => ({ state: 'problem', detail: messageOf(error) }));
    const detail = redactor()(found.detail);
    const [first, ...rest] = detail.split('\n');
    if (flags.output === 'json') printJson({ name, state: found.state, detail });
    else
      print(
        [`${found.state.padEnd(8)} ${name.padEnd(9)} ${first}`, ...rest.map((line) => indent(indent(line)))].join('\n'),
      );
    failed ||= found.state === 'problem';
    return found.state !== 'problem';
  };

  const hasRepository = await examine('git', git);
  const loaded: LoadedConfig[] = [];
  await examine('config', async () => {
    loaded.push(loadConfig(flags));
    return { state: 'ok', detail: 'flags and config are understood' };
  });
  const [given] = loaded;
  await examine('agents', async () => agents(given));
  if (given) await examine('sandbox', () => sandbox(given));
  if (given && hasRepository) await examine('baseline', () => baseline(given));
  return failed ? exitCodeOf('failed') : 0;
}

async function git(): Promise<Diagnosis> {
  const repository = await openRepository(process.cwd());
  const version = await repository.git.text(['--version']);
  const [major = 0, minor = 0] = (/\d+\.\d+/.exec(version)?.[0] ?? '').split('.').map(Number);
  if (major < OLDEST_GIT[0] || (major === OLDEST_GIT[0] && minor < OLDEST_GIT[1])) {
    throw new RalphError('git-failed', `${version} is too old. Install ${OLDEST_GIT.join('.')} or newer.`);
  }
  await headCommit(repository);
  return { state: 'ok', detail: `${version}; clones go to ${clonesFolder(repository)}` };
}

function agents(loaded: LoadedConfig | undefined): Diagnosis {
  const found = installedClis();
  const named = loaded?.config.agent ?? [];
  const missing = CLI_NAMES.filter(
    (name) => !found.includes(name) && named.some((spec) => spec.split(':')[0] === name),
  );
  if (missing.length > 0)
    return {
      state: 'problem',
      detail: `${missing.join(', ')} is not installed. Install it, or name another with --agent.`,
    };
  if (found.length > 0)
    return { state: 'ok', detail: `found ${found.join(', ')} (being logged in is not tried: that would cost tokens)` };
  const detail = `no agent CLI found, so only codefix and shell commands will work. Install one of ${CLI_NAMES.join(', ')}.`;
  return { state: named.length > 0 ? 'ok' : 'warning', detail };
}

async function sandbox({ config }: LoadedConfig): Promise<Diagnosis> {
  const agents = config.agent?.map((spec) => agentOf(spec, config)) ?? defaultModel(config);
  const review = config.review === undefined ? undefined : agentOf(config.review, config);
  const confinement = await chooseConfinement({ sandbox: config.sandbox, agents, review });
  requireConfinement(confinement);
  if (confinement.kind !== 'none')
    return { state: confinement.kind === 'own' ? 'warning' : 'ok', detail: describeConfinement(confinement) };
  if ([...agents, review].some((agent) => agent?.cli))
    return { state: 'warning', detail: 'switched off, so the agent runs with your full rights' };
  const trial = await tryBubblewrap();
  const offer = trial.kind === 'works' ? '--sandbox would use bubblewrap' : trial.reason;
  return { state: 'ok', detail: `not used, since no agent is a built-in CLI; ${offer}` };
}

async function baseline(loaded: LoadedConfig): Promise<Diagnosis> {
  if (!namesGoal(loaded.config) && !namedPlan(loaded.home))
    return {
      state: 'warning',
      detail: 'not read: give --metric CMD or --tasks FILE, or set one in .ralph/config.toml',
    };
  const job = jobOf(loaded);
  return dryRun(cloneRequest({ ...job.options, defaultLadder: false }), async ({ judge, branch }) => {
    const { measurement } = judge.start;
    const formats = measurement.readings.map(({ format = 'no format' }) => format).join(', ');
    return { state: 'ok', detail: `reads ${measurement.value} (${formats}); the result would go to ${branch}` };
  });
}
