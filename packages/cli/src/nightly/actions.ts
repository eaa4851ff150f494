import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import type { EndEvent } from '@ralph/core';
import { excerpt } from '@ralph/core/base';
import { fenced, type Repository, type RunRecord } from '@ralph/core/internal';
import { markdownReport } from '../report/markdown.js';
import { withoutSecrets } from './credentials.js';

/** GitHub drops a summary of over 1 MiB, and a character may take three bytes. */
const SUMMARY_CHARACTERS = 300_000;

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
  const { GITHUB_OUTPUT, GITHUB_STEP_SUMMARY } = process.env;
  if (GITHUB_OUTPUT) {
    const { start, value, iterations, branch, commit } = end ?? {};
    const status = failure && end?.status !== 'interrupted' ? 'failed' : end?.status;
    const outputs = { status, start, value, iterations, branch, commit, 'pull-request': pullRequest };
    appendFileSync(GITHUB_OUTPUT, Object.entries(outputs).map(outputLine).join(''));
  }
  if (!GITHUB_STEP_SUMMARY) return;
  const parts = [
    failure && `**Ralph failed.**\n\n${fenced(excerpt(failure))}`,
    record && (await markdownReport(repository, record, { maxCharacters: SUMMARY_CHARACTERS })),
  ];
  appendFileSync(GITHUB_STEP_SUMMARY, withoutSecrets(`${parts.filter(Boolean).join('\n\n')}\n`));
}

/** A value with a line break must not be able to set another output. */
function outputLine([name, value]: [string, string | number | null | undefined]): string {
  const [text, end] = [String(value ?? ''), randomUUID()];
  return /[\r\n]/.test(text) ? `${name}<<${end}\n${text}\n${end}\n` : `${name}=${text}\n`;
}
