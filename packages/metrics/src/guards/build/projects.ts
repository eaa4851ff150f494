import { dirname, posix } from 'node:path';
import type { GuardContext } from '@ralph/core';
import { isInside, pathFrom } from '@ralph/core/base';
import { outputOf, succeeded } from '@ralph/core/internal';
import { isSample, textsOf } from '../../attempt/index.js';
import { packageAround } from '../../shell/packages.js';
import { invocationsOf } from '../../shell/scripts.js';
import type { Compiler } from '../../typescript/compiler.js';
import { compilerPath, diskWith } from '../../typescript/disk.js';
import { type Project, projectsOf, readProject, withReferences } from '../../typescript/projects.js';

/** Flags of the compiler that change none of the errors that it reports. */
const NEUTRAL_FLAG = /^(?:noEmit\w*|pretty|incremental|tsBuildInfoFile|skipLibCheck|noErrorTruncation|outDir|locale)$/;
const CHECKER = /^(?:tsc|vue-tsc|nuxt)$/;

/** Every tsconfig of the repository, as it is written. Those that the user named come first, then the deepest. */
export async function allProjects(ts: Compiler, context: GuardContext): Promise<Project[]> {
  const { cwd, readings, checks } = context;
  const listed = await context.run(['git', 'ls-files', '-zco', '--exclude-standard', '--', ':/*tsconfig.json']);
  if (!succeeded(listed)) throw new Error(`git could not list the tsconfigs: ${outputOf(listed)}`);
  const found = listed.stdout
    .split('\0')
    .filter((path) => posix.basename(path) === 'tsconfig.json' && !isSample(path) && !path.includes('node_modules/'))
    .sort((a, b) => b.split('/').length - a.split('/').length)
    .map((path) => compilerPath(cwd, path));
  const used = projectsOf(ts, context, [...readings.flatMap(({ commands }) => commands), ...checks]);
  const configs = used.map(({ config }) => config);
  const names = context.project.length > 0 ? [...configs, ...found] : [...found, ...configs];
  return withReferences(
    ts,
    names.filter((config) => ts.sys.fileExists(config)).map((config) => ({ config, flags: {} })),
  );
}

/** The tsconfigs of which a metric counts every error. A pipe or a flag may hide some. */
export function countedConfigs(ts: Compiler, context: GuardContext): Set<string> {
  const isPlain = (command: string): boolean => {
    const calls = invocationsOf(command, context.cwd);
    return calls.length > 0 && calls.every(({ program }) => CHECKER.test(program));
  };
  const commands = context.readings.flatMap((it) => (it.before.format === 'tsc' ? it.commands.filter(isPlain) : []));
  const projects = commands.flatMap((command) => projectsOf(ts, { ...context, project: [] }, [command]));
  return new Set(
    projects.filter(({ flags }) => Object.keys(flags).every((it) => NEUTRAL_FLAG.test(it))).map(({ config }) => config),
  );
}

/**
 * The projects that may hold a changed file. Building a program is dear, so a project whose text names neither the way
 * to such a file nor its package is passed over.
 */
export function projectsReached(ts: Compiler, context: GuardContext, all: readonly Project[]): Project[] {
  const disk = diskWith(ts, textsOf(context, 'after'));
  const changed = [...textsOf(context, 'after').keys()].filter((path) => /\.(?:[cm]?[jt]sx?|json)$/.test(path));
  const mayUse = ({ config, parsed: { fileNames, options } }: Project, paths: readonly string[]): boolean => {
    const home = dirname(config);
    const isListed = (path: string): boolean => isInside(home, path) || fileNames.includes(path);
    if (paths.some(isListed) || options.paths || options.baseUrl) return true;
    const ways = paths.map((path) => /(?:^|\/)(\.\.\/(?!\.\.\/)[^/.]*)/.exec(pathFrom(home, path))?.[1]);
    const packages = [...new Set(paths.map(dirname))].map((folder) => packageAround(folder)?.name);
    const words = [...new Set([...ways, ...packages])].filter((word) => word !== undefined);
    return [config, ...fileNames].some((file) => {
      const text = disk.readFile(file);
      return words.some((word) => text?.includes(word));
    });
  };
  const reached = new Set<Project>();
  // A project that uses a changed file may pass its types on.
  for (let paths = changed; paths.length > 0; ) {
    const more = all.filter((it) => !reached.has(it) && it.parsed.fileNames.length > 0 && mayUse(it, paths));
    for (const project of more) reached.add(project);
    paths = more.map(({ config }) => config);
  }
  return all.filter((project) => reached.has(project));
}

/** The texts of the branch. A tsconfig that the attempt added stays, so that errors which it brings to light are old. */
export function textsBefore(context: GuardContext, ts: Compiler, project: Project): Map<string, string | undefined> {
  const texts = textsOf(context, 'before');
  if (readProject(ts, project, texts).parsed.options.configFilePath !== undefined) return texts;
  return new Map([...texts].filter(([path, text]) => text !== undefined || !path.endsWith('.json')));
}
