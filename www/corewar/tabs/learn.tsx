import { useSignal } from "@preact/signals";
import type { Dialect, DialectReference, Operation } from "#wasm/corewar-page";
import { SelectField } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { formatByte } from "../format";
import type { Parts } from "../parts";
import { Tutorial } from "./tutorial";

function Rules({ reference }: { reference: DialectReference }) {
  const { dialect, memSize, maxPlayers, champMaxSize, regNumber, idxMod } = reference;
  const { cycleToDie, cycleDelta, nbrLive, maxChecks } = reference;
  return (
    <ul class="prose">
      <li>
        Up to {maxPlayers} champions of at most {champMaxSize} bytes are spread evenly over a ring of {memSize} bytes.
      </li>
      <li>
        Each starts with one process, which has {regNumber} registers of 32 bits and a carry. <code>r1</code> holds
        minus the player's number.
      </li>
      <li>
        In every cycle each process has a turn, newest first. It fetches an opcode, waits out that operation's cycles,
        and only then reads the arguments and acts. It steps over any other byte.
      </li>
      <li>
        A check comes after {cycleToDie} cycles, the <i>cycle to die</i>, and removes each process that has run no{" "}
        <code>live</code> in that period.
      </li>
      <li>
        The period shrinks by {cycleDelta} when it had {nbrLive} lives or more, or after{" "}
        {dialect === "42" ? maxChecks : maxChecks + 1} checks without shrinking.
      </li>
      <li>
        When no process is left, the player last named by a <code>live</code> wins, whoever ran it.
      </li>
      <li>
        Addresses count from the instruction's opcode, and are taken modulo {idxMod}, keeping their sign, except in{" "}
        <code>lld</code>, <code>lldi</code> and <code>lfork</code>.
      </li>
      {dialect === "01edu" && (
        <li>
          Only a <code>live</code> that names a player counts, and if none does, nobody wins. A child must run one of
          its own. An indirect is read from any distance, except by <code>ld</code>.
        </li>
      )}
    </ul>
  );
}

const OPERANDS = [
  ["loop:", "A label, of a to z, 0 to 9 and _"],
  ["r1", "A register"],
  ["%42, %:loop", "A direct: the number itself"],
];

const SYNTAX: Record<Dialect, string[][]> = {
  "42": [
    ['.name "…"', "First, with .comment, once each"],
    ...OPERANDS,
    ["42, :loop", "An indirect: the 4 bytes that far away"],
    ["# or ;", "A remark, to the end of the line"],
  ],
  "01edu": [
    ['.name "…"', "First, then .description: ASCII, not empty"],
    ...OPERANDS,
    ["42, :loop", "An indirect: the 2 bytes that far away"],
    ["#", "A remark, to the end of the line"],
  ],
};

function OperationRow({ name, parameters, help, cycles, setsCarry, opcode, hasPcode, directSize }: Operation) {
  const kinds = parameters.map((allowed) => allowed.map((kind) => kind.charAt(0).toUpperCase()).join("|"));
  const encoding = [
    `opcode ${formatByte(opcode)}`,
    hasPcode ? "with a pcode" : "no pcode",
    parameters.flat().includes("direct") && `${directSize}-byte directs`,
    setsCarry && "sets the carry",
  ];
  return (
    <li>
      <div class="row spread">
        <code>
          <b>{name}</b> {kinds.join(", ")}
        </code>
        <span class="soft">{cycles} cycles</span>
      </div>
      <p>{help}</p>
      <p class="soft">{encoding.filter(Boolean).join(" · ")}</p>
    </li>
  );
}

/** The tutorial, and the reference of the language and the rules. */
export default function LearnTab({ roster, battle }: Parts<"roster" | "battle">) {
  const chosen = useSignal<Dialect | undefined>(undefined);
  const reference = roster.referenceFor(chosen.value ?? roster.dialect.value);
  if (!reference) return null;
  const { dialect } = reference;
  const schools = roster.references.value.map((it): [Dialect, string] => [it.dialect, it.school]);
  return (
    <>
      <SelectField label="Your school" value={dialect} choices={schools} onChange={(it) => (chosen.value = it)} />
      <Section title="Your first champion">
        <Tutorial reference={reference} battle={battle} />
      </Section>
      <Section title="The rules">
        <Rules reference={reference} />
      </Section>
      <Section title="The language">
        <dl class="facts">
          {SYNTAX[dialect].map(([example, meaning]) => (
            <div key={example}>
              <dt class="mono">{example}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </Section>
      <Section title="The operations">
        <p class="soft">
          The arguments are a, b and c; R is a register, D a direct and I an indirect. The pcode is a byte that gives
          their kinds. The carry is set when the result is zero, and cleared otherwise.
        </p>
        <ul class="operations" data-testid="operations">
          {reference.operations.map((operation) => (
            <OperationRow key={operation.name} {...operation} />
          ))}
        </ul>
      </Section>
    </>
  );
}
