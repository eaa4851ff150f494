export interface Product {
  sku: string;
  name: string;
  category: string;
  cents: number;
}

export class Catalog {
  private products = new Map<string, Product>();

  add(product: Product): void {
    this.products.set(product.sku, product);
  }

  find(sku: string): Product {
    return this.products.get(sku);
  }

  cheapestIn(category: string): Product {
    let cheapest: Product = null;
    for (const product of this.products.values()) {
      if (product.category !== category) continue;
      if (!cheapest || product.cents < cheapest.cents) cheapest = product;
    }
    return cheapest;
  }
}
