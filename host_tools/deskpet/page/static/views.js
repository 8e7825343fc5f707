// One function for each part of the feed. Text goes in as text nodes, never as markup.

import { paint } from "./device.js";

export const $ = (selector) => document.querySelector(selector);

const NEEDS = ["happiness", "energy", "hunger", "boredom", "loneliness"];
const DIMENSION_LABELS = { nth: "commit of the day" };

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const spaced = (name) => name.replaceAll("_", " ");
const option = (value) => make("option", { value }, spaced(value));
const withCode = (text) => text.split("`").map((piece, at) => (at % 2 ? make("code", {}, piece) : piece));
const saying = (line) => (line.startsWith("*") ? make("i", {}, line.slice(1, -1)) : make("q", {}, line));

function chips(situation) {
  if (!situation) return [];
  const [type, size, hour, tests, nth] = situation.split(".");
  const count = { first: "first today", few: "a few today", many: "many today" }[nth];
  const words = [type, size, spaced(hour), tests === "none" ? "no tests" : `tests ${tests}`, count];
  return words.map((word) => make("span", {}, word));
}

// The pet's minutes are already in its local time.
function when(minute, form) {
  if (minute === null) return "";
  const style = { hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZone: "UTC", ...form };
  return new Date(minute * 60000).toLocaleString("en-GB", style);
}

export function notice(element, text) {
  element.hidden = !text;
  element.replaceChildren(...withCode(text));
}

function gauge(need, level) {
  const bar = make("div", { className: "gauge" }, make("div", {}));
  bar.firstChild.style.width = `${level}%`;
  return make("div", { role: "meter", ariaLabel: need, ariaValueNow: level }, bar, make("small", {}, need));
}

function traceItem({ event, situation, reaction, line, why }) {
  const answer = [reaction && `(${reaction}) `, line ? saying(line) : ""];
  return make(
    "li",
    {},
    make("p", { className: "chips" }, make("b", {}, event), ...chips(situation)),
    make("p", { className: "answer" }, ...answer),
    make("small", {}, why),
  );
}

let simulated = false;

export const views = {
  screen: paint,

  controls(names) {
    simulated = names.includes("forward");
    $("#forward").hidden = $("#now").hidden = !simulated;
  },

  away(reason) {
    notice($("#away"), reason);
    document.body.classList.toggle("away", Boolean(reason));
    for (const fieldset of document.querySelectorAll("fieldset")) fieldset.disabled = Boolean(reason);
    $("#link").textContent = reason ? "Away" : simulated ? "Simulated pet" : "Watching your pet";
  },

  dimensions(dimensions) {
    if ($("#commit select")) return; // keep what is chosen when the feed starts again
    const field = ([name, buckets]) => {
      const select = make("select", { name }, ...buckets.map(option));
      return make("label", {}, make("small", {}, DIMENSION_LABELS[name] ?? name), select);
    };
    $("#commit").prepend(...dimensions.map(field));
  },

  pet({ name, species, choices, sentences: [headline, ...rest], needs, minute, quiet }) {
    document.title = name ? `${name} · deskpet` : "deskpet";
    $("#headline").textContent = headline;
    $("#status").replaceChildren(...withCode(rest.join(" ")));
    $("#needs").replaceChildren(...NEEDS.map((need) => gauge(need, needs[need])));
    const time = when(minute, { weekday: "short", day: "numeric", month: "short" });
    $("#clock").textContent = time && `Its clock says ${time}.`;
    $("#quiet").checked = quiet;
    const select = $("#species");
    if ([...select.options].map((one) => one.value).join() !== choices.join()) {
      select.replaceChildren(...choices.map(option));
    }
    select.value = species;
  },

  signals(signals) {
    const item = ({ state, words, about }) => make("li", { className: state }, make("b", {}, words), " ", about);
    $("#signals").replaceChildren(...signals.map(item));
  },

  traces(traces) {
    $("#traces").replaceChildren(...traces.map(traceItem));
    $("#spoken").textContent = $("#traces .answer")?.textContent ?? "";
  },

  diary(entries) {
    const item = ({ minute, moment, line }) => {
      const time = make("small", {}, when(minute, { day: "numeric", month: "short" }));
      return make("li", {}, time, saying(line || `*${spaced(moment)}*`));
    };
    $("#diary").replaceChildren(...entries.map(item).reverse());
  },

  problems(text) {
    $("#problems").hidden = !text;
    $("#problems pre").textContent = text;
  },

  demo({ position, count, sha, subject, situation }) {
    $("#demo").hidden = false;
    $("#demo .quiet span").textContent = `Commit ${position} of ${count} · ${sha}`;
    $("#demo .subject").textContent = subject;
    $("#demo .chips").replaceChildren(...chips(situation));
  },
};
