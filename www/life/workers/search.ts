import init, {
  type Batch,
  emptyCensus,
  type SearchFilter,
  type Seeds,
  SoupRunner,
  SoupSearch,
  soupSymmetries,
} from "#wasm/npm";
import { serve } from "../../shell/workers/serve";

/** One worker of a search keeps its census, and each of the others runs soups. */
class SearchWorker {
  private kept: SoupSearch | undefined;
  private runner: SoupRunner | undefined;

  private get search(): SoupSearch {
    if (!this.kept) throw new Error("no search is open");
    return this.kept;
  }

  symmetries = soupSymmetries;
  emptyCensus = emptyCensus;
  claim = (last: Batch) => this.search.claim(last);
  release = () => this.search.release();
  add = (census: string) => this.search.add(census);
  soup = (seed: string) => this.search.soup(seed);
  view = (filter: SearchFilter) => this.search.view(filter);
  census = () => this.search.census();

  open(census: string, seed: string): void {
    const opened = new SoupSearch(census, seed);
    this.kept?.free();
    this.kept = opened;
  }

  /** A worker runs only one rule and symmetry in its life. */
  run(rule: string, symmetry: string, seeds: Seeds): string {
    this.runner ??= new SoupRunner(rule, symmetry);
    return this.runner.run(seeds);
  }
}

export type { SearchWorker };

serve(init, () => new SearchWorker());
