import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyPolicy } from '../../packages/core/src/goal/policy.ts';
import { progressOf } from '../../packages/core/src/goal/progress.ts';
import { measurementOf } from '../../packages/core/src/judge/read.ts';
import { hunksToDrop } from '../../packages/core/src/judge/salvage.ts';
import { command } from '../../packages/metrics/src/metrics/command/command.ts';
import { contextFor } from '../support/folder.js';
import { changeOf } from '../support/hunks.js';
import { Readings } from './readings.js';

/** The hunks that salvage keeps in its first round. An objection that names no file leaves none. */
function salvageable(changes, objections) {
  if (objections.length === 0 || objections.some(({ file }) => !file)) return [];
  const dropped = hunksToDrop(changes, objections);
  return changes.flatMap((change) =>
    change.hunks.flatMap((hunk) =>
      dropped.get(change)?.has(hunk) ? [] : { file: change.path, line: hunk.after.start },
    ),
  );
}

/** A small project in a git repository, on which patches are judged one after another. */
export class Project {
  static async open(base, script, home) {
    const project = new Project(base, script, home);
    project.files = project.#files();
    project.reading = await project.readings.of(project.files);
    project.tip = measurementOf([project.reading], [project.metric], project.context);
    return project;
  }

  constructor(base, script, home) {
    this.cwd = join(home, `${base}-${script}`);
    this.context = contextFor(this.cwd);
    this.metric = command(`npm run ${script}`);
    this.readings = new Readings(`${base}-${script}`, this.metric, home);
    cpSync(join(import.meta.dirname, 'base', base), this.cwd, { recursive: true });
    this.#git('init', '-q');
    this.#git('add', '-A');
    this.#git('-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', 'commit', '-qm', 'base');
  }

  /** The outcome of a patch as a whole attempt, with what the guards said of it. */
  async judge(patch, policy) {
    this.#git('reset', '-q', '--hard');
    this.#git('apply', '--whitespace=nowarn', patch);
    this.#git('add', '-A');
    this.#git('clean', '-qfdx');
    const { tip, metric, context } = this;
    const files = this.#files();
    const measured = measurementOf([await this.readings.of(files, this.reading)], [metric], context);
    const progress = progressOf(measured, { tip, base: tip, start: tip, mayPend: true });
    if (progress.kind === 'none') return { outcome: progress.reason, objections: [], evidence: [] };

    const changes = this.#changes(files);
    const reports = new Map();
    for (const guard of metric.guards.filter(({ informsOnly }) => !informsOnly))
      reports.set(guard.name, await guard.inspect(this.#guardContext(files, changes, measured.readings[0])));
    const paths = changes.map(({ path }) => path);
    const inspection = applyPolicy(reports, paths, { assertions: 'report', runtime: 'report', escapes: 0, ...policy });
    const passed = progress.kind === 'gain' ? 'kept' : 'pending';
    const outcome = inspection.objections.length > 0 ? 'refused' : passed;
    return { ...inspection, outcome, salvageable: salvageable(changes, inspection.objections) };
  }

  /** Whether git has a hunk of the last patch at this line, or one that removed the lines next to it. */
  isOnHunk({ file, line }) {
    const patch = this.#git('diff', '--cached', '-M', '-U0').split(/^diff --git /m);
    const headers = patch
      .find((part) => part.replaceAll('\t\n', '\n').includes(`\n+++ b/${file}\n`))
      ?.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm);
    return [...(headers ?? [])].some(([, start, count = 1]) => line >= +start && line < +start + (+count || 2));
  }

  #guardContext(files, changes, after) {
    const read = async (texts) => {
      const all = Object.entries({ ...files, ...Object.fromEntries(texts) }).filter(([, text]) => text !== undefined);
      return [await this.readings.of(Object.fromEntries(all), this.reading)];
    };
    const { name, commands } = this.metric;
    return {
      ...this.context,
      changes,
      readings: [{ metric: name, commands, before: this.tip.readings[0], after }],
      batch: [],
      checks: [],
      isFree: () => false,
      measureWith: read,
      measureWithout: async (undone) => ({
        readings: await read([...undone.map(({ path }) => [path]), ...undone.map((it) => [it.oldPath, it.before])]),
      }),
    };
  }

  #changes(files) {
    const lines = this.#git('diff', '--cached', '-M', '--name-status').split('\n').filter(Boolean);
    return lines.map((line) => {
      const [, oldPath, path = oldPath] = line.split('\t');
      return changeOf({ path, oldPath, before: this.files[oldPath], after: files[path] });
    });
  }

  #files() {
    const paths = this.#git('ls-files').split('\n').filter(Boolean);
    return Object.fromEntries(paths.map((path) => [path, readFileSync(join(this.cwd, path), 'utf8')]));
  }

  #git(...args) {
    return execFileSync('git', ['-c', 'core.autocrlf=false', '-c', 'core.quotePath=false', ...args], {
      cwd: this.cwd,
      encoding: 'utf8',
    });
  }
}
