import { spawnSync } from 'node:child_process';
import { closeSync, constants, openSync, readFileSync } from 'node:fs';
import { systemCode } from '../base/errors.js';
import { remove } from '../base/files.js';

/** Lets others tell that this very process still runs, and not a later one with the same id. */
export interface Presence {
  /** Empty where the system does not say. */
  birth: string;
  withdraw(this: void): void;
}

/** libuv's flag for a file that nobody else may open on Windows. Node has no name for it. */
const UNSHARED = 0x10000000;
/** Windows is slow to say when a process began, but closes its files the moment that it ends. */
const HOLDS_FILE = 'holds its file';

/** `file` is a path that this process alone uses. */
export function announce(file: string): Presence {
  if (process.platform !== 'win32') return { birth: birthOf(process.pid) ?? '', withdraw: () => {} };
  const descriptor = openSync(file, constants.O_CREAT | constants.O_WRONLY | UNSHARED);
  const withdraw = (): void => {
    closeSync(descriptor);
    remove(file);
  };
  return { birth: HOLDS_FILE, withdraw };
}

/** Undefined if the system does not say. */
export function isPresent(pid: number, birth: string, file: string): boolean | undefined {
  if (birth === HOLDS_FILE) return isHeld(file);
  const now = birth ? birthOf(pid) : undefined;
  return now === undefined ? undefined : now === birth;
}

function isHeld(file: string): boolean {
  try {
    closeSync(openSync(file, 'r'));
    return false;
  } catch (error) {
    return systemCode(error) === 'EBUSY';
  }
}

/** Empty for a process that has ended. */
function birthOf(pid: number): string | undefined {
  return process.platform === 'linux' ? birthInProc(pid) : birthByPs(pid);
}

function birthInProc(pid: number): string {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (fields[0] === 'Z') return '';
    return `${readFileSync('/proc/sys/kernel/random/boot_id', 'latin1').trim()} ${fields[19]}`;
  } catch {
    return '';
  }
}

function birthByPs(pid: number): string | undefined {
  // The date must read the same to every run, whatever its language and time zone.
  const options = { env: { LC_ALL: 'C', TZ: 'UTC' }, encoding: 'latin1' } as const;
  const { status, stdout, stderr } = spawnSync('/bin/ps', ['-o', 'stat=', '-o', 'lstart=', '-p', String(pid)], options);
  if (status === null || stderr) return undefined;
  const [state = '', ...date] = stdout.trim().split(/\s+/);
  return state.startsWith('Z') ? '' : date.join(' ');
}
