import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInThisContext } from 'node:vm';
import { describe, expect, onTestFinished, test } from 'vitest';
import { liveRuns, lock } from '../../packages/core/src/journal/lock.ts';
import { NO_PROGRAM, readerFor } from '../../packages/core/src/process/not-found.ts';
import { isPresent } from '../../packages/core/src/process/presence.ts';
import { endOrphans, endWindowsTree, windowsTreeSource } from '../../packages/core/src/process/windows-tree.ts';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { outcome, replay } from '../support/readings.js';
import { Repo } from '../support/repo.js';
import { pretendSystem } from '../support/system.js';

describe('ending a tree on Windows', () => {
  const at = (second) => Date.UTC(2025, 0, 31, 11, 0, second);
  const LEADER = { pid: 100, began: at(10) };
  /** By the second of its birth, parent and id. The machine is an hour east of UTC. */
  const listing = (...rows) =>
    [
      'CreationDate               ParentProcessId  ProcessId  ',
      '                           0                0          ',
      ...rows.map(([second, parent, pid]) => `202501311200${second}.000000+060  ${parent}  ${pid}  `),
    ].join('\r\r\n');
  const FAMILY = [
    [11, 100, 200],
    [12, 200, 300],
  ];

  /** Whether it could, and whom it ended itself, on a system where only these programs answer. */
  function end(leader, answers, endTree = endWindowsTree) {
    const killed = [];
    const run = (program, ...args) => answers[[program, ...args].join(' ')] ?? answers[program];
    return [endTree(leader, { run, kill: (pid) => killed.push(pid) }), killed];
  }

  test('is left to taskkill where that works', () => {
    expect(end(LEADER, { 'taskkill /pid 100 /T /F': '', wmic: listing(...FAMILY) })).toEqual([true, []]);
  });

  test.each(['wmic', 'powershell'])('follows the parents that %s lists where taskkill fails', (program) => {
    expect(end(LEADER, { [program]: listing([10, 4, 100], ...FAMILY, [13, 4, 400]) })).toEqual([true, [100, 200, 300]]);
  });

  test('ends the leader, and says so, where nothing works', () => {
    expect(end(LEADER, {})).toEqual([false, [100]]);
  });

  test.each([
    ['Ralph', endWindowsTree],
    ['the watchdog', runInThisContext(windowsTreeSource())],
  ])('by %s finds the orphans of an ended leader, and spares strangers with the same ids', (_, endTree) => {
    const strangers = [
      ['05', 100, 50],
      ['06', 200, 60],
      [30, 4, 100],
      [31, 100, 70],
    ];
    const answers = { taskkill: '', wmic: listing(...strangers, ...FAMILY) };
    expect(end({ ...LEADER, ended: at(20) }, answers, endTree)).toEqual([true, [200, 300]]);
  });

  test('spares every process that is older than Ralph where the list has no dates', () => {
    const answers = { 'wmic process get ParentProcessId,ProcessId': `100 50\r\n4 ${process.pid}\r\n100 200\r\n` };
    expect(end({ ...LEADER, ended: at(20) }, answers)).toEqual([true, [200]]);
  });

  test('ends nobody by a list without dates once the id is taken, or after a normal exit', () => {
    const gone = { ...LEADER, ended: at(20) };
    const undated = (rows) => ({ 'wmic process get ParentProcessId,ProcessId': `4 ${process.pid}\r\n${rows}` });
    expect(end(gone, undated('4 100\r\n100 200\r\n'))[1]).toEqual([]);
    expect(end(gone, undated('100 200\r\n'), endOrphans)[1]).toEqual([]);
    expect(end(gone, { wmic: listing(...FAMILY) }, endOrphans)[1]).toEqual([200, 300]);
  });
});

