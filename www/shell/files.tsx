import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { perform } from "./notices";

const INPUT_ID = "open-file";
/** Long enough for the browser to have begun saving. */
const DOWNLOAD_KEPT_MS = 60_000;

/** Opens the file picker of the game's `FileReceiver`. */
export function chooseFiles(): void {
  document.getElementById(INPUT_ID)?.click();
}

/** Hands the user a file. The name may hold anything. */
export function download(name: string, content: BlobPart | Uint8Array, type = "application/octet-stream"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  link.download = name.replace(/[\p{C}/\\:*?"<>|]+/gu, "_").slice(-120);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_KEPT_MS);
}

interface Props {
  /** Shown while a file is dragged over the page. */
  hint: string;
  multiple?: boolean;
  /** Gets at least one file. Pass a constant. */
  onFiles(files: File[]): unknown;
}

/** Takes files from the picker, and those dropped anywhere on the page. */
export function FileReceiver({ hint, multiple, onFiles }: Props) {
  const dragging = useSignal(false);

  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // Or a text editor under the pointer would paste the file as well.
      event.stopPropagation();
      dragging.value = event.type === "dragover" || event.relatedTarget !== null;
      const files = [...event.dataTransfer.files];
      if (event.type === "drop" && files.length > 0) void perform(() => onFiles(files));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { signal: listening.signal, capture: true });
    }
    return () => listening.abort();
  }, [dragging, onFiles]);

  const take = (input: HTMLInputElement) => {
    const files = [...(input.files ?? [])];
    // So that choosing the same file again is a change.
    input.value = "";
    if (files.length > 0) void perform(() => onFiles(files));
  };
  return (
    <>
      <input
        id={INPUT_ID}
        data-testid={INPUT_ID}
        type="file"
        hidden
        multiple={multiple}
        onChange={(event) => take(event.currentTarget)}
      />
      {dragging.value && <div class="drop-hint">{hint}</div>}
    </>
  );
}
