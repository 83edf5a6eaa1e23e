import ShareDialog from "../../shell/share-dialog";
import { closeDialog } from "../ui";
import { saveFile, shareLink } from "./exporting";

export default function LifeShareDialog() {
  return (
    <ShareDialog
      description="The link opens this pattern, with its rule, generation and view."
      createLink={shareLink}
      saveFile={() => saveFile("macrocell", true)}
      onClose={closeDialog}
    />
  );
}
