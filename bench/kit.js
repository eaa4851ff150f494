// What the benchmarks of the loop share. They use sh, so they need Linux or macOS.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../dist/ralph.js', import.meta.url));
export const METRIC = `! grep -rn BUG src | sed 's/:BUG/: bug/' | grep .`;
export const FIX_ONE = `f=$(grep -rl BUG src | head -1); echo ok > $f`;

export const bugs = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`src/f${i}.txt`, `BUG item${i}\n`]));

/** Lends out a repository with one commit of these files. Its parent folder is free for other uses. */
export function withRepo(files, use) {
  const repo = join(realpathSync(mkdtempSync(join(tmpdir(), 'ralph-bench-'))), 'repo');
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(repo, path)), { recursive: true });
      writeFileSync(join(repo, path), text);
    }
    const identity = 'git config user.name Bench && git config user.email bench@example.com && git config gc.auto 0';
    execFileSync('sh', ['-c', `git init -q -b main && ${identity} && git add -A && git commit -qm base`], {
      cwd: repo,
    });
    return use(repo);
  } finally {
    rmSync(dirname(repo), { recursive: true, force: true });
  }
}

/** Runs `ralph converge`. `heapMb` holds the live heap at each iteration that is a multiple of `sampleEvery`. */
export function converge(repo, flags, { sampleEvery = 0 } = {}) {
  const report = join(repo, '../usage.json');
  const recorder = `import { writeFileSync } from 'node:fs';
    const heapMb = [], write = process.stdout.write.bind(process.stdout);
    let iterations = 0;
    process.stdout.write = (text) => {
      if (text.startsWith('{"type":"iteration"') && ++iterations % ${sampleEvery} === 0) {
        gc();
        heapMb.push(process.memoryUsage().heapUsed / 2 ** 20);
      }
      return write(text);
    };
    process.on('exit', () => writeFileSync(${JSON.stringify(report)}, JSON.stringify({ heapMb, peakMb: process.resourceUsage().maxRSS / 1024 })));`;
  const node = ['--expose-gc', '--import', `data:text/javascript,${encodeURIComponent(recorder)}`];
  const env = { ...process.env, RALPH_HOME: join(repo, '../home') };
  const began = performance.now();
  const run = spawnSync(process.execPath, [...node, CLI, 'converge', '--output', 'json', ...flags], {
    cwd: repo,
    env,
    encoding: 'utf8',
    maxBuffer: 1e9,
  });
  const ms = performance.now() - began;
  if (run.status !== 0 && run.status !== 2) throw new Error(`ralph exited with ${run.status}:\n${run.stderr}`);
  const events = run.stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const iterations = events.filter(({ type }) => type === 'iteration');
  if (iterations.some(({ outcome }) => outcome !== 'kept'))
    throw new Error(`Not every iteration was kept:\n${run.stdout.slice(-2000)}`);
  return { ms, iterations, ...JSON.parse(readFileSync(report, 'utf8')) };
}

export function timed(program, args, options) {
  const began = performance.now();
  execFileSync(program, args, { stdio: 'pipe', ...options });
  return performance.now() - began;
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
