import { appendFileSync } from 'node:fs';
import type { EndEvent } from '@ralph/core';
import { excerpt } from '@ralph/core/base';
import { fenced, type Repository, type RunRecord } from '@ralph/core/internal';
import { readAccount } from '../account/account.js';
import { markdownReport } from '../report/markdown.js';
import { SUMMARY_CHARACTERS, setOutputs } from '../text/actions.js';
import { withoutSecrets } from './credentials.js';

export interface JobOutcome {
  end?: EndEvent | undefined;
  record?: RunRecord | undefined;
  pullRequest?: string | undefined;
  /** Why the command fails, even if the run itself ended well. */
  failure?: string | undefined;
}

export function isUnderActions(): boolean {
  return Boolean(process.env.GITHUB_OUTPUT || process.env.GITHUB_STEP_SUMMARY);
}

/** Writes the step's outputs and the job summary, where GitHub Actions asks for them. */
export async function writeJobResults(
  repository: Repository,
  { end, record, pullRequest, failure }: JobOutcome,
): Promise<void> {
  const { start, value, iterations, branch, commit } = end ?? {};
  const status = failure && end?.status !== 'interrupted' ? 'failed' : end?.status;
  setOutputs({ status, start, value, iterations, branch, commit, 'pull-request': pullRequest });
  const { GITHUB_STEP_SUMMARY } = process.env;
  if (!GITHUB_STEP_SUMMARY) return;
  const parts = [
    failure && `**Ralph failed.**\n\n${fenced(excerpt(failure))}`,
    record &&
      (await markdownReport(repository, await readAccount(repository, record), { maxCharacters: SUMMARY_CHARACTERS })),
  ];
  appendFileSync(GITHUB_STEP_SUMMARY, withoutSecrets(`${parts.filter(Boolean).join('\n\n')}\n`));
}
