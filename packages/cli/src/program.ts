import { Command, Option } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { COMMAND_GROUPS, type CommandSpec } from './commands/table.js';
import { type Flags, kebab, OPTION_GROUPS, type OptionSpec } from './config/options.js';
import { adviseOnMisuse } from './misuse.js';

const CLOSING = `
A first run:
  ralph goals
  ralph converge --metric "npx tsc" --check "npm test"
  ralph diff --review

Exit codes: 0 converged, 1 could not run, 2 out of iterations, time or money,
3 stalled, 130 interrupted.`;

export function buildProgram(args: readonly string[] = process.argv.slice(2)): Command {
  const program = new Command('ralph')
    .description('Runs a coding agent in a loop until a number reaches zero, and keeps only honest progress.')
    .version(manifest.version, '-v, --version')
    .addHelpText('after', CLOSING)
    .configureOutput({
      outputError: (complaint, write) => write(`${complaint}${adviseOnMisuse(complaint, args)}\n`),
    });
  for (const [group, commands] of Object.entries(COMMAND_GROUPS)) {
    for (const spec of commands) define(program.commandsGroup(group), spec, args);
  }
  program.commandsGroup('Help:').helpCommand(true);
  if (args.length === 0) program.action(() => program.outputHelp());
  return program;
}

function define(
  program: Command,
  { usage, help, shared = [], own = [], first = [], examples = [], run }: CommandSpec,
  args: readonly string[],
): void {
  const command = program.command(usage).description(help);
  // Defining the flags of every command would be a third of the time that `--help` takes.
  if (!args.includes(command.name())) return;
  for (const each of own) command.option(each.flag, each.help);
  const taken = Object.entries(OPTION_GROUPS)
    .flatMap(([group, specs]) => Object.entries<OptionSpec>(specs).map(([name, spec]) => ({ name, spec, group })))
    .filter(({ name }) => shared === 'all' || shared.some((wanted) => wanted === name));
  const leading = first.flatMap((wanted) => taken.filter(({ name }) => name === wanted));
  for (const { name, spec } of leading) command.addOption(optionOf(command, name, spec).helpGroup('Start here:'));
  for (const { name, spec, group } of taken.filter((each) => !leading.includes(each))) {
    command.addOption(optionOf(command, name, spec).helpGroup(group));
    if (spec.off) command.addOption(optionOf(command, name, { negated: true, help: spec.off }).helpGroup(group));
  }
  if (examples.length > 0)
    command.addHelpText(
      'after',
      ['\nExamples:', ...examples.map((line) => `  ralph ${command.name()} ${line}`)].join('\n'),
    );
  command.action(async () => {
    // Defaults are left out, so that the config file can fill them.
    const flags: Flags = Object.fromEntries(
      Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) === 'cli'),
    );
    process.exitCode = await run(flags, command.args);
  });
}

function optionOf(command: Command, name: string, { takes, negated, help, list }: OptionSpec): Option {
  const value = takes === undefined ? '' : ` <${[takes].flat().join('|')}>`;
  const flag = `--${negated ? 'no-' : ''}${kebab(name)}${value}`;
  const option = new Option(flag, list ? `${help} (repeats)` : help);
  if (!list) return option;
  return option.argParser((value, earlier: string[] | undefined = []) => {
    // --format and --metric-file belong to the --metric before them, so their lists are padded to its position.
    const metrics: unknown = (name === 'format' || name === 'metricFile') && command.getOptionValue('metric');
    const gap = Array.isArray(metrics) ? Math.max(metrics.length - 1 - earlier.length, 0) : 0;
    return [...earlier, ...Array.from({ length: gap }, () => ''), value];
  });
}
