import { randomUUID } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { realPath } from '../../base/files.js';
import { MB } from '../../base/limits.js';
import { parseJson } from '../../base/text.js';

/** Keeps a file with a CLI's login and the sandbox's copy of it alike. A subscription's token is renewed mid-call. */
export class Login {
  readonly #real: string;
  readonly #copy: string;
  readonly #orders: RegExp | undefined;
  /** What both held when they were last alike. */
  #agreed: string | undefined;

  /** `orders` matches what the CLI would run or fetch. A copy that has gained any is not taken back. */
  constructor(real: string, copy: string, orders: RegExp | undefined) {
    this.#real = realPath(real);
    this.#copy = copy;
    this.#orders = orders;
    this.sync();
  }

  sync(): void {
    const [real, copy] = [this.#real, this.#copy].map(readPlain);
    // A CLI may be halfway through writing, or have been killed there.
    const wasJson = parseJson(this.#agreed ?? '') !== undefined;
    const isNew = (text: string | undefined): text is string =>
      Boolean(text) && text !== this.#agreed && (!wasJson || parseJson(text ?? '') !== undefined);
    if (isNew(real)) this.#put(this.#copy, real);
    else if (isNew(copy) && this.#ordersIn(copy).every((order) => this.#ordersIn(real ?? '').includes(order)))
      this.#put(this.#real, copy);
  }

  #ordersIn(text: string): string[] {
    // Parsed first, since JSON can spell any character as an escape.
    return (this.#orders && (JSON.stringify(parseJson(text)) ?? text).match(this.#orders)) ?? [];
  }

  #put(path: string, text: string): void {
    const draft = `${path}.${randomUUID()}`;
    try {
      writeFileSync(draft, text, { mode: 0o600, flag: 'wx' });
      renameSync(draft, path);
      this.#agreed = text;
    } catch {
      // The CLI could not have written to a read-only home either.
    }
  }
}

/** Follows no link: one in the copy could lead to a file that the sandbox hides. */
function readPlain(path: string): string | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(file);
    return stats.isFile() && stats.size <= MB ? readFileSync(file, 'utf8') : undefined;
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
