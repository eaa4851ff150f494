import { isAbsolute } from 'node:path';
import * as z from 'zod';
import { isInside, pathFrom } from '../../base/files.js';

export type Verb = 'Edit' | 'Run' | 'Read' | 'Search';

const VERBS: [Verb, RegExp][] = [
  ['Edit', /^((multi|notebook)?edit|write(_file)?|create|replace|str_replace(_editor)?|(apply_)?patch)$/i],
  ['Run', /^(bash|shell|powershell|run_shell_command)$/i],
  ['Read', /^(read(_file)?|view)$/i],
  ['Search', /^(grep(_search)?|rg|glob|find|search_file_content)$/i],
];
const SUBJECTS = ['file_path', 'filePath', 'pattern', 'path', 'command', 'url', 'query', 'description'];
const fields = z.record(z.string(), z.unknown()).catch({});

export function verbOf(tool: string): Verb | undefined {
  return VERBS.find(([, names]) => names.test(tool))?.[0];
}

/** Such as "Edit src/a.ts", whatever the CLI calls its tool. */
export function describeTool(tool: string, input: unknown, cwd: string): string {
  const given = fields.parse(input);
  const subject = SUBJECTS.map((name) => given[name]).find((value) => typeof value === 'string') ?? '';
  const isOwnPath = verbOf(tool) !== 'Run' && isAbsolute(subject) && isInside(cwd, subject);
  return `${verbOf(tool) ?? tool} ${isOwnPath ? pathFrom(cwd, subject) : subject}`;
}
