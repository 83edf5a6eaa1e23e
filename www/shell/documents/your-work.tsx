import { useSignal, useSignalEffect } from "@preact/signals";
import { ArchiveRestore, Copy, Download, FileText, Pencil, Trash2, Upload } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { toggleCommand } from "../commands";
import { Button, IconButton } from "../controls/buttons";
import { ErrorText } from "../controls/fields";
import { Dialog } from "../dialogs/dialog";
import { closeDialog } from "../dialogs/opened";
import { pickFiles } from "../files";
import { useNotices } from "../notice-list";
import { counted, formatMoment, matches, messageOf } from "../text";
import { exportDocuments, importDocuments } from "./archive";
import { type Document, type Header, newId, titleOf } from "./document";
import type { ListedDocument } from "./open-document";
import { documents, isUnchanged } from "./store";

const PAGE_LENGTH = 100;

/** The other kinds of document that a game lists, and how it opens one. */
export type RelatedKinds = Record<string, { label: string; open(document: Document): unknown }>;

interface Props {
  shown: ListedDocument;
  kinds: RelatedKinds;
}

interface RowProps extends Props {
  header: Header;
  /** Runs an action, and shows its result or failure in the dialog, which covers the notices. */
  run(action: () => Promise<unknown>): void;
}

async function duplicate({ id }: Header): Promise<void> {
  const original = await documents.read(id);
  if (!original) return;
  const copy = { id: newId(), name: `${titleOf(original)} (copy)`, revision: 0, changedAt: Date.now() };
  await documents.save({ ...original, ...copy }, "edit");
}

function Thumbnail({ shown, header }: Pick<RowProps, "shown" | "header">) {
  const { id, kind, thumbnail } = header;
  useEffect(() => {
    // A document that cannot be drawn says why when it is opened.
    if (!thumbnail && kind === shown.game) shown.drawThumbnail(id).catch(() => undefined);
  }, [shown, id, kind, thumbnail]);
  return <span class="work-picture">{thumbnail ? <img src={thumbnail} alt="" /> : <FileText aria-hidden />}</span>;
}

function NameField({ name, onDone }: { name: string; onDone(name: string): void }) {
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    if (event.key === "Escape") event.currentTarget.value = name;
    event.currentTarget.closest("li")?.focus();
  };
  const select = (input: HTMLInputElement | null) => {
    if (input && document.activeElement !== input) for (const step of ["focus", "select"] as const) input[step]();
  };
  return (
    <input
      ref={select}
      aria-label="Name"
      defaultValue={name}
      onKeyDown={onKeyDown}
      onBlur={(event) => onDone(event.currentTarget.value.trim())}
    />
  );
}

function Row({ shown, kinds, header, run }: RowProps) {
  const notices = useNotices();
  const isRenaming = useSignal(false);
  const { id, name, kind, binnedAt, isEdited, changedAt } = header;
  const [title, related, seen] = [titleOf(header), kinds[kind], shown.header.value];
  const isShown = id === seen.id && isUnchanged(header, seen) && name === seen.name;
  const state = isShown ? "Shown now" : id === seen.id && "Newer than the version shown";
  const open = async () => {
    closeDialog();
    const document = related && (await documents.read(id));
    if (document) await related.open(document);
    else if (!isShown) await shown.reopen(id);
  };
  const rename = (typed: string) => {
    isRenaming.value = false;
    if (typed && typed !== name) run(() => shown.rename(id, typed));
  };
  const action = (label: string, icon: typeof Copy, act: () => Promise<unknown>) => (
    <IconButton once command={{ label: `${label} ${title}`, icon, run: () => run(act) }} />
  );
  const when = `${binnedAt ? "Deleted" : isEdited ? "Edited" : "Opened"} ${formatMoment(binnedAt ?? changedAt)}`;
  return (
    <li tabIndex={-1} aria-current={isShown || undefined}>
      {isRenaming.value ? (
        <div class="work-item">
          <Thumbnail shown={shown} header={header} />
          <NameField name={name} onDone={rename} />
        </div>
      ) : (
        <button type="button" class="work-item" data-testid="work-item" onClick={() => notices.perform(open)}>
          <Thumbnail shown={shown} header={header} />
          <span class="work-text">
            <bdi>{title}</bdi>
            <span class="soft">{[related?.label, when, state].filter(Boolean).join(" · ")}</span>
          </span>
        </button>
      )}
      {binnedAt ? (
        action("Restore", ArchiveRestore, () => documents.amend(id, { binnedAt: undefined }))
      ) : (
        <>
          <IconButton command={{ label: `Rename ${title}`, icon: Pencil, run: () => (isRenaming.value = true) }} />
          {action("Duplicate", Copy, () => shown.flush().then(() => duplicate(header)))}
          {action("Delete", Trash2, () => shown.bin(id))}
        </>
      )}
    </li>
  );
}

