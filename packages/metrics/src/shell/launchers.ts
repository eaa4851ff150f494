import { resolve } from 'node:path';
import { MB, readText } from '@ralph/core/base';
import { hasOption, plainWords, splitAtDashes, splitOptions, valuesOf } from './arguments.js';
import { matches, type Package, packageAround, selectPackages, workspaceAround } from './packages.js';

/** What a launcher such as `npx` or `npm run` starts. After a script that `stops`, the next runs only if it passed. */
export type Launch =
  | { kind: 'words'; words: string[]; cwd: string }
  | { kind: 'line'; line: string; cwd: string }
  | { kind: 'script'; owner: Package; name: string; args: string[]; stops?: boolean };

/** Undefined where the program does work of its own. */
type Launcher = (args: string[], cwd: string) => Launch[] | undefined;

const NPM_VALUED = /^(-w|--workspace|--prefix|-C|--loglevel|-p|--package|-c|--call|--script-shell)$/;
const PNPM_VALUED = /^(-F|--filter(-prod)?|-C|--dir|--reporter|--loglevel|--workspace-concurrency|--package)$/;
const YARN_VALUED = /^(--cwd|-j|--jobs|--from|--include|--exclude|--package)$/;
const RUNNER_VALUED =
  /^(-F|--filter|--scope|--ignore|--concurrency|--parallel|--cwd|--cache|--cache-dir|--log-order|--log-prefix|--output-logs|--ui|--env-mode|-p|--projects|--exclude|--output-style)$/;
const NODE_VALUED = /^(-r|--require|--import|--loader|--experimental-loader|-C|--conditions|--env-file)$/;
/** A package manager's own commands; any other word names a script or a program. */
const BUILT_IN = /^(install|i|ci|add|remove|update|audit|outdated|list|ls|why|pack|publish|rebuild|dedupe|prune)$/;

/** A program that runs the rest of its arguments, after its options and `skip` plain words. */
const prefix =
  (valued: RegExp, skip = 0): Launcher =>
  (args, cwd) => [{ kind: 'words', words: splitOptions(args, valued).rest.slice(skip), cwd }];

const npx: Launcher = (args, cwd) => {
  const { options, rest } = splitOptions(args, NPM_VALUED);
  const [line] = valuesOf(options, '-c', '--call');
  return npmFolders(options, cwd).map((folder) =>
    line === undefined ? { kind: 'words', words: rest, cwd: folder } : { kind: 'line', line, cwd: folder },
  );
};

const npm: Launcher = (args, cwd) => {
  // npm takes every option before `--` for itself, wherever it stands.
  const [own, passed] = splitAtDashes(args);
  const [verb = '', ...words] = plainWords(own, NPM_VALUED);
  if (verb === 'exec' || verb === 'x') return npx(args.toSpliced(args.indexOf(verb), 1), cwd);
  const named = /^(run|run-script|rum|urn)$/.test(verb) ? words : [verb.replace(/^(t|tst)$/, 'test'), ...words];
  if (BUILT_IN.test(verb)) return undefined;
  return npmFolders(own, cwd).flatMap((folder) => script([...named, ...passed], folder) ?? []);
};

function npmFolders(options: readonly string[], cwd: string): string[] {
  const folder = resolve(cwd, ...valuesOf(options, '--prefix', '-C'));
  const selectors = valuesOf(options, '-w', '--workspace');
  const many = selectors.length > 0 || hasOption(options, '--workspaces', '-ws', '--ws');
  return many ? memberFolders(folder, selectors) : [folder];
}

