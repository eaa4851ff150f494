import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RalphError } from '@ralph/core';
import { excerpt, messageOf, parseJson, plainText } from '@ralph/core/base';
import {
  beginTurn,
  endTurn,
  forgetTurn,
  openRepository,
  type Repository,
  type RunOptions,
  readGoal,
  readTurn,
  redactor,
  resumeGoal,
  withSession,
} from '@ralph/core/internal';
import * as z from 'zod';
import { badInput } from '../base/errors.js';
import { findHome } from '../config/load.js';
import type { Answer } from './hosts/host.js';
import { HOSTS, hostNamed } from './hosts/index.js';
import { answerToTurn, OPENING } from './wording.js';

const inputSchema = z.object({
  hook_event_name: z.string(),
  session_id: z.string(),
  cwd: z.string(),
  prompt: z.string().nullish(),
  stop_hook_active: z.boolean().nullish(),
});

type Input = z.infer<typeof inputSchema>;

/** What to print for a host's event, if anything. Without `hostName`, the event's name tells the host. */
export async function respond(json: string, hostName: string | undefined): Promise<object | undefined> {
  const input = inputSchema.safeParse(parseJson(json)).data;
  if (!input) throw badInput("`ralph hook` reads an agent's event as JSON. `ralph hook install claude` sets that up.");
  const event = input.hook_event_name;
  const name = hostName ?? [...HOSTS].find(([, { events }]) => Object.values(events).includes(event))?.[0];
  if (name === undefined || isInsideRun()) return undefined;
  const { events, reply } = hostNamed(name);
  const step = event === events.stop ? stop : event === events.start ? start : undefined;
  try {
    const repository = step && (await projectAt(input.cwd));
    if (!step || !repository) return undefined;
    const answer = await withSession(repository, { id: input.session_id, host: name }, (session) =>
      step(repository, session, name, input),
    );
    return answer && reply(safe(answer));
  } catch (error) {
    const message = `Ralph could not judge this turn. ${excerpt(messageOf(error), 2000)}`;
    return reply(safe({ kind: 'tell user', message }));
  }
}

async function start(repository: Repository, session: Repository, host: string, input: Input): Promise<undefined> {
  const turn = readTurn(session);
  if (input.prompt?.includes(OPENING) && turn && !turn.last?.ended) return;
  await beginTurn(session, host);
  const goal = readGoal(repository);
  if (goal) await resumeGoal(repository, goal);
}

async function stop(
  repository: Repository,
  session: Repository,
  host: string,
  input: Input,
): Promise<Answer | undefined> {
  const turn = readTurn(session);
  if (turn && turn.host !== host) return undefined;
  const jobs = (): Promise<typeof import('./jobs.js')> => import('./jobs.js');
  const goal = readGoal(repository);
  if (goal) {
    const answer = await (await jobs()).holdToGoal(repository, goal);
    // The goal's verdict covers this turn, and a later stop must not judge it again by other rules.
    if (answer.kind === 'tell user') forgetTurn(session);
    return answer;
  }
  if (!turn) return undefined;
  const options = async (): Promise<RunOptions> => (await jobs()).turnOptions(repository.cwd);
  return answerToTurn(await endTurn(session, turn, { isContinued: input.stop_hook_active === true, options }));
}

/** Opens it where its config lies, or else at its root. Outside a repository there is nothing to judge. */
async function projectAt(cwd: string): Promise<Repository | undefined> {
  try {
    const home = findHome(cwd);
    const repository = await openRepository(home);
    return existsSync(join(home, '.ralph')) ? repository : { ...repository, cwd: repository.root, folder: '' };
  } catch (error) {
    if (error instanceof RalphError && error.code === 'no-repository') return undefined;
    throw error;
  }
}

/** A run judges its agents itself. All that it starts carries these variables. */
function isInsideRun(): boolean {
  return Object.keys(process.env).some((name) => /^RALPH_(ITERATION$|OWNER_)/.test(name));
}

function safe(answer: Answer): Answer {
  const clean = (text: string): string => redactor()(plainText(text));
  return answer.kind === 'send back'
    ? { ...answer, reason: clean(answer.reason) }
    : { ...answer, message: clean(answer.message) };
}
