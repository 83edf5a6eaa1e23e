import "./save.css";
import { signal } from "@preact/signals";
import type { PatternFormat } from "zeroplayer";
import { Toggle } from "../../shell/controls/fields";
import { FormDialog } from "../../shell/dialogs/form-dialog";
import { FORMATS, saveFile } from "./saving";

const format = signal<PatternFormat>("rle");
const gzip = signal(false);

export default function SaveDialog() {
  return (
    <FormDialog title="Save a file" verb="Save" submit={() => saveFile(format.value, gzip.value)}>
      <div class="formats" role="radiogroup" aria-label="Format">
        {(Object.keys(FORMATS) as PatternFormat[]).map((id) => (
          <label key={id} class="toggle">
            <input
              type="radio"
              name="format"
              checked={id === format.value}
              autofocus={id === format.value}
              onChange={() => (format.value = id)}
            />
            <span>
              <strong>{FORMATS[id].label}</strong> <span class="soft">{FORMATS[id].note}</span>
            </span>
          </label>
        ))}
      </div>
      <Toggle label="Compress with gzip" checked={gzip.value} onChange={(on) => (gzip.value = on)} />
    </FormDialog>
  );
}
