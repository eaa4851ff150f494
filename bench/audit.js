// How long `ralph audit` takes with no goal, beside one run of the project's `tsc`.
// Usage: node bench/audit.js [rounds] [corpus...]
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { corpus } from './corpora.js';
import { CLI, median } from './kit.js';

/** Version 6, since 7 is ten times as fast and has no API for the guards. */
const TSC = fileURLToPath(new URL('../packages/metrics/node_modules/typescript/lib/tsc.js', import.meta.url));

/** Each edit is a file, a text in it, and what takes its place. The last kind changes what much of the code imports. */
const EDITS = {
  xterm: {
    'three bodies': [
      ['src/common/Clone.ts', 'depth <= 1', 'depth < 2'],
      ['src/common/Lifecycle.ts', 'index !== -1', 'index >= 0'],
      ['src/common/TypedArrayUtils.ts', '++i', 'i++'],
    ],
    'a shared signature': [['src/common/Lifecycle.ts', '(d: T): void', '(d: T, _why?: string): void']],
  },
  effect: {
    'three bodies': [
      ['src/Chunk.ts', 'Chunk<A>): boolean => self.length === 0', 'Chunk<A>): boolean => self.length < 1'],
      ['src/Number.ts', 'Order(n, 0)', 'Order(n, -0)'],
      ['src/String.ts', 'self.slice(1)', 'self.substring(1)'],
    ],
    'a shared signature': [['src/Function.ts', 'identity = <A>(a: A): A', 'identity = <A>(a: A): NonNullable<A> | A']],
  },
};

const [rounds = '3', ...chosen] = process.argv.slice(2);
const rows = (chosen.length > 0 ? chosen : Object.keys(EDITS)).flatMap(measure);
console.log(`Seconds, as the median of ${rounds}. The aim is tsc plus 2, and 0.5 where no code changed.`);
console.table(rows);

function measure(name) {
  const cwd = mkdtempSync(join(tmpdir(), 'ralph-audit-'));
  const git = (args) => execFileSync('git', args.split(' '), { cwd, stdio: 'pipe' });
  try {
    cpSync(corpus(name), cwd, { recursive: true });
    writeFileSync(join(cwd, 'README.md'), 'A corpus.\n');
    for (const args of ['init -q', 'add -A', '-c user.name=Dev -c user.email=dev@example.com commit -qm base'])
      git(args);
    const kinds = { 'no edit': [], 'a document': [['README.md', 'corpus', 'code base']], ...EDITS[name] };
    const compiler = { corpus: name, run: 'tsc', ...time([TSC], cwd) };
    const audits = Object.entries(kinds).map(([kind, edits]) => {
      for (const [file, from, to] of edits) {
        const text = readFileSync(join(cwd, file), 'utf8');
        if (!text.includes(from)) throw new Error(`${file} does not hold ${from}.`);
        writeFileSync(join(cwd, file), text.replace(from, to));
      }
      const row = { corpus: name, run: `audit: ${kind}`, ...time([CLI, 'audit'], cwd) };
      git('checkout .');
      return row;
    });
    return [compiler, ...audits];
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** The shell's `times` ends with the CPU time of all that it started, which a busy machine hardly changes. */
function time(args, cwd) {
  const runs = Array.from({ length: Number(rounds) }, () => {
    const began = performance.now();
    const script = '"$@" > /dev/null; code=$?; times; exit $code';
    const { status, stdout, stderr } = spawnSync('sh', ['-c', script, 'sh', process.execPath, ...args], { cwd });
    if (status !== 0 && status !== 2) throw new Error(`${args.join(' ')} exited with ${status}:\n${String(stderr)}`);
    const used = [...String(stdout).matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
    const cpu = used.reduce((sum, [, minutes, seconds]) => sum + minutes * 60 + Number(seconds), 0);
    return { wall: (performance.now() - began) / 1000, cpu, status };
  });
  const of = (key) => Number(median(runs.map((run) => run[key])).toFixed(2));
  return { wall: of('wall'), cpu: of('cpu'), exit: of('status') };
}