const pnpm: Launcher = (args, cwd) => {
  const first = splitOptions(args, PNPM_VALUED);
  const [verb = ''] = first.rest;
  if (BUILT_IN.test(verb)) return undefined;
  const hasVerb = /^(run|run-script|exec|dlx|x)$/.test(verb);
  const { options: more, rest } = splitOptions(first.rest.slice(Number(hasVerb)), PNPM_VALUED);
  const options = [...first.options, ...more];
  const start = resolve(cwd, ...valuesOf(options, '-C', '--dir', '--cwd'));
  const folder = (hasOption(options, '-w', '--workspace-root') && workspaceAround(start)?.root.folder) || start;
  const selectors = valuesOf(options, '-F', '--filter', '--filter-prod');
  const many = selectors.length > 0 || hasOption(options, '-r', '--recursive', '--parallel', '--workspaces');
  return (many ? memberFolders(folder, selectors) : [folder]).flatMap((member): Launch[] => {
    const program: Launch[] = [{ kind: 'words', words: rest, cwd: member }];
    if (/^(exec|dlx|x)$/.test(verb)) return program;
    return script(rest[0] === 't' ? rest.with(0, 'test') : rest, member) ?? (many ? [] : program);
  });
};

const yarn: Launcher = (args, cwd) => {
  const { options, rest } = splitOptions(args, YARN_VALUED);
  const folder = resolve(cwd, ...valuesOf(options, '--cwd'));
  const [verb, second = '', ...tail] = rest;
  if (verb === 'workspace') return memberFolders(folder, [second]).flatMap((member) => yarn(tail, member) ?? []);
  if (verb !== 'workspaces') return rest.length > 0 ? pnpm(rest, folder) : undefined;
  const each = splitOptions(tail, YARN_VALUED).rest;
  return memberFolders(folder, []).flatMap((member) =>
    each[0] === 'exec' ? (pnpm(each, member) ?? []) : (script(each.slice(Number(each[0] === 'run')), member) ?? []),
  );
};

const bun: Launcher = (args, cwd) => (args[0] === 'test' ? undefined : pnpm(args, cwd));

/** turbo, lerna and nx run the named scripts in each member of the workspace. */
const taskRunner: Launcher = (args, cwd) => {
  const [own, passed] = splitAtDashes(args);
  const named = [...plainWords(own, RUNNER_VALUED), ...valuesOf(own, '--target', '--targets')];
  const tasks = named.flatMap((task) => task.split(',')).filter((task) => !/^(run|run-many|affected)$/.test(task));
  const selectors = valuesOf(own, '-F', '--filter', '--scope', '-p', '--projects');
  const launches = tasks.flatMap((task) => {
    const [name = '', owner] = task.split('#').reverse();
    const folders = memberFolders(cwd, owner ? [owner] : selectors);
    return folders.flatMap((folder) => script([name, ...passed], folder) ?? []);
  });
  return launches.length > 0 ? launches : undefined;
};

const runAll: Launcher = (args, cwd) => {
  const stops = !args.some((arg) => /^(--continue-on-error|-[a-z]*c[a-z]*)$/.test(arg));
  const names = [...(packageAround(cwd)?.scripts.keys() ?? [])];
  return plainWords(splitAtDashes(args)[0], /^--max-parallel$/).flatMap((task) => {
    const [glob = '', ...passed] = task.split(' ');
    const found = names.filter((name) => matches(name.replaceAll(':', '/'), glob.replaceAll(':', '/')));
    return found.flatMap((name) => script([name, ...passed], cwd) ?? []).map((launch) => ({ ...launch, stops }));
  });
};

const concurrently: Launcher = (args, cwd) =>
  plainWords(args, /^(-n|--names|-c|--prefix-colors|-p|--prefix|-m|--max-processes|-s|--success)$/).flatMap((line) =>
    /^(npm|pnpm|yarn|bun):/.test(line)
      ? (runAll(['-c', line.slice(line.indexOf(':') + 1)], cwd) ?? [])
      : [{ kind: 'line', line, cwd }],
  );

const node: Launcher = (args, cwd) => {
  const { options, rest } = splitOptions(args, NODE_VALUED);
  if (options.includes('--run')) return script(rest, cwd);
  const isTool = /(^|[\\/])node_modules[\\/]|[\\/]bin[\\/](tsc|vue-tsc|eslint|jest|biome|oxlint)(\.[cm]?js)?$/;
  return !options.includes('--test') && isTool.test(rest[0] ?? '') ? [{ kind: 'words', words: rest, cwd }] : undefined;
};

