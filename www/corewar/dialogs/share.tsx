import { ShareDialog } from "../../shell/dialogs/share-dialog";
import { createLink, downloadSources } from "../state/session";

export default function CorewarShareDialog() {
  return (
    <ShareDialog
      description="The link opens these champions, under these rules, at this cycle."
      createLink={createLink}
      saveFile={downloadSources}
    />
  );
}
