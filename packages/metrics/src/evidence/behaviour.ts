import type { Evidence, GuardContext } from '@ralph/core';
import { some } from '@ralph/core/base';
import type { Edit } from '../attempt/edits.js';
import { type Hunk, hunksOf } from '../attempt/hunks.js';
import { isTestMaterial } from '../attempt/paths.js';
import type { Programs } from '../attempt/programs.js';
import { compilerPath } from '../typescript/disk.js';
import { lineOf } from '../typescript/syntax/parse.js';
import { type Changed, changedIn, changedInTemplate, movedImport, type Script, scriptOf } from './changes/changed.js';
import type { Differences } from './changes/erased.js';
import { changedLineNear } from './changes/lines.js';
import { mentionsAmong } from './changes/mentions.js';
import { Probes, targetsOf } from './changes/probes.js';
import type { Check } from './checked.js';
import type { ChangedFile } from './trials/subject.js';

/** What running the changed JavaScript shows. Where that is the same, the sandbox is not even loaded. */
export async function behaviourEvidence(
  context: GuardContext,
  edits: readonly Edit[],
  programs: Programs,
  check: Check,
): Promise<Evidence[]> {
  const evidence: Evidence[] = [];
  const files: ChangedFile[] = [];
  const probes = new Probes();
  const olds = new Map(edits.map((it) => [it, it.before && scriptOf(it.before, it.change.before ?? '')]));
  const oldTexts = new Set(
    [...olds.values()].flatMap((it) => it?.units.map(({ nodes }) => nodes.map((node) => node.getText()).join()) ?? []),
  );
  const isMoved = ({ before, after }: Changed): boolean =>
    !before && oldTexts.has(after.nodes.map((node) => node.getText()).join());
  for (const [{ change, after: source }, before] of olds) {
    if (!source || source.file.isDeclarationFile) continue;
    const { ts } = source;
    const hunks = hunksOf(change);
    const untested = (line: number, detail: string): number =>
      evidence.push({ kind: 'untested', file: change.path, line, detail });
    const options = programs.ownerOf(change.path)?.parsed.options ?? {};
    const changedOf = (script: Script): Changed[] => changedIn(before, script, options).filter((it) => !isMoved(it));
    const parsed = scriptOf(source, change.after ?? '');
    const template = changedInTemplate(before, parsed);
    if (template.before.length + template.after.length > 0)
      untested(lineOfFirst(hunks, template), 'The template changed, and templates are not run.');
    const moved = movedImport(before, parsed);
    if (moved)
      untested(
        changedLineNear(hunks, moved.side, lineOf(moved.node)),
        'Imports load in another order, and what they do as they load is not compared.',
      );
    if (changedOf(parsed).length === 0) continue;

    const checked = before && check(source, 'after');
    const after = checked ? scriptOf(checked, change.after ?? '') : parsed;
    const mentions = mentionsAmong(ts, after.units);
    const isTest = ({ after: unit }: Changed): boolean => unit.kind === 'module' && isTestMaterial(change.path);
    const all = changedOf(after);
    const [test] = all.filter(isTest);
    if (test) untested(lineOfFirst(hunks, test.differences), 'A test changed. Tests are for the checks to run.');
    const changed = all.filter((it) => !isTest(it));
    // New code is run as far as code that was there before calls it.
    const oldKeys = new Set(before?.units.map(({ key }) => key));
    const hasCaller = ({ after: unit }: Changed): boolean => mentions.usersOf(unit).some(({ key }) => oldKeys.has(key));
    const runnable = checked ? changed.filter((it) => (it.before && it.after.kind !== 'import') || hasCaller(it)) : [];
    const run = new Set(runnable);
    const fresh = changed.filter((it) => !run.has(it) && it.after.kind !== 'import').map((it) => it.after);
    const [first] = fresh.flatMap(({ nodes }) => nodes);
    const names = some(
      [...new Set(fresh.flatMap(({ path }) => (path.length > 0 ? `\`${path.join('.')}\`` : [])))],
      4,
    ).join(', ');
    if (first)
      untested(
        changedLineNear(hunks, 'after', lineOf(first)),
        `New code has nothing to be compared with${names && `: ${names}`}.`,
      );
    if (!checked || runnable.length === 0) continue;
    const path = compilerPath(context.cwd, change.path);
    const file: ChangedFile = { change, path, hunks, before, after, view: checked, options, mentions, subjects: [] };
    file.subjects = runnable.map((it) => ({ ...it, file, targets: targetsOf(ts, it, hunks, probes) }));
    files.push(file);
  }
  if (files.length === 0) return evidence;
  const { runTrials } = await import('./trials/run.js');
  const open = new Set(evidence.map(({ file, line }) => `${file}:${line}`));
  const ran = await runTrials(context, programs, files, probes);
  return [...evidence, ...ran.filter((it) => it.kind !== 'agrees' || !open.has(`${it.file}:${it.line}`))];
}

function lineOfFirst(hunks: readonly Hunk[], differences: Differences): number {
  const side = differences.after.length > 0 ? 'after' : 'before';
  const [node] = differences[side];
  return changedLineNear(hunks, side, node ? lineOf(node) : 1);
}
