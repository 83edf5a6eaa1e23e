import { useSignal } from "@preact/signals";
import { Copy, ExternalLink } from "lucide-preact";
import type { Findings, FoundObject } from "#wasm/npm";
import { copyText } from "../../shell/clipboard";
import { Button } from "../../shell/controls/buttons";
import { Section } from "../../shell/controls/parts";
import { formatCount } from "../../shell/text";
import { useLife } from "../context";
import { brief } from "../numbers";
import { Card, Cards } from "./card";
import { Facts } from "./facts";

interface Props {
  findings: Findings;
  generation: string;
  ofSelection: boolean;
}

function CopyButton({ label, text }: { label: string; text: string }) {
  const { notices } = useLife();
  const run = async () => {
    await copyText(text);
    notices.notify("info", "Copied.", { topic: "copied" });
  };
  return <Button command={{ label, icon: Copy, run }} />;
}

/** `settled` is missing if the object is not to be found in the universe. Each click finds the next one. */
function CensusRow({ object, settled }: { object: FoundObject; settled: string | undefined }) {
  const [life, found] = [useLife(), useSignal(0)];
  const { count, label, apgcode, pattern, places } = object;
  const open = () => life.opening.open({ text: pattern ?? "", label, source: "The object" });
  const find = () => {
    const place = places[found.value % places.length];
    found.value++;
    return place && settled !== undefined ? life.identification.find(place, settled) : open();
  };
  const lines = [apgcode ?? "Too large for a code"];
  if (found.value > 0 && settled !== undefined && count > 1) {
    lines.push(`Showing number ${((found.value - 1) % places.length) + 1}`);
  }
  return (
    <Card
      pattern={pattern}
      title={`${formatCount(count)} ${label}`}
      lines={lines}
      tip={settled === undefined ? "Open it" : `Find it, at generation ${brief(settled)}`}
      open={find}
      repeats={settled !== undefined}
      beside={
        pattern && settled !== undefined
          ? { label: `Open ${apgcode ?? label}`, icon: ExternalLink, run: open }
          : undefined
      }
    />
  );
}

/** What Identify found. */
export function FindingsView({ findings, generation, ofSelection }: Props) {
  const { headline, facts, periodMap, census, settled, text } = findings;
  // What a selection would become alone need never appear in its universe.
  const isInUniverse = !ofSelection || settled === generation;
  return (
    <>
      <div class="finding">
        <strong data-testid="verdict">{headline}</strong>
        <p class="soft">
          {ofSelection ? "The selection" : "The universe"}, from generation {brief(generation)}
        </p>
      </div>
      <Facts testId="facts" rows={facts} />
      <div class="row">
        <CopyButton label="Copy the report" text={text} />
      </div>
      {periodMap && (
        <Section title="Each cell's period">
          <pre class="period-map" data-testid="period-map">
            {periodMap}
          </pre>
          <div class="row">
            <CopyButton label="Copy the map" text={periodMap} />
          </div>
        </Section>
      )}
      {census.length > 0 && (
        <Section title="Census">
          <div data-testid="census">
            <Cards>
              {census.map((object) => (
                <CensusRow
                  key={object.apgcode ?? object.label}
                  object={object}
                  settled={isInUniverse ? settled : undefined}
                />
              ))}
            </Cards>
          </div>
        </Section>
      )}
    </>
  );
}
