/** The processes that one Ralph process, or one of its commands, started. */
export interface Tree {
  /** Each leads a process group and a session of its own. */
  leaders: number[];
  /** The start of an environment entry that they all inherit. */
  tag: string;
}

/**
 * Signals every process of a tree, and returns how many it found. Agent CLIs start each shell command in a new
 * session, out of reach of a group signal, so Linux also looks for the tag and follows parent links. Windows has
 * neither groups nor signals, and `endWindowsTree` does this job there.
 *
 * The watchdog runs this function from its source text: it must not use anything outside itself.
 */
export function signalTree({ leaders, tag }: Tree, signal: 'SIGINT' | 'SIGTERM' | 'SIGKILL'): number {
  const send = (pid: number): boolean => {
    try {
      return process.kill(pid, signal);
    } catch {
      return false;
    }
  };
  if (process.platform !== 'linux') return leaders.filter((pid) => send(-pid)).length;

  const fs = process.getBuiltinModule('node:fs');
  const read = (pid: string, name: string): string => {
    try {
      return fs.readFileSync(`/proc/${pid}/${name}`, 'latin1');
    } catch {
      return '';
    }
  };
  const found = new Set<number>();
  const children = new Map<number, number[]>();
  // Kernel threads are most of the list, and all are children of process 2, unless this is a container.
  const kernel = new Set(
    /^2 \(kthreadd\) \w 0 /.test(read('2', 'stat')) ? read('2', 'task/2/children').split(' ') : [],
  );
  for (const name of fs.readdirSync('/proc')) {
    const pid = Number(name);
    if (!pid || pid === process.pid || kernel.has(name)) continue;
    const stat = read(name, 'stat');
    const [state, parent, , session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ', 4);
    if (!state || state === 'Z') continue;
    children.set(Number(parent), [...(children.get(Number(parent)) ?? []), pid]);
    if (leaders.includes(Number(session)) || `\0${read(name, 'environ')}`.includes(`\0${tag}`)) found.add(pid);
  }
  for (const pid of found) for (const child of children.get(pid) ?? []) found.add(child);
  for (const pid of leaders) if (signal === 'SIGKILL') send(-pid);
  // bubblewrap would end at once and kill its command, which then has no time to finish.
  const isSpared = (pid: number): boolean => signal !== 'SIGKILL' && read(String(pid), 'comm') === 'bwrap\n';
  return [...found].filter((pid) => !isSpared(pid) && send(pid)).length;
}

/** Repeats until nothing is left, since a process can fork between the search and the signal. */
export function killTree(tree: Tree): void {
  const pause = new Int32Array(new SharedArrayBuffer(4));
  for (let round = 0; round < 50 && signalTree(tree, 'SIGKILL') > 0; round++) Atomics.wait(pause, 0, 0, 5);
}
