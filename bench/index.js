// Usage: npm run bench [-- name...]. Run it on an idle machine.
import { execFileSync } from 'node:child_process';
import { cpus, totalmem } from 'node:os';
import { fileURLToPath } from 'node:url';
import { endurance, files, findings, flood, overhead, startup, workers } from './loop.js';

/** These print their own tables. */
const script = (name) => () => {
  execFileSync(process.execPath, [fileURLToPath(new URL(name, import.meta.url))], { stdio: 'inherit' });
  return [];
};
const benchmarks = {
  startup,
  overhead,
  workers,
  flood,
  endurance,
  findings,
  files,
  codefix: script('codefix.js'),
  guards: script('guards.js'),
  audit: script('audit.js'),
  evidence: script('evidence.js'),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
const unknown = chosen.find((name) => !Object.hasOwn(benchmarks, name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from ${Object.keys(benchmarks).join(', ')}.`);

console.log(
  `${cpus().length} x ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, ${process.platform}, Node ${process.versions.node}`,
);
for (const name of chosen) {
  for (const [what, figure, aim] of benchmarks[name]())
    console.log(`${what.padEnd(52)} ${figure}${aim && `  (aim: ${aim})`}`);
}
