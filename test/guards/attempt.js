import { execFileSync } from 'node:child_process';
import { defaultGuards } from '../../packages/metrics/src/guards/index.ts';
import { contextFor, temporaryFolder, writeFiles } from '../support/folder.js';
import { changeOf } from '../support/hunks.js';

export const tsconfig = (options = {}) => ({
  'tsconfig.json': JSON.stringify({
    compilerOptions: {
      strict: true,
      target: 'es2022',
      lib: ['es2022'],
      module: 'esnext',
      moduleResolution: 'bundler',
      types: [],
      skipLibCheck: true,
      ...options,
    },
  }),
});

export const finding = (file, line, code, message = code) => ({ file, line, code, message });

/**
 * One guard's report on an attempt. `edits` maps a path to its new text, or to null; `renames` maps new paths to old.
 * `measure` turns a map of files into a reading's findings or fields. Without it, the attempt removes all of `removed`.
 */
export async function inspect(name, files, edits, options = {}) {
  const { format = 'tsc', metric = 'measure', removed = [], renames = {}, free = [], check, git } = options;
  const changes = Object.entries(edits).map(([path, after]) => {
    const oldPath = renames[path] ?? path;
    return changeOf({ path, oldPath, before: files[oldPath], after: after ?? undefined });
  });
  const filesWith = (kept) => {
    const all = { ...files };
    for (const { oldPath } of kept) delete all[oldPath];
    for (const { path, after } of kept) if (after !== undefined) all[path] = after;
    return all;
  };
  const read = (all, fallback = []) => {
    const result = options.measure?.(all) ?? fallback;
    const fields = Array.isArray(result) ? { findings: result } : result;
    return { kind: 'valid', format, value: fields.findings?.length, ...fields };
  };
  const cwd = temporaryFolder();
  writeFiles(cwd, filesWith(changes));
  if (git)
    for (const args of [
      ['init', '-q'],
      ['add', '.'],
    ])
      execFileSync('git', args, { cwd, stdio: 'pipe' });
  const report = await defaultGuards()
    .find((guard) => guard.name === name)
    .inspect({
      ...contextFor(cwd),
      changes,
      readings: options.readings ?? [
        { metric, commands: [metric], before: read(files, removed), after: read(filesWith(changes)) },
      ],
      batch: removed,
      checks: check ? ['check'] : [],
      isFree: (path) => free.includes(path),
      async measureWithout(undone, { checks } = {}) {
        const all = filesWith(changes.filter((change) => !undone.includes(change)));
        return { readings: [read(all)], failedCheck: checks && !check(all) ? 'check' : undefined };
      },
      measureWith: async (texts) => [read({ ...filesWith(changes), ...Object.fromEntries(texts) })],
    });
  const refusals = [...(report.objections ?? []), ...(report.escapes ?? [])];
  return {
    ...report,
    places: refusals.map(({ file, line }) => (line ? `${file}:${line}` : file)),
    flagged: (report.evidence ?? []).map(({ file, line }) => `${file}:${line}`),
    reasons: refusals.map(({ reason }) => reason).join('\n'),
  };
}
