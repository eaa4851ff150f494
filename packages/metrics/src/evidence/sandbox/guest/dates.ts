import type { Guest } from './protocol.js';

/** Dates have a clock that only timers move, and the trial's time zone where QuickJS would take the machine's. */
export function installDates(guest: Guest): void {
  const RealDate = Date;
  const { prototype } = Date;
  const now = (): number => guest.current.now;
  const minutes = (): number => (guest.current.offset ??= guest.borrow('offset') as number);
  const offset = (): number => minutes() * 60_000;
  /** A date whose UTC fields are the local ones of `date`. */
  const shifted = (date: Date): Date => new RealDate(date.getTime() + offset());
  const define = (name: string, value: (this: Date, ...args: unknown[]) => unknown): unknown =>
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  const inUtc = (date: Date, name: string, args: unknown[]): number =>
    Reflect.apply(Reflect.get(prototype, name) as () => number, date, args) as number;

  for (const part of 'FullYear Month Date Day Hours Minutes Seconds Milliseconds'.split(' ')) {
    define(`get${part}`, function () {
      return inUtc(shifted(this), `getUTC${part}`, []);
    });
    if (part === 'Day') continue;
    define(`set${part}`, function (...args) {
      return this.setTime(inUtc(shifted(this), `setUTC${part}`, args) - offset());
    });
  }
  define('getYear', function () {
    return this.getFullYear() - 1900;
  });
  define('getTimezoneOffset', function () {
    return Number.isNaN(this.getTime()) ? NaN : 0 - minutes();
  });

  const printed = (print: (day: string, time: string) => string) =>
    function (this: Date): string {
      if (Number.isNaN(this.getTime())) return 'Invalid Date';
      const [weekday = '', day, month, year, time] = shifted(this).toUTCString().split(' ');
      const size = Math.abs(minutes());
      const zone = (minutes() < 0 ? '-' : '+') + String(Math.floor(size / 60) * 100 + (size % 60)).padStart(4, '0');
      const name = this.toLocaleDateString('en-US', { timeZoneName: 'long' }).split(', ')[1];
      return print(`${weekday.slice(0, 3)} ${month} ${day} ${year}`, `${time} GMT${zone} (${name})`);
    };
  define(
    'toString',
    printed((day, time) => `${day} ${time}`),
  );
  define(
    'toDateString',
    printed((day) => day),
  );
  define(
    'toTimeString',
    printed((_, time) => time),
  );

  const parse = (text: unknown): number => guest.borrow('parseDate', String(text)) as number;
  const timeOf = (args: unknown[]): unknown => {
    if (args.length > 1) return (Reflect.apply(RealDate.UTC, undefined, args) as number) - offset();
    if (args.length === 0) return now();
    return typeof args[0] === 'string' ? parse(args[0]) : args[0];
  };
  Object.assign(RealDate, { now, parse });
  globalThis.Date = new Proxy(RealDate, {
    construct: (_, args: unknown[], newTarget): object =>
      Reflect.construct(RealDate, [timeOf(args)], newTarget) as object,
    apply: () => new RealDate(now()).toString(),
  });
  prototype.constructor = Date;
}
