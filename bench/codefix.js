// How many errors `codefix` and `codefix:assert` remove from each corpus, and at what cost.
// Usage: node bench/codefix.js [corpus or folder...]
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CORPORA, corpus } from './corpora.js';

const CLI = fileURLToPath(new URL('../dist/ralph.js', import.meta.url));
const TSC = fileURLToPath(new URL('../node_modules/typescript/bin/tsc', import.meta.url));
const AGENTS = ['--agent', 'codefix', '--agent', 'codefix:assert'];

/** Runs the built CLI with no model on a copy of the corpus. CPU time and memory are those of Ralph's process. */
export function measureCodefix(name) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'ralph-bench-')));
  try {
    const [repo, usageFile] = [join(folder, 'repo'), join(folder, 'usage.json')];
    commitCopy(/[\\/]/.test(name) ? name : corpus(name), repo);
    const recorder = `import { writeFileSync } from 'node:fs';
      process.on('exit', () => writeFileSync(${JSON.stringify(usageFile)}, JSON.stringify(process.resourceUsage())));`;
    const args = ['converge', '--metric', `node "${TSC}"`, ...AGENTS, '--output', 'json'];
    const began = performance.now();
    const run = spawnSync(
      process.execPath,
      ['--import', `data:text/javascript,${encodeURIComponent(recorder)}`, CLI, ...args],
      {
        cwd: repo,
        env: { ...process.env, RALPH_HOME: join(folder, 'home') },
        encoding: 'utf8',
        maxBuffer: 1e9,
      },
    );
    const seconds = (performance.now() - began) / 1000;
    const events = run.stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    const end = events.find(({ type }) => type === 'end');
    if (!end || run.status === 1) throw new Error(`The run on ${name} failed:\n${run.stderr}`);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync(usageFile, 'utf8'));
    const outcomes = events.filter(({ type }) => type === 'iteration').map(({ outcome }) => outcome);
    const rejected = outcomes.filter((outcome) => outcome === 'rejected').length;
    return {
      name,
      errors: end.start,
      removed: end.start - end.value,
      asserted: events
        .filter(({ type, agent }) => type === 'iteration' && agent === 'codefix:assert')
        .reduce((sum, { before, after, commit }) => sum + (commit ? before - after : 0), 0),
      commits: outcomes.length - rejected,
      rejected,
      seconds: Math.round(seconds),
      cpuSeconds: Math.round((userCPUTime + systemCPUTime) / 1e6),
      peakMb: Math.round(maxRSS / 1024),
    };
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function commitCopy(source, repo) {
  cpSync(source, repo, { recursive: true });
  const git = (...args) => execFileSync('git', args, { cwd: repo, stdio: 'pipe' });
  git('init', '-q', '-b', 'main');
  git('config', 'user.name', 'Bench');
  git('config', 'user.email', 'bench@example.com');
  git('add', '-A');
  git('commit', '--allow-empty', '-qm', 'Switch on strict mode');
}

if (realpathSync(process.argv[1] ?? '.') === fileURLToPath(import.meta.url)) {
  const results = (process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CORPORA)).map(measureCodefix);
  const [errors, removed] = ['errors', 'removed'].map((key) => results.reduce((sum, result) => sum + result[key], 0));
  console.table(Object.fromEntries(results.map(({ name, ...figures }) => [name, figures])));
  console.log(`They removed ${removed} of ${errors} errors (${((100 * removed) / errors).toFixed(1)}%).`);
}
