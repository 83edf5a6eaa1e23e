import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { StreamLanguage, syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import type { DialectReference, Operation } from "#wasm/corewar-page";

const operationNamed = (reference: DialectReference, name: string) =>
  reference.operations.find((it) => it.name === name);

/** Tokens by their names in `@lezer/highlight`, tried in order. They are only for colours: errors come from the assembler. */
const TOKENS: [RegExp, string][] = [
  [/^[#;].*/, "comment"],
  [/^\.\w+/, "meta"],
  [/^\w+:/, "labelName"],
  [/^%?:\w*/, "labelName"],
  [/^r\d\d?\b/, "variableName"],
  [/^%?-?\d+\b/, "number"],
];

const highlighting = (reference: DialectReference) =>
  StreamLanguage.define({
    startState: () => ({ isInString: false }),
    token(stream, state) {
      if (state.isInString || stream.eat('"')) {
        stream.match(/^[^"]*/);
        state.isInString = !stream.eat('"');
        return "string";
      }
      if (reference.dialect === "01edu" && stream.eat(";")) return null;
      const token = TOKENS.find(([pattern]) => stream.match(pattern));
      if (token) return token[1];
      if (!stream.eatWhile(/\w/)) stream.next();
      return operationNamed(reference, stream.current()) ? "keyword" : null;
    },
    languageData: { commentTokens: { line: "#" } },
  });

function helpCard({ name, parameters, help, cycles, setsCarry, opcode }: Operation): HTMLElement {
  const card = Object.assign(document.createElement("div"), { className: "help" });
  const usage = `${name} ${parameters.map((kinds) => kinds.join("|")).join(", ")}`;
  const facts = `${cycles} cycles · ${setsCarry ? "sets the carry" : "leaves the carry"} · opcode ${opcode}`;
  for (const [tag, text] of Object.entries({ code: usage, p: help, small: facts })) {
    card.append(Object.assign(document.createElement(tag), { textContent: text }));
  }
  return card;
}

/** Labels after a colon, and operations where an instruction can begin. */
function complete(reference: DialectReference, context: CompletionContext): CompletionResult | null {
  const { state, pos } = context;
  const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
  const word = /\w*$/.exec(before)?.[0] ?? "";
  const result = (options: Completion[]) => ({ from: pos - word.length, options, validFor: /^\w*$/ });
  if (/[#;"]/.test(before)) return null;
  if (/[%\s,]:\w*$/.test(before)) {
    const labels = state.doc.toString().matchAll(/^[ \t]*([a-z0-9_]+):/gm);
    return result(Array.from(labels, ([, label = ""]) => ({ label })));
  }
  if (/^\s*\.\w*$/.test(before)) return result([{ label: "name" }, { label: reference.commentDirective }]);
  if (!/^\s*(\w+:\s*)?\w*$/.test(before) || !(word || context.explicit)) return null;
  const option = (operation: Operation) => ({
    label: operation.name,
    apply: `${operation.name} `,
    detail: `${operation.cycles} cycles`,
    info: () => helpCard(operation),
  });
  return result(reference.operations.map(option));
}

const hoverHelp = (reference: DialectReference) =>
  hoverTooltip((view: EditorView, position: number): Tooltip | null => {
    const word = view.state.wordAt(position);
    const operation = word && operationNamed(reference, view.state.sliceDoc(word.from, word.to));
    // A label may be spelled like an operation.
    if (!operation || syntaxTree(view.state).resolveInner(word.from, 1).name !== "keyword") return null;
    return { pos: word.from, end: word.to, above: true, create: () => ({ dom: helpCard(operation) }) };
  });

/** Colours, completion and help. */
export function language(reference: DialectReference): Extension {
  const completion = autocompletion({ override: [(context) => complete(reference, context)], icons: false });
  return [highlighting(reference), hoverHelp(reference), completion];
}
