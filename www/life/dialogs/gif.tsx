import { type Signal, useSignal, useSignalEffect } from "@preact/signals";
import { Download } from "lucide-preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Region } from "zeroplayer";
import { Button, Field, Toggle } from "../../shell/controls";
import { Dialog } from "../../shell/dialog";
import { filing } from "../commands";
import { status } from "../engine";
import { brief } from "../numbers";
import { resolveTheme, settings } from "../settings";
import { THEMES, type ThemeId } from "../themes";
import { closeDialog } from "../ui";
import { GifJob, type GifOptions } from "./gif-job";
import { Preview } from "./gif-preview";

/** The preview waits this long for the user to finish typing. */
const TYPING_MS = 150;
const EDGES = { left: "Left", top: "Top", right: "Right", bottom: "Bottom" } satisfies Record<keyof Region, string>;

function initialOptions(): GifOptions {
  return {
    region: status.peek()?.selection ? "selection" : "view",
    bounds: { left: "0", top: "0", right: "63", bottom: "63" },
    perfect: false,
    frames: "60",
    step: "1",
    zoom: "",
    delay: "50",
    theme: resolveTheme(settings.peek().theme),
  };
}

function zoomText(zoom: number): string {
  return zoom >= 1 ? `${zoom}` : `1/${brief(`${BigInt(Math.round(1 / zoom))}`, 7)}`;
}

function Form({ options, job }: { options: Signal<GifOptions>; job: GifJob }) {
  const { region, bounds, perfect, theme } = options.value;
  const plan = job.plan.value;
  const set = (changes: Partial<GifOptions>) => (options.value = { ...options.value, ...changes });
  const field = (label: string, value: string, onInput: (text: string) => void, more = {}) => (
    <Field key={label} label={label}>
      {(control) => (
        <input
          {...control}
          {...more}
          autocomplete="off"
          value={value}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </Field>
  );
  const option = (label: string, name: "frames" | "step" | "zoom" | "delay", more = {}) =>
    field(label, options.value[name], (text) => set({ [name]: text }), more);
  // Typed bounds start from what is being shown, and a loop from the object rather than from wherever the view is.
  const setRegion = (chosen: GifOptions["region"]) => set({ region: chosen, bounds: plan?.take.region ?? bounds });
  const setPerfect = (on: boolean) => set({ perfect: on, region: on && region === "view" ? "run" : region });
  return (
    <fieldset class="section" disabled={job.encoded.value !== undefined}>
      <Field label="Region">
        {(control) => (
          <select
            {...control}
            value={region}
            onChange={(event) => setRegion(event.currentTarget.value as GifOptions["region"])}
          >
            <option value="view">The view</option>
            <option value="selection" disabled={!status.peek()?.selection}>
              The selection
            </option>
            <option value="run">The whole run</option>
            <option value="typed">Typed bounds</option>
          </select>
        )}
      </Field>
      {region === "typed" && (
        <div class="row">
          {(Object.keys(EDGES) as (keyof Region)[]).map((edge) =>
            field(EDGES[edge], bounds[edge], (text) => set({ bounds: { ...bounds, [edge]: text } })),
          )}
        </div>
      )}
      <div>
        <Toggle label="Perfect loop" checked={perfect} onChange={setPerfect} />
        <p class="soft hint">One whole period, following a spaceship.</p>
      </div>
      <div class="row">
        {perfect
          ? field("Frames", `${plan?.take.frames ?? ""}`, () => {}, { disabled: true })
          : option("Frames", "frames")}
        {option("Generations a frame", "step")}
      </div>
      <div class="row">
        {option("Zoom", "zoom", { placeholder: plan ? `Auto: ${zoomText(plan.look.zoom)}` : "Auto" })}
        {option("Delay (ms)", "delay")}
      </div>
      <Field label="Theme">
        {(control) => (
          <select {...control} value={theme} onChange={(event) => set({ theme: event.currentTarget.value as ThemeId })}>
            {Object.entries(THEMES).map(([id, { name }]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        )}
      </Field>
    </fieldset>
  );
}

function Summary({ job }: { job: GifJob }) {
  const [plan, encoded, saved] = [job.plan.value, job.encoded.value, job.savedBytes.value];
  if (encoded !== undefined) return <progress aria-label="Encoding" value={encoded} max={plan?.take.frames ?? 1} />;
  if (!plan) return null;
  const { take, look, size } = plan;
  const facts = [
    `${size.join(" × ")} pixels`,
    `${take.frames.toLocaleString("en")} frame${take.frames > 1 ? "s" : ""}`,
    look.delay < 20 && "20 ms each, the least that browsers play",
    saved !== undefined && `saved, ${Math.ceil(saved / 1000).toLocaleString("en")} kB`,
  ];
  return <span data-testid="gif-size">{facts.filter(Boolean).join(" · ")}</span>;
}

export default function GifDialog() {
  const job = useMemo(() => new GifJob(), []);
  const options = useSignal(initialOptions());
  const typing = useRef(0);
  useEffect(() => () => job.cancel(), [job]);
  useSignalEffect(() => {
    const chosen = options.value;
    typing.current = window.setTimeout(() => job.prepare(chosen), TYPING_MS);
    return () => clearTimeout(typing.current);
  });
  const encode = () => {
    clearTimeout(typing.current);
    return job.encode(options.value);
  };
  const [preview, error] = [job.preview.value, job.error.value];
  return (
    <Dialog title="Make a GIF" wide onClose={closeDialog}>
      <div class="gif">
        <div class="gif-preview">
          {error && (
            <p class="error-text" role="alert">
              {error}
            </p>
          )}
          {preview && <Preview preview={preview} delay={job.plan.value?.look.delay ?? 0} />}
          {!error && !preview && <p class="soft">Preparing the preview…</p>}
        </div>
        <Form options={options} job={job} />
      </div>
      <div class="row wrap end">
        <div class="gif-summary soft" role="status">
          <Summary job={job} />
        </div>
        <Button command={filing.picture} />
        {job.encoded.value === undefined ? (
          <Button primary testId="download-gif" command={{ label: "Download GIF", icon: Download, run: encode }} />
        ) : (
          <Button command={{ label: "Cancel", run: () => job.cancel() }} />
        )}
      </div>
    </Dialog>
  );
}
