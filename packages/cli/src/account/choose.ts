import { indent, some } from '@ralph/core/base';
import { listRuns, type Repository, type RunRecord, readRun } from '@ralph/core/internal';
import { badInput } from '../base/errors.js';
import type { Flags } from '../config/options.js';
import type { History, Unjudged } from './account.js';
import { readInvocation } from './invocation.js';

/** The run that `--run` and `--branch` name, or else the last. Undefined only if there is none and none was named. */
export function chooseRun(repository: Repository, { run, branch }: Flags): RunRecord | undefined {
  const part = typeof run === 'string' ? run : undefined;
  const ids = listRuns(repository);
  const found: RunRecord[] = [];
  for (const id of ids.filter((each) => part === undefined || each.includes(part))) {
    const record = readRun(repository, id);
    if (!record || (branch !== undefined && !isOn(record, branch))) continue;
    if (part === undefined) return record;
    found.push(record);
  }
  if (found.length === 1 || (part === undefined && branch === undefined)) return found[0];
  const named = [part !== undefined && `--run ${part}`, typeof branch === 'string' && `--branch ${branch}`];
  const known = (found.length > 0 ? found : ids.flatMap((id) => readRun(repository, id) ?? [])).map(
    ({ start }) => `${start.run}  ${start.branch}`,
  );
  throw badInput(
    `${found.length > 0 ? 'Several runs match' : 'No run matches'} ${named.filter(Boolean).join(' ')}. ` +
      'A journal stays on the machine that ran it, until `ralph clean`. ' +
      (known.length > 0 ? `Choose from:\n${indent(some(known, 10).join('\n'))}` : 'This repository has none.'),
  );
}

export function requireRun(repository: Repository, flags: Flags): RunRecord {
  const record = chooseRun(repository, flags);
  if (record) return record;
  throw badInput('There is no run to show. Start one with `ralph converge`.');
}

export function chooseIteration(
  { iterations, unjudged }: History,
  given: unknown,
): History['iterations'][0] | Unjudged {
  const all = [...iterations, ...unjudged];
  const found = all.find(({ iteration }) => String(iteration) === given);
  if (found) return found;
  const last = all.reduce((most, { iteration }) => Math.max(most, iteration), 0);
  const known = last === 0 ? 'It has none.' : `Its last is ${last}; \`ralph log\` lists them.`;
  throw badInput(`The run has no iteration ${String(given)}. ${known}`);
}

/** `--branch NAME` also matches a run on one of that branch's successors. */
export function isOn({ start, folder }: RunRecord, branch: unknown): boolean {
  return start.branch === branch || readInvocation(folder)?.name === branch;
}
