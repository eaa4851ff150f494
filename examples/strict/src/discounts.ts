import { percentOf } from './money';

export class Discount {
  constructor(readonly code: string) {}

  savingOn(subtotal: number): number {
    return 0;
  }
}

export class PercentOff extends Discount {
  constructor(
    code: string,
    private percent: number,
  ) {
    super(code);
  }

  savingOn(subtotal) {
    return percentOf(subtotal, this.percent);
  }
}

export class Voucher extends Discount {
  constructor(
    code: string,
    private cents: number,
  ) {
    super(code);
  }

  savingOn(subtotal) {
    return Math.min(subtotal, this.cents);
  }
}
