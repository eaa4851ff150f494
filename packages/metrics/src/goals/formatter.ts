import { join } from 'node:path';
import type { CommandResult, Context } from '@ralph/core';
import { listFolder, parseJson, readText } from '@ralph/core/base';
import { canRun, type Formatter, succeeded } from '@ralph/core/internal';
import * as z from 'zod';
import { foldersUp } from '../shell/packages.js';
import { TOOLS } from '../tools/index.js';
import { toolsRunBy } from './commands.js';

/** cmd.exe, which runs npm's shims, allows a command line about 8,000 characters, and quoting can double their number. */
const CHARACTERS_AT_ONCE = 3000;

const names = z.record(z.string(), z.unknown()).catch({});
const Manifest = z.looseObject({ dependencies: names, devDependencies: names });

/**
 * The formatter that the project's `format` script runs, or that it has a config for or, since Prettier needs none, that
 * its package.json asks for.
 */
export function findFormatter(context: Context): Formatter | undefined {
  const folders = foldersUp(context.cwd);
  // Beside a tool that only formats, one that lints too is usually there just to lint.
  const installed = TOOLS.toSorted((a, b) => Number(!!a.format) - Number(!!b.format)).flatMap(({ formatter }) =>
    formatter && canRun(formatter.words[0], context) ? formatter : [],
  );
  const isAskedFor = (program: string): boolean =>
    folders.some((folder) => {
      const manifest = Manifest.safeParse(parseJson(readText(join(folder, 'package.json')) ?? '')).data;
      return [manifest, manifest?.dependencies, manifest?.devDependencies].some((each) => each && program in each);
    });
  const chosenIn = (folder: string): typeof installed => {
    const scripted = toolsRunBy(['npm run format', 'npm run fmt'], folder).map(({ formatter }) => formatter);
    const files = listFolder(folder);
    return [
      ...installed.filter((formatter) => scripted.includes(formatter)),
      ...installed.filter(({ chosenBy }) => files.some((file) => chosenBy.test(file))),
    ];
  };
  const found = folders.flatMap(chosenIn)[0] ?? installed.find(({ words }) => isAskedFor(words[0]));
  return found && { name: found.name, format: (tools, files) => runOn(tools, found.words, files) };
}

/** Gives the last failure, if there is one. */
async function runOn(context: Context, words: readonly string[], files: readonly string[]): Promise<CommandResult> {
  let length = 0;
  const count = Math.max(1, files.filter((file) => (length += file.length + 8) <= CHARACTERS_AT_ONCE).length);
  // A name that starts with a dash must not pass for a flag.
  const paths = files.slice(0, count).map((file) => (file.startsWith('-') ? `./${file}` : file));
  const result = await context.run([...words, ...paths]);
  const rest = files.length > count ? await runOn(context, words, files.slice(count)) : result;
  return succeeded(rest) ? result : rest;
}
