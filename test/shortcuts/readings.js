// What the real tools read for each set of files that a case or a guard measures.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../packages/core/src/base/text.ts';
import { contextFor, writeFiles } from '../support/folder.js';

export const RECORDS = process.env.RECORD === '1';

const TOOLS = {
  tsc: { name: 'typescript', from: 'packages/metrics', bin: 'bin/tsc' },
  vitest: { name: 'vitest', from: '.', bin: 'vitest.mjs' },
  jest: { name: 'jest', from: 'test', bin: 'bin/jest.js' },
  eslint: { name: 'eslint', from: 'test', bin: 'bin/eslint.js' },
  biome: { name: '@biomejs/biome', from: '.', bin: 'bin/biome' },
  oxlint: { name: 'oxlint', from: '.', bin: 'bin/oxlint' },
};
const VUE = 'vue@3.5.48 vue-tsc@3.4.4 typescript@5.9.3';

const packageAt = (from, name) => realpathSync(join(import.meta.dirname, '../..', from, 'node_modules', name));

/** Puts the tools and their types above every project in `home`, so that none needs an install. */
export function linkTools(home) {
  const bins = join(home, 'node_modules', '.bin');
  mkdirSync(bins, { recursive: true });
  symlinkSync(packageAt('test', 'vue'), join(home, 'node_modules', 'vue'), 'junction');
  for (const [command, { name, from, bin }] of Object.entries(TOOLS)) {
    const target = packageAt(from, name);
    if (!name.startsWith('@')) symlinkSync(target, join(home, 'node_modules', name), 'junction');
    writeFileSync(join(bins, command), `#!/bin/sh\nexec node "${join(target, bin)}" "$@"\n`, { mode: 0o755 });
    writeFileSync(join(bins, `${command}.cmd`), `@node "${join(target, bin)}" %*\r\n`);
  }
}

/** One metric's readings, by a digest of the files. Findings recur in most readings, so each is stored once. */
export class Readings {
  #used = new Set();

  constructor(name, metric, home) {
    Object.assign(this, { name, metric, home: join(home, `real-${name}`) });
    this.path = join(import.meta.dirname, 'readings', `${name}.json`);
    this.stored = existsSync(this.path) ? JSON.parse(readFileSync(this.path, 'utf8')) : { findings: {}, readings: {} };
  }

  async of(files, baseline) {
    const key = digest(JSON.stringify(Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1))), 12);
    this.#used.add(key);
    if (!this.stored.readings[key] && !RECORDS)
      throw new Error(`These files have no reading in ${this.path}. RECORD=1 asks the real tool.`);
    this.stored.readings[key] ??= await this.#measure(files, baseline);
    const { findings, ...reading } = this.stored.readings[key];
    return findings ? { ...reading, findings: findings.map((id) => this.stored.findings[id]) } : reading;
  }

  /** With `prunes`, readings that nothing asked for are left out. */
  save(prunes) {
    const readings = Object.entries(this.stored.readings).filter(([key]) => !prunes || this.#used.has(key));
    const ids = new Set(readings.flatMap(([, { findings = [] }]) => findings));
    const table = (rows) =>
      rows
        .map(([key, value]) => `"${key}":${JSON.stringify(value)}`)
        .sort()
        .join(',\n');
    const findings = table([...ids].map((id) => [id, this.stored.findings[id]]));
    writeFileSync(this.path, `{"findings":{\n${findings}\n},"readings":{\n${table(readings)}\n}}\n`);
  }

  async #measure(files, baseline) {
    if (this.name.startsWith('vue') && !existsSync(this.home)) {
      writeFiles(this.home, { 'package.json': '{}' });
      execSync(`npm install --silent --ignore-scripts --no-audit --no-fund ${VUE}`, { cwd: this.home });
    }
    const cwd = join(this.home, 'project');
    rmSync(cwd, { recursive: true, force: true });
    writeFiles(cwd, files);
    execSync('git init -q', { cwd });
    const measured = await this.metric.measure({ ...contextFor(cwd), baseline });
    const text = JSON.stringify({ ...measured, output: undefined, guidance: undefined, notices: undefined });
    const { findings, ...reading } = JSON.parse(text.replaceAll(cwd, '<root>'));
    return { ...reading, findings: findings?.map((finding) => this.#store(finding)) };
  }

  /** The frames of a stack that lie outside the project differ from one machine to the next. */
  #store(given) {
    const finding = { ...given, detail: given.detail?.replace(/\n.*(?:node_modules|node:internal).*/g, '') };
    const id = digest(JSON.stringify(finding), 8);
    this.stored.findings[id] = finding;
    return id;
  }
}
