import { LIMITS } from '../base/limits.js';
import { decodeText } from '../base/text.js';

/** Holds the last `limit` bytes of a stream. */
export class Tail {
  readonly #limit: number;
  readonly #chunks: Buffer[] = [];
  #bytes = 0;
  /** All that was ever added. */
  total = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  add(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#bytes += chunk.length;
    this.total += chunk.length;
    // Dropping in bulk keeps a flood of tiny chunks linear.
    if (this.#bytes < this.#limit * 2) return;
    let dropped = 0;
    for (const { length } of this.#chunks) {
      if (this.#bytes - length < this.#limit) break;
      this.#bytes -= length;
      dropped++;
    }
    this.#chunks.splice(0, dropped);
  }

  text(): string {
    return decodeText(Buffer.concat(this.#chunks).subarray(-this.#limit));
  }
}

/** Cuts a stream into lines. One beyond the limit is dropped, so that memory stays bounded. */
export class Lines {
  readonly #onLine: (line: string) => void;
  #parts: Buffer[] = [];
  #bytes = 0;

  constructor(onLine: (line: string) => void) {
    this.#onLine = onLine;
  }

  add(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
      this.#hold(chunk.subarray(start, end));
      this.flush();
      start = end + 1;
    }
    this.#hold(chunk.subarray(start));
  }

  flush(): void {
    const line = Buffer.concat(this.#parts).toString().trimEnd();
    this.#parts = [];
    this.#bytes = 0;
    if (line) this.#onLine(line);
  }

  #hold(part: Buffer): void {
    this.#bytes += part.length;
    if (this.#bytes > LIMITS.lineBytes) this.#parts = [];
    else this.#parts.push(part);
  }
}
