import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { codefix, tsc } from '../../dist/metrics.js';
import { contextFor, temporaryFolder, writeFiles } from '../support/folder.js';

export function tsconfig(options = {}, rest = {}) {
  const defaults = { strict: true, target: 'es2020', lib: ['es2020'], module: 'esnext', moduleResolution: 'bundler' };
  return JSON.stringify({ compilerOptions: { ...defaults, types: [], skipLibCheck: true, ...options }, ...rest });
}

/** A strict project on disk, and a stand-in for the loop that calls `codefix` on it. */
export class Project {
  constructor(files, options) {
    this.files = { 'tsconfig.json': tsconfig(options), ...files };
    this.cwd = temporaryFolder(this.files);
    this.context = contextFor(this.cwd);
    this.agent = codefix();
  }

  read(path) {
    return readFileSync(join(this.cwd, path), 'utf8');
  }

  async findings() {
    const reading = await tsc().measure(this.context);
    if (reading.kind === 'invalid') throw new Error(reading.reason);
    return reading.findings;
  }

  async call(findings, overrides) {
    const metrics = [{ name: 'types', commands: ['tsc'], format: 'tsc' }];
    return this.agent.run({
      ...this.context,
      metrics,
      findings: findings ?? (await this.findings()),
      report() {},
      ...overrides,
    });
  }

  /** Calls the agent until it has nothing left, undoing what `keeps` refuses. Gives each call's summary. */
  async sweep(keeps = () => true) {
    const summaries = [];
    for (;;) {
      const before = Object.fromEntries(
        Object.keys(this.files).map((path) => [path, readFileSync(join(this.cwd, path))]),
      );
      const { message } = await this.call();
      if (!message) return summaries;
      summaries.push(/^SUMMARY: (.*)$/m.exec(message)[1]);
      if (!keeps()) writeFiles(this.cwd, before);
    }
  }
}
