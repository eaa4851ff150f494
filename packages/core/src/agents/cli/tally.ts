import type { Usage } from '../../goal/usage.js';
import { type Verb, verbOf } from './activity.js';
import type { Fault, Signal, Spent } from './adapter.js';
import { sum } from './fields.js';

const MESSAGE_LENGTH = 64 * 1024;

/** What the signals of one call add up to. */
export class Tally {
  /** The model's last words. */
  message = '';
  /** Forgotten as soon as the model answers again. */
  fault: Fault | undefined;
  /** How often the CLI has met the fault at hand. */
  retries = 0;
  /** Whether the latest signal that matters was a result. */
  finished = false;
  /** Whether the CLI got as far as asking its model. */
  started = false;

  readonly #tools = new Map<string, { verb: Verb | undefined; refused: boolean }>();
  readonly #calls = new Map<string | number, Spent>();
  #total: Spent | undefined;
  #tokens = 0;
  #window = 0;
  #midText = false;

  add(signal: Signal): void {
    this.started = true;
    switch (signal.kind) {
      case 'text': {
        const before = signal.more && this.#midText ? this.message : '';
        if (signal.text) this.message = (before + signal.text).slice(-MESSAGE_LENGTH);
        this.#midText = true;
        this.#goOn();
        break;
      }
      case 'tool':
        this.#tools.set(signal.id, { verb: verbOf(signal.name), refused: false });
        this.#midText = false;
        this.#goOn();
        break;
      case 'refused':
        this.#tools.set(signal.id, { verb: this.#tools.get(signal.id)?.verb, refused: true });
        break;
      case 'call':
        this.#calls.set(signal.id || this.#calls.size, signal.spent);
        break;
      case 'total':
        this.#total = signal.spent;
        break;
      case 'context':
        this.#tokens = Math.max(this.#tokens, signal.tokens ?? 0);
        this.#window = Math.max(this.#window, signal.window ?? 0);
        break;
      case 'retry':
        // A line on standard error can arrive after the result that followed it.
        if (this.finished) break;
        this.retries++;
        this.fault = { ...this.fault, ...signal.fault };
        break;
      case 'fault':
        this.fault = { ...this.fault, ...signal.fault };
        break;
      case 'busy':
        this.finished = false;
        break;
      case 'result':
        this.finished = true;
        if (signal.ok !== undefined) this.fault = signal.ok ? undefined : (this.fault ?? {});
    }
  }

  get usage(): Usage {
    const spent = (name: keyof Spent): number | null => {
      const parts = [...this.#calls.values()].flatMap((call) => call[name] ?? []);
      return this.#total?.[name] ?? (parts.length > 0 ? sum(parts) : null);
    };
    const [inputTokens, outputTokens, cost] = [spent('inputTokens'), spent('outputTokens'), spent('costUsd')];
    return {
      inputTokens,
      outputTokens,
      // A CLI that has no price for a model says that its tokens cost nothing.
      costUsd: cost === 0 && inputTokens ? null : cost,
      contextFill: this.#tokens && this.#window ? Math.min(1, this.#tokens / this.#window) : null,
    };
  }

  /** A rule against one file or command is the user's business. Only a CLI that lets nothing through is `refused`. */
  get permission(): 'granted' | 'refused' | 'unknown' {
    const tools = [...this.#tools.values()];
    const edits = tools.filter(({ verb }) => verb === 'Edit');
    const tried = edits.length > 0 ? edits : tools.filter(({ verb }) => verb === 'Run');
    if (tried.length === 0) return 'unknown';
    return tried.every(({ refused }) => refused) ? 'refused' : 'granted';
  }

  #goOn(): void {
    this.fault = undefined;
    this.retries = 0;
    this.finished = false;
  }
}
