import { excerpt, oneLine, some } from '../base/text.js';
import { ownedBy } from '../goal/areas.js';
import type { Group } from '../goal/batch.js';
import { SMALL } from '../goal/batch-size.js';
import type { LineReader, TrackedFinding } from '../goal/identity.js';
import { isOrdered, type Measurement } from '../goal/measurement.js';
import type { Metric } from '../goal/metric.js';
import { LEFT, type Try } from '../goal/tries.js';
import { fenced, showFindings } from './findings.js';
import { MEMORY_LINES } from './memory.js';
import { showCauses, showOverview } from './overview.js';
import { code, honestMoves, judgesWork, type RuleSettings, rules, type Subjects } from './rules.js';

/** All that goes into one prompt. Nothing is carried over from an earlier one. */
export interface Briefing {
  settings: RuleSettings & { metric: readonly Metric[]; only?: readonly string[]; target: number; workers: number };
  /** The user's own texts, by heading. */
  texts: readonly Section[];
  /** Of the folder as the agent finds it. */
  measurement: Measurement;
  /** The branch's last values, ending with its present one. */
  trend: readonly number[];
  batch: readonly TrackedFinding[];
  causes: readonly Group[];
  /** The batch's causes matter to several workers, who wait for this call. */
  isShared?: boolean | undefined;
  /** Other workers have findings of their own meanwhile. */
  hasCompany?: boolean;
  /** Holds edits to the batch's files that lost a race with another worker's. */
  patchFile?: string | undefined;
  readLine: LineReader;
  /** The subjects of the last commits. */
  commits: readonly string[];
  /** The files through which Ralph and the agent talk. Undefined for attended work, where a person reads the reply. */
  unattended: { memory: string; memoryFile: string; findingsFile: string; audit: string } | undefined;
  /** This batch's failed tries, oldest first. */
  history: readonly Try[];
  /** Of the iteration before, which may have had another batch: whether it claimed to be done, and what it lost. */
  news?: { claimed: boolean; setback: { outcome: string; detail: string } | undefined };
  /** Changes near the batch that people took back. */
  drops: readonly { files: readonly string[]; reason: string }[];
  /** Set when the folder holds an earlier step that has yet to pay off. */
  chain?: { detail: string; repairsLeft: number };
}

export interface Section {
  title: string;
  text: string | undefined;
}

const GUIDANCE = `Understand a finding before you fix it, and mend upstream causes first: one declaration often explains many.
Keep behaviour as it is unless a finding is about behaviour.`;

export function writePrompt(briefing: Briefing): string {
  const { settings, texts, measurement, batch, commits, unattended } = briefing;
  const readings = [...new Set(batch.map(({ part }) => measurement.readings[part]))];
  const guidance = [...new Set(readings.map((reading) => reading?.guidance ?? GUIDANCE))].join('\n\n');
  const ordered = isOrdered(measurement);
  const subjects: Subjects = new Set(ordered ? ['tasks'] : readings.map((reading) => reading?.subject));
  const hasPlan = texts.some(({ title }) => title === 'Plan');
  const sections: Section[] = [
    { title: 'Goal', text: goal(briefing) },
    { title: hasPlan ? 'How to work' : 'Plan', text: hasPlan && !ordered ? undefined : guidance },
    ...texts,
    { title: 'An earlier step to finish', text: chain(briefing) },
    { title: ordered ? 'Your task' : 'Your batch', text: work(briefing) },
    { title: 'Work that was done already', text: lostWork(briefing) },
    { title: 'How to fix a finding', text: honestMoves(settings, subjects) },
    { title: 'What went wrong before', text: failures(briefing) },
    { title: 'What reviewers took back', text: takenBack(briefing) },
    { title: 'Recent commits', text: commits.map((subject) => `- ${oneLine(subject)}`).join('\n') },
    { title: 'Memory', text: unattended && remembered(unattended) },
    { title: 'Rules', text: rules(settings, subjects) },
    { title: 'What you need not do', text: unattended && judgesWork(settings, subjects) },
    { title: 'When you finish', text: unattended && closing(unattended, ordered) },
  ];
  return sections.flatMap(({ title, text }) => (text?.trim() ? `## ${title}\n\n${text.trim()}\n` : [])).join('\n');
}

function goal({ settings: { metric, only = [], target }, measurement, trend }: Briefing): string {
  const names = metric.map(({ name }) => `\`${name}\``).join(' plus ');
  const course = trend.length > 1 ? ` So far: ${trend.join(' -> ')}.` : '';
  const scope = only.length > 0 ? ` in ${code(only)}` : '';
  const others = measurement.readings.some((reading) => reading.others)
    ? ' Other findings that it reports do not count: leave them, but add none.'
    : '';
  return `Bring ${names}${scope} down to ${target}. It now reads ${trend.at(-1)}.${course}${others}
A judge measures a clean checkout of your edits, and keeps them only if the value fell honestly.`;
}

function chain({ chain: earlier, measurement, trend }: Briefing): string | undefined {
  if (!earlier) return undefined;
  const tries = earlier.repairsLeft === 1 ? 'This is the last try' : `There are ${earlier.repairsLeft} tries left`;
  return `The files hold an earlier step that removed findings but exposed others, so they read ${measurement.value}. Build on it and get below ${trend.at(-1)}. ${tries}; after that the step is dropped.
${fenced(earlier.detail)}`;
}

