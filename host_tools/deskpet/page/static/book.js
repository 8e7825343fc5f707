// The book of its life: the tabs, and a view for each part of the feed that fills one.

import { $, $$, make, picture } from "./dom.js";
import { chips, dateOf, dayOf, saying, spaced, timeOf } from "./words.js";

function bindTabs() {
  const tabs = $$("#book [role=tab]");
  function open(chosen) {
    for (const tab of tabs) {
      tab.ariaSelected = tab === chosen;
      tab.tabIndex = tab === chosen ? 0 : -1;
      $(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
    }
  }
  tabs.forEach((tab, at) => {
    tab.onclick = () => open(tab);
    tab.onkeydown = ({ key }) => {
      const next = tabs.at((at + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)) % tabs.length);
      open(next);
      next.focus();
    };
  });
  open(tabs[0]);
}

function entry({ event, situation, line, why, said, sha, subject, rehearsal, silent }) {
  const cause = said ? [make("b", {}, "You said"), make("q", {}, said)] : [make("b", {}, event)];
  if (sha) cause.push(make("code", {}, sha), make("span", {}, subject));
  return make(
    "li",
    { className: rehearsal ? "rehearsal" : silent ? "silent" : "" },
    make("p", { className: "cause" }, ...cause),
    make("p", { className: "chips" }, ...chips(situation)),
    make("p", { className: "answer" }, line ? saying(line) : ""),
    make("small", {}, why),
  );
}

function diaryDay([day, entries]) {
  const item = ({ minute, moment, line }) =>
    make("li", {}, make("small", {}, minute === null ? "" : timeOf(minute)), saying(line || `*${spaced(moment)}*`));
  return make("section", {}, make("h3", {}, day), make("ol", {}, ...entries.map(item)));
}

const nameOf = (thing) => thing.name || spaced(thing.id);
const dated = ({ date }) => make("small", {}, date ? dateOf(date) : "some time ago");
const tile = (thing) => make("li", {}, picture(thing.picture), nameOf(thing), dated(thing));

export function bookViews(post) {
  bindTabs();

  function hanger(thing) {
    const onclick = () => post("wear", { id: thing.worn ? "" : thing.id });
    const hint = make("small", {}, thing.worn ? "Take it off" : "Put it on");
    const properties = { value: thing.id, ariaPressed: thing.worn, onclick };
    return make("li", {}, make("button", properties, picture(thing.picture), nameOf(thing), hint));
  }

  return {
    traces(traces) {
      $("#traces").replaceChildren(...traces.map(entry));
      const spoken = $("#traces .answer")?.textContent ?? "";
      if ($("#spoken").textContent !== spoken) $("#spoken").textContent = spoken;
    },

    diary(entries) {
      const days = Map.groupBy(entries.toReversed(), ({ minute }) => (minute === null ? "At some point" : dayOf(minute)));
      $("#diary").replaceChildren(...[...days].map(diaryDay));
    },

    things(things) {
      const latest = (kind) => things.filter((thing) => thing.kind === kind).reverse();
      const focused = $("#wardrobe :focus")?.value;
      $("#shelf").replaceChildren(...latest("keepsake").map(tile));
      $("#room").replaceChildren(...[...latest("plant").slice(0, 1), ...latest("furnishing")].map(tile));
      $("#wardrobe").replaceChildren(...latest("wear").map(hanger));
      $$("#wardrobe button").find(({ value }) => value === focused)?.focus();
      $("#album").replaceChildren(...latest("first").map((first) => make("li", {}, dated(first), make("span", {}, nameOf(first)))));
    },
  };
}
