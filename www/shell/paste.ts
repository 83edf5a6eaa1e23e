import { useEffect } from "preact/hooks";
import { isTyping } from "./commands";
import { perform } from "./notices";

/** Takes what is pasted outside any text field, while the calling component is shown. Pass constants. */
export function usePaste(onText: (text: string) => unknown, onFiles: (files: File[]) => unknown): void {
  useEffect(() => {
    const paste = (event: ClipboardEvent) => {
      if (isTyping(event) || !event.clipboardData) return;
      const [text, files] = [event.clipboardData.getData("text/plain"), [...event.clipboardData.files]];
      event.preventDefault();
      if (files.length > 0) void perform(() => onFiles(files));
      else if (text.trim()) void perform(() => onText(text));
    };
    addEventListener("paste", paste);
    return () => removeEventListener("paste", paste);
  }, [onText, onFiles]);
}
