import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { indent, oneLine, writeWhole } from '@ralph/core/base';
import { clearMark, openRepository } from '@ralph/core/internal';
import { checksAt } from '@ralph/metrics/internal';
import { badInput } from '../base/errors.js';
import { findHome } from '../config/load.js';
import { createPlan, readPlan, writeNote } from '../plans/files.js';
import { listPlans, makeCurrent, namedPlan, requirePlan } from '../plans/store.js';
import { ask } from '../text/ask.js';
import { hasTerminal, print } from '../text/terminal.js';
import { runInTerminal } from './interactive.js';

export async function init(description: string): Promise<number> {
  if (!oneLine(description)) throw badInput('Say what the plan is for: ralph init "add a shopping cart".');
  const repository = await openRepository(process.cwd());
  const home = findHome();
  const plan = createPlan(home, description);
  makeCurrent(home, plan);
  clearMark(repository);
  print(`Made ${plan}, which is now the current plan.`);
  if (!['config.toml', 'config'].some((name) => existsSync(join(home, '.ralph', name)))) {
    const commands = checksAt(home);
    writeWhole(join(home, '.ralph', 'config.toml'), configTemplate(commands));
    const checks = commands.map(([, command]) => command).join(', ');
    print(`Made .ralph/config.toml. ${checks ? `Its checks: ${checks}.` : 'Add your checks to it: none was found.'}`);
  }
  print('Next: `ralph plan` to write the tasks (or `ralph interview`), then `ralph next` or `ralph yolo`.');
  return 0;
}

export async function list(): Promise<number> {
  print((await describePlans(findHome())) || 'There are no plans. Make one with `ralph init "what you want done"`.');
  return 0;
}

export async function switchPlan(given: string | undefined): Promise<number> {
  const home = findHome();
  const plans = listPlans(home);
  if (plans.length === 0) throw badInput('There are no plans. Make one with `ralph init "what you want done"`.');
  const menu = await describePlans(home);
  const choice = given ?? (hasTerminal() ? await ask(`${menu}\nWhich plan? `) : undefined) ?? '';
  const numbered = /^\d{1,3}$/.test(choice) ? plans[Number(choice) - 1] : undefined;
  const wanted = choice.toLowerCase().replaceAll('\\', '/');
  const matches = plans.filter(
    (path) => wanted && [wanted, wanted.replace(/\s+/g, '-')].some((part) => path.toLowerCase().includes(part)),
  );
  const exact = matches.find((path) => basename(path).replace(/^\d{8}-\d{6}-|\.md$/g, '') === wanted);
  const plan = /^\d{1,3}$/.test(choice) ? numbered : (exact ?? (matches.length === 1 ? matches[0] : undefined));
  if (!plan) {
    const problem = choice
      ? `"${choice}" matches ${matches.length > 1 && !/^\d{1,3}$/.test(choice) ? 'several plans' : 'no plan'}. `
      : '';
    throw badInput(`${problem}Give a number or a part of one name:\n${indent(menu)}`);
  }
  if (plan !== namedPlan(home)) clearMark(await openRepository(home));
  makeCurrent(home, plan);
  print(`The current plan is ${plan}.`);
  return 0;
}

export async function note(text: string): Promise<number> {
  if (!oneLine(text)) throw badInput('The note is empty.');
  const home = findHome();
  const plan = requirePlan(home);
  await writeNote(join(home, plan), text);
  print(`Noted in ${plan}.`);
  return 0;
}

export async function edit(): Promise<number> {
  const home = findHome();
  const path = join(home, requirePlan(home));
  const chosen = process.env.VISUAL || process.env.EDITOR;
  // An editor with a window of its own needs no terminal, but which kind it is cannot be told.
  if (!hasTerminal()) print(path);
  else {
    const [fallback, variable] = process.platform === 'win32' ? ['notepad', '"%RALPH_PLAN%"'] : ['vi', '"$RALPH_PLAN"'];
    await runInTerminal(`${chosen || fallback} ${variable}`, home, { RALPH_PLAN: path });
  }
  return 0;
}

async function describePlans(home: string): Promise<string> {
  const current = namedPlan(home);
  const lines = listPlans(home).map(async (path, at) => {
    const { title = '', counts } = await readPlan(join(home, path));
    return `${path === current ? '*' : ' '} ${at + 1}  ${`${counts.done}/${counts.total}`.padEnd(6)} ${oneLine(title, 60)}  (${basename(path)})`;
  });
  return (await Promise.all(lines)).join('\n');
}

function configTemplate(commands: readonly [string, string][]): string {
  const lines = commands.map(([role, command]) => `  ${JSON.stringify(command)}, # ${role}\n`).join('');
  return `# Each key is a flag of \`ralph converge --help\`, and a flag beats its key.

# These must pass at the start and after every kept step.
${lines ? `check = [\n${lines}]` : '# check = ["npm test"]'}

# The ladder, cheapest first. By default, the first agent CLI that is installed.
# agent = ["claude:haiku", "claude:opus"]

# Lines for every prompt.
# reminders = ["Use tabs."]

# max-iterations = 25
# max-time = "2h"
`;
}
