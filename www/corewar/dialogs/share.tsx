import { useComputed } from "@preact/signals";
import { ShareDialog } from "../../shell/dialogs/share-dialog";
import type { Parts } from "../parts";

export default function CorewarShareDialog({ battle, roster, playback }: Parts<"battle" | "roster" | "playback">) {
  const fault = roster.fault.value;
  const warning = fault ? ` ${fault}, and will have them there too.` : "";
  return (
    <ShareDialog
      description={`The link opens these champions, under these rules, at this cycle.${warning}`}
      revision={useComputed(() => [roster.state.value, playback.place.value]).value}
      createLink={() => battle.link()}
      saveFile={() => battle.rescue()}
    />
  );
}
