import { buffer } from 'node:stream/consumers';
import { decodeText } from '@ralph/core/base';
import { clearGoal, openRepository, setGoal } from '@ralph/core/internal';
import { badInput } from '../base/errors.js';
import { type Flags, flagOf } from '../config/options.js';
import { hostNamed } from '../hook/hosts/index.js';
import { install, isInstalled, uninstall } from '../hook/install.js';
import { respond } from '../hook/respond.js';
import { print, printError, printJson } from '../text/terminal.js';
import { cloneRequest } from './request.js';

const USAGE = 'Use `ralph hook install AGENT`, `ralph hook uninstall AGENT` or `ralph hook goal --metric CMD`.';

/** It never exits with 2, which most hosts take for an order to block. */
export async function hook({ host, ...flags }: Flags, [action, name]: readonly string[]): Promise<number> {
  const [stray] = Object.keys(flags);
  if (action !== 'goal' && stray) throw badInput(`${flagOf(stray)} belongs to \`ralph hook goal\`.`);
  if (action === 'goal' && name === undefined) await goal(flags);
  else if (action === 'install' || action === 'uninstall') await edit(action, name?.toLowerCase());
  else if (action !== undefined || process.stdin.isTTY) throw badInput(USAGE);
  else {
    const reply = await respond(decodeText(await buffer(process.stdin)), typeof host === 'string' ? host : undefined);
    if (reply) printJson(reply);
  }
  return 0;
}

async function edit(action: 'install' | 'uninstall', name: string | undefined): Promise<void> {
  const host = hostNamed(name);
  const { title, file, advice } = host;
  const repository = await openRepository('.');
  if (action === 'uninstall') {
    print(uninstall(repository, host) ? `Removed the hook from ${file}.` : `${file} has no hook of Ralph's.`);
    // A forgotten goal would come back with the next install.
    return isInstalled(repository) ? undefined : clearGoal(repository);
  }
  const { isHidden, isReadable } = install(repository, name ?? '');
  if (isReadable) print(`Ralph now judges each turn of ${title} in this project. ${advice}`);
  else
    printError(
      `warning: ${title} reads only plain JSON. Take the comments and trailing commas out of ${file}, or the hook will not run.`,
    );
  print(
    `The hook in ${file} names paths on this machine, so ${isHidden ? 'that file is listed in .git/info/exclude' : 'do not commit it'}.`,
  );
}

async function goal({ off, ...flags }: Flags): Promise<void> {
  const repository = await openRepository('.');
  if (off) {
    if (Object.keys(flags).length > 0) throw badInput('--off ends the goal, and takes no other flag.');
    await clearGoal(repository);
    return print('No goal is set now. The hook still judges each turn.');
  }
  const { goalOf, nameOfGoal } = await import('../hook/jobs.js');
  const { job, invocation } = goalOf(repository, flags);
  const { value, target } = await setGoal(cloneRequest(job.options), invocation);
  if (value <= target) return print(`${nameOfGoal(job)} reads ${value} already, so no goal is set.`);
  print(`${nameOfGoal(job)} reads ${value}. Ask your agent to bring it to ${target}: it is sent back until then.`);
  print('`ralph hook goal --off` lets it go.');
  if (!isInstalled(repository)) printError('warning: This project has no hook yet. Run `ralph hook install AGENT`.');
}
