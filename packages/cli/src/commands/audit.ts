import { appendFileSync } from 'node:fs';
import { auditCheckout, type Repository } from '@ralph/core/internal';
import { annotationsOf } from '../audit/annotations.js';
import { auditJson, auditLines } from '../audit/print.js';
import { auditMarkdown, auditPage } from '../audit/report.js';
import { type AuditResult, readResult, verdictOf } from '../audit/result.js';
import { badInput } from '../base/errors.js';
import { CHECK_FAILED } from '../base/exit-codes.js';
import { auditJobOf } from '../config/goal.js';
import { loadConfig } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { isMarkdown, writeReport } from '../report/write.js';
import { annotation, SUMMARY_CHARACTERS, setOutputs } from '../text/actions.js';
import { print, printError, printJson, printLines } from '../text/terminal.js';
import { cloneRequest } from './request.js';

export async function audit({ out, all: listAll, staged, ...flags }: Flags, baseName = 'HEAD'): Promise<number> {
  const loaded = loadConfig(flags);
  const job = auditJobOf(loaded);
  const [isJson, all] = [job.config.output === 'json', listAll === true];
  if (isJson && out === '-') throw badInput('--output json and --out - both print to stdout. Give --out a file.');

  const metrics = [job.options.metric ?? []].flat().map(({ name }) => name);
  const scope = { base: baseName, staged: staged === true };
  const { repository, result } = await auditCheckout(cloneRequest(job.options), scope, async (found, repository) => ({
    repository,
    result: await readResult(repository, found, { baseName, metrics }),
  }));
  for (const warning of result.warnings) printError(`warning: ${warning}`);
  if (isJson) printJson(auditJson(result));
  else if (out === '-') print(auditMarkdown(result, all).trimEnd());
  else printLines(auditLines(result, all));
  // The runner reads both streams.
  tellActions(repository, result, isJson || out === '-' ? process.stderr : process.stdout);
  if (typeof out === 'string' && out !== '-')
    printError(`Wrote ${writeReport(out, isMarkdown(out) ? auditMarkdown(result, all) : auditPage(result))}`);
  return verdictOf(result) === 'passed' ? 0 : CHECK_FAILED;
}

function tellActions(repository: Repository, result: AuditResult, stream: NodeJS.WriteStream): void {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY } = process.env;
  if (GITHUB_ACTIONS) for (const each of annotationsOf(result)) stream.write(annotation(repository, each));
  if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, auditMarkdown(result, false, SUMMARY_CHARACTERS));
  setOutputs({ status: verdictOf(result), start: result.before, value: result.after, commit: result.head });
}
