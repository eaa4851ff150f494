import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { LIMITS, MB, pathFrom, readText } from '@ralph/core/base';
import picomatch from 'picomatch';
import { isFile } from '../../shell/places.js';

/**
 * The files that `--metric-file` names, each with a stamp that changes whenever it is written. Deleting old reports
 * instead would edit the user's checkout.
 */
export function stampReports(pattern: string, cwd: string): Map<string, string> {
  return new Map(
    reportsAt(pattern, cwd).map((path) => {
      const { ino, size, mtimeNs } = statSync(path, { bigint: true });
      return [path, `${ino} ${size} ${mtimeNs}`];
    }),
  );
}

/** Their texts, or why they cannot be read. */
export function readReports(paths: readonly string[], pattern: string): string[] | string {
  const texts: string[] = [];
  let room: number = LIMITS.outputBytes;
  for (const path of paths) {
    const text = readText(path, room);
    if (text === undefined)
      return `${pattern} must hold at most ${LIMITS.outputBytes / MB} MB. Measure a part of the project at a time.`;
    // A linter may leave its one report empty at zero. One among several was cut.
    if (paths.length > 1 && text.trim() === '')
      return `A report in ${pattern} is empty, so the runner was cut short. Mend that first.`;
    texts.push(text);
    room -= text.length;
  }
  return texts;
}

/** One file, the XML and SARIF files in a folder, or what a glob matches. */
function reportsAt(pattern: string, cwd: string): string[] {
  const path = resolve(cwd, pattern);
  if (isFile(path)) return [path];
  const { isGlob, base, glob } = picomatch.scan(pattern.replaceAll('\\', '/'));
  if (!isGlob) return filesIn(path).filter((file) => /\.(?:xml|sarif)$/i.test(file));
  const [folder, matches] = [resolve(cwd, base), picomatch(glob, { dot: true })];
  return filesIn(folder).filter((file) => matches(pathFrom(folder, file)));
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => name !== 'node_modules' && name !== '.git')
      .flatMap((entry) =>
        entry.isDirectory() ? filesIn(join(folder, entry.name)) : entry.isFile() ? join(folder, entry.name) : [],
      )
      .sort();
  } catch {
    // The command has yet to make the folder.
    return [];
  }
}
