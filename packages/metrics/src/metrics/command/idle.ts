import { oneLine } from '@ralph/core/base';
import type { CommandRun } from '../../contracts/command.js';
import { plainWords } from '../../shell/arguments.js';
import { formatOf } from '../../tools/index.js';
import type { Outputs } from './outputs.js';

/** These check nothing, so a script that holds no more is a placeholder. */
const IDLE = /^(?:echo|printf|true|exit|set|export|sleep|:)$/;
/** How pnpm, turbo, nx and lerna say that they started nothing. Each of them then exits 0. */
const NO_TASK =
  /^(?:No projects (?:matched the filters|found) in |None of the (?:selected )?packages has a |\W*(?:WARNING\s+)?No tasks were executed|\W*NX\s+No (?:tasks were run|projects (?:with|were))|lerna success \w+ No packages found)/;
/** Go's words for a pattern that names no code, and the question that `next lint` asks in place of linting. */
const NO_CODE = /^go: warning: ".*" matched no packages$|How would you like to configure ESLint/;
const NO_RECIPE = /^g?make: (?:Nothing to be done for .*|.* is up to date\.)$/;

/** For a command that passed and showed no format: why that silence is no zero. */
export function idleFault(run: CommandRun, { printed }: Outputs, hasCounted: boolean): string | undefined {
  const { title, steps } = run;
  const [only, ...more] = steps;
  // With a second goal or tool, one of them may have done its work in silence.
  const signs = [
    steps.every((step) => step.via.length > 0 || !formatOf(step)) && NO_TASK,
    more.length === 0 && NO_CODE,
    more.length === 0 && plainWords(only?.args ?? [], /^-[Cfj]$/).length <= 1 && NO_RECIPE,
  ].filter((sign) => sign !== false);
  const said = printed.flat().find((line) => signs.some((sign) => sign.test(line.slice(0, 500))));
  const remedy = 'Check the name of the script or task, and what the command selects.';
  if (said) return `${title} checked nothing, so its zero is false: "${oneLine(said)}". ${remedy}`;
  // A command that has given findings before does run something, whatever Ralph makes of its scripts.
  if (hasCounted || steps.some(({ program }) => !IDLE.test(program))) return undefined;
  // A package manager echoes each script that it starts, also one that Ralph did not find.
  if (!only && printed.flat().some((line) => /^> |\$ /.test(line))) return undefined;
  const cause = only ? `it runs only \`${only.program}\`` : 'no package that it selects has such a script';
  return `${title} checked nothing, so its zero is false: ${cause}. ${remedy}`;
}
