import type { RalphEvent } from '@ralph/core';
import truncate from 'cli-truncate';
import { wasInterrupted } from '../base/interrupt.js';
import { type Overlay, paint, setOverlay } from '../text/terminal.js';
import { frame, TICK_MS } from './frame.js';
import { Progress } from './progress.js';

const ERASE_BELOW = '\r\u001b[J';
const [BEGIN_FRAME, END_FRAME] = ['\u001b[?25l\u001b[?7l', '\u001b[?7h\u001b[?25h'];

/**
 * Keeps a frame up to date below the lasting lines. Between writes the cursor is visible and rests above the frame.
 * So erasing needs no count of lines, which a resize would falsify, and not even a kill leaves anything to restore.
 */
export class LiveView implements Overlay {
  readonly #progress = new Progress();
  readonly #began = Date.now();
  #timer: NodeJS.Timeout | undefined;
  #frame = '';

  event(event: RalphEvent): void {
    this.#progress.add(event);
    if (event.type === 'end') this.stop();
    else if (event.type === 'start' || event.type === 'attempt') this.#show();
    else if (event.type === 'iteration' && this.#timer) this.#refresh();
  }

  status(text: string): void {
    this.#progress.note = text;
    this.#show();
  }

  readonly erase = (): void => void process.stdout.write(ERASE_BELOW);
  readonly draw = (): void => void process.stdout.write(this.#frame);

  stop(): void {
    if (!this.#timer) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#frame = '';
    setOverlay(undefined);
    process.off('exit', this.erase).off('SIGTSTP', this.#suspend);
    this.erase();
  }

  /** Draws at once, because synchronous work may keep the timer from firing for a while. */
  #show(): void {
    if (!this.#timer) {
      this.#timer = setInterval(() => this.#refresh(), TICK_MS).unref();
      setOverlay(this);
      process.on('exit', this.erase);
      if (process.platform !== 'win32') process.on('SIGTSTP', this.#suspend);
    }
    this.#refresh();
  }

  /** Ctrl-Z. The shell's prompt must not land on the frame. */
  readonly #suspend = (): void => {
    this.stop();
    process.kill(process.pid, 'SIGTSTP');
    this.#show();
  };

  #refresh(): void {
    const { stdout } = process;
    // A terminal that was given no size reports zero.
    const [columns, rows] = [stdout.columns || 80, stdout.rows || 24];
    if (wasInterrupted()) this.#progress.note = 'Stopping, and saving what is under way';
    const lines = frame(this.#progress, { now: Date.now(), began: this.#began, columns, rows: Math.max(rows - 2, 1) });
    const text = lines.map((line) => `\n${truncate(paint(line, stdout), columns - 1)}`).join('');
    this.#frame = text && `${BEGIN_FRAME}${text}\u001b[${lines.length}A\r${END_FRAME}`;
    stdout.write(ERASE_BELOW + this.#frame);
  }
}
