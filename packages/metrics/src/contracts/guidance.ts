import type { OutputFormat } from './format.js';

const UNDERSTAND = 'Understand before you fix: read the code around each finding, and the code that uses it.';
const UPSTREAM = 'Mend upstream causes first. One wrong declaration or function often explains many findings.';
const SAME_BEHAVIOUR = 'Do not change what the code does when it runs, and do not delete code to lose a finding.';

/** What depends on the user's settings, such as assertions and real bugs, is in core's prompt. */
const ADVICE: Record<OutputFormat['subject'], readonly string[]> = {
  types: [UNDERSTAND, UPSTREAM, 'A true type that exposes further errors is better than a false one.'],
  tests: [
    'Understand before you fix: read each failing test and the code that it runs, and find out why they disagree.',
    'Mend upstream causes first. One bug often explains many failures.',
    'The tests are the specification. Mend the code for all inputs, and keep every passing test passing.',
    'No escapes: do not skip, delete or weaken a test, rewrite a snapshot or fixture, or special-case what a test passes in. If a test is wrong, leave it and say so.',
  ],
  lint: [
    `${UNDERSTAND} Ask what the rule protects against.`,
    UPSTREAM,
    SAME_BEHAVIOUR,
    'No escapes: no disable comment, ignored file or weaker config, and no respelling that only hides the same thing from the rule.',
  ],
  other: [
    'Understand before you fix: find out what the command counts, and read the code that it points at.',
    UPSTREAM,
    'Keep all behaviour that the goal does not ask you to change.',
    'No escapes: do not silence or hide what is counted, and do not change how it is measured.',
  ],
};

/** What agents are told when the user gives no plan. */
export function guidanceFor(subject: OutputFormat['subject']): string {
  return ADVICE[subject].map((line) => `- ${line}`).join('\n');
}
