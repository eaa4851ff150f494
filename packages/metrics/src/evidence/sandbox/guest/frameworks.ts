import type { Guest } from './protocol.js';

/** Just enough of Vue, Svelte, React and JSX for values to flow through a component's script. Nothing is reactive. */
export function installFrameworks(guest: Guest): void {
  type Getter = () => unknown;
  const same = (value: unknown): unknown => value;
  const result = (get: Getter): unknown => get();
  const refs = new WeakSet<object>();
  const marked = (box: object): object => (refs.add(box), box);
  const ref = (value: unknown): object => marked({ value });
  const unref = (value: object): unknown => (refs.has(value) ? Reflect.get(value, 'value') : value);
  const viewOf = (get: Getter): object => marked(Object.defineProperty({}, 'value', { get, enumerable: true }));
  const toRef = (source: object, key: string): object => viewOf((): unknown => Reflect.get(source, key));

  const childrenOf = (children: readonly unknown[]): unknown[] =>
    children
      .flat(10)
      .filter((it) => it !== undefined && it !== null && it !== '' && typeof it !== 'boolean')
      .map((it) => (typeof it === 'number' ? String(it) : it));
  const nameOf = (type: unknown): unknown =>
    typeof type === 'function' ? (guest.paths.get(type)?.split('.').at(-1) ?? type.name) : type;

  Object.assign(guest.imitations, {
    ref,
    shallowRef: ref,
    reactive: same,
    readonly: same,
    markRaw: same,
    toRaw: same,
    unref,
    toValue: (value: Getter) => (typeof value === 'function' ? value() : unref(value)),
    toRef,
    toRefs: (source: object) => new Proxy({}, { get: (_, key) => toRef(source, String(key)) }),
    computed: (source: Getter | { get: Getter }) => viewOf(typeof source === 'function' ? source : source.get),
    defineComponent: same,
    withDefaults: (props: object, defaults: object) =>
      new Proxy(props, {
        get(_, key): unknown {
          const given: unknown = Reflect.get(props, key);
          const fallback: unknown = Reflect.get(defaults, key);
          if (given !== undefined) return given;
          return typeof fallback === 'function' ? Reflect.apply(fallback, undefined, [props]) : fallback;
        },
      }),
    $state: Object.assign((value: unknown) => value, { raw: same, snapshot: same }),
    $derived: Object.assign((value: unknown) => value, { by: result }),
    $bindable: same,
    useMemo: result,
    useCallback: same,
    memo: same,
    forwardRef: same,
    __given: (name: string) => guest.answer('', name),
    __Fragment: 'Fragment',
    __jsx: (type: unknown, props: object | null, ...children: unknown[]) => ({
      ...props,
      $element: nameOf(type),
      ...(children.length > 0 && { children: childrenOf(children) }),
    }),
  });
}
