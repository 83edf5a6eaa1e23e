import { type Command, keyLabel } from "../commands";
import { useNotices } from "../notice-list";

interface ButtonProps {
  command: Command;
  primary?: boolean;
  testId?: string;
  /** Ignores the second click of a double click, which may fall on a button that has just come under the pointer. */
  once?: boolean;
}

function useButton({ command, testId, once }: ButtonProps) {
  const { perform } = useNotices();
  return {
    "data-testid": testId,
    "data-keys": command.keys?.[0] && keyLabel(command.keys[0]),
    "aria-pressed": command.active?.(),
    disabled: command.enabled?.() === false,
    onClick: (event: MouseEvent) => (once && event.detail > 1) || perform(() => command.run()),
  };
}

/** A command as an icon, named by its tooltip. */
export function IconButton(props: ButtonProps) {
  const { icon: Icon, label } = props.command;
  const style = props.primary ? "icon-button primary" : "icon-button";
  return (
    <button type="button" class={style} aria-label={label} data-tip={label} {...useButton(props)}>
      {Icon && <Icon size={18} strokeWidth={1.75} aria-hidden />}
    </button>
  );
}

export function IconButtons({ commands }: { commands: Command[] }) {
  return commands.map((command, index) => <IconButton key={index} command={command} />);
}

/** A command with its label written out. */
export function Button(props: ButtonProps) {
  const { icon: Icon, label, keys } = props.command;
  const style = props.primary ? "button primary" : "button";
  return (
    <button type="button" class={style} data-tip={keys && label} {...useButton(props)}>
      {Icon && <Icon size={15} aria-hidden />}
      {label}
    </button>
  );
}
