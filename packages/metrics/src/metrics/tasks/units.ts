import { encodingOf } from '@ralph/core/base';

/** Turns text into code units of the file's encoding. */
export type Encode = (text: string) => string;

/** Edits a file as code units, not characters, so that bytes which are not valid in its encoding survive too. */
export function editUnits(bytes: Uint8Array, edit: (units: string, encode: Encode) => string): Uint8Array {
  const encoding = encodingOf(bytes);
  if (encoding === 'utf-8') {
    const units = edit(Buffer.from(bytes).toString('latin1'), (text) => Buffer.from(text).toString('latin1'));
    return Buffer.from(units, 'latin1');
  }
  const swapped = (units: Buffer): Buffer => (encoding === 'utf-16be' ? units.swap16() : units);
  const whole = bytes.length - (bytes.length % 2);
  const units = edit(swapped(Buffer.from(bytes.subarray(0, whole))).toString('utf16le'), (text) => text);
  return Buffer.concat([swapped(Buffer.from(units, 'utf16le')), bytes.subarray(whole)]);
}
