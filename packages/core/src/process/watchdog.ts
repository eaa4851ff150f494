import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { Socket } from 'node:net';
import { parse } from 'node:path';
import type { Writable } from 'node:stream';
import { signalTree } from './tree.js';
import { type Leader, windowsTreeSource } from './windows-tree.js';

/**
 * The variable that marks every descendant of this process. The id is in the name, not the value, so that a Ralph
 * started by another one's agent carries both marks.
 */
export const OWNER = `RALPH_OWNER_${randomBytes(8).toString('hex')}`;

const leaders = new Set<Leader>();
let pipe: Writable | undefined;

/** Has the command's tree killed if this process dies first, even by SIGKILL. Returns the way to call that off. */
export function watch(leader: Leader): () => void {
  const report = (): void => void pipe?.write(`${JSON.stringify([...leaders])}\n`);
  leaders.add(leader);
  report();
  return () => {
    leaders.delete(leader);
    report();
  };
}

/** The watchdog does nothing until its standard input closes, which the system does when this process ends. */
export function startWatchdog(): void {
  if (pipe) return;
  // Windows ends the leaders along with this process, and leaves what they started.
  const endAll =
    process.platform === 'win32'
      ? `const ended = Date.now();
        for (const leader of leaders) ${windowsTreeSource()}({ ended, ...leader });`
      : `const tree = { leaders: leaders.map(({ pid }) => pid), tag: '${OWNER}=' };
        for (let round = 0; round < 50 && (${signalTree.toString()})(tree, 'SIGKILL') > 0; round++);`;
  const program = `
    let seen = '[]\\n';
    process.stdin.on('data', (data) => { seen = (seen + data).slice(-65536); });
    process.stdin.on('error', () => {}).on('close', () => {
      const leaders = JSON.parse(seen.split('\\n').at(-2));
      ${endAll}
    });`;
  const child = spawn(process.execPath, ['-e', program], {
    // A folder that is sure to exist, and that nobody will want to remove meanwhile.
    cwd: parse(process.execPath).root,
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ...process.env, NODE_OPTIONS: '', ELECTRON_RUN_AS_NODE: '1' },
  });
  const forget = (): void => {
    pipe = undefined;
  };
  child.on('error', forget).on('exit', forget).unref();
  child.stdin.on('error', forget);
  if (child.stdin instanceof Socket) child.stdin.unref();
  pipe = child.stdin;
}
