import "./card.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { LifeFrame } from "#wasm/life-page";
import type { Command } from "../../shell/commands";
import { IconButton } from "../../shell/controls/buttons";
import { useLife } from "../context";
import type { LifeSession } from "../session/session";
import { paintPreview, previewViewport } from "../viewer/preview";
import type { PatternText } from "../workers/engine";

/** A card's picture has two pixels to a CSS pixel on any screen. */
const PICTURE = previewViewport(144, 112);

export function cardFrame(life: LifeSession, pattern: PatternText): Promise<LifeFrame> {
  return life.call((engine) => engine.preview(pattern, PICTURE));
}

function Picture({ pattern }: { pattern: PatternText | LifeFrame | undefined }) {
  const life = useLife();
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = life.settings.theme.value;
  useEffect(() => {
    if (!pattern) return;
    const frame = typeof pattern === "string" || pattern instanceof Uint8Array ? cardFrame(life, pattern) : pattern;
    // Opening the pattern will say what is wrong with it.
    Promise.resolve(frame)
      .then((frame) => canvas.current && paintPreview(frame, PICTURE, theme, canvas.current))
      .catch(() => undefined);
  }, [life, pattern, theme]);
  return <canvas ref={canvas} class="thumbnail" width={PICTURE.size.x} height={PICTURE.size.y} />;
}

interface Props {
  /** Its text, or a `cardFrame` of it. */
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
  const { perform } = useLife().notices;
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
