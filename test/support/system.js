import { onTestFinished } from 'vitest';

/** Until the test ends, Ralph's code in this process decides as it would on that system. */
export function pretendSystem(value) {
  const real = Object.getOwnPropertyDescriptor(process, 'platform');
  Object.defineProperty(process, 'platform', { value, configurable: true });
  onTestFinished(() => void Object.defineProperty(process, 'platform', real));
}
