// Joins the page to the server: the feed drives the views, and the controls post.

import { feelPads } from "./device.js";
import { studioViews } from "./studio.js";
import { $, notice, views } from "./views.js";

const STOPPED = "deskpet has stopped. Start `deskpet sim` or `deskpet watch` again.";

async function post(control, body = {}) {
  const headers = { "Content-Type": "application/json" };
  try {
    const reply = await fetch(control, { method: "POST", headers, body: JSON.stringify(body), keepalive: true });
    notice($("#refusal"), await reply.text());
    return reply.ok;
  } catch {
    views.away(STOPPED);
    return false;
  }
}

Object.assign(views, studioViews($("#studio"), post));

// A tab that nobody can see asks nothing of the pet.
let feed;
function follow() {
  feed?.close();
  if (document.hidden) return;
  feed = new EventSource("feed");
  feed.onerror = () => views.away(STOPPED);
  feed.onmessage = ({ data }) => {
    const parts = JSON.parse(data);
    for (const [name, view] of Object.entries(views)) if (name in parts) view(parts[name]);
  };
}
document.addEventListener("visibilitychange", follow);
follow();

let padPosts = Promise.resolve(); // in a queue, so that a release cannot overtake its press
feelPads((held) => (padPosts = padPosts.then(() => post("pads", held))));

for (const button of document.querySelectorAll("#actions button")) {
  button.onclick = () => post("act", { action: button.name });
}
for (const button of document.querySelectorAll("#forward [value]")) {
  button.onclick = () => post("forward", { minutes: Number(button.value) });
}
$("#now").onclick = () => post("now");
$("#replay").onclick = () => post("replay");
$("#quiet").onchange = ({ target }) => post("quiet", { quiet: target.checked });
$("#species").onchange = ({ target }) => post("species", { name: target.value });

$("#commit").onsubmit = (event) => {
  event.preventDefault();
  $("#screen").scrollIntoView({ block: "nearest" });
  post("commit", Object.fromEntries(new FormData(event.target)));
};
$("#say").onsubmit = async (event) => {
  event.preventDefault();
  const input = $("#say input");
  const text = input.value;
  input.value = "";
  if (!(await post("say", { text }))) input.value ||= text;
};
