import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { buildProgram } from '../../packages/cli/src/program.ts';
import { PROJECT } from '../support/repo.js';

const read = (path) => readFileSync(join(PROJECT, path), 'utf8');
const docs = readdirSync(join(PROJECT, 'docs'), { recursive: true }).flatMap((name) =>
  name.endsWith('.md') ? join('docs', name) : [],
);

// A command's flags are defined only if the arguments name it.
const names = buildProgram([]).commands.map((command) => command.name());
const commands = buildProgram(names).commands;
const flags = new Set(commands.flatMap(({ options }) => options.map(({ long }) => long)));

test('the reference has every command and flag', () => {
  expect([...flags]).toEqual(expect.arrayContaining(['--metric', '--runtime-only']));
  const reference = read('docs/reference.md');
  const all = [...commands.map((command) => command.name()), ...flags];
  expect(all.filter((name) => !new RegExp(`\`${name}[ \`]`).test(reference))).toEqual([]);
});

test('the reference has no flag that Ralph lacks', () => {
  const documented = [...read('docs/reference.md').matchAll(/`(--[a-z-]+)/g)].map(([, flag]) => flag);
  expect(documented.filter((flag) => !flags.has(flag))).toEqual([]);
});

test.each(['README.md', 'CONTRIBUTING.md', 'examples/README.md', ...docs])('the links of %s lead somewhere', (page) => {
  const anchors = (path) =>
    read(path)
      .match(/^#+ .*/gm)
      .map((line) =>
        line
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(PROJECT, target)) || (anchor && !anchors(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('help leads with what most people need, and lists nothing twice', () => {
  const entries = (help) => [...help.matchAll(/^ {2}([\w-]+)/gm)].map(([, name]) => name);
  const group = (help) => entries(/^Start here:\n(?:.+\n)+/m.exec(help)[0]);
  const [top, converge] = [buildProgram([]), commands.find((command) => command.name() === 'converge')].map((command) =>
    command.helpInformation(),
  );
  expect(group(top)).toEqual(['goals', 'converge', 'status', 'diff', 'report']);
  expect(group(converge)).toEqual(expect.arrayContaining(['--metric', '--check', '--agent']));
  expect(entries(converge)[0]).toBe('--metric');
  expect(entries(converge)).toEqual([...new Set(entries(converge))]);
});
