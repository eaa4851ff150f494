import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { buildProgram } from '../../packages/cli/src/program.ts';
import { PROJECT } from '../support/repo.js';

const read = (path) => readFileSync(join(PROJECT, path), 'utf8');
const docs = readdirSync(join(PROJECT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));

test('the reference has every command and flag', () => {
  const commands = buildProgram().commands.filter((command) => command.name() !== 'version');
  const names = commands.flatMap((command) => [command.name(), ...command.options.map(({ long }) => long)]);
  const reference = read('docs/reference.md');
  expect(names.filter((name) => !new RegExp(`\`${name}[ \`]`).test(reference))).toEqual([]);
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
