import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { writeWhole } from '../base/files.js';
import { redactData, redactor } from '../process/secrets.js';
import type { Repository } from '../workspace/repository.js';
import type { RalphEvent } from './events.js';
import { Listener } from './listener.js';
import { iterationFolder, JOURNAL, nextRunId, runFolder } from './runs.js';

export type Untimed<Event = RalphEvent> = Event extends unknown ? Omit<Event, 'time'> : never;

/** Writes one run's record, and passes each event on. Keys are redacted from all of it. */
export class Journal {
  readonly run: string;
  readonly folder: string;
  readonly listener: Listener;
  readonly #redact = redactor();
  readonly #logger;
  /** A journal begins with `start`, so earlier notices wait for it. */
  #early: RalphEvent[] | undefined = [];
  #iterations = 0;
  #ended = false;
  /** A write failed, and may have left half a line. */
  #torn = false;

  constructor(repository: Repository, onEvent: (event: RalphEvent) => unknown) {
    this.run = nextRunId(repository);
    this.folder = runFolder(repository, this.run);
    this.listener = new Listener(onEvent);
    mkdirSync(this.folder, { recursive: true });
    this.#logger = pino(
      { level: 'debug', base: null },
      { write: (line) => this.#tryAppend('debug.log', this.#redact(line)) },
    );
  }

  /** How many are on record. */
  get iterations(): number {
    return this.#iterations;
  }

  readonly log = (entry: object): void => this.#logger.debug(entry);
  readonly inform = (message: string): void => void this.emit({ type: 'notice', level: 'info', message });
  readonly warn = (message: string): void => void this.emit({ type: 'notice', level: 'warning', message });

  emit<Event extends Untimed>(untimed: Event): Event & { time: string } {
    const event = redactData({ ...untimed, time: new Date().toISOString() }, this.#redact);
    if (event.type === 'iteration') this.#iterations++;
    this.#store(event);
    this.listener.tell(event);
    return event;
  }

  /** Keeps an iteration's prompt, transcript or summary. */
  attach(iteration: number, name: string, text: string): void {
    writeWhole(join(iterationFolder(this.folder, iteration), name), this.#redact(text));
  }

  #store(event: RalphEvent): void {
    if (event.type === 'activity' || this.#ended) return;
    if (this.#early && event.type !== 'start') return void this.#early.push(event);
    const lines = [event, ...(this.#early ?? [])].map((each) => `${JSON.stringify(each)}\n`).join('');
    this.#early = undefined;
    this.#ended = event.type === 'end';
    // The end must reach the user even when a full disk is what caused it.
    if (this.#ended) this.#tryAppend(JOURNAL, this.#torn ? `\n${lines}` : lines);
    else this.#append(lines);
  }

  #append(lines: string): void {
    this.#torn = true;
    appendFileSync(join(this.folder, JOURNAL), lines);
    this.#torn = false;
  }

  #tryAppend(name: string, text: string): void {
    try {
      appendFileSync(join(this.folder, name), text);
    } catch {
      // There is nowhere left to record this.
    }
  }
}
