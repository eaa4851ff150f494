import type { Finding } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import * as z from 'zod';
import { hiding, invalid, type OutputFormat, type Places } from '../contracts/format.js';
import { jsonIn } from './json.js';

const Message = z.object({ text: z.string().optional(), id: z.string().optional() });
const Artifact = z.object({
  uri: z.string().optional(),
  uriBaseId: z.string().optional(),
  index: z.number().optional(),
});
const Region = z.object({ startLine: z.number().optional(), startColumn: z.number().optional() });
const Location = z.object({ artifactLocation: Artifact.optional(), region: Region.nullish() });
const Notifications = z.array(z.object({ level: z.string().optional(), message: Message.optional() })).default([]);
const Result = z.object({
  ruleId: z.string().nullish(),
  ruleIndex: z.number().optional(),
  rule: z.object({ id: z.string().optional() }).optional(),
  kind: z.string().default('fail'),
  level: z.string().optional(),
  baselineState: z.string().optional(),
  message: Message,
  locations: z.array(z.object({ physicalLocation: Location.optional() })).nullish(),
  suppressions: z.array(z.object({ status: z.string().default('accepted') })).nullish(),
});
const Rule = z.object({ id: z.string(), defaultConfiguration: z.object({ level: z.string().optional() }).optional() });
const Invocation = z.object({
  executionSuccessful: z.boolean().default(true),
  toolExecutionNotifications: Notifications,
  toolConfigurationNotifications: Notifications,
});
const SarifRun = z.object({
  tool: z.object({ driver: z.object({ rules: z.array(Rule).nullish() }) }).optional(),
  // A run with no list of results is one whose analysis failed.
  results: z.array(Result),
  invocations: z.array(Invocation).default([]),
  artifacts: z.array(z.object({ location: Artifact.optional() })).default([]),
  originalUriBaseIds: z.record(z.string(), Artifact).default({}),
});
const Log = z.object({ runs: z.array(SarifRun).min(1) });
type SarifRun = z.infer<typeof SarifRun>;

/** What Biome, ruff and oxlint call a file that they could not parse. */
const UNPARSED = /^(?:parse|invalid-syntax|E999|OXL0001|TS\(\d+\))$/;

/** SARIF 2.1: each error and warning that is not suppressed. */
export const sarif: OutputFormat = {
  name: 'sarif',
  subject: 'lint',
  ifSilent: 'it gave no SARIF report. Make it print one, or name the file with --metric-file.',
  parse({ stdout, places }) {
    if (!/^\{/m.test(stdout) || !/"runs" ?: ?\[/.test(stdout)) return undefined;
    const log = Log.safeParse(jsonIn(stdout)).data;
    if (!log) return invalid('The SARIF report is cut, damaged or without results. Make the tool write a whole one.');
    const failure = log.runs.flatMap(({ invocations }) => invocations.map(failureOf)).find(Boolean);
    if (failure) return invalid(`The SARIF report says that the tool did not finish. Mend this first: ${failure}`);
    const findings = log.runs.flatMap((run) => findingsOf(run, places));
    const unparsed = findings.find(isUnparsed);
    return unparsed ? hiding('A parse error', unparsed) : { kind: 'count', findings };
  },
};

function isUnparsed({ code, message }: Finding): boolean {
  if (code === '') return /^(Parsing |Syntax ?)error/i.test(message);
  return UNPARSED.test(code) && !message.startsWith('Unused ');
}

function failureOf(invocation: z.infer<typeof Invocation>): string | undefined {
  const notifications = [...invocation.toolExecutionNotifications, ...invocation.toolConfigurationNotifications];
  const error = notifications.find(({ level }) => level === 'error');
  if (!error && invocation.executionSuccessful) return undefined;
  return oneLine(error?.message?.text ?? '') || 'its execution was not successful.';
}

function findingsOf(run: SarifRun, places: Places): Finding[] {
  const rules = run.tool?.driver.rules ?? [];
  const levels = new Map(rules.map(({ id, defaultConfiguration }) => [id, defaultConfiguration?.level]));
  return run.results.flatMap(({ kind, baselineState, suppressions, message, locations, ...result }) => {
    const code = result.ruleId ?? result.rule?.id ?? rules[result.ruleIndex ?? -1]?.id ?? '';
    const level = result.level ?? levels.get(code) ?? 'warning';
    const isOpen = baselineState !== 'absent' && !suppressions?.some(({ status }) => status === 'accepted');
    if (kind !== 'fail' || !isOpen || (level !== 'error' && level !== 'warning')) return [];
    const { artifactLocation = {}, region } = locations?.[0]?.physicalLocation ?? {};
    const file = places.locate(pathOf(artifactLocation, run));
    const finding: Finding = { file, line: region?.startLine ?? 0, code, message: message.text ?? message.id ?? '' };
    if (region?.startColumn) finding.column = region.startColumn;
    return [finding];
  });
}

function pathOf(artifact: z.infer<typeof Artifact>, run: SarifRun): string {
  const { uri = '', uriBaseId = '' } = artifact.uri ? artifact : (run.artifacts[artifact.index ?? -1]?.location ?? {});
  const whole = (/^(?:file:|\/)/.test(uri) ? '' : (run.originalUriBaseIds[uriBaseId]?.uri ?? '')) + uri;
  if (whole.startsWith('file:')) return whole;
  try {
    return decodeURIComponent(whole);
  } catch {
    // Some tools write a plain path, in which `%` means itself.
    return whole;
  }
}
