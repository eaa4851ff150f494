export class Text {
  static upper(value: string): string {
    return value.toUpperCase();
  }

  static initial(value: string): string {
    return value.slice(0, 1);
  }
}
