/** The first process of a command. Windows soon gives an id to a stranger, so it holds only between these two times. */
export interface Leader {
  pid: number;
  began: number;
  /** Undefined while it runs. */
  ended?: number | undefined;
}

interface Listed {
  pid: number;
  /** Windows keeps this id when the parent ends, even after another process has taken it. */
  parent: number;
  born: number | undefined;
}

/** What ending a tree needs of Windows. */
interface System {
  /** Undefined if the program is missing or fails. */
  run(this: void, program: string, ...args: string[]): string | undefined;
  kill(this: void, pid: number): void;
}

/** `endWindowsTree` as source text, for the watchdog. So these functions must use nothing but each other. */
export function windowsTreeSource(): string {
  const helpers = [realSystem, listWithDates, listWithoutDates, readListing, membersOf].map(String).join('\n');
  return `(() => { ${helpers}\nreturn ${String(endWindowsTree)}; })()`;
}

/** Ends a leader and its descendants. False if the system gave no way to find them. */
export function endWindowsTree(leader: Leader, system = realSystem()): boolean {
  const isRunning = leader.ended === undefined;
  // taskkill is the quick way, but it finds nothing once the leader has ended, and a policy may forbid it.
  if (isRunning && system.run('taskkill', '/pid', String(leader.pid), '/T', '/F') !== undefined) return true;
  const processes = listWithDates(system) ?? listWithoutDates(system, leader);
  const members = new Set([...(isRunning ? [leader.pid] : []), ...membersOf(leader, processes)]);
  for (const pid of members) system.kill(pid);
  return processes.length > 0;
}

/** Ends the children that a leader left when it exited. Its id is free by now, so only dates can tell whose they are. */
export function endOrphans(leader: Leader, system = realSystem()): void {
  for (const pid of membersOf(leader, listWithDates(system) ?? [])) system.kill(pid);
}

function listWithDates({ run }: System): Listed[] | undefined {
  // wmic starts sooner than PowerShell, but new Windows 11 lacks it.
  const script =
    "Get-WmiObject Win32_Process | ForEach-Object { '{0} {1} {2}' -f $_.CreationDate, $_.ParentProcessId, $_.ProcessId }";
  const dated =
    run('wmic', 'process', 'get', 'CreationDate,ParentProcessId,ProcessId') ??
    run('powershell', '-NoProfile', '-NonInteractive', '-Command', script);
  return dated ? readListing(dated) : undefined;
}

/** Wine knows no dates. Its list starts with the oldest, and no process that is older than this one can be meant. */
function listWithoutDates({ run }: System, leader: Leader): Listed[] {
  const all = readListing(run('wmic', 'process', 'get', 'ParentProcessId,ProcessId') ?? '');
  const own = all.findIndex(({ pid }) => pid === process.pid);
  const isTaken = leader.ended !== undefined && all.some(({ pid }) => pid === leader.pid);
  return own < 0 || isTaken ? [] : all.slice(own);
}

/** A date is local time and then its distance from UTC in minutes: 20240131235959.123456+060. */
function readListing(text: string): Listed[] {
  const row = /^(?:(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d\.\d{3})\d*([-+]\d+) +)?(\d+) +(\d+)\s*$/gm;
  return [...text.matchAll(row)].map(([, year, month, day, hour, minute, second, zone, parent, pid]) => ({
    pid: Number(pid),
    parent: Number(parent),
    born: year ? Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}Z`) - Number(zone) * 60_000 : undefined,
  }));
}

function membersOf({ pid, began, ended = Infinity }: Leader, processes: readonly Listed[]): number[] {
  // Windows dates a process by the last tick of a coarse clock.
  const tickMs = 20;
  const isInTime = ({ born = began }: Listed): boolean => born >= began - tickMs && born <= ended;
  const members = new Set(processes.filter((each) => (each.pid === pid || each.parent === pid) && isInTime(each)));
  for (const member of members) {
    for (const each of processes) {
      if (each.parent === member.pid && (each.born ?? 0) >= (member.born ?? 0)) members.add(each);
    }
  }
  return [...members].map((member) => member.pid);
}

function realSystem(): System {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  return {
    run(program, ...args) {
      // Windows looks for a program in the working folder first.
      const options = { cwd: process.env.SystemRoot, windowsHide: true, timeout: 20_000 };
      const { status, stdout } = spawnSync(program, args, options);
      // wmic may write UTF-16, and only digits matter here.
      return status === 0 ? stdout.toString('latin1').replaceAll('\0', '') : undefined;
    },
    kill(pid) {
      try {
        process.kill(pid);
      } catch {
        // It ended with its parent.
      }
    },
  };
}
