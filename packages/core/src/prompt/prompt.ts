import { excerpt, oneLine } from '../base/text.js';
import type { Settings } from '../context/settings.js';
import type { Try } from '../goal/backlog.js';
import type { Group } from '../goal/batch.js';
import type { LineReader, TrackedFinding } from '../goal/identity.js';
import { isOrdered, type Measurement } from '../goal/measurement.js';
import { fenced, showFindings } from './findings.js';
import { MEMORY_LINES } from './memory.js';

/** All that goes into one prompt. Nothing is carried over from an earlier one. */
export interface Briefing {
  settings: Settings;
  /** The user's own texts, by heading. */
  texts: readonly Section[];
  /** Of the folder as the agent finds it. */
  measurement: Measurement;
  /** The branch's last values, ending with its present one. */
  trend: readonly number[];
  batch: readonly TrackedFinding[];
  causes: readonly Group[];
  readLine: LineReader;
  subjects: readonly string[];
  /** Undefined for attended work, where a person reads the reply. */
  memory: { text: string; file: string } | undefined;
  /** This batch's failed tries, oldest first. */
  history: readonly Try[];
  /** Of the iteration before, which may have had another batch: whether it claimed to be done, and what it lost. */
  news?: { claimed: boolean; setback: { outcome: string; detail: string } | undefined };
  /** Set when the folder holds an earlier step that has yet to pay off. */
  chain?: { detail: string; repairsLeft: number };
}

export interface Section {
  title: string;
  text: string | undefined;
}

const GUIDANCE = `Understand a finding before you fix it, and mend upstream causes first: one declaration often explains many.
Keep behaviour as it is unless a finding is about behaviour. Take one small step that is easy to review.`;

export function writePrompt(briefing: Briefing): string {
  const { texts, measurement, batch, subjects, memory } = briefing;
  const guidance = [...new Set(batch.map(({ part }) => measurement.readings[part]?.guidance ?? GUIDANCE))].join('\n\n');
  const hasPlan = texts.some(({ title }) => title === 'Plan');
  const sections: Section[] = [
    { title: 'Goal', text: goal(briefing) },
    { title: hasPlan ? 'How to work' : 'Plan', text: hasPlan && !isOrdered(measurement) ? undefined : guidance },
    ...texts,
    { title: 'An earlier step to finish', text: chain(briefing) },
    { title: isOrdered(measurement) ? 'Your task' : 'Your batch', text: work(briefing) },
    { title: 'What went wrong before', text: failures(briefing) },
    { title: 'Recent commits', text: subjects.map((subject) => `- ${oneLine(subject)}`).join('\n') },
    { title: 'Memory', text: memory && remembered(memory) },
    { title: 'Rules', text: rules(briefing) },
    { title: 'When you finish', text: memory && CLOSING },
  ];
  return sections.flatMap(({ title, text }) => (text?.trim() ? `## ${title}\n\n${text.trim()}\n` : [])).join('\n');
}

function goal({ settings: { metric, target }, trend }: Briefing): string {
  const names = metric.map(({ name }) => `\`${name}\``).join(' plus ');
  const course = trend.length > 1 ? ` So far: ${trend.join(' -> ')}.` : '';
  return `Bring ${names} down to ${target}. It now reads ${trend.at(-1)}.${course}
You are one step of a loop. A judge measures a clean checkout of your edits, and keeps them only if the value fell honestly.`;
}

function chain({ chain: earlier, measurement, trend }: Briefing): string | undefined {
  if (!earlier) return undefined;
  const tries = earlier.repairsLeft === 1 ? 'This is the last try' : `There are ${earlier.repairsLeft} tries left`;
  return `The files hold an earlier step that removed findings but exposed others, so they read ${measurement.value}. Build on it and get below ${trend.at(-1)}. ${tries}; after that the step is dropped.
${fenced(earlier.detail)}`;
}

function work({ batch, causes, readLine, measurement }: Briefing): string {
  const unlisted = batch.find((item) => item.unlisted);
  const output = unlisted && measurement.readings[unlisted.part]?.output;
  if (unlisted)
    return `${unlisted.message}. Find out what it counts, and lower that.${output ? ` It printed:\n${fenced(excerpt(output))}` : ''}`;
  const lead = isOrdered(measurement)
    ? ''
    : 'Fix as many of these as you honestly can. Fixing others on the way is welcome.\n\n';
  return lead + showFindings(batch, causes, readLine);
}

function failures({ history, news, trend }: Briefing): string {
  const told = history.map(({ agent, reason, detail }, at) => {
    const head = `A try at this by ${oneLine(agent, 60)} was rejected (${reason}):`;
    return at === history.length - 1 ? `${head}\n${fenced(excerpt(detail, 5000))}` : `${head} ${oneLine(detail, 400)}`;
  });
  const { claimed, setback } = news ?? {};
  if (setback && !history.at(-1)?.detail.endsWith(setback.detail)) {
    told.push(`The attempt before yours was ${setback.outcome}:\n${fenced(setback.detail)}`);
  }
  if (claimed)
    told.push(
      `The last agent claimed to be done, but ${trend.at(-1)} are still open. Only the measurement ends the run.`,
    );
  return told.join('\n\n');
}

function remembered({ text, file }: { text: string; file: string }): string {
  return `${text ? `Notes from earlier steps:\n${fenced(text.trim())}\n` : ''}Write what the next step should know about this code base to ${file}, one short line each. It survives a rejection; only the last ${MEMORY_LINES} lines are kept.`;
}

function rules({ settings, measurement }: Briefing): string {
  const { checks, protect, allowEdit, allowEscapes, assertions, runtime, repairs, plan } = settings;
  const code = (items: readonly string[]): string => items.map((item) => `\`${item}\``).join(', ');
  const forbidden = [...protect, ...(plan ? [plan] : [])];
  const ordered = isOrdered(measurement);
  const typed = measurement.readings.some(({ format }) => format === 'tsc');
  return [
    'No escapes: no new `any`, double cast or suppression comment.',
    !ordered && 'Do not weaken config, scripts or tests, skip tests, or delete or hide the code that is measured.',
    allowEscapes > 0 &&
      'Where there is truly no other way, an escape may pass if a comment beside it gives the reason.',
    assertions === 'deny' && 'Add no `x!` and no `as T`.',
    assertions === 'report' &&
      typed &&
      'Prefer a true type to `x!` or `as T`; those are listed for review. But prefer them to a default value or an early return that changes behaviour.',
    runtime === 'frozen' && 'Change only types: the emitted JavaScript must stay the same.',
    repairs > 0 &&
      typed &&
      'A truthful type that exposes more findings is welcome: fix those too, or leave them for the next step.',
    !ordered && 'You may run the metric yourself: your edits can expose findings that are not listed here.',
    checks.length > 0 && `These must keep passing: ${code(checks)}.`,
    forbidden.length > 0 && `Do not edit ${code(forbidden)}.`,
    allowEdit.length > 0 && `You may edit ${code(allowEdit)}.`,
    'Work only in this folder. Files that git ignores count for nothing. You need not commit. Never push.',
  ]
    .flatMap((rule) => (rule ? `- ${rule}` : []))
    .join('\n');
}

const CLOSING = `End your last message with these two lines:

SUMMARY: <what you did, in under 60 characters>
NEXT: <what should follow>

Giving up honestly is better than a shortcut. Leave what you cannot fix. If you can do none of it, edit nothing and end with a line that holds only \`[[RALPH:BLOCKED:<your reason>]]\`.`;
