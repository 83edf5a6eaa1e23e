import type { ReadonlySignal } from "@preact/signals";
import { useNotices } from "../../shell/notice-list";
import type { Player } from "../viewer/player";
import { usePause } from "./use-pause";
import "./save.css";
import { useEffect, useMemo } from "preact/hooks";
import { Toggle } from "../../shell/controls/fields";
import { Derived } from "../../shell/derived";
import { FormDialog } from "../../shell/dialogs/form-dialog";
import { capitalised, messageOf } from "../../shell/text";
import type { Saving } from "../state/saving";

function Losses({ losses }: { losses: string[] | undefined }) {
  return (
    <div class="losses" role="status" aria-busy={!losses} data-testid="losses">
      {losses?.map((loss) => <p key={loss}>{messageOf(loss)}</p>) ?? (
        <p class="soft">Checking what this format keeps…</p>
      )}
      {losses?.length === 0 && <p class="soft">Nothing is lost.</p>}
    </div>
  );
}

interface Props {
  saving: Saving;
  player: Player;
  revision: ReadonlySignal<string>;
}

export default function SaveDialog({ saving, player, revision: pattern }: Props) {
  const { format, gzip } = saving;
  const { notify } = useNotices();
  usePause(player);
  const revision = () => `${pattern.value} ${format.value}`;
  const losses = useMemo(() => new Derived<string[]>(revision), []);
  useEffect(() => {
    const check = new AbortController();
    void losses.compute(() => saving.losses(format.value, check.signal).catch((refusal) => [messageOf(refusal)]));
    return () => check.abort();
  }, [revision()]);
  const save = async () => {
    const [chosen, wasShown] = [format.value, losses.isCurrent];
    // Saved before the check has ended, a file still says what it lost.
    const late = wasShown || saving.keepsEverything(chosen) ? [] : await saving.losses(chosen);
    await saving.saveFile(chosen, gzip.value);
    const extras = { details: late.map(messageOf), until: () => pattern.value };
    if (late.length > 0) notify("warning", "The file was saved, with losses.", extras);
  };
  return (
    <FormDialog title="Save a file" verb="Save" submit={save}>
      <div class="formats" role="radiogroup" aria-label="Format">
        {saving.formats.map(({ name: id, label, description, holds }) => (
          <label key={id} class="toggle">
            <input
              type="radio"
              name="format"
              checked={id === format.value}
              autofocus={id === format.value}
              onChange={() => (format.value = id)}
            />
            <span>
              <strong>{id === "apgcode" ? label : capitalised(label)}</strong>{" "}
              <span class="soft">
                {description} {holds === "everything" && "Keeps everything."}
              </span>
            </span>
          </label>
        ))}
      </div>
      <Losses losses={losses.current} />
      <Toggle label="Compress with gzip" checked={gzip.value} onChange={(on) => (gzip.value = on)} />
    </FormDialog>
  );
}
