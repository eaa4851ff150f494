import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { RalphError } from '@ralph/core';
import { listFolder, pathFrom, readText, writeWhole } from '@ralph/core/base';
import { openRepository, type Repository, redactor, redactShapes } from '@ralph/core/internal';
import { badInput } from '../base/errors.js';
import { CHECK_FAILED } from '../base/exit-codes.js';
import { type Job, jobOf } from '../config/goal.js';
import { loadConfig } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { formatBaseline, parseBaseline, type Section } from '../ratchet/baseline.js';
import { compare, snapshot } from '../ratchet/compare.js';
import { measureCheckout } from '../ratchet/measure.js';
import { describeDrift, printDrift } from '../ratchet/print.js';
import { print, printError, printJson } from '../text/terminal.js';

interface Ratchet {
  job: Job;
  repository: Repository;
  path: string;
  /** The path as it is shown. */
  where: string;
  /** By metric: its name in the baseline, and its section if it has one. */
  goals: { metric: string; section: Section | undefined }[];
  /** The sections of metrics that are not measured now. */
  others: Section[];
}

export async function ratchet({ update, baseline, ...flags }: Flags): Promise<number> {
  const job = jobOf(loadConfig(flags));
  const repository = await openRepository(job.cwd);
  const path = typeof baseline === 'string' ? resolve(baseline) : join(job.home, '.ralph', 'ratchet.txt');
  const where = pathFrom(process.cwd(), path) || '.';
  const text = readText(path);
  if (text === undefined && existsSync(path)) throw badInput(`${where} is not a file. Name one with --baseline.`);
  if (text === undefined && !update)
    throw badInput(`There is no baseline at ${where}. Run this command with --update, and commit that file.`);

  // An earlier release hid fewer shapes of key in a name.
  const sections = parseBaseline(text ?? '', where).map((each) => ({ ...each, metric: redactShapes(each.metric) }));
  const names = [job.options.metric ?? []].flat().map(({ name }) => portableName(name, repository));
  const isHere = ({ metric, folder }: Section): boolean => folder === repository.folder && names.includes(metric);
  const own = sections.filter(isHere);
  const goals = names.map((metric) => ({ metric, section: own.find((section) => section.metric === metric) }));
  const damaged = sections.find((section) => section.problem && !(update && isHere(section)));
  if (damaged) {
    const remedy = `Run \`ralph ratchet --update\` for ${titleOf(damaged)}: it writes that part anew.`;
    throw new RalphError('stored-data', `${damaged.problem}. ${remedy}`);
  }
  const found = { job, repository, path, where, goals, others: sections.filter((section) => !isHere(section)) };
  return update ? rewrite(found) : check(found);
}

async function check({ job, repository, where, goals, others }: Ratchet): Promise<number> {
  const sections = goals.map(({ metric, section }) => {
    if (section) return section;
    const held = others.length > 0 ? ` It was written for ${others.map(titleOf).join(', ')}.` : '';
    const title = titleOf({ metric, folder: repository.folder });
    throw badInput(
      `${where} has no baseline for ${title}.${held} Give the same command in the same folder, or add this one with --update.`,
    );
  });
  // As in a run, the format is that of the baseline, so that other output is not taken for a lower count.
  const format = job.config.metric?.map((_, at) => job.config.format?.[at] || (sections[at]?.format ?? ''));
  const parts = await measureCheckout(repository, jobOf({ ...job, config: { ...job.config, format } }), sections);
  const drifts = parts.flatMap((part, at) => {
    const section = sections[at];
    return section ? { metric: section.metric, ...compare(section, part, goneFrom(repository)) } : [];
  });
  if (others.length > 0) printError(`Not checked, though in ${where}: ${others.map(titleOf).join(', ')}.`);
  printDrift(repository, drifts, job.config.output === 'json');
  return drifts.some(({ verdict }) => verdict === 'worse') ? CHECK_FAILED : 0;
}

async function rewrite({ job, repository, path, where, goals, others }: Ratchet): Promise<number> {
  const parts = await measureCheckout(
    repository,
    job,
    goals.map(({ section }) => section),
  );
  const written = new Map<string, Section>();
  const values: { metric: string; value: number }[] = [];
  for (const [at, part] of parts.entries()) {
    const { metric = '', section } = goals[at] ?? {};
    const drift = section && compare(section, part, goneFrom(repository));
    if (drift?.verdict === 'worse') printError(`warning: Accepting that ${describeDrift({ metric, ...drift })}`);
    for (const notice of part.reading.notices ?? []) printError(`warning: ${notice}`);
    written.set(metric, { metric, folder: repository.folder, ...snapshot(part, redactor()) });
    values.push({ metric, value: part.reading.value });
  }
  writeWhole(path, formatBaseline([...others, ...written.values()]));
  if (others.length > 0)
    printError(
      `Kept as they were: ${others.map(titleOf).join(', ')}. Delete from the file those that you no longer check.`,
    );
  if (job.config.output === 'json') printJson({ type: 'baseline', file: where, metrics: values });
  else
    print(
      `Wrote ${where}: ${values.map(({ metric, value }) => `\`${metric}\` reads ${value}`).join(', ')}. Commit it.`,
    );
  if ((await repository.git.with({ env: { GIT_LITERAL_PATHSPECS: '0' } }).try(['check-ignore', '-q', '--', path])).ok)
    printError(`warning: Git ignores ${where}, so CI will not have it. Add it with \`git add --force\`.`);
  return 0;
}

/** The same in every checkout, and safe to commit. */
function portableName(name: string, { root }: Repository): string {
  return redactShapes(name.replaceAll(root, '<root>')).replace(/\s+/g, ' ').trim();
}

function titleOf({ metric, folder }: Pick<Section, 'metric' | 'folder'>): string {
  return `\`${metric}\`${folder && ` in ${folder}`}`;
}

/** By the folder's listing, so that a rename of letter case alone counts on every file system. */
function goneFrom({ cwd }: Repository): (file: string) => boolean {
  return (file) => file !== '' && !listFolder(dirname(resolve(cwd, file))).includes(basename(file));
}
