import { type Command, keyLabel } from "../commands";
import { perform } from "../notices";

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
    onClick: () => perform(() => command.run()),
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
