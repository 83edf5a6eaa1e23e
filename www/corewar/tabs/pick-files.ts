import { perform } from "../../shell/notices";

/** Opens a file picker of its own, for files that are not to replace the players. */
export function pickFiles(onFiles: (files: [File, ...File[]]) => unknown, multiple = false): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple });
  input.addEventListener("change", () => {
    const [first, ...others] = input.files ?? [];
    if (first) void perform(() => onFiles([first, ...others]));
  });
  input.click();
}
