import { Swords } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { DialectReference } from "#wasm/corewar-page";
import { Button } from "../../shell/controls/buttons";
import type { Parts } from "../parts";

interface Lesson {
  title: string;
  code: string;
  /** Who it fights: a built-in champion, or one of its own. */
  against?: string | [name: string, code: string];
  text: ComponentChildren;
  /** What to look for. */
  outcome: string;
}

const UNSIGNED_LOOP = `        ld    %0, r2
alive:  live  %-1
        zjmp  %:alive`;

const LOOP = `        sti   r1, %:alive, %1
        ld    %0, r2
alive:  live  %0
        zjmp  %:alive`;

const LESSONS: Lesson[] = [
  {
    title: "Say that you are alive",
    code: "        live  %-1",
    text: (
      <>
        The player named by the last <code>live</code> wins, and player 1 is named by -1. A process that runs no{" "}
        <code>live</code> between two checks dies.
      </>
    ),
    outcome: "It lives once, walks off through empty memory, and dies at the second check.",
  },
  {
    title: "Keep saying it",
    code: UNSIGNED_LOOP,
    text: (
      <>
        <code>zjmp</code> jumps only while the carry is set, and loading a zero sets it. <code>%:alive</code> is the
        distance to the label.
      </>
    ),
    outcome: "It lasts until the checks come faster than its loop.",
  },
  {
    title: "Sign with your own number",
    code: LOOP,
    against: ["Unsigned", UNSIGNED_LOOP],
    text: (
      <>
        In another seat, -1 would name your enemy. Your number is in <code>r1</code>, and code is only memory, so write
        it into the <code>live</code>, one byte past the opcode.
      </>
    ),
    outcome: "The last lesson's champion sits in seat 2, and spends its life voting for you.",
  },
  {
    title: "Fight back",
    code: `        lfork %2048\n${LOOP}`,
    against: "Swarm",
    text: (
      <>
        The enemy signs its lives in the same way. <code>lfork</code> starts a child at any distance, with your{" "}
        <code>r1</code>: send one to run the enemy's opening.
      </>
    ),
    outcome: "Swarm's 256 processes all say that you are alive. The Shelf has more tricks to read.",
  },
];

export function Tutorial({ reference, battle }: Parts<"battle"> & { reference: DialectReference }) {
  const named = (name: string, code: string) => ({
    source: `.name "${name}"\n.${reference.commentDirective} "From the tutorial"\n\n${code}\n`,
  });
  const tryOut = ({ code, against }: Lesson) => {
    const others = Array.isArray(against)
      ? [named(...against)]
      : reference.builtIns.filter(({ name }) => name === against);
    return battle.watch([named("First", code), ...others]);
  };
  return (
    <ol class="lessons">
      {LESSONS.map((lesson) => (
        <li key={lesson.title} class="section">
          <h3>{lesson.title}</h3>
          <p>{lesson.text}</p>
          <pre>{lesson.code}</pre>
          <div class="row">
            <p class="soft grow">{lesson.outcome}</p>
            <Button command={{ label: "Try it", icon: Swords, run: () => tryOut(lesson) }} />
          </div>
        </li>
      ))}
    </ol>
  );
}
