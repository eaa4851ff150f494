import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT } from './support/repo.js';

/** A folder imports only from earlier layers. The files at a package's top, `.`, come last. */
const LAYERS = {
  core: 'base | process | goal | agents workspace | change | history | prompt journal | checkout | context | judge | loop | operations | .',
  metrics:
    'contracts | shell | typescript | formats languages | tools | attempt | evidence | guards codefix goals | upgrade | metrics | migrations | thread | .',
  cli: 'base | text | plans owners | config | account | display report | nightly ratchet watch audit hook | commands | .',
};
const PACKAGES = Object.keys(LAYERS);

function importsOf(name) {
  const root = join(PROJECT, 'packages', name, 'src');
  return readdirSync(root, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) =>
      [...readFileSync(join(root, file), 'utf8').matchAll(/(?:from |import\(|^import )'([^']+)'/gm)].map(
        ([, target]) => ({
          file: file.replaceAll('\\', '/'),
          target,
        }),
      ),
    );
}

const folderOf = (path) => (path.includes('/') ? path.split('/')[0] : '.');

test.each(PACKAGES)('the folders of %s import in one direction', (name) => {
  const layers = LAYERS[name].split(' | ').map((layer) => layer.split(' '));
  const layerOf = (folder) => layers.findIndex((layer) => layer.includes(folder));
  const imports = importsOf(name).filter(({ target }) => target.startsWith('.'));
  const wrong = imports.filter(({ file, target }) => {
    const [from, to] = [folderOf(file), folderOf(posix.join(posix.dirname(file), target))];
    if (to === '..') return !target.endsWith('/package.json');
    return layerOf(from) < 0 || (from !== to && layerOf(to) >= layerOf(from));
  });
  expect(imports.length).toBeGreaterThan(100);
  expect(wrong).toEqual([]);
});

test('the judge is used only through judge.ts', () => {
  const reaching = importsOf('core').filter(
    ({ file, target }) => folderOf(file) !== 'judge' && /\/judge\/(?!judge\.js)/.test(target),
  );
  expect(reaching).toEqual([]);
});

test.each(PACKAGES)('%s imports only the packages below it', (name) => {
  const above = PACKAGES.slice(PACKAGES.indexOf(name));
  expect(importsOf(name).filter(({ target }) => above.some((other) => target.startsWith(`@ralph/${other}`)))).toEqual(
    [],
  );
});
