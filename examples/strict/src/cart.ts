import type { Catalog, Product } from './catalog';
import type { Discount } from './discounts';

export interface Line {
  product: Product;
  quantity: number;
}

export class Cart {
  readonly lines: Line[] = [];
  note: string;
  private discount: Discount = null;
  private onChange: (total: number) => void;

  constructor(private catalog: Catalog) {}

  add(sku: string, quantity = 1): void {
    const product = this.catalog.find(sku);
    if (!product) throw new Error(`There is no product ${sku}.`);
    this.lines.push({ product, quantity });
    this.changed();
  }

  apply(discount: Discount): void {
    this.discount = discount;
    this.changed();
  }

  clear(): void {
    this.lines.length = 0;
    this.discount = null;
    this.changed();
  }

  watch(listener: (total: number) => void): void {
    this.onChange = listener;
  }

  total(): number {
    const subtotal = this.lines.map(priceOf).reduce((sum, cents) => sum + cents, 0);
    return this.discount ? subtotal - this.discount.savingOn(subtotal) : subtotal;
  }

  private changed(): void {
    if (this.onChange) this.onChange(this.total());
  }
}

export function priceOf(line) {
  return line.product.cents * line.quantity;
}