function work(briefing: Briefing): string {
  const { settings, batch, causes, readLine, measurement, unattended } = briefing;
  if (briefing.isShared) return sharedWork(briefing);
  const unlisted = batch.find((item) => item.unlisted);
  const output = unlisted && measurement.readings[unlisted.part]?.output;
  if (unlisted)
    return `${unlisted.message}. Find out what it counts, and lower that.${output ? ` It printed:\n${fenced(excerpt(output))}` : ''}`;
  if (isOrdered(measurement)) return showFindings(batch, causes, readLine);

  const isAll = batch.length === measurement.items.length;
  const commands = settings.metric.flatMap(({ commands = [] }) => commands);
  const lead = [
    batch.length > 1
      ? `Fix all ${batch.length} of these, now: each further call costs minutes. Read what you need in a few large reads, and make many edits at a time, by script where one repeats.`
      : 'Fix this finding.',
    commands.length > 0 &&
      `Run ${code(commands)} to see where you stand, since your edits can expose findings that are not listed here.`,
    !isAll &&
      (briefing.hasCompany
        ? 'You own the files of your batch. Other agents are fixing the other findings at this moment, and where two of you change one line, one edit is lost. So in their files make only the least edit that a declaration needs, on its own line, and leave what that exposes there to them. If a finding needs more of their files, pass it by and write no LEAVE line: it comes back when they are done. Follow the conventions under Memory, and use the helpers named there instead of writing your own.'
        : 'Fixing others on the way is welcome.'),
  ];
  const isOwn = briefing.hasCompany ? ownedBy(batch, measurement.items) : undefined;
  const intro = lead.filter(Boolean).join(' ');
  if (!unattended || batch.length <= SMALL.most) return `${intro}\n\n${showFindings(batch, causes, readLine)}`;
  return `${intro}\nThe whole batch is listed in ${unattended.findingsFile} (RALPH_FINDINGS_FILE).\n\n${showOverview(batch, causes, isOwn)}`;
}

function sharedWork({ settings, batch, causes, measurement, unattended }: Briefing): string {
  const commands = settings.metric.flatMap(({ commands = [] }) => commands);
  return `The declarations below explain ${batch.length} of the ${measurement.items.length} findings, all over the code. ${settings.workers} agents are waiting for you, and will then fix all the rest in one area each. So be quick, and do only this:

1. Give each of these declarations the type that is true of it, so that the findings at its uses go away. Where its type is true already, leave it and its uses alone.
2. Add the few helper types that several areas will need, once, in a file that all can import.
3. Write the conventions for the others to ${unattended?.memoryFile}, one short line each: which helpers there are, what to do at the uses that remain, and how to deal with a library whose types are wrong.

Fix no finding at a use, and write no LEAVE line for those that remain.${commands.length > 0 ? ` Run ${code(commands)} to see that the count fell.` : ''} The findings are listed in ${unattended?.findingsFile} (RALPH_FINDINGS_FILE).

${showCauses(batch, causes)}`;
}

function lostWork({ patchFile }: Briefing): string | undefined {
  return (
    patchFile &&
    `An earlier agent fixed some of these findings, but another changed the same lines first. ${patchFile} is a patch with the lost edits. Its removed lines are the other agent's, so keep what both meant instead of applying it blindly.`
  );
}

function failures({ history, news, trend }: Briefing): string {
  const told = history.map(({ agent, reason, detail }, at) => {
    const who = oneLine(agent, 60);
    const head =
      { [LEFT]: `${who} left a finding here:`, salvaged: `Only a part of a try at this by ${who} was kept:` }[reason] ??
      `A try at this by ${who} was rejected (${reason}):`;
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

function takenBack({ drops }: Briefing): string | undefined {
  const lines = drops
    .slice(-10)
    .map(({ files, reason }) => `- A change to ${oneLine(some(files, 3).join(', '))}: ${oneLine(reason, 500)}`);
  return lines.length > 0 ? `${lines.join('\n')}\n\nThe same change again would be dropped.` : undefined;
}

function remembered({ memory, memoryFile }: NonNullable<Briefing['unattended']>): string {
  return `${memory ? `Notes from earlier steps:\n${fenced(memory.trim())}\n` : ''}If work remains after you, write what the next agent should know about this code base to ${memoryFile}, one short line each. It survives a rejection; only the last ${MEMORY_LINES} lines are kept.`;
}

function closing({ findingsFile, audit }: NonNullable<Briefing['unattended']>, ordered: boolean): string {
  const leave = `For each finding that has no honest fix, or needs a person's decision, add a line that holds only \`[[RALPH:LEAVE:<file>:<line>:<your reason>]]\`, with the file and line that ${findingsFile} gives, from before your edits. It is then not handed to you again. `;
  return `Run \`${audit}\` (RALPH_AUDIT) before you finish. It takes seconds, and prints what the judge would drop from your edits and each input for which they change behaviour. Mend those now, while that is cheap, and run it again.

End your last message with these two lines:

SUMMARY: <what you did, in under 60 characters>
NEXT: <what should follow>

Giving up honestly is better than a shortcut. ${ordered ? '' : leave}If you can do none of the work, edit nothing and end with a line that holds only \`[[RALPH:BLOCKED:<your reason>]]\`.`;
}