const shell: Launcher = (args, cwd) => {
  const flag = args.findIndex((arg) => /^(-[a-z]*c|\/c)$/i.test(arg));
  if (flag >= 0) return [{ kind: 'line', line: args.slice(flag + 1).join(' '), cwd }];
  const [path] = plainWords(args, /^-[a-z]*o$/);
  const file = resolve(cwd, path ?? '');
  const line = readText(file, MB);
  return line === undefined ? undefined : [{ kind: 'line', line, cwd }];
};

const powershell: Launcher = (args, cwd) => {
  const flag = args.findIndex((arg) => /^-(c|command|f|file)$/i.test(arg));
  const rest = flag < 0 ? splitOptions(args, /^-(ex\w*|ep|w\w*)$/i).rest : args.slice(flag + 1);
  const isFile = flag < 0 ? /\.ps1$/i.test(rest[0] ?? '') : /^-f/i.test(args[flag] ?? '');
  return [isFile ? { kind: 'words', words: rest, cwd } : { kind: 'line', line: rest.join(' '), cwd }];
};

const python: Launcher = ([flag, ...words], cwd) => (flag === '-m' ? [{ kind: 'words', words, cwd }] : undefined);

const pythonRunner: Launcher = ([verb, ...rest], cwd) =>
  verb === 'run' ? prefix(/^--(with|group|extra|python|project)$/)(rest, cwd) : undefined;

/** `-C` comes first, before or after the subcommand, and is the same as running in that folder. */
const go: Launcher = (args, cwd) => {
  const flag = args.slice(0, 2).findIndex((arg) => /^-C(?:=|$)/.test(arg));
  const [folder] = valuesOf(args, '-C');
  if (flag < 0 || folder === undefined) return undefined;
  const words = ['go', ...args.toSpliced(flag, args[flag] === '-C' ? 2 : 1)];
  return [{ kind: 'words', words, cwd: resolve(cwd, folder) }];
};

const LAUNCHERS: readonly (readonly [RegExp, Launcher])[] = [
  [/^(npx|pnpx|bunx)$/, npx],
  [/^npm$/, npm],
  [/^pnpm$/, pnpm],
  [/^yarn(pkg)?$/, yarn],
  [/^bun$/, bun],
  [/^(turbo|lerna|nx)$/, taskRunner],
  [/^(npm-run-all2?|run-s|run-p)$/, runAll],
  [/^concurrently$/, concurrently],
  [/^node$/, node],
  [/^go$/, go],
  [/^((ba|z|da)?sh|cmd)$/, shell],
  [/^(pwsh|powershell)$/, powershell],
  [/^(py|python[\d.]*)$/, python],
  [/^(uv|poetry|pipenv|pdm|pipx)$/, pythonRunner],
  [/^(cross-env|env|corepack|time|exec|command|call|uvx|if|then|else|do|!|\{)$/, prefix(/^(-u|--unset|--from)$/)],
  [/^(dotenv|nice|c8|nyc)$/, prefix(/^(-[enr]|--reporter)$/)],
  [/^timeout$/, prefix(/^-[ks]$/, 1)],
];

export function launchesOf(program: string, words: readonly string[], cwd: string): Launch[] | undefined {
  if (program.endsWith('.sh')) return shell(words.slice(0, 1), cwd);
  return LAUNCHERS.find(([name]) => name.test(program))?.[1](words.slice(1), cwd);
}

function script([name = '', ...args]: readonly string[], cwd: string): Launch[] | undefined {
  const owner = packageAround(cwd);
  if (!owner?.scripts.has(name)) return undefined;
  return [{ kind: 'script', owner, name, args: args[0] === '--' ? args.slice(1) : args }];
}

function memberFolders(cwd: string, selectors: readonly string[]): string[] {
  const workspace = workspaceAround(cwd);
  return workspace ? selectPackages(workspace.members, selectors, cwd).map(({ folder }) => folder) : [cwd];
}
