import Papa from "papaparse";
import { download } from "../../shell/files";

interface Census {
  objects: { apgcode: string; name: string | null; count: number; samples: string[] }[];
}

export function downloadJson(census: string): void {
  download("census.json", `${census}\n`, "application/json");
}

export function downloadCsv(census: string): void {
  const { objects }: Census = JSON.parse(census);
  const total = objects.reduce((sum, { count }) => sum + count, 0);
  const data = objects.map(({ apgcode, name, count, samples }) => [
    apgcode,
    name,
    count,
    count / total,
    ...samples.slice(0, 1),
  ]);
  const fields = ["apgcode", "name", "count", "frequency", "sample"];
  download("census.csv", `${Papa.unparse({ fields, data }, { escapeFormulae: true })}\r\n`, "text/csv");
}
