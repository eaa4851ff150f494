import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { RalphError } from '../base/errors.js';
import { readText } from '../base/files.js';
import { LIMITS, MB } from '../base/limits.js';
import type { Section } from './prompt.js';

/** The plan and the instructions, from the user's checkout, where no attempt can reach them. */
export function readTexts({ cwd, plan, prompt }: { cwd: string; plan?: string; prompt?: string }): Section[] {
  return [
    ...(plan === undefined ? [] : [{ title: 'Plan', text: readUserFile(cwd, plan, 'plan') }]),
    ...(prompt === undefined ? [] : [{ title: 'Instructions', text: readUserFile(cwd, prompt, 'prompt') }]),
  ];
}

export function readUserFile(cwd: string, file: string, role: 'plan' | 'prompt' | 'memory'): string {
  const refuse = (problem: string): never => {
    throw new RalphError('invalid-option', `The ${role} file ${file} ${problem}`);
  };
  const stats = existsSync(resolve(cwd, file)) ? statSync(resolve(cwd, file)) : undefined;
  if (!stats?.isFile()) return refuse(`does not exist in ${cwd}. Check the path given to --${role}.`);
  if (stats.size > LIMITS.planBytes)
    refuse(`is over the limit of ${LIMITS.planBytes / MB} MB. Shorten it, and point to other files.`);
  const text = (readText(resolve(cwd, file)) ?? '').replace(/\r\n?/g, '\n');
  if (text.includes('\0')) refuse('is not text. Save it as UTF-8.');
  if (!text.trim() && role !== 'memory') refuse('is empty. Write in it what you want done.');
  return text;
}
