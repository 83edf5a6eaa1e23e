import { useEffect } from "preact/hooks";
import type { PlayerReport } from "#wasm/corewar-page";
import { ErrorText } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { formatCount } from "../../shell/text";
import { Badge } from "../badge";
import type { Parts } from "../parts";
import { OriginLink } from "./links";

/** The engine's sentences put code in backticks. */
function Sentence({ text }: { text: string }) {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

type Props = Parts<"roster" | "playback" | "inspector" | "explainer">;
type ReportProps = Parts<"playback" | "inspector"> & PlayerReport & { hasWon: boolean };

function Report({ playback, inspector, number, name, findings, hasWon }: ReportProps) {
  return (
    <li class="report" data-testid="report">
      <h3 class="row">
        <Badge player={number} />
        <bdi class="name">{name}</bdi>
        {hasWon && <span class="soft">won</span>}
      </h3>
      <ul>
        {findings.map((finding) => (
          <li key={finding} aria-current={finding.cycle === playback.place.value || undefined}>
            <button type="button" class="link" data-tip="Go to that moment" onClick={() => playback.goTo(finding)}>
              Cycle {formatCount(finding.cycle)}
            </button>
            <p>
              <Sentence text={finding.text} />{" "}
              {finding.line && <OriginLink inspector={inspector} origin={finding.line} />}
            </p>
          </li>
        ))}
      </ul>
    </li>
  );
}

/** Why the battle ends as it does. The losers come first. */
export default function PostMortem({ roster, playback, inspector, explainer }: Props) {
  useEffect(() => explainer.watch(), [explainer]);
  const [result, fault, failure] = [explainer.result.current, roster.fault.value, explainer.failure.value];
  const hasWon = ({ number }: PlayerReport) => number === result?.winner;
  const reports = result?.players.toSorted((a, b) => Number(hasWon(a)) - Number(hasWon(b)));
  return (
    <Section title="Post-mortem">
      {fault || !result ? (
        !failure && <p class="soft">{fault ? `${fault}.` : "Playing the battle to its end…"}</p>
      ) : (
        <ul class="section">
          {reports?.map((report) => (
            <Report key={report.number} playback={playback} inspector={inspector} {...report} hasWon={hasWon(report)} />
          ))}
        </ul>
      )}
      <ErrorText text={failure && `The battle could not be played to its end: ${failure}.`} />
    </Section>
  );
}
