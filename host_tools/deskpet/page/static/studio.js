// The studio of `sim --pack`. It fills its own card, and returns a view for each of its feed's parts.

import { $, make } from "./dom.js";

const SECTIONS = { lines: "Lines", clips: "Clips", moods: "Moods" };
const COUNTED_AS = { lines: "lists of lines", clips: "clips", moods: "moods" };
const MOST_CHANGES_SHOWN = 4;

const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const bare = (key) => key.replace(/^(clips|idles)\./, "");

export function studioViews(card, post) {
  let groups = [];
  let names = new Map(); // of the samples, by id
  let playing = "";
  let compiling = false;

  const title = make("small", {});
  const status = make("p", { id: "studio-status", role: "status" });
  const repeat = make("input", { type: "checkbox", onchange: () => post("studio/repeat", { on: repeat.checked }) });
  const stop = make("button", { onclick: () => post("studio/stop") }, "Stop");
  const changes = make("div", { id: "studio-changes" });
  const warnings = make("details", { id: "studio-warnings", className: "notice", open: true, hidden: true });
  const tabs = Object.entries(SECTIONS).map(([value, label], at) =>
    make("label", {}, make("input", { type: "radio", name: "studio-section", value, checked: !at }), label),
  );
  const search = make("input", { type: "search", placeholder: "Find a word or a key", ariaLabel: "Find" });
  const whose = make(
    "select",
    { ariaLabel: "Whose" },
    ...Object.entries({ "": "All", false: "Yours", true: "Inherited" }).map(([value, label]) => make("option", { value }, label)),
  );
  const tally = make("p", { id: "studio-tally", className: "quiet" });
  const list = make("div", { id: "studio-list" });

  card.append(
    make("h2", {}, "Studio", title),
    make("div", { id: "studio-player" }, status, make("label", {}, repeat, " Repeat"), stop),
    changes,
    warnings,
    make(
      "div",
      { id: "studio-choice", oninput: () => (showList(), (list.scrollTop = 0)) },
      make("div", { role: "radiogroup", ariaLabel: "Kind" }, ...tabs),
      search,
      whose,
    ),
    tally,
    list,
  );

  function playButton(id, className = "") {
    return make("button", { value: id, className, onclick: () => post("studio/play", { id }) }, names.get(id));
  }

  function listOfLines({ file, key, inherited, samples }) {
    const origin = make("small", {}, inherited ? `${file} · inherited` : file);
    const buttons = samples.map(({ id }) => playButton(id, inherited ? "line inherited" : "line"));
    return make("section", {}, make("h3", {}, make("code", {}, key), origin), ...buttons);
  }

  function clipButton({ key, inherited, samples: [{ id }] }) {
    const button = playButton(id, inherited ? "inherited" : "");
    button.title = inherited ? `${key}, inherited` : key;
    return button;
  }

  function showList() {
    const section = card.querySelector("[type=radio]:checked").value;
    const wanted = search.value.trim().toLowerCase();
    const matches = (text) => text.toLowerCase().includes(wanted);
    const all = groups.filter((group) => group.section === section);
    const shown = all
      .filter(({ inherited }) => !whose.value || String(inherited) === whose.value)
      .map((group) => ({ ...group, samples: group.samples.filter(({ line }) => matches(group.key) || matches(line)) }))
      .filter(({ samples }) => samples.length)
      .sort((one, other) => one.inherited - other.inherited);
    const own = all.filter(({ inherited }) => !inherited).length;
    const rest = own < all.length ? " The dashed ones are inherited." : "";
    tally.textContent = `${own} of ${all.length} ${COUNTED_AS[section]} are yours.${rest}`;
    list.replaceChildren(...shown.map(section === "lines" ? listOfLines : clipButton));
    if (!shown.length) list.append(make("p", { className: "quiet" }, "Nothing matches."));
    showPlaying();
  }

  function showPlaying() {
    const now = names.has(playing) ? `Playing ${names.get(playing)}` : "Save a file, or choose something to play.";
    status.textContent = compiling ? "Compiling…" : now;
    stop.disabled = !playing;
    for (const button of card.querySelectorAll("button[value]")) button.classList.toggle("playing", button.value === playing);
  }

  function showChanges(changed) {
    changes.hidden = !changed;
    if (!changed) return;
    const more = changed.length - MOST_CHANGES_SHOWN;
    changes.replaceChildren(
      make("small", {}, changed.length ? "Your last save changed" : "Your last save has no new line, clip or mood."),
      ...changed.slice(0, MOST_CHANGES_SHOWN).map((id) => playButton(id)),
      make("small", {}, more > 0 ? `and ${more} more` : ""),
    );
  }

  return {
    studio(studio) {
      groups = studio.groups;
      names = new Map(groups.flatMap(({ key, samples }) => samples.map(({ id, line }) => [id, line || bare(key)])));
      card.hidden = false;
      title.textContent = studio.name;
      whose.hidden = tally.hidden = groups[0].inherited === null;
      showChanges(studio.changed);
      showList();
    },

    warnings(texts) {
      warnings.hidden = !texts.length;
      warnings.replaceChildren(
        make("summary", {}, plural(texts.length, "warning")),
        make("ul", { tabIndex: 0 }, ...texts.map((text) => make("li", {}, text))),
      );
    },

    // The page has just written them above this card, perhaps out of sight.
    problems(text) {
      if (text) $("#problems").scrollIntoView({ block: "nearest" });
    },

    compiling(now) {
      compiling = now;
      showPlaying();
    },

    playing(id) {
      playing = id;
      showPlaying();
    },

    repeats(on) {
      repeat.checked = on;
    },
  };
}
