// What the guards add to an iteration on a real code base, in wall and CPU time.
// Usage: node bench/guards.js [corpus] [iterations]
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { converge } from '../dist/index.js';
import { command } from '../dist/metrics.js';
import { corpus } from './corpora.js';

const [name = 'zrender', iterations = '12'] = process.argv.slice(2);
const tsc = fileURLToPath(new URL('../node_modules/typescript/bin/tsc', import.meta.url));
const metric = command(`node "${tsc}"`);
const costs = new Map();

const home = mkdtempSync(join(tmpdir(), 'ralph-guards-'));
try {
  const cwd = join(home, 'repo');
  cpSync(corpus(name), cwd, { recursive: true });
  const setup = ['init -q', 'config user.name Dev', 'config user.email dev@example.com', 'add -A', 'commit -qm base'];
  for (const args of setup) execFileSync('git', args.split(' '), { cwd, stdio: 'pipe' });
  process.env.RALPH_HOME = join(home, 'home');
  const rows = [];
  await converge({
    cwd,
    metric: { ...metric, guards: metric.guards.map(timed) },
    agents: [{ name: 'assertions', run: assertDefined }],
    maxIterations: Number(iterations),
    stall: Number(iterations),
    onEvent(event) {
      if (event.type !== 'iteration' || costs.size === 0) return;
      const total = (key) => Math.round([...costs.values()].reduce((sum, cost) => sum + cost[key], 0));
      const byGuard = Object.fromEntries([...costs].map(([guard, { cpu }]) => [guard, Math.round(cpu)]));
      rows.push({
        outcome: event.outcome,
        files: event.files.length,
        wall: total('wall'),
        cpu: total('cpu'),
        ...byGuard,
      });
      costs.clear();
    },
  });
  console.log('Milliseconds; the columns of single guards are CPU time.');
  console.table(rows);
  const median = (key) =>
    rows
      .slice(1)
      .map((row) => row[key])
      .sort((a, b) => a - b)[(rows.length - 1) >> 1];
  console.log(`After the first iteration, the median is ${median('wall')} ms wall and ${median('cpu')} ms CPU.`);
} finally {
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}

function timed(guard) {
  return {
    name: guard.name,
    async inspect(context) {
      const [began, used] = [performance.now(), process.cpuUsage()];
      const report = await guard.inspect(context);
      const { user, system } = process.cpuUsage(used);
      const { wall, cpu } = costs.get(guard.name) ?? { wall: 0, cpu: 0 };
      costs.set(guard.name, { wall: wall + performance.now() - began, cpu: cpu + (user + system) / 1000 });
      return report;
    },
  };
}

/** Answers a batch with `!`. That changes the bodies of functions, which is what costs the guards most. */
async function assertDefined({ cwd, findings }) {
  const lastFirst = findings.toSorted((a, b) => b.line - a.line || b.column - a.column);
  for (const { file, line, column, code, message } of lastFirst) {
    const lines = readFileSync(join(cwd, file), 'utf8').split('\n');
    const [head, rest] = [lines[line - 1].slice(0, column - 1), lines[line - 1].slice(column - 1)];
    const isAbsent = /^TS(?:2564|2454|2345|2322)$/.test(code) && /undefined|null|initializer|assigned/.test(message);
    const subject = /^TS1804[78]$/.test(code)
      ? message.split("'")[1]
      : isAbsent && /^(?!return)[\w.]+(?=[,);]| [-+*/])/.exec(rest)?.[0];
    const field = code === 'TS2564' && /^\w+/.exec(rest)?.[0];
    const text = field || subject;
    if (!text || !rest.startsWith(text)) continue;
    lines[line - 1] = `${head}${text}!${rest.slice(text.length)}`;
    writeFileSync(join(cwd, file), lines.join('\n'));
  }
  return {};
}
