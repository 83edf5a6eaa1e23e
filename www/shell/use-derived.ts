import { useEffect, useState } from "preact/hooks";

/** What `work` gives for this revision, once it is known. Never an earlier revision's result. `work` must not reject. */
export function useDerived<T>(revision: unknown, work: (cancel: AbortSignal) => Promise<T>): T | undefined {
  const [held, setHeld] = useState<{ revision: unknown; value: T }>();
  useEffect(() => {
    const job = new AbortController();
    void work(job.signal).then((value) => job.signal.aborted || setHeld({ revision, value }));
    return () => job.abort();
  }, [revision]);
  return held?.revision === revision ? held?.value : undefined;
}
