import { writeFileSync } from 'node:fs';
import { type Context, RalphError } from '@ralph/core';
import { oneLine, pathFrom, readBytes } from '@ralph/core/base';
import type { Groundwork } from '@ralph/core/internal';
import { packageManagerAt } from '../goals/commands.js';
import { type Declaration, declarationsOf, installedFor, withRange } from './declarations.js';
import { updateLockfile } from './lock.js';
import { isAt, isWhole, narrowestRange, type Target } from './target.js';

interface Move extends Declaration {
  target: Target;
}

const REMEDY = 'Check that the version exists. If a peer has to move with it, give that one an --upgrade too.';

/** All packages move in one commit, since each may be the other's peer. */
export function bump(targets: readonly Target[]): Groundwork {
  const title = `upgrade ${targets.map(({ name, version }) => `${name} to ${version}`).join(', ')}`;
  return {
    title,
    make: (context) => make(targets, title, context),
    lack: ({ cwd }) => targets.map((target) => lackOf(target, cwd)).find(Boolean),
  };
}

async function make(targets: readonly Target[], title: string, context: Context): Promise<string | undefined> {
  const moves = targets.flatMap((target) => movesOf(target, context.cwd));
  if (moves.length === 0) return undefined;
  const manager = packageManagerAt(context.cwd);
  // The narrowest range makes the lockfile take the very version that was asked for.
  for (const move of moves) rewrite(move, move.range, narrowestRange(move.target));
  await updateLockfile(context, title, REMEDY);
  // Yarn would resolve a changed range anew. The others keep a locked version while it fits.
  const widened = moves.filter(({ range, target }) => manager !== 'yarn' && isWhole(target) && /^[\^~]/.test(range));
  for (const move of widened) rewrite(move, move.target.version, move.range.charAt(0) + move.target.version);
  if (widened.length > 0) await updateLockfile(context, title, REMEDY);
  const sentences = new Set(moves.map(({ target, range }) => `${target.name} was ${range}.`));
  return `${[...sentences].join(' ')} ${manager} brought the lockfile up to date.`;
}

function movesOf(target: Target, cwd: string): Move[] {
  const { name } = target;
  const declared = declarationsOf(name, cwd);
  if (declared.length === 0)
    throw new RalphError(
      'invalid-option',
      `--upgrade names ${name}, but no committed package.json here depends on it. Check the name, or start in the folder of the package that does.`,
    );
  const foreign = declared.find(({ range }) => /[:/]/.test(range));
  if (foreign)
    throw new RalphError(
      'invalid-option',
      `${pathFrom(cwd, foreign.file)} gives ${name} as ${oneLine(foreign.range)}, which is no range of versions. Change and commit it yourself, and then use --metric.`,
    );
  return declared.filter(({ range }) => !isAt(range, target)).map((each) => ({ ...each, target }));
}

function rewrite({ file, target }: Move, from: string, to: string): void {
  writeFileSync(file, withRange(readBytes(file)?.toString() ?? '', target.name, from, to));
}

/** With the old version in place nothing is broken, and that would pass for a finished upgrade. */
function lackOf(target: Target, cwd: string): string | undefined {
  const { name, version } = target;
  const declared = declarationsOf(name, cwd);
  const wanted = `The goal is to use ${name} ${version}`;
  if (declared.length === 0) return `${wanted}, but no package.json depends on it.`;
  for (const { file, range, dependent } of declared) {
    if (!isAt(range, target)) return `${wanted}, but ${pathFrom(cwd, file)} asks for ${oneLine(range)}.`;
    const installed = installedFor(name, dependent);
    if (installed && !isAt(installed.version, target))
      return `${wanted}, but ${pathFrom(cwd, installed.folder)} holds ${oneLine(installed.version)}. Look for an override that holds it back. Where git ignores the lockfile, give the install as --setup.`;
  }
  return undefined;
}
