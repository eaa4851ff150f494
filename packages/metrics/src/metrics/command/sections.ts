import { pathFrom, plainText } from '@ralph/core/base';
import type { CommandRun } from '../../contracts/command.js';
import type { Package } from '../../shell/packages.js';
import { toolFolders } from '../../tools/index.js';

/** What one package of a workspace printed, or the command itself. */
interface Section {
  /** Undefined where the output does not say. */
  folder: string | undefined;
  stdout: string[];
  stderr: string[];
}

interface Sorted {
  sections: Section[];
  /** The folders of the packages whose script failed. */
  failed: Set<string>;
}

/** What package managers print after the tool's last line. */
const CHATTER =
  /^(?:npm (?:error|ERR!|warn|notice)|\s?(?:ELIFECYCLE|WARN)\s{2}|Done in [\d.]+m?s|info Visit https:|error Command failed)/;
/** `> name@1.0.0 script` from npm and pnpm, `> name` from yarn, `> nx run name:target` from nx and lerna. */
const HEADING = /^> (?:nx run )?(@?[^\s@:]+)/;
/** npm and yarn give the folder of a failed script right after its output; pnpm and turbo list theirs at the end. */
const TRAILER = /^(?:npm (?:error|ERR!) path |Directory: )(.+)$/;
const UNUSUAL = /[^\t\n -~\xa0-\u2029\u202f-\u2065\u206a-\uffff]/;
const CONCURRENT = /^\[[^\]]{1,40}\] ?/;

/** Sorts a run's lines by package, without their prefixes. */
export function sectionsOf(run: CommandRun, cwd: string, members: readonly Package[]): Sorted {
  if (run.reports && run.reports.length > 1) {
    const sections = run.reports.map((text) => ({ folder: undefined, stdout: linesOf(text), stderr: [] }));
    return { sections, failed: new Set() };
  }
  const isConcurrent = launchersOf(run).includes('concurrently');
  const [stdout = [], stderr = []] = (run.reports ?? [run.result.stdout, run.result.stderr]).map((text) =>
    isConcurrent ? linesOf(text).map((line) => line.replace(CONCURRENT, '')) : linesOf(text),
  );
  const whole: Section = { folder: undefined, stdout, stderr };
  const sections = members.length > 0 ? byPackage(whole, run, cwd, members) : [whole];
  const quiet = (lines: readonly string[]): string[] => lines.filter((line) => !CHATTER.test(line));
  return {
    sections: sections.map((section) => ({ ...section, stdout: quiet(section.stdout), stderr: quiet(section.stderr) })),
    failed: failedAmong(members, whole),
  };
}

export function linesOf(text: string): string[] {
  // One scan that finds nothing to remove spares three that would.
  const lines = (UNUSUAL.test(text) ? plainText(text) : text).split('\n');
  for (const [index, line] of lines.entries()) lines[index] = line.trimEnd();
  return lines;
}

/** Lines carry their package either in a label before each, or in a heading above all. */
function byPackage(whole: Section, run: CommandRun, cwd: string, members: readonly Package[]): Section[] {
  const sections: Section[] = [];
  const open = (folder?: string): Section => {
    const section: Section = { folder, stdout: [], stderr: [] };
    sections.push(section);
    return section;
  };
  const folderOf = labelReader(run, cwd, members);
  const labelled = new Map<string, Section | undefined>();
  const sectionOf = (label: string): Section | undefined => {
    const folder = labelled.has(label) ? undefined : folderOf(label);
    labelled.set(label, folder === undefined ? labelled.get(label) : open(folder));
    return labelled.get(label);
  };
  const isMember = (path: string | undefined): boolean => members.some(({ folder }) => folder === path);
  // A tool outside the members would print under the heading of the one before it.
  const hasHeadings = run.merged && toolFolders(run.steps).every(isMember);

  let current = open();
  for (const stream of ['stdout', 'stderr'] as const) {
    for (const [index, line] of whole[stream].entries()) {
      const end = `${line} `.indexOf(': ');
      const [owner, rest] = [end > 0 ? sectionOf(line.slice(0, end)) : undefined, line.slice(end + 2)];
      if (owner) {
        if (rest !== 'Done' && rest !== 'Failed') owner[stream].push(rest);
        continue;
      }
      const heading = hasHeadings && !whole[stream][index - 1] && HEADING.exec(line);
      const trailer = hasHeadings && TRAILER.exec(line);
      if (heading) current = open(members.find(({ name }) => name === heading[1])?.folder);
      // npm's heading does not name a package that has no version; under `--silent` there is no heading at all.
      if (trailer && isMember(trailer[1]) && current !== sections[0]) current.folder ??= trailer[1];
      current[stream].push(line);
    }
  }
  return sections;
}

/** pnpm labels a line `path script`, bun `name script`, turbo `name:task`, lerna `name` and yarn `[name]`. */
function labelReader(run: CommandRun, cwd: string, members: readonly Package[]): (label: string) => string | undefined {
  const byPath = new Map(members.map(({ folder }) => [pathFrom(cwd, folder) || '.', folder])).set('.', cwd);
  const byName = new Map(members.map(({ name, folder }) => [name, folder])).set('//', cwd);
  // A package may be called `error` or `src`, so a name alone counts only behind a launcher that prints names.
  const printsNames =
    launchersOf(run).some((name) => /^(turbo|lerna|nx|yarn|bun)$/.test(name)) ||
    run.result.stdout.includes('Packages in scope:');
  return (label) => {
    const path = label.slice(0, Math.max(0, label.lastIndexOf(' '))).replaceAll('\\', '/');
    // pnpm cuts a long path at its start.
    const whole = path.startsWith('...') ? [...byPath.keys()].find((each) => each.endsWith(path.slice(3))) : path;
    const name = printsNames ? /^\[?([^\s:\]]+)(?:\]|:\S+| \S+)?$/.exec(label)?.[1] : undefined;
    return byPath.get(whole ?? '') ?? (name && byName.get(name));
  };
}

function failedAmong(members: readonly Package[], { stdout, stderr }: Section): Set<string> {
  if (members.length === 0) return new Set();
  const named = stdout.concat(stderr).flatMap((line) => {
    if (line.startsWith('Failed: ')) return line.split(/,? +/).map((task) => task.replace(/#.*/, ''));
    return TRAILER.exec(line)?.[1] ?? (/^(?:\/|[A-Z]:\\).*:$/.test(line) ? line.slice(0, -1) : []);
  });
  return new Set(
    members
      .filter(({ name = '', folder }) => named.includes(folder) || named.includes(name))
      .map(({ folder }) => folder),
  );
}

function launchersOf({ steps }: CommandRun): string[] {
  return steps.flatMap(({ via, program }) => [program, ...via.map((launcher) => launcher.program)]);
}
