// `<zeroplayer-life>`: a Life pattern that plays inside any page.
import { encodeLink } from "../shell/data/link-format";
import { prefersReducedMotion } from "../shell/environment";
import styles from "./embed.css?inline";
import type { ZeroplayerLifeElement } from "./types";
import { createView, type View } from "./view";
import { EmbeddedViewer } from "./viewer";

/** The attributes that stand for a script's commands of the same name. */
const SCRIPT_ATTRIBUTES = ["gps", "step", "stop", "loop", "x", "y", "zoom", "autofit", "track", "grid", "theme"];
/** Of the share link that opens the pattern. */
const LINK_VERSION = 2;
/** Kept out of `new URL`, where a bundler would take it for a file. */
const SCRIPT_ADDRESS = import.meta.url;

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

function parsed(): Promise<unknown> {
  if (document.readyState !== "loading") return Promise.resolve();
  return new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
}

async function fetchText(address: string, signal: AbortSignal): Promise<string> {
  const response = await fetch(address, { signal }).catch(() => undefined);
  if (!response?.ok) throw new Error(`${address} could not be fetched${response ? ` (${response.status})` : ""}`);
  const file = await response.blob();
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isGzip = first === 0x1f && second === 0x8b;
  return new Response(isGzip ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file).text();
}

class ZeroplayerLife extends HTMLElement implements ZeroplayerLifeElement {
  static readonly observedAttributes = ["src", "generation", ...SCRIPT_ATTRIBUTES];
  readonly #shadow = this.attachShadow({ mode: "open" });
  #viewer: EmbeddedViewer | undefined;
  #loading: Promise<void> | undefined;
  #connected: (() => void) | undefined;
  readonly #firstConnected = new Promise<void>((resolve) => (this.#connected = resolve));

  get ready(): Promise<void> {
    return this.#loading ?? this.#firstConnected.then(() => this.#loading);
  }

  get generation(): bigint {
    return BigInt(this.#viewer?.player.status.peek()?.generation ?? 0);
  }

  get population(): bigint {
    return BigInt(this.#viewer?.player.status.peek()?.population ?? 0);
  }

  play(): void {
    this.#whenReady((viewer) => viewer.player.play());
  }

  pause(): void {
    this.#whenReady((viewer) => viewer.player.pause());
  }

  async goTo(generation: bigint | number): Promise<void> {
    await this.ready;
    await this.#viewer?.goTo(`${generation}`);
  }

  connectedCallback(): void {
    this.#shadow.adoptedStyleSheets = [sheet];
    this.#restart();
    this.#connected?.();
  }

  disconnectedCallback(): void {
    this.#viewer?.scope.dispose();
    this.#viewer = undefined;
  }

  attributeChangedCallback(): void {
    if (this.#viewer) this.#restart();
  }

  #whenReady(run: (viewer: EmbeddedViewer) => void): void {
    if (this.#viewer?.isOpen.peek()) run(this.#viewer);
    else this.ready.then(() => this.#viewer && run(this.#viewer)).catch(() => undefined);
  }

  #restart(): void {
    this.#viewer?.scope.dispose();
    const viewer = new EmbeddedViewer();
    this.#viewer = viewer;
    const view = createView(viewer, () => this.#toStart(viewer));
    this.#shadow.replaceChildren(view.root);
    const sight = new IntersectionObserver(
      (entries) => (viewer.player.isOnScreen.value = entries.at(-1)?.isIntersecting ?? true),
    );
    sight.observe(this);
    viewer.scope.own(() => sight.disconnect());
    // Whoever waits for a pattern that is replaced meanwhile gets the next.
    const replaced = new Promise<void>((resolve) =>
      viewer.scope.own(() => queueMicrotask(() => resolve(this.#viewer && this.ready))),
    );
    this.#loading = Promise.race([this.#load(viewer, view), replaced]);
    this.#loading.catch(viewer.scope.notices.report);
  }

  async #toStart(viewer: EmbeddedViewer): Promise<void> {
    await viewer.goTo(this.getAttribute("generation") ?? viewer.player.status.peek()?.start ?? "0");
    await viewer.player.attempt({ track: "script" });
  }

  async #load(viewer: EmbeddedViewer, view: View): Promise<void> {
    await Promise.all([parsed(), view.sized]);
    const edits = new MutationObserver(() => this.#restart());
    edits.observe(this, { childList: true, characterData: true, subtree: true });
    viewer.scope.own(() => edits.disconnect());
    const src = this.getAttribute("src");
    const text = src ? await fetchText(src, viewer.scope.ended) : (this.textContent ?? "").replace(/^[ \t]+/gm, "");
    const commands = SCRIPT_ATTRIBUTES.filter((name) => this.hasAttribute(name)).map(
      (name) => `${name.toUpperCase()} ${this.getAttribute(name)?.toUpperCase().replace(name.toUpperCase(), "")}`,
    );
    await viewer.open(text, commands.join(" "));
    if (this.hasAttribute("generation")) await this.#toStart(viewer);
    const autoplays = this.hasAttribute("autoplay") || viewer.player.script.peek()?.autostart;
    if (autoplays && !prefersReducedMotion.peek()) viewer.player.play();
    // A pattern that is too large for a link has none.
    const link = await encodeLink({ keyframes: [{ kind: "cells", pattern: text }] }, LINK_VERSION).catch(
      () => undefined,
    );
    const site = new URL(this.getAttribute("site") ?? new URL(".", SCRIPT_ADDRESS), document.baseURI);
    if (link && site.protocol.startsWith("http"))
      Object.assign(view.link, { href: new URL(`#life/${link}`, site), hidden: false });
  }
}

if (!customElements.get("zeroplayer-life")) customElements.define("zeroplayer-life", ZeroplayerLife);
