import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson, readText } from '@ralph/core/base';
import { packageManagerAt } from '@ralph/metrics/internal';
import * as z from 'zod';

const ROLES = ['build', 'typecheck', 'test', 'lint'] as const;

type Commands = Partial<Record<(typeof ROLES)[number], string>>;

const SCRIPTS = {
  build: ['build'],
  typecheck: ['typecheck', 'type-check', 'check-types', 'tsc'],
  test: ['test'],
  lint: ['lint'],
};
const OTHERS: Record<string, Commands> = {
  'Cargo.toml': { build: 'cargo build', test: 'cargo test', lint: 'cargo clippy' },
  'go.mod': { build: 'go build ./...', test: 'go test ./...', lint: 'go vet ./...' },
};
const manifestSchema = z.object({
  scripts: z.record(z.string(), z.string()).default({}),
});

/** The project's own commands, in the order in which to run them. */
export function detectCommands(folder: string): [role: string, command: string][] {
  const has = (name: string): boolean => existsSync(join(folder, name));
  const found = has('package.json')
    ? fromScripts(folder, has)
    : (Object.entries(OTHERS).find(([name]) => has(name))?.[1] ?? fromOthers(folder));
  return ROLES.flatMap((role): [string, string][] => (found[role] ? [[role, found[role]]] : []));
}

function fromScripts(folder: string, has: (name: string) => boolean): Commands {
  const { scripts } = manifestSchema.safeParse(parseJson(readText(join(folder, 'package.json')) ?? '')).data ?? {};
  const manager = packageManagerAt(folder);
  const commands: Commands = has('tsconfig.json') ? { typecheck: 'tsc --noEmit' } : {};
  for (const role of ROLES) {
    // `npm init` leaves a test script that can only fail.
    const name = SCRIPTS[role].find((each) => scripts?.[each] && !scripts[each].includes('no test specified'));
    if (name) commands[role] = `${manager} run ${name}`;
  }
  return commands;
}

function fromOthers(folder: string): Commands {
  const python = readText(join(folder, 'pyproject.toml')) ?? '';
  const make = readText(join(folder, 'Makefile'));
  const target = (name: string): string | undefined =>
    new RegExp(`^${name}:`, 'm').test(make ?? '') ? `make ${name}` : undefined;
  const tool = (name: string, command: string): string | undefined => (python.includes(name) ? command : undefined);
  return {
    build: make === undefined ? undefined : 'make',
    typecheck: tool('mypy', 'mypy .'),
    test: target('test') ?? tool('pytest', 'pytest'),
    lint: target('lint') ?? tool('ruff', 'ruff check'),
  };
}

export function configTemplate(commands: readonly [string, string][]): string {
  const lines = commands.map(([role, command]) => `  ${JSON.stringify(command)}, # ${role}\n`).join('');
  return `# Each key is a flag of \`ralph converge --help\`, and a flag beats its key.

# These must pass at the start and after every kept step.
${lines ? `check = [\n${lines}]` : '# check = ["npm test"]'}

# The ladder, cheapest first. By default, the first agent CLI that is installed.
# agent = ["claude:haiku", "claude:opus"]

# Lines for every prompt.
# reminders = ["Use tabs."]

# max-iterations = 25
# max-time = "2h"
`;
}
