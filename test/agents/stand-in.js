import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { contextFor, temporaryFolder, writeFiles } from '../support/folder.js';

export const CAPTURES = fileURLToPath(new URL('../captures/agents', import.meta.url));

/**
 * Installs a program `name` in `dir` that runs `code`, and returns a PATH that has it. There `replay(scenario, edit)`
 * prints a capture and ends as the real CLI did, and `call` counts from 1.
 */
export function standIn(dir, name, code) {
  const script = `const fs = require('node:fs'), path = require('node:path');
const DIR = ${JSON.stringify(dir)}, CAPTURES = ${JSON.stringify(CAPTURES)}, args = process.argv.slice(2);
const read = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');
if (args[0] === '--version') { console.log(process.env.STAND_IN_VERSION ?? '1.0.0'); process.exit(); }
fs.appendFileSync(path.join(DIR, 'calls'), '.');
const call = read(path.join(DIR, 'calls')).length, prompt = fs.readFileSync(0, 'utf8');
fs.writeFileSync(path.join(DIR, 'seen.json'), JSON.stringify({ args, prompt, env: process.env }));
const hang = () => setInterval(() => {}, 1000), emit = (event) => console.log(JSON.stringify(event));
const batch = () => JSON.parse(read(process.env.RALPH_FINDINGS_FILE));
const fix = ({ file }) => fs.writeFileSync(file, read(file).replace('BUG', 'ok'));
function replay(scenario, edit = (text) => text) {
  const base = path.join(CAPTURES, '${name}', scenario);
  process.stdout.write(edit(read(base + '.stdout')));
  process.stderr.write(read(base + '.stderr'));
  const code = require(path.join(CAPTURES, 'exit-codes.json'))['${name}'][scenario];
  if (code === null) hang();
  else process.exitCode = code;
}
${code}
`;
  writeFiles(dir, {
    [`bin/${name}.cjs`]: script,
    [`bin/${name}`]: `#!/bin/sh\nexec "${process.execPath}" "$0.cjs" "$@"\n`,
    [`bin/${name}.cmd`]: `@"${process.execPath}" "%~dp0${name}.cjs" %*\r\n`,
  });
  chmodSync(join(dir, 'bin', name), 0o755);
  return `${join(dir, 'bin')}${delimiter}${process.env.PATH}`;
}

/** Sets variables of this process until the test ends. */
export function setEnvironment(variables) {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

/** What the loop gives an agent's `run` and `prepare`. `activity` and `notices` collect what it reports. */
export function agentContext({ prompt = 'Fix it.', files, ...overrides } = {}) {
  const scratch = temporaryFolder({ 'prompt.md': prompt });
  const [activity, notices] = [[], []];
  return {
    ...contextFor(temporaryFolder(files), { keep: 'tail', ...overrides }),
    iteration: 1,
    prompt,
    promptFile: join(scratch, 'prompt.md'),
    memoryFile: join(scratch, 'memory.md'),
    findings: [],
    metrics: [],
    scratch,
    access: { passEnv: [], pushes: false, sandbox: 'none' },
    report: (line) => activity.push(line),
    inform: (message) => notices.push(message),
    activity,
    notices,
  };
}
