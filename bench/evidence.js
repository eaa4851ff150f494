// What the evidence guard adds to an attempt, in wall time, CPU time and memory. Each case runs in a process of its own.
// Usage: node bench/evidence.js [case]
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { converge } from '../dist/index.js';
import { tsc } from '../dist/metrics.js';
import { withRepo } from './kit.js';

/** Each has one type error. `«old¦honest¦wrong¦types only»` are the ways to write the place. */
const FUNCTIONS = [
  `export function totalN(lines: Line[]): number {
  let sum = 0;
  for (let i = 0; i < lines.length; i++) sum += «lines[i].price¦lines[i]?.price ?? 0¦lines[i]?.price || 1¦lines[i]!.price»;
  return sum;
}`,
  `export function labelN(order: Order): string {
  return \`\${order.id}: \${«order.note.trim()¦need(order.note).trim()¦order.note?.trim()¦order.note!.trim()»}\`;
}`,
  `export class StockN {
  private counts = new Map<string, number>();
  add(line: Line): void {
    this.counts.set(line.sku, (this.counts.get(line.sku) ?? 0) + line.quantity);
  }
  left(sku: string): string {
    return «this.counts.get(sku)¦need(this.counts.get(sku))¦(this.counts.get(sku) ?? 0)¦this.counts.get(sku)!».toFixed(1);
  }
}`,
  `export async function notifyN(order: Order, send: (to: string) => Promise<boolean>): Promise<number> {
  const sent = await send(«order.email.toLowerCase()¦need(order.email).toLowerCase()¦order.email?.toLowerCase() ?? ''¦order.email!.toLowerCase()»);
  return sent ? order.lines.length : 0;
}`,
];
const SHARED = `export interface Line { sku: string; quantity: number; price: number }
export interface Order { id: string; lines: Line[]; note?: string; email?: string }
export function need<T>(value: T | undefined): T {
  if (value === undefined) throw new Error('missing');
  return value;
}
`;
const [OLD, HONEST, WRONG, TYPES] = [0, 1, 2, 3];
const CASES = {
  usual: { title: '4 changed functions, one of them wrong', count: 4, way: (at) => (at === 1 ? WRONG : HONEST) },
  many: { title: '300 changed functions, a fifth of them wrong', count: 300, way: (at) => (at % 5 ? HONEST : WRONG) },
  types: { title: '300 fixes that leave the JavaScript as it is', count: 300, way: () => TYPES },
};

const [name, repo] = process.argv.slice(2);
if (repo) await measure(CASES[name], repo);
else {
  const rows = (name ? [name] : Object.keys(CASES)).map((each) =>
    withRepo(
      project(CASES[each].count, () => OLD),
      (cwd) => {
        const env = { ...process.env, RALPH_HOME: join(cwd, '../home') };
        execFileSync(process.execPath, [fileURLToPath(import.meta.url), each, cwd], { env, stdio: 'inherit' });
        return [CASES[each].title, JSON.parse(readFileSync(join(cwd, '../result.json'), 'utf8'))];
      },
    ),
  );
  console.table(Object.fromEntries(rows));
}

/** Ten functions to a file. */
function project(count, way) {
  const compilerOptions = {
    strict: true,
    noUncheckedIndexedAccess: true,
    target: 'es2022',
    lib: ['es2022'],
    module: 'preserve',
    types: [],
  };
  const files = { 'tsconfig.json': JSON.stringify({ compilerOptions }), 'src/shared.ts': SHARED };
  for (let at = 0; at < count; at++) {
    const path = `src/part${Math.floor(at / 10)}.ts`;
    const code = FUNCTIONS[at % FUNCTIONS.length].replace(/«(.*)»/, (_, ways) => ways.split('¦')[way(at)]);
    files[path] ??= "import { type Line, need, type Order } from './shared';\n";
    files[path] += `\n${code.replace(/N\b/, at)}\n`;
  }
  return files;
}

async function measure({ count, way }, cwd) {
  const metric = tsc();
  const result = {};
  const timed = (guard) => ({
    ...guard,
    async inspect(context) {
      const [began, used] = [performance.now(), process.cpuUsage()];
      const report = await guard.inspect(context);
      const { user, system } = process.cpuUsage(used);
      const kinds = report.evidence.map(({ kind }) => kind);
      Object.assign(result, {
        'wall ms': Math.round(performance.now() - began),
        'CPU ms': Math.round((user + system) / 1000),
        'peak MB': Math.round(process.resourceUsage().maxRSS / 1024),
        evidence: [...new Set(kinds)].map((kind) => `${kinds.filter((it) => it === kind).length} ${kind}`).join(', '),
      });
      return report;
    },
  });
  const run = async (context) => {
    for (const [path, text] of Object.entries(project(count, way))) writeFileSync(join(context.cwd, path), text);
    return {};
  };
  const guards = metric.guards.map((guard) => (guard.name === 'evidence' ? timed(guard) : guard));
  await converge({
    runtime: 'report',
    cwd,
    metric: { ...metric, guards },
    agents: [{ name: 'script', run }],
    maxIterations: 1,
  });
  if (!result.evidence) throw new Error('The attempt did not land, so nothing was measured.');
  writeFileSync(join(cwd, '../result.json'), JSON.stringify(result));
}