function EmptyBin({ binned, run }: Pick<RowProps, "run"> & { binned: Header[] }) {
  const isAsking = useSignal(false);
  const erase = () => {
    isAsking.value = false;
    run(() => documents.erase(binned.map(({ id }) => id)));
  };
  const ask = { label: "Empty the bin", enabled: () => binned.length > 0, run: () => (isAsking.value = true) };
  if (!isAsking.value) return <Button command={ask} />;
  return (
    <>
      <Button command={{ label: "Keep them", run: () => (isAsking.value = false) }} />
      <Button once command={{ label: `Delete ${counted(binned.length, "document")} for good`, run: erase }} />
    </>
  );
}

function Protection() {
  useEffect(() => void documents.checkProtection(), []);
  if (documents.isProtected.value !== false) return null;
  return (
    <details class="protection" data-testid="protection">
      <summary>Not protected: this browser may delete your work</summary>
      <p>
        Safari does so after seven days without a visit, and others when the disk is full. To protect it, install this
        page: Add to Home Screen, Add to Dock or Install, in the browser's menu. Safari gives the installed page a
        storage of its own, so export your work here and import it there. An exported file is safe in any case.
      </p>
      <Button command={{ label: "Ask the browser again", run: () => documents.askForProtection() }} />
    </details>
  );
}

/** Every document of a game, and its bin. */
export default function YourWork({ shown, kinds }: Props) {
  const headers = useSignal<Header[] | undefined>(undefined);
  const query = useSignal("");
  const isInBin = useSignal(false);
  const length = useSignal(PAGE_LENGTH);
  const outcome = useSignal<{ done?: string; error?: string }>({});
  useEffect(() => void shown.recoverDrafts(), [shown]);
  useSignalEffect(() => {
    void documents.changes.value;
    let isLatest = true;
    const listed = shown.flush().then(() => documents.list([shown.game, ...Object.keys(kinds)]));
    void listed.then((list) => {
      if (isLatest) headers.value = list.filter(({ isScratch }) => !isScratch);
    });
    return () => {
      isLatest = false;
    };
  });

  const run: RowProps["run"] = (action) =>
    void action().then(
      (done) => (outcome.value = typeof done === "string" ? { done } : {}),
      (error: unknown) => (outcome.value = { error: messageOf(error) }),
    );
  const binned = headers.value?.filter(({ binnedAt }) => binnedAt) ?? [];
  const found = headers.value
    ?.filter(({ binnedAt }) => Boolean(binnedAt) === isInBin.value)
    .filter((header) => matches(query.value, titleOf(header)))
    .sort((a, b) => Number(b.kind === shown.game) - Number(a.kind === shown.game));
  const nothing = isInBin.value ? "The bin is empty." : "Whatever you open or change is kept here, in this browser.";
  const bin = toggleCommand(isInBin, { label: binned.length > 0 ? `Bin (${binned.length})` : "Bin", icon: Trash2 });
  const importFile = () => pickFiles(([file]) => run(() => importDocuments(file)));
  const exportAll = () => run(() => shown.flush().then(() => exportDocuments("zeroplayer-work")));
  return (
    <Dialog title="Your work" class="your-work">
      <div class="row">
        <input
          type="search"
          aria-label="Search your work"
          placeholder="Search"
          onInput={(event) => (query.value = event.currentTarget.value)}
        />
        <Button command={bin} />
      </div>
      <ul class="work-list" aria-busy={!found}>
        {found?.slice(0, length.value).map((header) => (
          <Row key={header.id} shown={shown} kinds={kinds} header={header} run={run} />
        ))}
        {found?.length === 0 && <li class="soft">{query.value ? "Nothing has that name." : nothing}</li>}
        {found && found.length > length.value && (
          <li>
            <Button command={{ label: "Show more", run: () => (length.value += PAGE_LENGTH) }} />
          </li>
        )}
      </ul>
      <Protection />
      {outcome.value.done && <p role="status">{outcome.value.done}</p>}
      <ErrorText text={outcome.value.error} />
      <div class="row wrap end">
        {isInBin.value ? (
          <EmptyBin binned={binned} run={run} />
        ) : (
          <>
            <Button command={{ label: "Import", icon: Upload, run: importFile }} />
            <Button once command={{ label: "Export everything", icon: Download, run: exportAll }} />
          </>
        )}
      </div>
    </Dialog>
  );
}
