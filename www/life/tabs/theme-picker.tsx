import "./theme-picker.css";
import { resolveTheme, THEME_CHOICES, type ThemeChoice } from "../state/settings";
import { css, THEMES, type Theme } from "../viewer/themes";

/** A glider's cells, and those that it has just left. */
const GLIDER = "M1 0h1v1H1zM2 1h1v1H2zM0 2h3v1H0z";
const WAKE = "M0 0h1v2H0zM-1 1h1v1h-1zM-1-1h2v1h-2z";

function Swatch({ theme }: { theme: Theme }) {
  return (
    <svg viewBox="-3.5 -1.5 10 6" aria-hidden="true" style={{ background: css(theme.background) }}>
      {theme.trail && <path d={WAKE} fill={css(theme.trail[1] ?? 0)} />}
      <path d={GLIDER} fill={css(theme.alive)} />
    </svg>
  );
}

export function ThemePicker({ chosen, onChoose }: { chosen: ThemeChoice; onChoose(choice: ThemeChoice): void }) {
  return (
    <div class="themes">
      {THEME_CHOICES.map((choice) => {
        const theme = THEMES[resolveTheme(choice)];
        return (
          <button key={choice} type="button" aria-pressed={choice === chosen} onClick={() => onChoose(choice)}>
            <Swatch theme={theme} />
            {choice === "system" ? "System" : theme.name}
          </button>
        );
      })}
    </div>
  );
}
