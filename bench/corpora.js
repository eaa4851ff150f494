// Five real code bases on which strict mode was just switched on. They come from npm and are never committed.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const CORPORA = {
  scale: {
    source: '@antv/scale@0.3.18',
    dependencies: ['@antv/util@2.0.17', 'fecha@4.2.3'],
    stricter: { noUncheckedIndexedAccess: true },
  },
  'path-util': { source: '@antv/path-util@2.0.15', dependencies: ['@antv/util@2.0.17', '@antv/matrix-util@3.0.4'] },
  xterm: {
    source: 'xterm@3.14.5',
    folders: ['src', 'typings'],
    paths: { xterm: ['./typings/xterm.d.ts'] },
    exclude: ['src/addons', '**/*.api.ts', '**/*.integration.ts', '**/*.test.ts'],
  },
  rxjs: {
    source: 'rxjs@6.5.5',
    paths: { rxjs: ['./src/index.ts'] },
    include: ['src/internal', 'src/index.ts', 'src/operators/index.ts'],
    exclude: ['src/internal/umd.ts', 'src/internal/Rx.ts'],
  },
  zrender: {
    source: 'zrender@5.4.4',
    files: { 'src/env.d.ts': 'declare const process: { env: { NODE_ENV?: string } };\n' },
  },
};

/** It compiles as it is, and serves where only size matters. */
const LARGE = { effect: { source: 'effect@2.0.0', stricter: { exactOptionalPropertyTypes: true } } };

const CACHE = join(tmpdir(), 'ralph-corpora');

const LOOSE = {
  strict: false,
  noEmit: true,
  target: 'es2020',
  module: 'esnext',
  moduleResolution: 'bundler',
  lib: ['es2020', 'dom'],
  types: [],
  skipLibCheck: true,
  useDefineForClassFields: false,
};

/** The folder that holds this corpus, installed on first use. It is shared: copy it before editing. */
export function corpus(name) {
  const recipes = { ...CORPORA, ...LARGE };
  if (!Object.hasOwn(recipes, name)) {
    throw new Error(`There is no corpus "${name}". Choose from ${Object.keys(recipes).join(', ')}.`);
  }
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(join(CACHE, 'draft-'));
  try {
    install(recipes[name], draft);
    // Another process may have been quicker.
    if (!existsSync(folder)) renameSync(join(draft, 'corpus'), folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

function install(recipe, draft) {
  const { source, dependencies = [], folders = ['src'], include = ['src'], exclude = [], paths, stricter } = recipe;
  const folder = join(draft, 'corpus');
  const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
  writeFileSync(join(draft, 'package.json'), '{}');
  npmInstall([`source@npm:${source}`], draft);
  for (const name of folders) cpSync(join(draft, 'node_modules/source', name), join(folder, name), { recursive: true });
  const files = {
    'package.json': json({ private: true }),
    '.gitignore': 'node_modules/\n',
    'tsconfig.loose.json': json({ compilerOptions: { ...LOOSE, paths }, include, exclude }),
    'tsconfig.json': json({ extends: './tsconfig.loose.json', compilerOptions: { strict: true, ...stricter } }),
    ...recipe.files,
  };
  for (const [path, text] of Object.entries(files)) writeFileSync(join(folder, path), text);
  if (dependencies.length > 0) npmInstall(dependencies, folder);
}

function npmInstall(packages, cwd) {
  const flags = '--save-exact --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error';
  execSync(`npm install ${flags} ${packages.join(' ')}`, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
}
