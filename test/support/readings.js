import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cloneEnvironment, toolEnvironment } from '../../packages/core/src/process/environment.ts';
import { command } from '../../packages/metrics/src/metrics/command/command.ts';
import { contextFor, temporaryFolder } from './folder.js';

const PROJECT = fileURLToPath(new URL('../..', import.meta.url));

/** A PATH on which this project's own linters, test runners and package managers come first. */
export const TOOLS_PATH = [
  join(PROJECT, 'node_modules/.bin'),
  join(PROJECT, 'test/node_modules/.bin'),
  process.env.PATH,
].join(delimiter);

export const captures = (name) => JSON.parse(readFileSync(join(PROJECT, 'test/captures', `${name}.json`), 'utf8'));

export function toolContext(cwd, { root = cwd, env: more, ...overrides } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(PATH$|VITEST|npm_|NODE_ENV$)/i.test(name));
  const base = {
    ...Object.fromEntries(inherited),
    PATH: TOOLS_PATH,
    TURBO_TELEMETRY_DISABLED: '1',
    npm_config_update_notifier: 'false',
  };
  const env = { ...toolEnvironment(cloneEnvironment({ checkout: root, root, cwd }, base)), ...more };
  return contextFor(cwd, { root, env, ...overrides });
}

/** Really runs a command in a folder. */
export function measure(cwd, line, { format, file, baseline, ...overrides } = {}) {
  return command(line, { format, file }).measure({ ...toolContext(cwd, overrides), baseline });
}

/** The reading of a command that printed this, in a folder that holds `files`. `next` varies it from run to run. */
export function replay(
  { command: line = 'check', ...printed },
  { files, cwd = temporaryFolder(files), format, baseline, next } = {},
) {
  const run = async () => ({ ending: 'exit', exitCode: 1, stdout: '', stderr: '', ...printed, ...next?.() });
  return command(line, { format }).measure({ cwd, root: cwd, project: [], run, baseline });
}

/** A valid reading's value, or an invalid one's reason. */
export const outcome = (reading) => (reading.kind === 'valid' ? reading.value : reading.reason);

export const places = (reading) =>
  reading.findings?.map(({ file, line, code }) => `${file}:${line} ${code}`.trim()) ?? reading;
