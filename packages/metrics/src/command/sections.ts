import { resolve } from 'node:path';
import { pathFrom, plainText } from '@ralph/core/internal';
import type { Package } from './packages.js';
import type { Run } from './run.js';

/** What one package of a workspace printed, or the command itself. */
export interface Section {
  /** Undefined where the output does not say. */
  folder: string | undefined;
  stdout: string[];
  stderr: string[];
}

/** What package managers print after the tool's last line. */
const CHATTER = /^(?:npm (?:error|ERR!|warn|notice)|\s?(?:ELIFECYCLE|WARN)\s{2}|Done in [\d.]+m?s|info Visit https:)/;
/** `> name@1.0.0 script` from npm and pnpm, `> name` from yarn, `> nx run name:target` from nx and lerna. */
const HEADING = /^> (?:nx run )?(@?[^\s@:]+)/;
/** The folder of a script that failed, as npm, yarn and pnpm give it. */
const TRAILER = /^(?:npm (?:error|ERR!) path |Directory: )(.+)$|^((?:\/|[A-Z]:\\).*):$/;

/** Sorts a run's lines by package, without their prefixes, and finds the packages whose script failed. */
export function sectionsOf(
  run: Run,
  cwd: string,
  members: readonly Package[],
): { sections: Section[]; failed: Set<string> } {
  const failed = new Set<string>();
  if (run.report !== undefined)
    return { sections: [{ folder: undefined, stdout: linesOf(run.report), stderr: [] }], failed };

  const named = new Map(members.map(({ name, folder }) => [name, folder]));
  const folders = new Set(members.map(({ folder }) => folder));
  const folderOfLabel = labelReader(run, cwd, members);
  const labelled = new Map<string, Section | undefined>();
  const sections: Section[] = [];
  const open = (folder?: string): Section => {
    const section: Section = { folder, stdout: [], stderr: [] };
    sections.push(section);
    return section;
  };
  const sectionOf = (label: string): Section | undefined => {
    if (!labelled.has(label)) {
      const folder = folderOfLabel(label);
      labelled.set(label, folder === undefined ? undefined : open(folder));
    }
    return labelled.get(label);
  };
  const isNumbered = run.steps.some(({ via }) => via.some(({ program }) => program === 'concurrently'));

  let current = open();
  for (const stream of ['stdout', 'stderr'] as const) {
    let previous = '';
    for (const whole of linesOf(run.result[stream])) {
      let line = isNumbered ? whole.replace(/^\[[^\]]{1,40}\] ?/, '') : whole;
      let section = current;
      if (members.length > 0) {
        const end = `${line} `.indexOf(': ');
        const owner = end > 0 ? sectionOf(line.slice(0, end)) : undefined;
        const heading = !owner && run.merged && previous === '' ? HEADING.exec(line) : null;
        const [, trailer = '', summary = trailer] = TRAILER.exec(line) ?? [];
        if (heading) current = open(named.get(heading[1]));
        if (folders.has(summary)) failed.add(summary);
        if (folders.has(trailer) && run.merged) current.folder ??= trailer;
        for (const [, name] of line.startsWith('Failed: ') ? line.matchAll(/ (\S+)#/g) : [])
          failed.add(named.get(name) ?? '');
        [section, line, previous] = [owner ?? current, owner ? line.slice(end + 2) : line, whole];
        if (owner && (line === 'Done' || line === 'Failed')) continue;
      }
      if (!CHATTER.test(line)) section[stream].push(line);
    }
  }
  return { sections, failed };
}

/** pnpm labels a line `path script`, bun `name script`, turbo `name:task`, lerna `name` and yarn `[name]`. */
function labelReader(run: Run, cwd: string, members: readonly Package[]): (label: string) => string | undefined {
  const byPath = new Map(members.map(({ folder }) => [pathFrom(cwd, folder) || '.', folder]));
  const byName = new Map(members.map(({ name, folder }) => [name, folder]));
  const launchers = run.steps.flatMap(({ via, program }) => [program, ...via.map((launcher) => launcher.program)]);
  // A package may be called `error` or `src`, so a name alone counts only behind a launcher that prints names.
  const printsNames =
    launchers.some((name) => /^(turbo|lerna|nx|yarn|bun)$/.test(name)) ||
    run.result.stdout.includes('Packages in scope:');
  return (label) => {
    const path = label.slice(0, Math.max(0, label.lastIndexOf(' '))).replaceAll('\\', '/');
    // pnpm cuts a long path at its start.
    const shortened = path.startsWith('...')
      ? [...byPath.keys()].find((each) => each.endsWith(path.slice(3)))
      : undefined;
    const name = /^\[?([^\s:\]]+)(?:\]|:\S+| \S+)?$/.exec(label)?.[1];
    const root = name === '//' ? resolve(cwd) : undefined;
    return byPath.get(shortened ?? path) ?? (printsNames && name ? (root ?? byName.get(name)) : undefined);
  };
}

function linesOf(text: string): string[] {
  return plainText(text)
    .split('\n')
    .map((line) => line.trimEnd());
}
