import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createContext } from '../../packages/core/src/process/context.ts';
import { cloneEnvironment, toolEnvironment } from '../../packages/core/src/process/environment.ts';

/** A folder that holds `files`, a map of path to content, until the test ends. */
export function temporaryFolder(files = {}) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'ralph-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  writeFiles(folder, files);
  return folder;
}

/** Content of `null` removes the file. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    if (content === null) rmSync(file, { recursive: true, force: true });
    else writeFileSync(file, content);
  }
}

/** The context that a metric gets, for calling one without the loop. */
export function contextFor(cwd, overrides = {}) {
  const env = toolEnvironment(cloneEnvironment({ checkout: cwd, root: cwd, cwd }));
  const signal = new AbortController().signal;
  return createContext({ cwd, root: cwd, project: [], signal, env, timeoutMs: 170_000, keep: 'whole', ...overrides });
}
