import { useNotices } from "../../shell/notice-list";
import { PreviewContext } from "./previews";
import "./card.css";
import type { ComponentChildren } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import type { LifeFrame } from "#wasm/life-page";
import type { Command } from "../../shell/commands";
import { IconButton } from "../../shell/controls/buttons";
import { CARD, paintPreview } from "../viewer/preview";
import type { PatternText } from "../workers/engine";

function Picture({ pattern }: { pattern: PatternText | LifeFrame | undefined }) {
  const previews = useContext(PreviewContext);
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = previews?.theme.value;
  useEffect(() => {
    if (!pattern || !previews || !theme) return;
    const isText = typeof pattern === "string" || pattern instanceof Uint8Array;
    // Opening the pattern will say what is wrong with it.
    Promise.resolve(isText ? previews.engine.query((api) => api.preview(pattern, CARD)) : pattern)
      .then((frame) => canvas.current && paintPreview(frame, CARD, theme, canvas.current))
      .catch(() => undefined);
  }, [previews, pattern, theme]);
  return <canvas ref={canvas} class="thumbnail" width={CARD.size.x} height={CARD.size.y} />;
}

interface Props {
  /** Its text, or a preview of it at the size of `CARD`. */
  pattern: PatternText | LifeFrame | undefined;
  title: string;
  lines?: string[];
  tip?: string;
  open(): unknown;
  /** Whether each of several quick clicks counts. */
  repeats?: boolean;
  /** A second thing to do with it. */
  beside?: Command;
}

/** A pattern in a list. */
export function Card({ pattern, title, lines = [], tip, open, repeats, beside }: Props) {
  const { perform } = useNotices();
  return (
    <li class="card">
      <button type="button" data-tip={tip} onClick={(event) => (!repeats && event.detail > 1) || perform(open)}>
        <Picture pattern={pattern} />
        <span>
          <strong>{title}</strong>
          {lines.map((line, index) => (
            <span key={index}>{line}</span>
          ))}
        </span>
      </button>
      {beside && <IconButton once command={beside} />}
    </li>
  );
}

export function Cards({ children }: { children: ComponentChildren }) {
  return <ul class="cards">{children}</ul>;
}
