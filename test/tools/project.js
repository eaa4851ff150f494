import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { command } from '../../packages/metrics/src/metrics/command/command.ts';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { toolContext } from '../support/readings.js';

/** The folder that the real tools are installed in, to run them and write their captures anew. */
const RECORD = process.env.RALPH_RECORD;

/**
 * A small project, and `read(line, { edits, baseline, format, folder })`, which measures it. Commands are answered from
 * test/captures/tools/NAME.json, which holds what the real tool printed for the same commands on the same files.
 */
export function project(name, files) {
  const cwd = temporaryFolder(files);
  const path = new URL(`../captures/tools/${name}.json`, import.meta.url);
  const calls = RECORD ? [] : JSON.parse(readFileSync(path, 'utf8'));
  if (RECORD) onTestFinished(() => writeFileSync(path, `${JSON.stringify(calls, null, 2)}\n`));

  const env = { PATH: process.env.PATH, CLAUDECODE: '', RUST_BACKTRACE: '0' };
  async function run(context, whole, options) {
    // A step that runs again alone is preceded by its folder and PATH, and quoted as the platform needs.
    const line = whole.split(' && ').at(-1).replace(/["']/g, '');
    if (RECORD) {
      const { exitCode, stdout, stderr } = await context.run(whole, options);
      const portable = (text) => text.replaceAll(cwd, '<root>').replaceAll(RECORD, '/tools').split('\n');
      calls.push({ line, exitCode, stdout: portable(stdout), stderr: portable(stderr) });
    }
    const call = RECORD ? calls.at(-1) : calls.shift();
    expect(line).toBe(call?.line);
    const local = (lines) => lines.join('\n').replaceAll('<root>', cwd.replaceAll('\\', '/'));
    return { ending: 'exit', exitCode: call.exitCode, stdout: local(call.stdout), stderr: local(call.stderr) };
  }
  return (line, { edits = {}, baseline, format, folder = '.' } = {}) => {
    writeFiles(cwd, edits);
    const context = toolContext(join(cwd, folder), { root: cwd, env });
    return command(line, { format }).measure({ ...context, run: (...call) => run(context, ...call), baseline });
  };
}

export const HIDING = /can hide other findings.* Mend this first/;
