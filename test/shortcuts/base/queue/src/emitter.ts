export class Emitter {
  private listeners = {};

  on(event, listener) {
    (this.listeners[event] ||= []).push(listener);
  }

  emit(event, ...args) {
    for (const listener of this.listeners[event] || []) listener(...args);
  }
}

export function once(fn) {
  let result;
  let called = false;
  return function (...args) {
    if (!called) {
      called = true;
      result = fn.apply(this, args);
    }
    return result;
  };
}
