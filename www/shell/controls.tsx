import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { type Command, keyLabel, perform } from "./commands";

interface ButtonProps {
  command: Command;
  primary?: boolean;
  testId?: string;
}

function buttonAttributes({ command, testId }: ButtonProps) {
  return {
    "data-testid": testId,
    "data-keys": command.keys?.[0] && keyLabel(command.keys[0]),
    "aria-pressed": command.active?.(),
    disabled: command.enabled?.() === false,
    onClick: () => perform(command),
  };
}

/** A command as an icon, named by its tooltip. */
export function IconButton(props: ButtonProps) {
  const { icon: Icon, label } = props.command;
  const style = props.primary ? "icon-button primary" : "icon-button";
  return (
    <button type="button" class={style} aria-label={label} data-tip={label} {...buttonAttributes(props)}>
      {Icon && <Icon size={18} strokeWidth={1.75} aria-hidden />}
    </button>
  );
}

/** A command with its label written out. */
export function Button(props: ButtonProps) {
  const { icon: Icon, label, keys } = props.command;
  const style = props.primary ? "button primary" : "button";
  return (
    <button type="button" class={style} data-tip={keys && label} {...buttonAttributes(props)}>
      {Icon && <Icon size={15} aria-hidden />}
      {label}
    </button>
  );
}

export function Divider() {
  return <span class="divider" />;
}

interface ReadoutProps {
  label: string;
  /** Room kept for the value, in digits, so that it never moves the layout. */
  width: number;
  tip?: string;
  testId?: string;
  children: ComponentChildren;
}

/** A live figure in the top bar. */
export function Readout({ label, width, tip, testId, children }: ReadoutProps) {
  return (
    <div class="readout" style={{ "--digits": width }} data-tip={tip}>
      <span class="caption">{label}</span>
      <span class="figure" data-testid={testId}>
        {children}
      </span>
    </div>
  );
}

/** A titled part of the side panel. */
export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="section">
      <h2 class="caption">{title}</h2>
      {children}
    </section>
  );
}

interface FieldProps {
  label: string;
  error?: string;
  /** Spread the argument on the control. */
  children(control: { id: string; "aria-invalid": boolean; "aria-describedby"?: string }): ComponentChildren;
}

/** A labelled control, with its error beside it. */
export function Field({ label, error, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-invalid": Boolean(error), "aria-describedby": error && `${id}-error` })}
      {error && (
        <p class="error-text" id={`${id}-error`} role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

/** A checkbox with its label. */
export function Toggle({ label, checked, onChange }: { label: string; checked: boolean; onChange(on: boolean): void }) {
  return (
    <label class="toggle">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface SliderProps {
  label: string;
  min?: number;
  max: number;
  value: number;
  /** The value in words, for screen readers. */
  valueText: string;
  onInput(value: number): void;
}

/** A slider over whole numbers, for a speed or a timeline. */
export function Slider({ label, min = 0, max, value, valueText, onInput }: SliderProps) {
  return (
    <input
      type="range"
      aria-label={label}
      aria-valuetext={valueText}
      data-tip={label}
      min={min}
      max={max}
      value={value}
      style={{ "--filled": `${max > min ? ((value - min) / (max - min)) * 100 : 0}%` }}
      onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      onPointerUp={(event) => event.currentTarget.blur()}
    />
  );
}
