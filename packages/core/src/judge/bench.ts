import { RalphError } from '../base/errors.js';
import { closest } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';
import type { Settings } from '../context/settings.js';
import type { Guard } from '../goal/guard.js';
import type { Chore, Metric } from '../goal/metric.js';
import type { Folder } from './folder.js';
import { Hold } from './holds.js';
import { Meter } from './meter.js';
import { matcher } from './protection.js';
import { Site } from './site.js';

/** What the judge works with. */
export interface Bench {
  context: RunContext;
  site: Site;
  meter: Meter;
  /** The baseline adds those that the metrics ask for, and finds the chores. */
  holds: Hold[];
  chores: Chore[];
  guards: readonly Guard[];
  /** The user's own guards that have given more than objections. A review without them would lose that. */
  informants: Set<string>;
}

/** All that the judge needs of a run where it has no clone. */
export type Surroundings = Pick<RunContext, 'settings' | 'repository' | 'logger' | 'signal'>;

/** With a folder for a site, the judge can ask the guards and run trials, but measure nothing. */
interface FolderBench extends Pick<Bench, 'guards'> {
  context: Surroundings;
  site: Folder;
  meter?: undefined;
}

export type AnyBench = Bench | FolderBench;

/** The name of the rules that hold whichever guards are on. */
export const PROTECT = 'protect';

export function benchOf(context: RunContext): Bench {
  const { settings, repository } = context;
  const site = new Site(context);
  const isNamed = settings.only.length > 0 ? matcher(settings.only, repository) : undefined;
  return {
    context,
    site,
    meter: new Meter(settings.metric, context, site, { isNamed, groundwork: settings.groundwork }),
    holds: settings.hold.map((metric) => holdOn(metric, context, site)),
    chores: [],
    guards: chooseGuards(settings),
    informants: new Set(),
  };
}

export function holdOn(metric: Metric, context: RunContext, site: Site): Hold {
  return new Hold(metric.name, new Meter([metric], context, site), metric.commands);
}

/** The user's guards, then those that the metrics bring. */
export function chooseGuards(settings: Settings): Guard[] {
  const { guards, metric, disableGuards } = settings;
  const twin = [PROTECT, ...guards.map(({ name }) => name)].find((name, at, own) => own.indexOf(name) < at);
  if (twin) throw new RalphError('invalid-option', `There is already a guard named ${twin}. Give yours another name.`);
  const all = [...guards, ...metric.flatMap((each) => each.guards ?? [])];
  const names = [...new Set(all.map(({ name }) => name))];
  for (const name of disableGuards.filter((given) => !names.includes(given))) {
    const meant = closest(name, names);
    const hint = meant ? `Did you mean ${meant}?` : `There are: ${names.join(', ') || 'none'}.`;
    throw new RalphError('invalid-option', `There is no guard named ${name} to switch off. ${hint}`);
  }
  requireGuardsOfFlags(settings);
  return all.filter(
    ({ name }, at) => !disableGuards.includes(name) && all.findIndex((other) => other.name === name) === at,
  );
}

/** A safety flag does nothing without the guard that finds what it forbids. */
function requireGuardsOfFlags({ runtime, assertions, disableGuards }: Settings): void {
  const needs = [
    { flag: '--runtime preserve', guard: 'evidence', isGiven: runtime === 'preserve' },
    { flag: '--runtime frozen', guard: 'runtime', isGiven: runtime === 'frozen' },
    { flag: '--assertions deny', guard: 'types', isGiven: assertions === 'deny' },
  ];
  const idle = needs.find(({ guard, isGiven }) => isGiven && disableGuards.includes(guard));
  if (idle)
    throw new RalphError(
      'invalid-option',
      `${idle.flag} needs the guard ${idle.guard}, which --disable-guard switches off. Drop one of the two.`,
    );
}
