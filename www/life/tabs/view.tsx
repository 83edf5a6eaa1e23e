import { Button } from "../../shell/controls/buttons";
import { SelectField, Toggle } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { counted } from "../../shell/text";
import { magnification } from "../canvas/screen";
import { filing, viewing } from "../commands";
import { brief } from "../numbers";
import { changeSettings, settings } from "../state/settings";
import { ThemePicker } from "./theme-picker";

const MEMORY_CHOICES = [64, 256, 1024, 2048, 3072];

function Scale() {
  const { pixels, scale } = magnification.value;
  const rounded = Number(pixels.toFixed(1));
  return (
    <p class="soft" data-testid="scale">
      {scale > 0 ? `${brief(`${1n << BigInt(scale)}`)} cells to a pixel` : `${counted(rounded, "pixel")} to a cell`}
    </p>
  );
}

export default function ViewTab() {
  const { theme, gridLines, memory } = settings.value;
  return (
    <>
      <Section title="Theme">
        <ThemePicker chosen={theme} onChoose={(chosen) => changeSettings({ theme: chosen })} />
        <Toggle label="Grid lines" checked={gridLines} onChange={(on) => changeSettings({ gridLines: on })} />
      </Section>
      <Section title="Camera">
        <div class="row wrap">
          <Button command={viewing.autoFit} />
          <Button command={{ ...viewing.follow, label: "Follow the pattern" }} />
        </div>
        <Scale />
      </Section>
      <Section title="Picture">
        <div class="row wrap">
          <Button command={filing.picture} />
          <Button command={{ ...filing.gif, label: "GIF…" }} />
        </div>
      </Section>
      <Section title="Engine">
        <SelectField
          label="Memory budget"
          value={memory}
          choices={MEMORY_CHOICES.map((size) => [size, size < 1024 ? `${size} MiB` : `${size / 1024} GiB`])}
          onChange={(size) => changeSettings({ memory: size })}
        />
      </Section>
    </>
  );
}
