import type { Finding } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import * as z from 'zod';
import { hiding, invalid, type OutputFormat, type Places } from '../contracts/format.js';
import { jsonIn } from './json.js';

const Message = z.object({
  text: z.string().optional(),
  id: z.string().optional(),
  arguments: z.array(z.string()).default([]),
});
const Strings = z.record(z.string(), z.object({ text: z.string().optional() })).default({});
const Reference = z.object({
  id: z.string().optional(),
  index: z.number().optional(),
  name: z.string().optional(),
  guid: z.string().optional(),
});
const Artifact = z.object({
  uri: z.string().optional(),
  uriBaseId: z.string().optional(),
  index: z.number().optional(),
});
const Region = z.object({ startLine: z.number().optional(), startColumn: z.number().optional() });
const Location = z.object({ artifactLocation: Artifact.optional(), region: Region.nullish() });
const Locations = z.array(z.object({ physicalLocation: Location.optional() })).nullish();
const Notifications = z
  .array(
    z.object({
      level: z.string().default('warning'),
      descriptor: Reference.optional(),
      message: Message.optional(),
      locations: Locations,
    }),
  )
  .default([]);
const Result = z.object({
  ruleId: z.string().nullish(),
  ruleIndex: z.number().optional(),
  rule: Reference.extend({ toolComponent: Reference.optional() }).optional(),
  kind: z.string().default('fail'),
  level: z.string().optional(),
  baselineState: z.string().optional(),
  message: Message,
  locations: Locations,
  suppressions: z.array(z.object({ status: z.string().default('accepted') })).nullish(),
});
const Rule = z.object({
  id: z.string(),
  defaultConfiguration: z.object({ level: z.string().optional() }).optional(),
  messageStrings: Strings,
});
const Component = Reference.extend({ rules: z.array(Rule).nullish(), globalMessageStrings: Strings });
const Invocation = z.object({
  executionSuccessful: z.boolean().default(true),
  toolExecutionNotifications: Notifications,
  toolConfigurationNotifications: Notifications,
});
const SarifRun = z.object({
  tool: z.object({ driver: Component, extensions: z.array(Component).nullish() }).optional(),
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
/** How a tool warns that it gave up on a file, in a run that it still calls successful. */
const GAVE_UP =
  /syntax|\bpars(?:e|ing)|partialparsing|lexical|time(?:d )?out|out of memory|stack overflow|extraction (?:error|fail)/i;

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
    const unchecked = log.runs.flatMap((run) => uncheckedIn(run, places));
    return unparsed ? hiding('A parse error', unparsed) : { kind: 'count', findings, unchecked };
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

function uncheckedIn(run: SarifRun, places: Places): Finding[] {
  const notifications = run.invocations.flatMap(({ toolExecutionNotifications }) => toolExecutionNotifications);
  return notifications.flatMap(({ level, descriptor, message, locations }) => {
    const text = oneLine(message?.text ?? '', 400);
    if (level !== 'warning' || !GAVE_UP.test(`${descriptor?.id} ${text}`)) return [];
    // Semgrep names the file only in its text.
    const { artifactLocation } = locations?.[0]?.physicalLocation ?? {};
    const path = artifactLocation
      ? pathOf(artifactLocation, run)
      : text.split(/[\s:]+/).find((word) => places.isFile(word));
    return { file: places.locate(path ?? ''), line: 0, code: '', message: text };
  });
}

function findingsOf(run: SarifRun, places: Places): Finding[] {
  return run.results.flatMap((result) => {
    const { kind, baselineState, suppressions, message, locations } = result;
    const component = componentOf(result, run);
    const id = result.ruleId ?? result.rule?.id;
    const rule =
      component?.rules?.[result.rule?.index ?? result.ruleIndex ?? -1] ??
      component?.rules?.find((each) => each.id === id);
    const code = id ?? rule?.id ?? '';
    const level = result.level ?? rule?.defaultConfiguration?.level ?? 'warning';
    const isOpen = baselineState !== 'absent' && !suppressions?.some(({ status }) => status === 'accepted');
    if (kind !== 'fail' || !isOpen || (level !== 'error' && level !== 'warning')) return [];
    const { artifactLocation = {}, region } = locations?.[0]?.physicalLocation ?? {};
    const file = places.locate(pathOf(artifactLocation, run));
    const written = message.text ?? message.id ?? '';
    const template = message.text ?? (rule?.messageStrings[written] ?? component?.globalMessageStrings[written])?.text;
    const finding: Finding = {
      file,
      line: region?.startLine ?? 0,
      code,
      message: fill(template ?? written, message.arguments),
    };
    // Ratchet baselines know a result by its message as the report wrote it.
    if (finding.message !== written) finding.stableMessage = written;
    if (region?.startColumn) finding.column = region.startColumn;
    return [finding];
  });
}

/** The driver, unless the result names one of the tool's extensions. */
function componentOf({ rule }: z.infer<typeof Result>, { tool }: SarifRun): z.infer<typeof Component> | undefined {
  const { index = -1, guid, name } = rule?.toolComponent ?? {};
  const extensions = tool?.extensions ?? [];
  return (
    extensions[index] ??
    extensions.find((each) => (guid ? each.guid === guid : name && each.name === name)) ??
    tool?.driver
  );
}

/** `{0}` stands for an argument, and a doubled brace for one. Tools that give no arguments seldom double theirs. */
function fill(template: string, values: readonly string[]): string {
  if (values.length === 0) return template;
  return template.replace(/\{\{|\}\}|\{(\d+)\}/g, (whole, at?: string) =>
    at ? (values[Number(at)] ?? whole) : whole.slice(1),
  );
}

function pathOf(artifact: z.infer<typeof Artifact>, run: SarifRun): string {
  const { uri = '', uriBaseId = '' } = artifact.uri ? artifact : (run.artifacts[artifact.index ?? -1]?.location ?? {});
  let whole = uri;
  // A base may have a base of its own, and a damaged report may lead in a circle.
  for (let id = uriBaseId, seen = new Set<string>(); !seen.has(id) && !/^(?:file:|\/)/.test(whole); ) {
    const base = run.originalUriBaseIds[id];
    seen.add(id);
    [whole, id] = [(base?.uri ?? '') + whole, base?.uriBaseId ?? id];
  }
  if (whole.startsWith('file:')) return whole;
  try {
    return decodeURIComponent(whole);
  } catch {
    // Some tools write a plain path, in which `%` means itself.
    return whole;
  }
}