describe('a lock', () => {
  async function locked() {
    const repository = { store: temporaryFolder() };
    const locking = await lock(repository, 'key', 'first');
    onTestFinished(() => locking.release());
    const folder = join(repository.store, 'locks/key');
    const file = join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.json')),
    );
    const rewrite = (fields) => writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file)), ...fields }));
    return { repository, file, rewrite };
  }
  const hasPs = existsSync('/bin/ps');

  test.runIf(hasPs)('on macOS holds while its process sleeps', async () => {
    pretendSystem('darwin');
    const { repository, file } = await locked();
    utimesSync(file, 0, 0);
    expect(liveRuns(repository)).toEqual(['first']);
  });

  test.runIf(hasPs)('on macOS is free at once when a later process has its id, or none has', async () => {
    pretendSystem('darwin');
    const { repository, rewrite } = await locked();
    const child = spawn(process.execPath, ['-v']);
    await once(child, 'exit');
    for (const fields of [{ pid: child.pid }, { pid: process.pid, birth: 'Mon Jan 1 00:00:00 2024' }]) {
      rewrite(fields);
      expect(liveRuns(repository)).toEqual([]);
    }
  });

  test('on Windows is free once nobody holds its file, whoever has its id', () => {
    const folder = temporaryFolder({ left: '' });
    for (const name of ['left', 'gone'])
      expect(isPresent(process.pid, 'holds its file', join(folder, name))).toBe(false);
  });

  test('that names no birth goes by its heartbeat', async () => {
    const { repository, file, rewrite } = await locked();
    rewrite({ birth: '' });
    expect(liveRuns(repository)).toEqual(['first']);
    utimesSync(file, 0, 0);
    expect(liveRuns(repository)).toEqual([]);
  });
});

describe('a missing program', () => {
  test.each([
    'Der Befehl "%" ist entweder falsch geschrieben oder\r\nkonnte nicht gefunden werden.\r\n',
    "'%' n'est pas reconnu en tant que commande interne\r\nou externe.\r\n",
    '"%" \ufffd\ufffd \ufffd\ufffd\ufffd\ufffd\ufffd\ufffd\r\n',
  ])('is known by how cmd.exe words it: %j', (wording) => {
    const read = readerFor(wording.replace('%', NO_PROGRAM));
    expect(wording.replace('%', 'my tool').split('\n').map(read).filter(Boolean)).toEqual(['my tool']);
    expect(read(`a.txt:1:${wording.replace('%', 'tsc').split('\n')[0]}`)).toBeUndefined();
  });

  test.each([
    ['bash: Zeile 1: %: Kommando nicht gefunden.', './check.sh: Zeile 12: %: Kommando nicht gefunden.'],
    ['bash: ligne 1: % : commande introuvable', '/bin/sh: % : commande introuvable'],
    ['bash:行1: %：未找到命令', 'sh:行3: %：未找到命令'],
  ])('is known by how bash words it: %j', (sample, line) => {
    const read = readerFor(sample.replace('%', NO_PROGRAM));
    expect(read(line.replace('%', 'tsc'))).toBe('tsc');
    expect(read(`notes.txt:4:${line.replace('%', 'tsc')}`)).toBeUndefined();
  });

  test("is learnt from the shell without running the user's start-up files", async () => {
    const repo = new Repo();
    writeFiles(repo.dir, { '.bashrc': 'touch ~/started\n' });
    const run = await repo.converge(
      repo.agent('fixAll()'),
      '--metric',
      repo.script('count', `console.log('a.txt:1: bug'); process.exit(1)`),
      '--max-iterations=1',
    );
    expect(run.verdicts).toHaveLength(1);
    expect(existsSync(join(repo.dir, 'started'))).toBe(false);
  });

  test('is never seen where the shell said nothing', () => {
    expect(['', 'a: b'].map(readerFor(''))).toEqual([undefined, undefined]);
  });
});

describe('a metric that exits 1 on Windows, as a killed one does', () => {
  /** The reading of a command that prints each of these in turn. */
  function read(command, outputs, more) {
    const printed = { command, ...more };
    return replay(printed, { files: { a: '' }, next: () => ({ stdout: outputs.shift() }) }).then(outcome);
  }

  test('is not believed at zero, unless it ends in a search', async () => {
    expect(await read('node count.js', ['0\n'])).toBe(0);
    pretendSystem('win32');
    expect(await read('node count.js', ['0\n'])).toContain('exit with 0');
    expect(await read('node count.js', ['0\n'], { exitCode: 0 })).toBe(0);
    expect(await read('grep -c BUG a', ['0\n'])).toBe(0);
    expect(await read('type a | find /c "BUG"', ['0\n'])).toBe(0);
  });

  test('counts as the higher of two runs', async () => {
    pretendSystem('win32');
    expect(await read('node count.js', ['1\n', '1\n2\n3\n'])).toBe(3);
    expect(await read('node count.js', ['3\n', '1\n'])).toBe(3);
    expect(await read('node list.js', ['a:1: x\n', 'a:1: x\na:2: y\n'])).toBe(2);
  });
});
