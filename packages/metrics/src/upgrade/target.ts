import { RalphError } from '@ralph/core';
import { oneLine } from '@ralph/core/base';

/** A package, and the version to move it to: a whole one, or its start, such as `4`. */
export interface Target {
  name: string;
  version: string;
}

const TARGET = /^((?:@[\w~-][\w.~-]*\/)?\w[\w.~-]*)@v?(\d+(?:\.\d+(?:\.\d+(?:-[\w.-]+)?)?)?)$/;

export function parseTargets(given: readonly string[]): Target[] {
  const targets = given.map((text) => {
    const [, name, version] = TARGET.exec(text.trim()) ?? [];
    if (name && version) return { name, version };
    throw new RalphError(
      'invalid-option',
      `--upgrade takes PACKAGE@VERSION, such as zod@4 or zod@4.1.5, and not "${oneLine(text, 80)}". A range or a tag such as latest could mean another version in the next run.`,
    );
  });
  const twin = targets.find(({ name }, at) => targets.findIndex((other) => other.name === name) < at);
  if (twin) throw new RalphError('invalid-option', `--upgrade names ${twin.name} twice. Give one version of it.`);
  return targets;
}

/** Whether a version, or a range that starts at one, is the target's. */
export function isAt(range: string, { version }: Target): boolean {
  return `${range.replace(/^[\^~]/, '')}.`.startsWith(`${version}.`);
}

export function isWhole({ version }: Target): boolean {
  return version.split('.').length > 2;
}

/** The range that allows the target and nothing else. */
export function narrowestRange(target: Target): string {
  if (isWhole(target)) return target.version;
  return target.version.includes('.') ? `~${target.version}.0` : `^${target.version}.0.0`;
}
