// Joins the page to the server: the feed drives the views, and the controls post.

import { bookViews } from "./book.js";
import { deviceViews, feelPads } from "./device.js";
import { $, notice } from "./dom.js";
import { formViews } from "./forms.js";
import { studioViews } from "./studio.js";
import { views } from "./views.js";

const STOPPED = "deskpet has stopped. Start it again, and this page will carry on by itself.";
const RETRY_MS = 1000;
const NOTICE_MS = 10000;

let noticeTimer;
function tell(text) {
  notice($("#refusal"), text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice($("#refusal"), ""), NOTICE_MS);
}

async function post(control, body = {}) {
  const headers = { "Content-Type": "application/json" };
  try {
    const reply = await fetch(control, { method: "POST", headers, body: JSON.stringify(body), keepalive: true });
    tell(await reply.text());
    return reply.ok;
  } catch {
    follow(); // which finds out whether it has stopped
    return false;
  }
}

const allViews = [deviceViews, views, formViews(post), bookViews(post), studioViews($("#studio"), post)];

let run;
function show(parts) {
  run ??= parts.run;
  if (parts.run && parts.run !== run) return location.reload(); // nothing of the last run holds
  for (const [name, view] of allViews.flatMap(Object.entries)) if (name in parts) view(parts[name]);
}

// A tab that nobody can see asks nothing of the pet.
let feed, retry;
function follow() {
  feed?.close();
  clearTimeout(retry);
  if (document.hidden) return;
  feed = new EventSource("feed");
  feed.onmessage = ({ data }) => show(JSON.parse(data));
  feed.onerror = () => {
    feed.close(); // not every browser would try again by itself
    if ($("#away").textContent !== STOPPED) views.away(STOPPED);
    retry = setTimeout(follow, RETRY_MS);
  };
}
document.addEventListener("visibilitychange", follow);
follow();

let padPosts = Promise.resolve(); // in a queue, so that a release cannot overtake its press
feelPads((held) => (padPosts = padPosts.then(() => post("pads", held))));
