import type { ValidReading } from '../goal/metric.js';
import type { Policy } from '../goal/policy.js';

/** The settings that decide what an agent may do. */
export interface RuleSettings extends Omit<Policy, 'escapes'> {
  bugs: 'note' | 'leave' | 'fix';
  checks: readonly string[];
  hold: readonly { name: string }[];
  protect: readonly string[];
  allowEdit: readonly string[];
  allowEscapes: number;
  disableGuards?: readonly string[];
  repairs: number;
  plan?: string | undefined;
  tidy?: string | undefined;
}

/** The kinds of finding in a batch. */
export type Subjects = ReadonlySet<ValidReading['subject'] | 'tasks'>;

type Line = string | false;

/** How to fix a finding honestly. It never asks for what the settings refuse. */
export function honestMoves(settings: RuleSettings, subjects: Subjects): string {
  const { assertions, runtime } = settings;
  const lintBug = settings.bugs === 'leave' || runtime !== 'report' ? LEAVE_BUG : MEND_BUG;
  const narrowing =
    runtime !== 'frozen' &&
    'Narrow where the code has checked the value already, such as through a local constant. Add no default value, initialiser, `?.` or early return that changes what happens.';
  const rewriting =
    runtime !== 'frozen' &&
    'Rewrite a few lines so that the compiler can follow them, such as an object that is built whole, or `for…of` in place of an index. The judge runs changed code before and after, and a small rewrite in which it finds no difference is better than a cast.';
  const asserting =
    assertions === 'report' &&
    'Assert what the code makes certain and no type can say. An assertion with no note above it claims that the value is certain. A person reads each one, so assert once at the source, never at every use: one `!` where a value is made or fetched, and `x!: T` for a field that a method such as `init()` or `open()` fills before it is used, even if some code tests it.';
  const moves: Line[] = [
    'Write the type that the value really has, at its declaration. What is ever set to `null` has `| null` in its type.',
    narrowing,
    rewriting,
    asserting,
  ];
  return [
    subjects.has('types') &&
      `Take the first of these that fits. Aim for the types that a careful maintainer would write, and not only for the least edit. Behaviour stays as it is. Where a type alone does as well as a change of the code, change only the type: that needs no testing and no review.\n\n${numbered([...moves, typeBug(settings)])}`,
    subjects.has('lint') && `Where a lint finding shows a real bug, ${lintBug}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

const LEAVE_BUG = 'keep the code as it is and leave the finding, saying when the code fails.';
const MEND_BUG = 'mend the bug with the smallest change that does, and say so. The reviewer is shown what now differs.';
const NOTE_BUG =
  'keep the behaviour: assert, and write `// BUG: <when it fails>` on the line above. A person reads every note, so note each bug once, where it can really fail. If it must be noted in another place too, use the very same words there. What you see in the code is enough: do not reproduce the failure.';

function typeBug({ bugs, assertions, runtime }: RuleSettings): string {
  const mayMend = bugs === 'fix' && runtime === 'report';
  const mayNote = bugs !== 'leave' && assertions === 'report';
  return `Where the compiler has found a real bug, ${mayMend ? MEND_BUG : mayNote ? NOTE_BUG : LEAVE_BUG}`;
}

export function rules(settings: RuleSettings, subjects: Subjects): string {
  const { checks, hold, protect, allowEdit, allowEscapes, assertions, runtime, repairs, plan } = settings;
  const forbidden = [...protect, ...(plan ? [plan] : [])];
  return bullets([
    'No escapes: no new `any`, double cast or suppression comment.',
    subjects.has('types') &&
      'These are escapes too: `as never`; `null!` and `undefined!`, except where a method named like `dispose()` or `destroy()` assigns that value already; an overload that promises more than its body is checked for.',
    subjects.has('tasks')
      ? 'Add tests freely. Do not skip, delete or empty an old one, or weaken a script or config behind a check or verify command. Change what an old test expects only where the task asks for it: the reviewer is shown that.'
      : 'Do not weaken config, scripts or tests, skip tests, or delete or hide the code that is measured.',
    !settings.disableGuards?.includes('build') &&
      `Add no syntax error, and no type error ${subjects.has('types') ? 'outside what is measured' : 'in any file'}. Old errors may stay.`,
    allowEscapes > 0 &&
      'Where there is truly no other way, an escape may pass if a comment beside it gives the reason.',
    assertions === 'deny' && 'Add no `x!` and no `as T`.',
    runtime === 'frozen' && 'Change only types: the emitted JavaScript must stay the same.',
    runtime === 'preserve' && 'Every function must go on giving the same result, or error, for every input.',
    repairs > 0 && subjects.has('types') && 'A true type may expose more findings. Those are yours to fix too.',
    checks.length > 0 && `These must keep passing: ${code(checks)}.`,
    hold.length > 0 && `These may fail already, but must gain no finding: ${code(hold.map(({ name }) => name))}.`,
    forbidden.length > 0 && `Do not edit ${code(forbidden)}.`,
    `Do not edit CI workflows, git hooks or agents' settings${allowEdit.length > 0 ? ', unless the next line names them' : ''}. Write no key into a file.`,
    allowEdit.length > 0 && `You may edit ${code(allowEdit)}.`,
    'Work only in this folder. Files that git ignores count for nothing. You need not commit. Never push.',
  ]);
}

/** A careful model spends minutes proving what the judge proves anyway. */
export function judgesWork({ checks, tidy }: RuleSettings, subjects: Subjects): string {
  if (subjects.has('tasks')) return '';
  return `When you finish, the judge does all this itself, so spend no time on it:\n\n${bullets([
    tidy !== undefined && 'It formats your edits.',
    `It measures a clean checkout${checks.length > 0 ? ' and runs the checks' : ''}.`,
    subjects.has('types') &&
      'It compiles each changed file before and after and compares the JavaScript, so build no such comparison.',
    'It looks for escapes. A hunk that breaks a rule is dropped, and the rest is kept.',
    'It writes the report for the reviewer. Once your batch is fixed, stop: do not read over your diff or describe it.',
  ])}`;
}

export function code(items: readonly string[]): string {
  return items.map((item) => `\`${item}\``).join(', ');
}

function bullets(lines: readonly Line[]): string {
  return lines.flatMap((line) => (line ? `- ${line}` : [])).join('\n');
}

function numbered(lines: readonly Line[]): string {
  return lines
    .filter(Boolean)
    .map((line, at) => `${at + 1}. ${line}`)
    .join('\n');
}
