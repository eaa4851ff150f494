import { randomBytes } from 'node:crypto';
import { mkdirSync, readlinkSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { systemCode } from '../base/errors.js';
import { listFolder, readText, remove, touch, writeWhole } from '../base/files.js';
import { parseJson } from '../base/text.js';
import { announce, isPresent } from '../process/presence.js';
import { killTree } from '../process/tree.js';
import { OWNER } from '../process/watchdog.js';
import type { Repository } from '../workspace/repository.js';

const holderSchema = z.object({
  run: z.string(),
  pid: z.number().int().positive(),
  /** Process ids mean something only within one of these. */
  machine: z.string(),
  /** Tells the process from a later one with the same id, where the system says. */
  birth: z.string(),
  owner: z.string().regex(/^RALPH_OWNER_\w{16}$/),
});

type Holder = z.infer<typeof holderSchema>;

export type Locking = { kind: 'held'; afterCrash: boolean; release(): void } | { kind: 'busy'; holder: Holder };

const HEARTBEAT_MS = 5000;
/** How long a holder that cannot be seen, such as one in another container, is believed after its last beat. */
const SILENCE_MS = 60_000;

/**
 * Each contender writes a file of its own and then looks for others. So no file is ever contested, and clearing away a
 * dead run's cannot race with a live run that is taking over.
 */
export async function lock(repository: Repository, key: string, run: string): Promise<Locking> {
  const folder = lockFolder(repository, key);
  const name = `${Date.now()}-${randomBytes(4).toString('hex')}.json`;
  const path = join(folder, name);
  mkdirSync(folder, { recursive: true });
  const presence = announce(presenceFile(path));
  const me: Holder = { run, pid: process.pid, machine: machine(), birth: presence.birth, owner: OWNER };
  const withdraw = (): void => {
    remove(path);
    presence.withdraw();
  };
  writeWhole(path, JSON.stringify(me));
  let afterCrash = false;
  for (let patience = 20; ; patience--) {
    const others = readLocks(folder).filter((other) => other.name !== name);
    for (const dead of others.filter(({ alive }) => !alive)) {
      // Its watchdog may have died with it.
      if (dead.holder && dead.holder.owner !== OWNER) killTree({ leaders: [], tag: `${dead.holder.owner}=` });
      remove(join(folder, dead.name));
      remove(presenceFile(join(folder, dead.name)));
      afterCrash = true;
    }
    const rival = others.find(({ alive }) => alive);
    if (!rival?.holder) break;
    // Of two that arrive together, the later one withdraws.
    if (rival.name < name || patience === 0) {
      withdraw();
      return { kind: 'busy', holder: rival.holder };
    }
    await sleep(25);
  }
  const heartbeat = setInterval(() => attempt(() => touch(path)), HEARTBEAT_MS).unref();
  const release = (): void => {
    clearInterval(heartbeat);
    withdraw();
  };
  return { kind: 'held', afterCrash, release };
}

/** The ids of the runs that are going on in this repository, or under these keys. */
export function liveRuns(repository: Repository, keys = listFolder(lockFolder(repository, ''))): string[] {
  return keys
    .flatMap((key) => readLocks(lockFolder(repository, key)))
    .flatMap(({ alive, holder }) => (alive && holder ? holder.run : []));
}

function lockFolder({ store }: Repository, key: string): string {
  return join(store, 'locks', key);
}

function presenceFile(lockFile: string): string {
  return `${lockFile}.held`;
}

function readLocks(folder: string): { name: string; holder: Holder | undefined; alive: boolean }[] {
  return listFolder(folder)
    .filter((name) => name.endsWith('.json'))
    .sort()
    .flatMap((name) => {
      const beat = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs;
      const holder = holderSchema.safeParse(parseJson(readText(join(folder, name)) ?? '')).data;
      return beat === undefined
        ? []
        : { name, holder, alive: holder !== undefined && isAlive(holder, beat, join(folder, name)) };
    });
}

function isAlive({ pid, birth, machine: where }: Holder, beat: number, path: string): boolean {
  const beating = Date.now() - beat < SILENCE_MS;
  if (where !== machine()) return beating;
  const present = isPresent(pid, birth, presenceFile(path));
  if (present !== undefined) return present;
  try {
    return process.kill(pid, 0) && beating;
  } catch (error) {
    return systemCode(error) === 'EPERM' && beating;
  }
}

function machine(): string {
  return `${hostname()} ${attempt(() => readlinkSync('/proc/self/ns/pid')) ?? ''}`;
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
