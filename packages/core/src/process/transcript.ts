import { LIMITS } from '../base/limits.js';
import { Tail } from './output.js';

/** Both ends of what an agent printed, however much that is. */
export class Transcript {
  readonly #head: Buffer[] = [];
  readonly #tail = new Tail(LIMITS.transcriptBytes / 2);
  #room = LIMITS.transcriptBytes / 2;

  add(chunk: Buffer): void {
    if (this.#room > 0) this.#head.push(chunk.subarray(0, this.#room));
    if (chunk.length > this.#room) this.#tail.add(chunk.subarray(this.#room));
    this.#room = Math.max(0, this.#room - chunk.length);
  }

  text(): string {
    const lost = this.#tail.total - LIMITS.transcriptBytes / 2;
    return (
      Buffer.concat(this.#head).toString() + (lost > 0 ? `\n[… ${lost} bytes left out …]\n` : '') + this.#tail.text()
    );
  }
}
