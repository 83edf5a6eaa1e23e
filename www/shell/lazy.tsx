import { signal } from "@preact/signals";
import type { ComponentType, FunctionComponent } from "preact";
import { pageNotices } from "./notices";

type Loader<Props> = () => Promise<{ default: ComponentType<Props> }>;

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: Loader<Props>, Meanwhile?: ComponentType): FunctionComponent<Props> {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);
  let requested = false;
  const request = async () => {
    requested = true;
    try {
      loaded.value = (await load()).default;
    } catch {
      const action = { label: "Reload", run: () => location.reload() };
      pageNotices.notify("error", "Part of the page could not be loaded.", { action });
    }
  };
  return (props) => {
    if (!requested) void request();
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : Meanwhile ? <Meanwhile /> : null;
  };
}

/** A `lazy` component that already has its props. */
export function lazyView<Props extends object>(load: Loader<Props>, props: Props): FunctionComponent {
  const Loaded = lazy(load);
  return () => <Loaded {...props} />;
}

export function lazyTab<Props extends object>(label: string, load: Loader<Props>, props: Props) {
  return { id: label.toLowerCase(), label, content: lazyView(load, props) };
}
